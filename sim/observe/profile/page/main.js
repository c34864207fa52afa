// Puts the sections together.

const columns = (...sections) => element("div", { class: "columns" }, sections);
const main = document.querySelector("main");
fill(main, {}, [
  figures(),
  findingsSection(),
  adviceSection(),
  resourcesSection(),
  timelineSection(),
  columns(stallsSection(), criticalPathSection()),
  columns(rooflineSection(), trafficSection()),
  buffersSection(),
  sourceSection(),
]);
main.before(parameters(), element("nav", {}, [...main.querySelectorAll("section")].map((part) =>
  element("a", { href: `#${part.id}` }, part.firstChild.textContent))));

addEventListener("popstate", (event) => choose(event.state));

const firstPlace = [...allRemarks(), ...profile.lines].find((place) => listings.has(place.file));
if (firstPlace) listings.get(firstPlace.file).openAt(firstPlace.line);
