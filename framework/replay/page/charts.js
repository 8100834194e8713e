/* global html, svg, legend, drawCurves */
/* exported chartView, courseView */

/** Such as "Objective: attacking pairs". */
function scoreTitle({ merit, meaning }) {
  const name = merit === "objective" || merit === "violation" ? merit[0].toUpperCase() + merit.slice(1) : merit;
  return meaning ? `${name}: ${meaning}` : name;
}

function addChart(parent, title, keys, size) {
  const canvas = svg("svg", { class: `replay-chart ${size}`, role: "img", "aria-label": title });
  parent.append(html("div", { class: "replay-heading" }, html("h3", {}, title), legend(keys)), canvas);
  return canvas;
}

/** Points that have each list's values as a series of steps, which all last until `end`. Each has one at `present`. */
function stairs(lists, end, present) {
  const points = Object.entries(lists).flatMap(([name, list]) => list.flatMap(([from, value], i) => {
    const to = i + 1 < list.length ? list[i + 1][0] : Math.max(from, end);
    return [from, ...(from < present && present < to ? [present] : []), to].map((step) => ({ step, [name]: value }));
  }));
  const blank = Object.fromEntries(Object.keys(lists).map((name) => [name, null]));
  return points.map((point) => ({ ...blank, ...point })).sort((one, other) => one.step - other.step);
}

function islandsChart({ islands, curve }) {
  const lists = Object.fromEntries(islands.map((island, i) => [`island colour-${i % 7} island-${i + 1}`, island]));
  const names = Object.keys(lists);
  const keys = Object.fromEntries(names.slice(0, 7).map((name, i) => [name, `${i + 1}`]));
  const pointsAt = (present) => stairs(lists, curve[curve.length - 1][0], present);
  return { title: "The best of each island", keys, size: "medium", pointsAt, options: { series: names } };
}

/** Fills `parent`, and returns the function that shows a stage's charts at a frame. */
function chartView(parent, stage) {
  const points = stage.curve.map(([step, kind, objective, best, mean, diversity, violation, temperature]) =>
    ({ step, kind, objective, best, mean, diversity, violation, temperature }));
  const breeds = points[0].kind === "generation";
  const wanted = [];
  const add = (title, keys, options = {}) => wanted.push({ title, keys, options, pointsAt: () => points });
  if (breeds) {
    const keys = { mean: "mean", objective: "best of the generation" };
    if (points.some(({ best, objective }) => best !== null && best !== objective)) keys.best = "best so far";
    add(scoreTitle(stage), keys, { series: ["mean", ...(keys.best ? ["best"] : []), "objective"] });
  } else {
    const keys = { objective: "present", best: "best so far" };
    if (points.some((point) => point.kind === "optimum")) keys.optimum = "local optimum";
    if (points.slice(1).some((point) => point.kind === "start")) keys.restart = "restart";
    add(scoreTitle(stage), keys, { series: ["best", "objective"] });
  }
  if (points[points.length - 1].kind === "result") wanted[0].keys.result = "result";
  if (stage.islands) wanted.push(islandsChart(stage));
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

  const span = [points[0].step, points[points.length - 1].step];
  const charts = wanted.map(({ title, keys, options, size, pointsAt }, i) => {
    const canvas = addChart(parent, title, keys, size || (wanted.length === 1 ? "tall" : i === 0 ? "medium" : "low"));
    const unit = i < wanted.length - 1 ? undefined : breeds ? "generation" : "step";
    return ({ step }, margin) =>
      drawCurves(canvas, pointsAt(step), step, { ...options, span, unit, margin, marks: i === 0 });
  });
  // Each begins at least as far right as the one above, so that their steps line up.
  return (frame) => charts.reduce((margin, draw) => draw(frame, margin), 58);
}

/** The best so far through all stages, with their borders. Returns the function that shows it at a frame. */
function courseView(parent, { course, borders, stages }) {
  const colourOf = (number) => `stage colour-${(number - 1) % 7}`;
  const keys = Object.fromEntries(stages.map(({ number, spec }) => [colourOf(number), `${number}: ${spec}`]));
  parent.className = "card replay-course";
  const canvas = addChart(parent, "The best so far, through all stages", keys, "course");
  const span = [borders[0][0], course[course.length - 1][0]];
  const bands = borders.map(([from, number], i) =>
    ({ from, to: i + 1 < borders.length ? borders[i + 1][0] : span[1], look: colourOf(number) }));
  return ({ evaluations }) => drawCurves(canvas, stairs({ best: course }, span[1], evaluations), evaluations,
    { series: ["best"], span, bands, unit: "evaluations", margin: 58 });
}
