// The page of a sweep: fronts, the effect of each key, and a table of the designs.

const data = JSON.parse(document.getElementById("data").textContent);
const keys = data.header.slice(0, data.effects.length);

const FIGURES = {
  time_us: { name: "time", unit: "µs" },
  speedup: { name: "speed-up", unit: "×" },
  area_mm2: { name: "area", unit: "mm²", isCost: true },
  energy_uj: { name: "energy", unit: "µJ", isCost: true },
  on_chip_bytes: { name: "on-chip memory", unit: "MiB", scale: 2 ** 20, isCost: true },
  multipliers: { name: "16-bit multipliers", unit: "thousands", scale: 1e3, isCost: true },
  hbm_gb_per_s: { name: "HBM bandwidth", unit: "GB/s", isCost: true },
  cycles: { name: "cycles", unit: "" },
};
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#b8a900", "#888"];
const FRAME = { width: 400, height: 280, left: 70, right: 380, top: 10, bottom: 236 };
const ROWS_SHOWN = 500;

const cell = (cells, heading) => cells[data.header.indexOf(heading, keys.length)] ?? "";
const figure = (design, heading) => parseFloat(cell(design.cells, heading)) / (FIGURES[heading]?.scale ?? 1);
const settingsText = (cells) => keys.map((name, i) => `${name}=${cells[i]}`).join(" ");
const remark = (...text) => element("p", { class: "note" }, text);

function numberText(value) {
  if (Number.isNaN(value)) return "";
  return value.toLocaleString("en-US", value < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 });
}

const figureText = (heading, value) => (heading === "speedup" && value ? value.toFixed(3) : numberText(value));
const withUnit = (heading, value) => `${figureText(heading, value)}${heading === "speedup" ? "" : " "}${FIGURES[heading].unit}`;

// Such as 16, 0.5x or 256K, which sort as numbers.
function magnitude(text) {
  const [, digits, unit] = /^(-?[\d.]+(?:e[-+]?\d+)?)([KMG]?)(?:iB|x)?$/.exec(text) ?? [];
  return digits ? digits * 1024 ** " KMG".indexOf(unit || " ") : text;
}

function compare(a, b) {
  if (typeof a === "number" && typeof b === "number") return (a || 0) - (b || 0);
  return String(a).localeCompare(String(b), "en", { numeric: true });
}

const works = [...new Set(data.designs.map((design) => design.work))].sort(compare);
const bottlenecks = [...new Set(data.designs.map((design) => cell(design.cells, "bottleneck")))].sort();
const colourOf = (bottleneck) => COLOURS[bottlenecks.indexOf(bottleneck) % COLOURS.length];
// An older file's speed-ups are against one baseline, whatever the work.
const speedupsHold = data.header.includes("work", keys.length) || works.length < 2;
const figures = Object.keys(FIGURES).filter((heading) =>
  (heading !== "speedup" || speedupsHold) && data.designs.some((design) => cell(design.cells, heading)));

const designsOf = new Map(works.map((work) => [work, []]));
for (const design of data.designs) designsOf.get(design.work).push(design);

// A cost that is the same for all the designs of a work has no front worth showing.
const variedCosts = new Map([...designsOf].map(([work, designs]) => [work, figures.filter((heading) =>
  FIGURES[heading].isCost && designs.some((design) => figure(design, heading) !== figure(designs[0], heading)))]));

function overview() {
  const base = cell(data.designs[0]?.cells ?? data.failures[0] ?? [], "base_chip");
  const others = [[data.excluded, "outside a limit"], [data.failed, "failed"], [data.missing, "still to be run"]];
  const counts = others.filter(([count]) => count).map(([count, what]) => `, ${numberText(count)} ${what}`);
  return element("p", {}, `Designs: ${numberText(data.ran)} ran`, counts, ". ",
    base && ["The base chip is ", element("b", {}, base), ". "],
    figures.includes("speedup") && "A speed-up is against the same work on the base chip, with nothing else varied.");
}

// Round figures that take in all the values.
function linearScale(values, start, end) {
  const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  const span = most - least || Math.max(most, 1) / 2;
  const power = 10 ** Math.floor(Math.log10(span / 4));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= span / 4);
  const first = Math.max(0, Math.floor((least - span / 50) / step));
  const last = Math.ceil((most + span / 50) / step);
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
  const place = (value) => start + ((end - start) * (value / step - first)) / (last - first);
  return { place, ticks, text: (tick) => tick.toLocaleString("en-US", { maximumSignificantDigits: 7 }) };
}

const tip = element("div", { class: "tip", role: "status", hidden: "" });

function tipText(design) {
  const lines = figures.filter((heading) => heading !== "cycles" && cell(design.cells, heading))
    .map((heading) => `${FIGURES[heading].name}: ${withUnit(heading, figure(design, heading))}`);
  return [settingsText(design.cells), `bottleneck: ${cell(design.cells, "bottleneck")}`, ...lines].join("\n");
}

function showTip(design, dot) {
  const box = dot.getBoundingClientRect();
  tip.textContent = tipText(design);
  tip.hidden = false;
  tip.style.left = "0";
  tip.style.left = `${Math.max(0, Math.min(box.right + 8, document.body.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${box.bottom + tip.offsetHeight < innerHeight ? box.bottom : box.top - tip.offsetHeight}px`;
}

function plot(designs, cost) {
  const x = linearScale(designs.map((design) => figure(design, cost)), FRAME.left, FRAME.right);
  const y = linearScale(designs.map((design) => figure(design, "time_us")), FRAME.bottom, FRAME.top);
  const at = (design) => [x.place(figure(design, cost)), y.place(figure(design, "time_us"))];
  const isOnFront = (design) => design.fronts.includes(cost);
  const front = designs.filter(isOnFront);
  const stairs = front.map(at).flatMap((here, i, all) => (i ? [[all[i - 1][0], here[1]], here] : [here]));
  const dot = (design) => {
    const [cx, cy] = at(design);
    const show = (event) => showTip(design, event.target);
    const hide = () => { tip.hidden = true; };
    return shape("circle", {
      cx, cy, r: 3.5, style: `color: ${colourOf(cell(design.cells, "bottleneck"))}`,
      pointerenter: show, pointerleave: hide,
      ...(isOnFront(design) && { r: 4.5, class: "front", tabindex: 0, "aria-label": tipText(design), focus: show, blur: hide }),
    });
  };
  const label = `${FIGURES[cost].name} (${FIGURES[cost].unit})`;
  return shape("svg", { viewBox: `0 0 ${FRAME.width} ${FRAME.height}`, role: "group", "aria-label": `time against ${label}` },
    axes(FRAME, x, y, label, "time (µs)"), shape("polyline", { points: stairs.join(" ") }),
    designs.filter((design) => !isOnFront(design)).map(dot), front.map(dot));
}

function frontsSection() {
  const choices = works.filter((work) => variedCosts.get(work).length);
  if (!choices.length) return null;
  const plots = element("div", { class: "plots" });
  const show = (work) => plots.replaceChildren(...variedCosts.get(work).map((cost) => plot(designsOf.get(work), cost)));
  show(choices[0]);
  const chooser = element("select", { change: (event) => show(choices[event.target.selectedIndex]) },
    choices.map((work) => element("option", {}, work)));
  return element("section", { id: "fronts" }, element("h2", {}, "Time against cost"),
    remark("A ring marks the front: no design that does the same work is both as fast and as cheap, and better in one."),
    works.length > 1 && element("label", {}, "Work", chooser),
    element("p", {}, "Bottleneck: ", bottlenecks.map((name) =>
      [element("span", { class: "key" }, element("b", { style: `color: ${colourOf(name)}` }, "● "), name), " "])),
    plots);
}

function effectOf(name, means) {
  const isWork = ` ${works[0]}`.includes(` ${name}=`);
  const heading = !isWork && means.every((mean) => mean.speedup) ? "speedup" : "time_us";
  const sizes = means.map((mean) => (heading === "speedup" ? mean.speedup : mean.time));
  const [least, most] = [Math.min, Math.max].map((pick) => sizes.reduce((a, b) => pick(a, b)));
  const rows = means.map(({ value }, i) => ({ value, size: sizes[i] }));
  if (rows.every(({ value }) => typeof magnitude(value) === "number")) {
    rows.sort((a, b) => a.value.endsWith("x") - b.value.endsWith("x") || magnitude(a.value) - magnitude(b.value));
  }
  return { name, isWork, heading, rows, most, spread: most / least };
}

function effectsSection() {
  const effects = keys.map((name, i) => effectOf(name, data.effects[i]))
    .sort((a, b) => a.isWork - b.isWork || b.spread - a.spread);
  const draw = ({ name, isWork, heading, rows, most, spread }) => element("section", {},
    element("h3", {}, name, " ", element("span", { class: "note" },
      `${FIGURES[heading].name}; ${isWork ? "changes the work" : `${spread.toFixed(2)}× from worst to best`}`)),
    element("div", { class: "values" }, element("table", {}, rows.map(({ value, size }) => element("tr", {},
      element("td", {}, value),
      element("td", {}, element("div", { style: `width: ${(100 * size) / most}%` })),
      element("td", {}, withUnit(heading, size)))))));
  return element("section", { id: "sensitivity" }, element("h2", {}, "Sensitivity"),
    remark("The geometric mean over all the designs that have each value."),
    element("div", { class: "effects" }, effects.map(draw)));
}

function tableColumns() {
  const words = (name, text, order = text) => ({ name, text, order });
  const numbers = (heading, name, unit) => ({
    name, unit, isNumber: true,
    text: (design) => figureText(heading, figure(design, heading)), order: (design) => figure(design, heading),
  });
  const fronts = (design) => design.fronts.filter((cost) => variedCosts.get(design.work).includes(cost));
  return [
    ...keys.map((name, i) => words(name, (design) => design.cells[i], (design) => magnitude(design.cells[i]))),
    ...figures.map((heading) => numbers(heading, FIGURES[heading].name, FIGURES[heading].unit)),
    ...data.header.slice(keys.length).filter((heading) => heading.startsWith("time_us:"))
      .map((heading) => numbers(heading, heading.slice("time_us:".length), "µs")),
    words("on the front of", (design) => fronts(design).map((cost) => FIGURES[cost].name).join(", ")),
    words("tiling", (design) => cell(design.cells, "tiling")),
  ].toSpliced(keys.length + 1 + figures.includes("speedup"), 0, words("bottleneck", (design) => cell(design.cells, "bottleneck")));
}

function designsSection() {
  const columns = tableColumns();
  const rows = data.designs.map((design) => {
    const texts = columns.map((column) => column.text(design));
    const words = `${settingsText(design.cells)} ${texts.join(" ")}`.toLowerCase();
    return { design, texts, words, pairs: new Set(words.split(/[ ;]+/)) };
  });
  const [body, count] = [element("tbody"), element("span", { class: "note", role: "status" })];
  const filter = element("input", { type: "search", placeholder: `${keys[0]}=${data.designs[0].cells[0]}`, input: () => draw() });
  const draw = () => {
    const wanted = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (row, word) => (/=./.test(word) ? row.pairs.has(word) : row.words.includes(word));
    const found = rows.filter((row) => wanted.every((word) => matches(row, word)));
    count.textContent = `${numberText(found.length)} of ${numberText(data.ran)}${found.length > ROWS_SHOWN ? `; the first ${ROWS_SHOWN} are shown` : ""}`;
    body.replaceChildren(...found.slice(0, ROWS_SHOWN).map(({ texts }) =>
      element("tr", {}, texts.map((text, i) => element("td", { class: columns[i].isNumber ? "number" : "" }, text)))));
  };
  const sortBy = (index) => {
    const way = headings[index].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[index].setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
    rows.sort((a, b) => way * compare(columns[index].order(a.design), columns[index].order(b.design)));
    draw();
  };
  const headings = columns.map(({ name, unit, isNumber }, i) => element("th", { class: isNumber ? "number" : "" },
    element("button", { click: () => sortBy(i) }, element("b", {}, name), element("span", { class: "note" }, unit || "\u00a0"))));
  sortBy(keys.length);
  return element("section", { id: "designs" }, element("h2", {}, "Designs"),
    data.designs.length < data.ran && remark("This page has only the fastest designs, and those on a front. The CSV file has all."),
    element("label", {}, "Filter", filter), count,
    element("div", { class: "scroll" }, element("table", {}, element("thead", {}, element("tr", {}, headings)), body)));
}

function failuresSection() {
  const row = (cells) => element("tr", {},
    [settingsText(cells), cell(cells, "status"), cell(cells, "reason")].map((text) => element("td", {}, text)));
  return element("section", { id: "failures" }, element("h2", {}, "Designs that did not run"),
    element("div", { class: "scroll" }, element("table", {}, data.failures.map(row))));
}

fill(document.querySelector("main"), {}, [
  overview(),
  data.ran > 0 && [frontsSection(), effectsSection(), designsSection()],
  data.failed > 0 && failuresSection(),
  tip,
]);
