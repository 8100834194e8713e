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
  canvas.replaceChildren(label(0, 14, "start", up.title), label((left + right) / 2, height - 4, "middle", across.title),
    ...levels.flatMap((level) => [svg("path", { class: "grid", d: `M${left} ${y(level)}H${right}` }),
      label(left - 6, y(level) + 5, "end", numberText(level))]),
    ...ticks(across.low, across.high, width / 120).flatMap((step) => [
      svg("path", { class: "grid", d: `M${x(step)} ${top}V${floor}` }),
      label(x(step), floor + 18, "middle", numberText(step))]),
    ...points.map((point) => choosable(svg("circle", { class: point.look, r: point.look === "chosen" ? 7 : 4.5,
      cx: x(point.values[across.index]), cy: y(point.values[up.index]) }), point)));
}

function drawParallel(canvas, axes, points) {
  canvas.style.minWidth = `${6 * axes.length}rem`;
  const { width, height } = canvasSize(canvas);
  const [top, floor] = [50, height - 24];
  const x = (axis) => (axis.index + 0.5) * width / axes.length;
  const y = (axis, value) => floor - shareOn(axis, value) * (floor - top);
  const label = (axis, atY, text) => svg("text", { x: x(axis), y: atY, "text-anchor": "middle" }, text);
  const line = ({ values }) => `M${axes.map((axis) => `${x(axis)} ${y(axis, values[axis.index])}`).join("L")}`;
  canvas.replaceChildren(...points.map((point) => choosable(svg("path", { class: point.look, d: line(point) }), point)),
    ...axes.flatMap((axis) => [svg("path", { class: "cursor", d: `M${x(axis)} ${top}V${floor}` }),
      label(axis, 24, axis.title), label(axis, top - 6, shortNumber(axis.most)),
      label(axis, height - 6, shortNumber(axis.least))]));
}
