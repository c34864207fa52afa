// The headline figures, findings, advice, and where each pipe's time went.

function figure(label, value, detail, kind = "") {
  return element("div", {}, element("span", { class: "note" }, label),
    element("b", { class: kind }, value), element("span", { class: "note" }, detail));
}

const plural = (count, noun) => `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;

function rateFigure([name, rate]) {
  return figure(`${name === "hbm" ? "HBM" : name}, of peak`, percentText(rate.achieved / rate.peak),
    `${roundText(rate.achieved)} ${rate.unit}`);
}

function figures() {
  const cores = ["cube", "vector"].filter((kind) => report[`${kind}_cores`])
    .map((kind) => `${report[`${kind}_cores`]} ${kind}`);
  return element("div", { class: "figures" },
    figure("time", `${report.time_us.toFixed(2)} µs`, `${countText(report.cycles)} cycles`),
    figure("status", report.status, plural(report.findings.length, "finding"), report.status),
    figure("blocks", countText(report.blocks), `cores: ${cores.join(", ")}`),
    figure("bottleneck", report.bottleneck, "likeliest to limit the run"),
    Object.entries(report.rates).map(rateFigure),
    figure("energy", `${roundText(report.energy_uj)} µJ`, "an estimate"));
}

function parameters() {
  const pairs = Object.entries(report.parameters ?? {}).filter(([, value]) => value !== null);
  return note(report.case && `case ${report.case}: `,
    pairs.map(([name, value]) => `${name}=${value}`).join("  "));
}

function card(kind, heading, aside, ...texts) {
  return element("div", { class: `card ${kind}` },
    element("header", {}, heading, element("span", { class: "note" }, aside)),
    texts.map((text) => text && element("p", {}, text)));
}

function findingCard(finding) {
  const places = finding.locations.map((place) =>
    [placeWithCaller(place), ` on ${place.core}`, place.note && `: ${place.note}`]);
  return card(finding.severity, element("b", {}, `${finding.severity}: ${finding.kind}`),
    finding.count > 1 && `${countText(finding.count)} times`,
    finding.message, ...places, finding.fix && element("span", { class: "note" }, finding.fix));
}

function findingsSection() {
  const cards = [
    ...(report.mismatches ?? []).map((text) => card("error", element("b", {}, "mismatch"), "", text)),
    ...report.findings.map(findingCard),
  ];
  return cards.length > 0 && section("Findings", cards);
}

function adviceSection() {
  const cards = profile.advice.map((advice) => card("advice",
    [element("b", {}, advice.kind.replaceAll("_", " ")), element("span", {}, placeWithCaller(advice))],
    `gains ${countText(advice.cycles)} cycles, ${percentText(advice.cycles / totalCycles)} of the run`,
    `${advice.message}. `.replace(/^./, (first) => first.toUpperCase()),
    element("span", { class: "note" }, advice.fix)));
  return cards.length > 0 && section("Advice",
    note("Each gain was measured, by timing the run again without that cost."), cards);
}

function resourcesSection() {
  const rows = profile.resources.map(({ resource, cycles }) => row(resource,
    stack([{ name: resource, share: (2 * cycles) / totalCycles }]),
    `${countText(cycles)} cycles`, percentText(cycles / totalCycles)));
  return rows.length > 0 && section("Bottlenecks",
    note("What the run gains when it is timed again with one resource twice as fast. A full bar is half the run."),
    chart(rows));
}

function accountRow([pipe, account]) {
  const whole = account.cores * totalCycles;
  const waits = Object.entries(account.waiting).sort((a, b) => b[1] - a[1]).map(([name, cycles]) =>
    ({ name, waits: true, share: cycles / whole, tip: `${causeText(name)}: ${percentText(cycles / whole)}` }));
  if (account.idle === whole) return null;
  const busy = account.busy / whole;
  return row(pipe, stack([{ name: pipe, share: busy, tip: `busy: ${percentText(busy)}` }, ...waits]),
    `${percentText(busy)} busy`, element("span", { class: "note" },
      `at most ${percentText(report.pipes[pipe].most_busy_cycles / totalCycles)}`,
      waits[0]?.share > 0.01 && `\n${waits[0].tip}`));
}

function stallsSection() {
  return section("Stalls",
    note("Means over the cores that have each pipe. Solid is busy. Hatched is waiting, for the pipe of that colour."),
    chart(Object.entries(profile.pipes).map(accountRow)));
}

function criticalPathSection() {
  const parts = Object.entries(profile.critical_path)
    .map(([name, cycles]) => ({ name, share: cycles / totalCycles }));
  const hot = profile.lines.filter((line) => line.critical > totalCycles / 200).slice(0, 6);
  const rows = hot.map((line) => element("tr", {},
    element("td", {}, percentText(line.critical / totalCycles)),
    element("td", {}, stack([{ name: line.pipe, share: line.critical / hot[0].critical }])),
    element("td", {}, element("code", {}, line.instruction ?? line.pipe)),
    element("td", { class: "snippet", title: sourceText(line) }, placeWithCaller(line))));
  return section("Critical path",
    note("The chain of dependent work that sets the run's length."),
    stack(parts),
    note(parts.map(({ name, share }) => [key(name, `${name} ${percentText(share)}`), " "])),
    element("div", { class: "wide" }, element("table", { class: "chart hot" }, rows)));
}
