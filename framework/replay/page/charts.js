/* global html, svg, legend, drawCurves */
/* exported chartView */

/** Fills `parent`, and returns the function that shows the charts at a frame. */
function chartView(parent, curve) {
  const points = curve.map(([step, kind, objective, best, mean, diversity, violation, temperature]) =>
    ({ step, kind, objective, best, mean, diversity, violation, temperature }));
  const breeds = points[0].kind === "generation";
  const wanted = [];
  const add = (title, keys, options = {}) => wanted.push({ title, keys, options });
  if (breeds) {
    const keys = { mean: "mean", objective: "best of the generation" };
    if (points.some(({ best, objective }) => best !== null && best !== objective)) keys.best = "best so far";
    add("Objective", keys, { series: ["mean", ...(keys.best ? ["best"] : []), "objective"] });
  } else {
    const keys = { objective: "present", best: "best so far" };
    if (points.some((point) => point.kind === "optimum")) keys.optimum = "local optimum";
    if (points.slice(1).some((point) => point.kind === "start")) keys.restart = "restart";
    add("Objective", keys, { series: ["best", "objective"] });
  }
  if (points[points.length - 1].kind === "result") wanted[0].keys.result = "result";
  if (points.some((point) => point.violation > 0)) {
    add("Violation", { violation: breeds ? "of the generation's best" : "present" },
      { series: ["violation"], fromZero: true });
  }
  if (points.some((point) => point.temperature !== null)) {
    add("Temperature", {}, { series: ["temperature"], fromZero: true });
  }
  if (breeds) {
    add("Diversity", { diversity: "mean distance from the best" },
      { series: ["diversity"], range: [0, 1], tickText: (share) => `${Math.round(100 * share)}%` });
  }

  const charts = wanted.map(({ title, keys, options }, i) => {
    const size = wanted.length === 1 ? "tall" : i === 0 ? "medium" : "low";
    const canvas = svg("svg", { class: `replay-chart ${size}`, role: "img", "aria-label": title });
    parent.append(html("div", { class: "replay-heading" }, html("h3", {}, title), legend(keys)), canvas);
    const unit = i < wanted.length - 1 ? undefined : breeds ? "generation" : "step";
    return (frame, margin) => drawCurves(canvas, points, frame.step, { ...options, unit, margin, marks: i === 0 });
  });
  // Each begins at least as far right as the one above, so that their steps line up.
  return (frame) => charts.reduce((margin, draw) => draw(frame, margin), 58);
}
