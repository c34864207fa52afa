// The data, and what every section is built with.

const { report, chip, sources, timeline } = JSON.parse(document.getElementById("data").textContent);
const profile = report.profile;
const totalCycles = Math.max(profile.cycles, 1);

const PIPE_COLOURS = {
  scalar: "#8a94a6", vector: "#1a9c6b", cube: "#e0603a", mte1: "#a970d6",
  mte2: "#2f7fd1", mte3: "#e0a100", fix: "#d6569b", launch: "#c3c8d1", l2: "#3aa6b9", hbm: "#7a6ad8",
};
// A wait for a pipe has that pipe's colour.
const colourOf = (name) => PIPE_COLOURS[name] ?? "#8a7f72";

const CAUSES = {
  other_core: "another core", barrier: "a barrier", unit_flag: "the unit flag",
  auto_sync: "automatic synchronisation", full_queue: "room in a queue",
  library_setup: "a library call to set up",
  result: "a vector result", block_end: "the pipes to finish",
};
const causeText = (name) => `waits for ${CAUSES[name] ?? name}`;

const note = (...text) => element("p", { class: "note" }, text);
const row = (...cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell)));
const chart = (rows) => element("div", { class: "wide" }, element("table", { class: "chart" }, rows));
const section = (title, ...contents) =>
  element("section", { id: title.toLowerCase().replaceAll(" ", "-") }, element("h2", {}, title), contents);

const sum = (values) => values.reduce((total, value) => total + value, 0);
const countText = (count) => Math.round(count).toLocaleString("en-US");
const percentText = (share) => `${(100 * share).toFixed(1)}%`;
const roundText = (value) => Number(value.toPrecision(3)).toLocaleString("en-US");

function bytesText(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${roundText(bytes / 1024 ** power)} ${units[power]}`;
}

// A bar of parts, each with a `share` of its width, a `name` for its colour and a `tip`.
function stack(parts) {
  return element("div", { class: "stack" }, parts.map(({ share, name, tip, waits }) =>
    element("i", {
      class: waits ? "waits" : "",
      style: `width: ${100 * share}%; background: ${colourOf(name)}`,
      title: tip ?? name,
    })));
}

const key = (name, text = name) =>
  element("span", { class: "key" }, element("i", { style: `background: ${colourOf(name)}` }), text);

const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);
const placeText = (place) => (place.file ? `${fileName(place.file)}:${place.line}` : "(no source)");

const sourceLines = new Map(Object.entries(sources)
  .filter(([, text]) => text !== null)
  .map(([path, text]) => [path, text.replace(/\r?\n$/, "").split(/\r?\n/)]));
const sourceText = (place) => sourceLines.get(place.file)?.[place.line - 1]?.trim() ?? "";

function placeLink(place, text = placeText(place)) {
  if (!sourceLines.has(place.file)) return element("span", {}, text);
  const click = (event) => {
    event.preventDefault();
    showSource(place);
  };
  return element("a", { href: "#source", click }, text);
}

function placeWithCaller(place) {
  const caller = place.called_from?.[0];
  if (!caller) return placeLink(place);
  const text = caller.file === place.file ? `line ${caller.line}` : placeText(caller);
  return [placeLink(place), " ", element("span", { class: "note" }, "from ", placeLink(caller, text))];
}
