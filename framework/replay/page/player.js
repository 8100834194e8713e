/* global html, numberText, mountControls, timelineOf, statusView, solutionView, pictureAt */
/* global moveView, generationView, treeView, chartView, courseView */

/** What goes with the picture. Returns the function that shows the frame with an index. */
function detailView({ under, beside, below }, stage) {
  const { frames, curve } = stage;
  const card = (parent) => parent.appendChild(html("section", { class: "card" }));
  if (frames.some((frame) => frame.path)) return treeView(card(beside), below, stage);
  if (curve.length === 0 || frames.length === 0) return () => {};
  const breeds = frames.some((frame) => frame.breeding);
  const showCharts = curve.length > 1 ? chartView(card(breeds ? under : beside), stage) : () => {};
  const hasGenerations = frames[0].kind === "generation";
  const showStep = hasGenerations ? generationView(beside, breeds || curve.length > 1 ? below : beside, stage) :
    moveView(card(beside), stage);
  return (index) => {
    showCharts(frames[index]);
    // The result is no generation, so it keeps the last one.
    showStep(hasGenerations && !frames[index].population ? frames[index - 1] : frames[index]);
  };
}

/** Fills `parent` with one stage's views. Returns the function that shows the frame with an index. */
function stageView(parent, stage, compact) {
  const solution = html("section", compact ? {} : { class: "card" });
  const places = { under: html("div", { class: "replay-detail" }, solution),
    beside: html("div", { class: "replay-detail" }), below: html("div", { class: "replay-below" }) };
  parent.classList.toggle("breeds", stage.frames.some((frame) => frame.breeding));
  parent.append(...(compact ? [solution] :
    [html("div", { class: "replay-stage" }, places.under, places.beside), places.below]));
  const showSolution = solutionView(solution, stage, !compact);
  const showDetail = compact ? () => {} : detailView(places, stage);
  const plan = html("pre", { class: "replay-plan scrolls", tabindex: 0 });
  if (stage.frames.some(({ picture, drawing }) => picture !== undefined && drawing !== undefined)) {
    places.beside.append(html("section", { class: "card" }, html("h3", {}, "The plan"), plan));
  }
  return (index) => {
    const frame = stage.frames[index];
    const sourceOf = (number) => (number === undefined ? undefined : pictureAt(stage, number));
    showSolution(frame, sourceOf(frame.picture), sourceOf(frame.drawing));
    plan.textContent = sourceOf(frame.drawing) || "";
    showDetail(index);
  };
}

/** The kinds of step that a button can go on to. */
function landmarksOf(moments) {
  const before = (i) => moments[i - 1] || { frame: {} };
  return {
    "Next backtrack": (i) => moments[i].frame.kind === "undone" && before(i).frame.kind !== "undone",
    "Next improvement": (i) => moments[i].frame.improves,
    "Next stage": (i) => i > 0 && moments[i].list !== before(i).list,
  };
}

function notesOf({ notes, stages }) {
  const named = ({ number, notes: own }) => own.map((note) => (stages.length > 1 ? `Stage ${number}: ${note}` : note));
  return [...notes, ...stages.flatMap(named)];
}

/**
 * Plays a trace inside `parent`. A `compact` player has only the picture, the caption and the counters, and is driven
 * from outside: `show(index)` for an index into its `frames`.
 */
function mountReplay(parent, trace, { compact = false } = {}) {
  const { stages } = trace;
  const moments = timelineOf(stages.map(({ frames }) => frames));
  const result = moments[moments.length - 1].frame;
  const [bar, status, course] = [html("div", { class: "replay-bar" }), html("div"), html("div")];
  const printed = html("p", { class: "print-only" });
  const panels = stages.map(() => html("div"));
  const notes = html("div", { class: "replay-notes muted" }, ...notesOf(trace).map((note) => html("p", {}, note)),
    html("p", { class: "screen-only" },
      "Keys: space plays and pauses, the left and right arrows step, Home and End go to the ends."));
  const notice = trace.notice ? html("p", { class: "caution" }, trace.notice) : "";
  parent.append(compact ? html("div", { class: "replay compact" }, html("div", {}, ...panels), status) :
    html("div", { class: "replay" }, printed, notice, bar, course, status, ...panels, notes));

  const statusLines = statusView(status, stages, moments);
  const showStage = stages.map((stage, list) => stageView(panels[list], stage, compact));
  const showCourse = trace.course && !compact ? courseView(course, trace) : () => {};
  let current = 0;
  const show = (index) => {
    current = index;
    const moment = moments[index];
    printed.textContent = `Step ${numberText(index + 1)} of ${numberText(moments.length)}; seed ${trace.seed}; ` +
      result.text;
    panels.forEach((panel, list) => (panel.hidden = list !== moment.list));
    statusLines.show(moment);
    showStage[moment.list](moment.index);
    showCourse(moment.frame);
  };

  statusLines.fit();
  if (compact) show(0);
  else mountControls(bar, moments.length, show, landmarksOf(moments));
  const redraw = () => {
    statusLines.fit();
    show(current);
  };
  window.addEventListener("resize", redraw);
  window.matchMedia("print").addEventListener("change", redraw);
  return { frames: moments.map(({ frame }) => frame), notes: notesOf(trace), show };
}

Object.assign(window, { mountReplay, mountControls, timelineOf });
