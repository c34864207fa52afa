// What the pages are built with. Users' text only ever becomes text nodes.
"use strict";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

const element = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// The grid and labels of a chart. Each scale has `ticks`, and gives the `place` and `text` of one.
function axes({ left, right, top, bottom, height }, x, y, xLabel, yLabel) {
  const text = (attributes, content) => shape("text", { class: "note", "text-anchor": "middle", ...attributes }, content);
  return [
    x.ticks.map((tick) => [shape("line", { x1: x.place(tick), x2: x.place(tick), y1: top, y2: bottom }),
      text({ x: x.place(tick), y: bottom + 15 }, x.text(tick))]),
    y.ticks.map((tick) => [shape("line", { x1: left, x2: right, y1: y.place(tick), y2: y.place(tick) }),
      text({ x: left - 6, y: y.place(tick) + 4, "text-anchor": "end" }, y.text(tick))]),
    text({ x: (left + right) / 2, y: height - 6 }, xLabel),
    text({ transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)` }, yLabel),
  ];
}
