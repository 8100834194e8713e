/* global html, svg, legend, numberText, mountControls, solutionView, drawScatter, drawParallel */

/** Axes that hold all these points, with a margin. */
function axesFor(objectives, points) {
  return objectives.map(({ name, maximizes }, index) => {
    const values = points.map((point) => point.values[index]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const margin = most > least ? most / 25 - least / 25 : Math.max(1, Math.abs(least)) / 10;
    const title = `${name} (${maximizes ? "max" : "min"})`;
    return { index, title, least, most, low: least - margin, high: most + margin };
  });
}

/** One scatter plot for two objectives. More get parallel axes, and three each pair too. Returns what draws them. */
function frontPlots(parent, objectives) {
  const size = objectives.length === 3 ? "medium" : "tall";
  const canvas = (label) => svg("svg", { class: `replay-chart front-plot ${size}`, role: "img", "aria-label": label });
  const pairs = objectives.length > 3 ? [] : objectives.length > 2 ? [[0, 1], [0, 2], [1, 2]] : [[0, 1]];
  const scatters = pairs.map(([one, other]) => canvas(`${objectives[other].name} against ${objectives[one].name}`));
  const parallel = objectives.length > 2 && canvas("Each point as a line across all objectives");
  parent.append(html("div", { class: "front-pairs" }, ...scatters));
  if (parallel) parent.append(html("div", { class: "scrolls", tabindex: 0 }, parallel));
  return (axes, points) => {
    pairs.forEach((pair, i) => drawScatter(scatters[i], pair.map((index) => axes[index]), points));
    if (parallel) drawParallel(parallel, axes, points);
  };
}

/** The chosen point's objectives, variables and picture. Returns the function that shows a point by its number. */
function pointView(parent, trace, onChoice) {
  const list = html("select", { class: "front-list", "aria-label": "The chosen point" });
  const values = html("table", { class: "front-values" });
  const solution = html("div");
  const note = html("p", { class: "muted" });
  parent.append(list, values, solution, note);
  list.onchange = () => onChoice(Number(list.value));
  const showSolution = solutionView(solution, { ...trace, positions: {} }, true);
  return (frame, chosen, roles) => {
    list.replaceChildren(...frame.points.map((number, i) =>
      html("option", { value: number }, `Point ${i + 1}${roles[number] ? `: ${roles[number]}` : ""}`)));
    list.value = chosen;
    const point = trace.points[chosen];
    values.replaceChildren(...trace.objectives.map(({ name }, i) =>
      html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, numberText(point.values[i])))));
    solution.hidden = point.genes === undefined;
    showSolution(point, point.picture, point.drawing);
    const listed = solution.hidden ? 0 : point.genes.split(" ").length;
    note.textContent = solution.hidden ? "The page had no room for this point's variables." :
      listed < trace.genes ? `Only the first ${listed} of the ${numberText(trace.genes)} genes are listed.` : "";
  };
}

/** Plays the growth of a front inside `parent`. It opens at the result. */
function mountFront(parent, trace) {
  const { frames, points, objectives } = trace;
  const result = frames[frames.length - 1];
  if (result.points.length === 0) return parent.append(html("p", { class: "caution" }, "No solution was feasible."));
  const bar = html("div", { class: "replay-bar" });
  const caption = html("p", { class: "replay-caption", role: "status" });
  const keys = legend({ point: "the front", chosen: "chosen", final: "the result, behind an earlier front" });
  const plots = html("section", { class: "card" }, keys);
  const detail = html("section", { class: "card" });
  const hint = "Click a point, or pick it from the list. Play shows the front growing.";
  const printed = html("p", { class: "print-only" }, `Seed ${trace.seed}; result: ${result.points.length} points`);
  parent.append(html("div", { class: "replay front" }, printed, bar, caption,
    html("div", { class: "replay-stage" }, plots, detail), html("p", { class: "replay-notes muted" }, hint)));

  let frame = result;
  let chosen = trace.balanced;
  const drawPlots = frontPlots(plots, objectives);
  const showPoint = pointView(detail, trace, choose);

  function choose(number) {
    chosen = number;
    const look = (other) => (other === chosen ? "chosen" : "point");
    const present = frame.points.map((other) => ({ ...points[other], look: look(other), choose: () => choose(other) }));
    const behind = frame === result ? [] : result.points.map((other) => ({ ...points[other], look: "final" }));
    present.sort((one, other) => (one.look === "chosen") - (other.look === "chosen"));
    drawPlots(axesFor(objectives, [...behind, ...present]), [...behind, ...present]);
    showPoint(frame, chosen, frame === result ? trace.roles : {});
  }

  mountControls(bar, frames.length, (index) => {
    frame = frames[index];
    const count = frame.points.length;
    caption.textContent = (frame === result ? "the result: " : "") +
      `${numberText(count)} point${count > 1 ? "s" : ""} ` +
      `after ${numberText(frame.evaluations)} evaluations`;
    choose(frame.points.includes(chosen) ? chosen : frame === result ? trace.balanced : frame.points[count >> 1]);
  }, {}, frames.length - 1);
  window.addEventListener("resize", () => choose(chosen));
}

Object.assign(window, { mountFront });
