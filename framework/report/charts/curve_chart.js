/* global svg, canvasSize, numberText */
/* exported drawCurves, ticks */

/** Round numbers between the two, about `count` of them. */
function ticks(low, high, count, least = 0) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = Math.max(least, power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999));
  const start = Math.ceil(low / gap);
  const length = Math.min(12, Math.floor(high / gap) - start + 1);
  return Array.from({ length }, (_, i) => (start + i) * gap + 0); // adding 0 turns -0 into 0
}

/**
 * Draws each of the `series`, a field of the points, against their `step`: pale, and in full colour up to the `present`
 * step. With `marks`, a point whose `kind` is "start", "optimum" or "result" is marked.
 * The `span` is the first and the last step. Each of the `bands` colours the steps `from` one `to` another.
 * Returns its left margin, which is at least `margin`.
 */
function drawCurves(canvas, points, present, options) {
  const { series, span, range, fromZero, unit, margin, marks, bands = [], tickText = numberText } = options;
  const { width, height } = canvasSize(canvas);
  const values = series.flatMap((name) => points.map((point) => point[name])).filter((value) => value !== null);
  if (values.length + bands.length === 0 || width < 120) return margin;
  const [low, top] = range || (values.length > 0 ? [fromZero ? 0 : Math.min(...values), Math.max(...values)] : [0, 0]);
  const high = top > low ? top : low + Math.max(1, Math.abs(low) / 100);
  const [first, last] = [span[0], Math.max(span[0] + 1, span[1])];
  const levels = ticks(low, high, height / 36, !range && values.every(Number.isInteger) ? 1 : 0);
  const left = Math.max(margin, 12 + 8.5 * Math.max(...levels.map((level) => tickText(level).length)));
  const floor = height - (unit ? 40 : 8);
  const x = (step) => left + (step - first) / (last - first) * (width - left - 22);
  const y = (value) => floor - (value - low) / (high - low) * (floor - 8);

  const parts = levels.flatMap((level) => [
    svg("path", { class: "grid", d: `M${left} ${y(level)}H${width - 22}` }),
    svg("text", { x: left - 6, y: y(level), dy: "0.35em", "text-anchor": "end" }, tickText(level))]);
  parts.push(...bands.map(({ from, to, look }) =>
    svg("rect", { class: look, x: x(from), y: 4, width: Math.max(2, x(to) - x(from)), height: floor - 4 })));
  if (unit) {
    for (const step of ticks(first, last, width / 110, 1)) {
      const middle = Math.min(x(step), width - 4.5 * numberText(step).length);
      parts.push(svg("text", { x: middle, y: floor + 18, "text-anchor": "middle" }, numberText(step)));
    }
    parts.push(svg("text", { x: (left + width) / 2, y: height - 4, "text-anchor": "middle" }, unit));
  }
  for (const [tense, shown] of [["future", points], ["past", points.filter((point) => point.step <= present)]]) {
    const of = (kind) =>
      shown.filter((point) => marks && point.kind === kind && point.step > first && point.objective !== null);
    const line = (name) => shown.filter((point) => point[name] !== null)
      .map((point, i) => `${i > 0 ? "L" : "M"}${x(point.step).toFixed(1)} ${y(point[name]).toFixed(1)}`).join("");
    const crowded = points.filter((point) => point.kind === "start").length > width / 12;
    const restarts = of("start").map((point) => `M${x(point.step)} ${floor}V${crowded ? floor + 5 : 8}`);
    const dots = (kind) => of(kind).map((point) => `M${x(point.step)} ${y(point.objective)}h0`).join("");
    parts.push(svg("g", { class: tense }, svg("path", { class: "restart", d: restarts.join("") }),
      ...series.map((name) => svg("path", { class: `line ${name}`, d: line(name) })),
      svg("path", { class: "dot optimum", "stroke-width": crowded ? 4 : 9, d: dots("optimum") }),
      svg("path", { class: "dot result", "stroke-width": 11, d: dots("result") })));
  }
  const cursor = x(Math.min(present, span[1]));
  parts.push(svg("path", { class: "cursor", d: `M${cursor} 4V${floor}` }));
  canvas.replaceChildren(...parts);
  return left;
}
