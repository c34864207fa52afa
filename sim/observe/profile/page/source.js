// The source files, with each line's cycles, advice and findings.

const listings = new Map();
// A call costs what the lines that it calls do.
const costsOfCalls = profile.lines.filter((line) => line.called_from)
  .filter(({ file, line, called_from: [caller] }) => caller.file !== file || caller.line !== line)
  .map((line) => ({ ...line, ...line.called_from[0] }));
// The time of a vector function is on the critical path at its call, and not at these lines.
const costsInFunctions = profile.function_lines.map((line) => ({ ...line, pipe: "vector", critical: 0, waiting: 0 }));

function byLine(items, path) {
  const groups = new Map();
  for (const item of items.filter(({ file }) => file === path)) {
    groups.set(item.line, [...(groups.get(item.line) ?? []), item]);
  }
  return groups;
}

function allRemarks() {
  return [
    ...report.findings.flatMap((finding) => finding.locations.map((place) =>
      ({ ...place, severity: finding.severity, text: `${finding.kind}: ${finding.message.split("\n")[0]}` }))),
    ...profile.advice.map((advice) => ({ ...advice, severity: "", text: advice.message })),
  ];
}

function sourceRow(text, number, costs) {
  const critical = sum(costs.map((cost) => cost.critical));
  const perCore = (member) => {
    const cycles = sum(costs.map((cost) => cost[member] / profile.pipes[cost.pipe].cores));
    return cycles >= 1 && countText(cycles);
  };
  return row(critical > totalCycles / 2000 && percentText(critical / totalCycles),
    critical > 0 && stack(costs.map((cost) => ({ name: cost.pipe, share: cost.critical / totalCycles }))),
    perCore("busy"), perCore("waiting"), String(number), text);
}

// A listing is built when it is first opened, since a kernel may have many long files.
class Listing {
  constructor(path) {
    this.path = path;
    this.costs = byLine([...profile.lines, ...costsOfCalls, ...costsInFunctions], path);
    const share = (lines) => sum(lines.map((cost) => cost.critical)) / totalCycles;
    const own = share(profile.lines.filter(({ file }) => file === path));
    const called = share(profile.lines.filter(({ file, called_from }) => file !== path && called_from?.[0].file === path));
    const calls = called > 0 ? `, and ${percentText(called)} in other files that it calls` : "";
    this.node = element("details", { toggle: () => this.build() }, element("summary", {},
      element("b", {}, fileName(path)), " ",
      element("small", {}, `${percentText(own)} of the critical path${calls} · ${path}`)));
  }

  build() {
    if (this.rows) return;
    const remarks = byLine(allRemarks(), this.path);
    const remarkRow = ({ severity, text }) => element("tr", { class: `remark ${severity}` },
      element("td", { colspan: 5 }), element("td", {}, `▲ ${text}`));
    this.rows = sourceLines.get(this.path).map((text, i) => sourceRow(text, i + 1, this.costs.get(i + 1) ?? []));
    const headings = ["critical", "", "busy", "waiting", "line", ""].map((text) => element("th", {}, text));
    this.scroller = element("div", { class: "scroll" }, element("table", { class: "code" },
      element("tr", {}, headings), this.rows.map((line, i) => [line, (remarks.get(i + 1) ?? []).map(remarkRow)])));
    this.node.append(this.scroller);
  }

  openAt(number) {
    this.build();
    this.node.open = true;
    const line = this.rows[number - 1];
    if (line) this.scroller.scrollTop = line.offsetTop - this.scroller.clientHeight / 2;
    return line;
  }
}

function choose(place) {
  document.querySelector(".chosen")?.classList.remove("chosen");
  listings.get(place?.file)?.openAt(place.line)?.classList.add("chosen");
}

// The jump is an entry in the browser's history, so Back returns to where the reader was.
function showSource({ file, line }) {
  history.pushState({ file, line }, "");
  choose({ file, line });
  listings.get(file).node.scrollIntoView();
}

function sourceSection() {
  for (const path of sourceLines.keys()) listings.set(path, new Listing(path));
  const missing = Object.keys(sources).filter((path) => !sourceLines.has(path));
  return Object.keys(sources).length > 0 && section("Source",
    note("Busy and waiting cycles are means over the cores. A call includes the lines of its function."),
    [...listings.values()].map((listing) => listing.node),
    missing.map((path) => note(`${path} could not be read, or is too long to include.`)));
}
