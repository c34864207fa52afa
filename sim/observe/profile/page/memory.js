// The roofline, the traffic between levels of memory, and the map of the buffers.

const PLOT = { width: 520, height: 250, left: 56, right: 508, top: 10, bottom: 210 };
const SPACE_NAMES = { bias: "bias table", fixpipe: "fixpipe buffer", ssbuffer: "SSBuffer" };
const spaceName = (space) => SPACE_NAMES[space] ?? space.toUpperCase().replace("_", " ");

// Whole powers of ten around some values, and where a value lies between two ends.
function logScale(values, start, end) {
  const low = Math.floor(Math.log10(Math.min(...values) / 1.5));
  const high = Math.ceil(Math.log10(Math.max(...values) * 1.5));
  const place = (value) => start + ((end - start) * (Math.log10(value) - low)) / (high - low);
  const ticks = Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i));
  return { place, ticks, text: tickText, least: ticks[0], most: ticks.at(-1) };
}

const tickText = (value) => value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 1 });

function roofline(unit) {
  const { achieved, peak, unit: rateUnit } = report.rates[unit];
  const work = achieved * report.time_us * 1e3;
  const levels = [["HBM", "hbm", "mte3"], ["L2", "l2", "mte2"]].map(([name, level, colour]) => ({
    name, colour, bandwidth: chip[`${level}_gb_per_s`],
    intensity: work / (report.bytes[`${level}_read`] + report.bytes[`${level}_written`]),
  })).filter((level) => Number.isFinite(level.intensity));
  if (!levels.length || !achieved) return null;
  const x = logScale(levels.flatMap((level) => [level.intensity, peak / level.bandwidth]), PLOT.left, PLOT.right);
  const y = logScale([achieved, peak, ...levels.map((level) => level.bandwidth * x.least * 1.5)], PLOT.bottom, PLOT.top);
  const drawLevel = ({ colour, bandwidth, intensity }) => {
    const corners = [[x.least, x.least * bandwidth], [peak / bandwidth, peak], [x.most, peak]];
    const points = corners.map(([across, up]) => `${x.place(across)},${y.place(up)}`).join(" ");
    return [
      shape("polyline", { class: "roof", points, style: `stroke: ${colourOf(colour)}` }),
      shape("circle", { cx: x.place(intensity), cy: y.place(achieved), r: 5.5, style: `color: ${colourOf(colour)}` }),
    ];
  };
  const keys = levels.map(({ name, colour, bandwidth, intensity }) =>
    [key(colour, `${name}: ${roundText(intensity)} per byte, at up to ${countText(bandwidth)} GB/s`), " "]);
  const xLabel = `${unit === "cube" ? "MACs" : "vector elements"} per byte moved`;
  return [
    shape("svg", { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img" },
      axes(PLOT, x, y, xLabel, rateUnit), levels.map(drawLevel)),
    note(keys),
  ];
}

function rooflineSection() {
  const plots = ["cube", "vector"].filter((unit) => report.rates[unit]).map(roofline).filter(Boolean);
  if (!plots.length) return bandwidthSection();
  return section("Roofline", note("A memory limits the run if its dot is near its slope."), plots);
}

// For a kernel that only copies.
function bandwidthSection() {
  const { hbm_read, hbm_written, l2_read, l2_written } = report.bytes;
  const paths = [["HBM", hbm_read + hbm_written, chip.hbm_gb_per_s, "hbm"],
    ["L2 → cores", l2_read, chip.l2_gb_per_s, "l2"], ["cores → L2", l2_written, chip.l2_gb_per_s, "l2"]];
  const rows = paths.filter(([, bytes]) => bytes > 0).map(([path, bytes, peak, name]) => {
    const rate = bytes / report.time_us / 1e3;
    return row(path, stack([{ name, share: rate / peak }]), `${roundText(rate)} of ${countText(peak)} GB/s`);
  });
  return rows.length > 0 && section("Bandwidth", note("Means over the whole run, against the chip's peak."), chart(rows));
}

function pathsOfTraffic() {
  const { hbm_read, hbm_written, l2_read, l2_written, ...copies } = report.bytes;
  const pipeOf = (from, to) => ({ gm: "mte2", l0c: "fix" })[from] ?? (from === "l1" && to !== "gm" ? "mte1" : "mte3");
  return [
    ["HBM → L2", hbm_read, "scalar"], ["L2 → cores", l2_read, "scalar"],
    ...Object.entries(copies).map(([path, bytes]) => {
      const [from, to] = path.split("_to_");
      return [`${spaceName(from)} → ${spaceName(to)}`, bytes, pipeOf(from, to)];
    }),
    ["cores → L2", l2_written, "scalar"], ["L2 → HBM", hbm_written, "scalar"],
  ].filter(([, bytes]) => bytes > 0);
}

function trafficSection() {
  const paths = pathsOfTraffic();
  const most = Math.max(...paths.map(([, bytes]) => bytes));
  const rows = paths.map(([path, bytes, name]) => row(path, stack([{ name, share: bytes / most, tip: path }]),
    bytesText(bytes), element("span", { class: "note" }, `${roundText(bytes / report.time_us / 1e3)} GB/s`)));
  return paths.length > 0 && section("Traffic",
    note(`Bytes moved by all cores, and mean rates over the run. ${percentText(report.l2_hit_rate)} of the lines read were in L2.`), chart(rows));
}

function writerRow(writer, size) {
  const ranges = writer.ranges.map(([start, end]) => element("i", {
    title: `0x${start.toString(16)} to 0x${end.toString(16)}`,
    style: `left: ${(100 * start) / size}%; width: ${(100 * (end - start)) / size}%; background: ${colourOf(writer.pipe)}`,
  }));
  return row(placeWithCaller(writer), element("div", { class: "stack placed" }, ranges),
    bytesText(sum(writer.ranges.map(([start, end]) => end - start))));
}

function buffersSection() {
  const maps = Object.entries(profile.buffers).map(([space, { size, top, writers }]) => element("div", {},
    element("h3", {}, spaceName(space), " ", element("small", {}, `${bytesText(top)} of ${bytesText(size)}`)),
    element("div", { class: "writers" }, chart(writers.map((writer) => writerRow(writer, size))))));
  return maps.length > 0 && section("Buffers",
    note("Where each line writes, on any core."), element("div", { class: "columns" }, maps));
}
