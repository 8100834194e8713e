/* global svg, canvasSize, numberText, ticks */
/* exported drawScatter, drawParallel */

// Each draws points into an SVG. A point has its `values`, its `look`, which is a class, and perhaps `choose`.
// An axis has a `title`, its `low` and `high` end, its `least` and `most` value, and the `index` of its objective.

function shortNumber(value) {
  return numberText(Math.abs(value) < 1e4 ? Number(value.toPrecision(4)) : Math.round(value));
}

function shareOn({ low, high }, value) {
  return (value / 2 - low / 2) / (high / 2 - low / 2);
}

/** A title in up to `most` lines that fit a width. The whole of it is in the tooltip. */
function wrapped(title, width, most, x, y, anchor) {
  const letters = Math.max(3, Math.floor(width / 8.2));
  const lines = title.match(RegExp(`\\S(.{0,${letters - 1}}(?= |$)|.{0,${letters - 2}}[_-]|.{${letters - 1}})`, "gu"));
  if (lines.length > most) lines.splice(most - 1, lines.length, `${lines[most - 1].slice(0, letters - 1)}…`);
  return svg("text", { "text-anchor": anchor, class: "axis-title" }, svg("title", {}, title),
    ...lines.map((line, i) => svg("tspan", { x, y: y + 16 * i }, line)));
}

function choosable(shape, point) {
  if (point.choose) shape.onclick = point.choose;
  return shape;
}

function drawScatter(canvas, [across, up], points) {
  const { width, height } = canvasSize(canvas);
  const levels = ticks(up.low, up.high, height / 50);
  const left = 14 + 8.5 * Math.max(...levels.map((level) => numberText(level).length));
  const [right, top, floor] = [width - 24, 26, height - 42];
  const x = (value) => left + shareOn(across, value) * (right - left);
  const y = (value) => floor - shareOn(up, value) * (floor - top);
  const label = (atX, atY, anchor, text) => svg("text", { x: atX, y: atY, "text-anchor": anchor }, text);
  canvas.replaceChildren(wrapped(up.title, width, 1, 0, 14, "start"),
    wrapped(across.title, width, 1, width / 2, height - 4, "middle"),
    ...levels.flatMap((level) => [svg("path", { class: "grid", d: `M${left} ${y(level)}H${right}` }),
      label(left - 6, y(level) + 5, "end", numberText(level))]),
    ...ticks(across.low, across.high, width / 120).flatMap((step) => [
      svg("path", { class: "grid", d: `M${x(step)} ${top}V${floor}` }),
      label(x(step), floor + 18, "middle", numberText(step))]),
    ...points.map((point) => choosable(svg("circle", { class: point.look, r: point.look === "chosen" ? 7 : 4.5,
      cx: x(point.values[across.index]), cy: y(point.values[up.index]) }), point)));
}

function drawParallel(canvas, axes, points) {
  canvas.style.minWidth = `${4 * axes.length}rem`;
  const { width, height } = canvasSize(canvas);
  const titles = axes.map((axis) =>
    wrapped(axis.title, width / axes.length - 4, 5, (axis.index + 0.5) * width / axes.length, 16, "middle"));
  const [top, floor] = [26 + 16 * Math.max(...titles.map((title) => title.children.length - 1)), height - 24];
  const x = (axis) => (axis.index + 0.5) * width / axes.length;
  const y = (axis, value) => floor - shareOn(axis, value) * (floor - top);
  const label = (axis, atY, text) => svg("text", { x: x(axis), y: atY, "text-anchor": "middle" }, text);
  const line = ({ values }) => `M${axes.map((axis) => `${x(axis)} ${y(axis, values[axis.index])}`).join("L")}`;
  canvas.replaceChildren(...points.map((point) => choosable(svg("path", { class: point.look, d: line(point) }), point)),
    ...axes.flatMap((axis) => [svg("path", { class: "cursor", d: `M${x(axis)} ${top}V${floor}` }),
      titles[axis.index], label(axis, top - 6, shortNumber(axis.most)),
      label(axis, height - 6, shortNumber(axis.least))]));
}
