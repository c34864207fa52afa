// The zoomable timeline. Only what is in view is drawn.

const LABEL_WIDTH = innerWidth < 600 ? 112 : 160;
const shortName = (core) => (innerWidth < 600 ? core.replace(" core", "") : core);
const RULER_HEIGHT = 24;
const CURVE_HEIGHT = 30;
const ROW_HEIGHT = 20;
const TRACKS_HEIGHT = 340;
const LEAST_SPAN = 16;
const FLOW_COLOURS = { read: "mte2", write: "mte3" };

function unpackSlices(numbers) {
  const slices = [];
  for (let at = 0, end = 0; at < numbers.length; at += 5) {
    const [gap, cycles, activity, place, operation] = numbers.slice(at, at + 5);
    const from = end + gap;
    end = from + cycles;
    slices.push({
      from, to: end, activity: timeline.activities[activity],
      place: timeline.places[place], name: timeline.operations[operation],
    });
  }
  return slices;
}

// The index of the first slice that ends after `cycle`.
function firstAfter(slices, cycle) {
  let low = 0;
  for (let high = slices.length; low < high;) {
    const middle = (low + high) >> 1;
    if (slices[middle].to > cycle) high = middle;
    else low = middle + 1;
  }
  return low;
}

const useAt = (track, bin) => (track.use.charCodeAt(bin) - "a".charCodeAt(0)) / 25 || 0;
const sliceName = (slice) =>
  (slice.activity === "busy" ? slice.name || "scalar" : causeText(slice.activity));

// A piece of work has waited for whatever the slice just before it waited for.
function describe(track, slice) {
  const before = track.slices[track.slices.indexOf(slice) - 1];
  const waited = slice.activity === "busy" && before?.to === slice.from && before.activity !== "busy";
  const wait = waited ? ` It ${causeText(before.activity)} for ${plural(before.to - before.from, "cycle")} first.` : "";
  const instruction = slice.activity === "busy" || !slice.name ? "" : `, at ${slice.name}`;
  return [
    element("b", {}, sliceName(slice)), instruction,
    ` on ${track.core}, ${track.pipe}: ${plural(slice.to - slice.from, "cycle")} from cycle ${countText(slice.from)}.${wait} `,
    placeWithCaller(slice.place), " ", element("code", {}, sourceText(slice.place)),
  ];
}

class Timeline {
  constructor() {
    this.allTracks = timeline.tracks.map((track) => ({ ...track, slices: unpackSlices(track.slices) }));
    this.tracks = this.allTracks;
    this.from = 0;
    this.span = totalCycles;
    this.header = element("canvas");
    this.canvas = element("canvas");
    this.spacer = element("div", {}, this.canvas);
    this.scroller = element("div", { class: "tracks", scroll: () => this.draw() }, this.spacer);
    this.tip = element("div", { class: "tip", hidden: "" });
    this.filters = { core: "", pipe: "" };
    this.details = element("p", { class: "details", "aria-live": "polite" });
    this.node = element("div", {
      class: "timeline", tabindex: 0, role: "application", "aria-label": "Timeline", keydown: (event) => this.press(event),
    }, this.header, this.scroller, this.tip);
    this.select(null, null);
    this.listen(this.header);
    this.listen(this.canvas);
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.node);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  x(cycle) {
    return LABEL_WIDTH + ((cycle - this.from) / this.span) * (this.width - LABEL_WIDTH);
  }

  cycleAt(x) {
    return this.from + ((x - LABEL_WIDTH) / (this.width - LABEL_WIDTH)) * this.span;
  }

  show(from, span) {
    this.span = Math.min(Math.max(span, LEAST_SPAN), totalCycles);
    this.from = Math.min(Math.max(from, 0), totalCycles - this.span);
    this.draw();
  }

  zoom(factor, centre = this.from + this.span / 2) {
    const span = Math.max(this.span * factor, LEAST_SPAN);
    this.show(centre - ((centre - this.from) * span) / this.span, span);
  }

  filter(name, value) {
    this.filters[name] = value;
    this.tracks = this.allTracks.filter((track) =>
      Object.entries(this.filters).every(([key, wanted]) => !wanted || track[key] === wanted));
    if (!this.tracks.includes(this.track)) this.select(null, null);
    this.draw();
  }

  select(track, slice) {
    Object.assign(this, { track, slice });
    this.details.replaceChildren();
    fill(this.details, {}, slice ? describe(track, slice) : [element("span", { class: "note" }, "No slice is selected.")]);
  }

  // Selects a slice, and brings it into view.
  goTo(track, slice) {
    if (!slice) return;
    this.select(track, slice);
    const y = this.tracks.indexOf(track) * ROW_HEIGHT;
    this.scroller.scrollTop = Math.min(Math.max(this.scroller.scrollTop, y + ROW_HEIGHT - this.scroller.clientHeight), y);
    const isInView = slice.to > this.from && slice.from < this.from + this.span;
    this.show(isInView ? this.from : slice.from - this.span / 2, this.span);
  }

  stepAlong(by) {
    if (!this.slice) return this.stepAcross(1);
    this.goTo(this.track, this.track.slices[this.track.slices.indexOf(this.slice) + by]);
  }

  stepAcross(by) {
    const tracks = this.tracks.filter((track) => track.slices.length);
    const track = tracks[tracks.indexOf(this.track) + by];
    const index = track && firstAfter(track.slices, this.slice?.from ?? this.from);
    this.goTo(track, track?.slices[index] ?? track?.slices.at(-1));
  }

  press(event) {
    const pan = (by) => this.show(this.from + (by * this.span) / 4, this.span);
    const action = {
      ArrowLeft: () => (event.shiftKey ? pan(-1) : this.stepAlong(-1)),
      ArrowRight: () => (event.shiftKey ? pan(1) : this.stepAlong(1)),
      ArrowUp: () => this.stepAcross(-1),
      ArrowDown: () => this.stepAcross(1),
      "+": () => this.zoom(1 / 2, this.slice?.from),
      "=": () => this.zoom(1 / 2, this.slice?.from),
      "-": () => this.zoom(2, this.slice?.from),
      Home: () => this.show(0, totalCycles),
      Enter: () => listings.has(this.slice?.place.file) && showSource(this.slice.place),
      Escape: () => [this.select(null, null), this.draw()],
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  listen(canvas) {
    let drag = null;
    canvas.addEventListener("pointerdown", (event) => {
      drag = { x: event.clientX, from: this.from };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!drag) return this.showTip(event);
      const cycles = this.cycleAt(event.clientX) - this.cycleAt(drag.x);
      this.show(drag.from - cycles, this.span);
    });
    canvas.addEventListener("pointerup", (event) => {
      const { track, slice } = Math.abs(event.clientX - drag?.x) < 3 ? this.pointedAt(event) : {};
      drag = null;
      this.goTo(track, slice);
    });
    canvas.addEventListener("pointercancel", () => (drag = null));
    canvas.addEventListener("pointerleave", () => (this.tip.hidden = true));
    canvas.addEventListener("wheel", (event) => {
      if (event.offsetX < LABEL_WIDTH) return;
      event.preventDefault();
      this.show(this.from + (event.deltaX / this.width) * this.span, this.span);
      this.zoom(Math.exp(event.deltaY / 400), this.cycleAt(event.offsetX));
    }, { passive: false });
  }

  pointedAt(event) {
    const cycle = this.cycleAt(event.offsetX);
    if (event.target !== this.canvas || event.offsetX < LABEL_WIDTH) return { cycle };
    const track = this.tracks[Math.floor((event.offsetY + this.scroller.scrollTop) / ROW_HEIGHT)];
    const slice = track?.slices[firstAfter(track.slices, cycle)];
    return { cycle, track, slice: slice?.from <= cycle ? slice : null };
  }

  tipLines({ cycle, track, slice }) {
    const bin = Math.floor(cycle / timeline.bin_cycles);
    if (slice) {
      return [`${sliceName(slice)}: ${countText(slice.to - slice.from)} cycles from ${countText(slice.from)}`,
        `${track.core}, ${track.pipe}`, `${placeText(slice.place)}  ${sourceText(slice.place)}`];
    }
    const state = track?.use ? `${Math.round(100 * useAt(track, bin))}% busy` : "idle";
    const rates = Object.entries(timeline.gb_per_s)
      .map(([name, values]) => `${name}: ${countText(values[bin] ?? 0)} GB/s`);
    return [`cycle ${countText(cycle)}`, ...(track ? [`${track.core}, ${track.pipe}: ${state}`] : rates)];
  }

  showTip(event) {
    this.tip.hidden = event.offsetX < LABEL_WIDTH;
    this.tip.textContent = this.tipLines(this.pointedAt(event)).join("\n");
    this.tip.style.left = `${Math.min(event.clientX + 14, innerWidth - this.tip.offsetWidth - 24)}px`;
    const below = event.clientY + 18;
    const fits = below + this.tip.offsetHeight < innerHeight;
    this.tip.style.top = `${fits ? below : event.clientY - this.tip.offsetHeight - 10}px`;
  }

  // Clears a canvas, at the screen's resolution.
  pen(canvas, height) {
    canvas.style.width = `${this.width}px`;
    canvas.style.height = `${height}px`;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    return pen;
  }

  label(pen, text, x, y, align = "left", colour = this.ink) {
    Object.assign(pen, { globalAlpha: 1, fillStyle: colour, textAlign: align });
    pen.fillText(text, x, y);
  }

  rule(pen, x, y, width, height) {
    Object.assign(pen, { globalAlpha: 1, fillStyle: "#8884" });
    pen.fillRect(x, y, width, height);
  }

  // Fills the part of some cycles that is in view, and returns where that is.
  fillCycles(pen, from, to, y, height) {
    const left = Math.max(this.x(from), LABEL_WIDTH);
    const width = Math.max(Math.min(this.x(to), this.width) - left, 0);
    pen.fillRect(left, y, width > 4 ? width - 0.7 : width, height);
    return { left, width };
  }

  // Draws a value from 0 to 1 for each bin, as columns of one pixel.
  fillBins(pen, valueOf, y, height, skips = () => false) {
    for (let x = LABEL_WIDTH; x < this.width; x++) {
      if (skips(this.cycleAt(x))) continue;
      const first = Math.floor(this.cycleAt(x) / timeline.bin_cycles);
      const count = Math.max(Math.floor(this.cycleAt(x + 1) / timeline.bin_cycles) - first, 1);
      const value = sum(Array.from({ length: count }, (_, i) => valueOf(first + i))) / count;
      pen.fillRect(x, y + height * (1 - value), 1, height * value);
    }
  }

  drawRuler(pen) {
    const rough = (this.span * 90) / (this.width - LABEL_WIDTH);
    const power = 10 ** Math.max(Math.floor(Math.log10(rough)), 0);
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    this.label(pen, "cycle", 8, RULER_HEIGHT / 2);
    for (let cycle = Math.ceil(this.from / step) * step; this.x(cycle) < this.width; cycle += step) {
      this.rule(pen, this.x(cycle), 4, 1, RULER_HEIGHT - 4);
      this.label(pen, countText(cycle), this.x(cycle) + 4, RULER_HEIGHT / 2);
    }
  }

  drawCurve(pen, level, y) {
    const [read, write] = ["read", "write"].map((way) => timeline.gb_per_s[`${level} ${way}`]);
    // HBM's reads and writes share its peak, so they are stacked. L2 has that much each way.
    const behind = level === "HBM" ? read.map((rate, bin) => rate + write[bin]) : write;
    const most = chip[`${level.toLowerCase()}_gb_per_s`];
    this.rule(pen, 0, y, this.width, 1);
    this.label(pen, level, 8, y + CURVE_HEIGHT / 2);
    this.label(pen, `${countText(most)} GB/s`, LABEL_WIDTH - 8, y + CURVE_HEIGHT / 2, "right", this.dim);
    for (const [rates, colour] of [[behind, FLOW_COLOURS.write], [read, FLOW_COLOURS.read]]) {
      Object.assign(pen, { fillStyle: colourOf(colour), globalAlpha: level === "HBM" ? 1 : 0.7 });
      this.fillBins(pen, (bin) => (rates[bin] ?? 0) / most, y + 4, CURVE_HEIGHT - 4);
    }
  }

  drawSlice(pen, track, slice, y) {
    const isBusy = slice.activity === "busy";
    pen.fillStyle = colourOf(isBusy ? track.pipe : slice.activity);
    pen.globalAlpha = isBusy ? 0.85 : 0.2;
    const { left, width } = this.fillCycles(pen, slice.from, slice.to, y + 2, ROW_HEIGHT - 3);
    if (width > 30 && width > pen.measureText(sliceName(slice)).width + 8) {
      this.label(pen, sliceName(slice), left + 4, y + ROW_HEIGHT / 2 + 1, "left", isBusy ? "#000" : this.ink);
    }
  }

  drawSelection(pen, y) {
    const left = Math.max(this.x(this.slice.from), LABEL_WIDTH);
    const right = Math.min(this.x(this.slice.to), this.width);
    Object.assign(pen, { globalAlpha: 1, strokeStyle: this.ink, lineWidth: 2 });
    if (right >= left) pen.strokeRect(left, y + 2, Math.max(right - left, 1), ROW_HEIGHT - 3);
  }

  // The time before the first block of each launch starts.
  drawLaunches(pen, height) {
    for (const [from, to] of timeline.launches) {
      Object.assign(pen, { globalAlpha: 0.35, fillStyle: colourOf("launch") });
      const { left, width } = this.fillCycles(pen, from, to, 0, height);
      if (width > 44) this.label(pen, "launch", left + width / 2, ROW_HEIGHT / 2 + 1, "center");
    }
  }

  // Slices that are much thinner than a pixel are drawn as the share of it that is busy.
  drawDense(pen, track, slices, y) {
    const busy = new Float32Array(this.width + 1);
    for (const slice of slices.filter(({ activity }) => activity === "busy")) {
      const right = Math.min(this.x(slice.to), this.width);
      for (let x = Math.max(this.x(slice.from), LABEL_WIDTH); x < right; x = Math.floor(x) + 1) {
        busy[Math.floor(x)] += Math.min(right, Math.floor(x) + 1) - x;
      }
    }
    const height = ROW_HEIGHT - 3;
    busy.forEach((share, x) => pen.fillRect(x, y + 2 + height * (1 - share), 1, height * share));
  }

  drawTrack(pen, index, y) {
    const track = this.tracks[index];
    const { slices } = track;
    const startsCore = track.core !== this.tracks[index - 1]?.core;
    if (startsCore) this.rule(pen, 0, y, this.width, 1);
    if (startsCore || y <= 0) this.label(pen, shortName(track.core), 8, y + ROW_HEIGHT / 2 + 1);
    this.label(pen, track.pipe, LABEL_WIDTH - 8, y + ROW_HEIGHT / 2 + 1, "right", this.dim);
    pen.fillStyle = colourOf(track.pipe);
    if (track.use) {
      const hasSlices = (cycle) => cycle >= slices[0]?.from && cycle < slices.at(-1).to;
      this.fillBins(pen, (bin) => useAt(track, bin), y + 2, ROW_HEIGHT - 3, hasSlices);
    }
    const inView = slices.slice(firstAfter(slices, this.from), firstAfter(slices, this.from + this.span) + 1);
    if (inView.length > this.width) this.drawDense(pen, track, inView, y);
    else inView.forEach((slice) => this.drawSlice(pen, track, slice, y));
    if (track === this.track) this.drawSelection(pen, y);
  }

  draw() {
    const height = Math.min(this.tracks.length * ROW_HEIGHT + 1, TRACKS_HEIGHT);
    this.spacer.style.height = `${this.tracks.length * ROW_HEIGHT + 1}px`;
    this.scroller.style.height = `${height}px`;
    this.width = Math.max(this.scroller.clientWidth, LABEL_WIDTH + 1);
    this.ink = getComputedStyle(this.node).color;
    this.dim = getComputedStyle(document.querySelector(".note")).color;
    const header = this.pen(this.header, RULER_HEIGHT + 2 * CURVE_HEIGHT);
    this.drawRuler(header);
    ["HBM", "L2"].forEach((level, i) => this.drawCurve(header, level, RULER_HEIGHT + i * CURVE_HEIGHT));
    const pen = this.pen(this.canvas, height);
    const top = this.scroller.scrollTop;
    this.drawLaunches(pen, height);
    const end = Math.min((top + height) / ROW_HEIGHT, this.tracks.length);
    for (let index = Math.floor(top / ROW_HEIGHT); index < end; index++) {
      this.drawTrack(pen, index, index * ROW_HEIGHT - top);
    }
  }
}

function timelineSection() {
  const view = new Timeline();
  const button = (text, title, click) => element("button", { title, click }, text);
  const menu = (name) => element("select",
    { "aria-label": `The ${name} to show`, change: (event) => view.filter(name, event.target.value) },
    element("option", { value: "" }, `all ${name}s`),
    [...new Set(timeline.tracks.map((track) => track[name]))].map((value) => element("option", {}, value)));
  const controls = element("div", { class: "controls" },
    button("+", "Zoom in", () => view.zoom(1 / 3)),
    button("−", "Zoom out", () => view.zoom(3)),
    button("Fit", "Show the whole run", () => view.show(0, totalCycles)),
    menu("core"), menu("pipe"),
    element("span", { class: "note" }, "Wheel or + and − to zoom. Drag or Shift and arrows to pan. ",
      "Click or use the arrows to select a slice, and Enter for its source. Pale slices are waits."));
  const isPartial = timeline.tracks.some((track) => track.use);
  return section("Timeline", controls, view.node, view.details, note("The bandwidth curves are drawn against the peaks beside them. ",
    key(FLOW_COLOURS.read, "reading"), key(FLOW_COLOURS.write, "writing"), isPartial && [
      `Some tracks show only how busy they were in each ${countText(timeline.bin_cycles)} cycles. `,
      "--trace-cores and --trace-cycles choose what is shown in full."]));
}
