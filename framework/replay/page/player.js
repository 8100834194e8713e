/* global html, numberText, mountControls, geneStrip, moveView, generationView, treeView, chartView */
/* exported solutionView */

/** A plugin's SVG is only ever shown as an image, where it can neither run script nor load anything. */
function pictureUrl(source) {
  const declared = /<svg[^>]*\sxmlns\s*=/.test(source);
  const whole = declared ? source : source.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  return `data:image/svg+xml,${encodeURIComponent(whole)}`;
}

/** Every choice tried is placed or pruned by a constraint. A count that stays 0 to the end is left out. */
function treeCounters(frame, { frames, resumed }) {
  const [placed, rejected, ...others] = frame.tally;
  const [, , ...atEnd] = frames[frames.length - (frames[frames.length - 1].tally ? 1 : 2)].tally || frame.tally;
  const tried = resumed ? "tried since resuming" : "tried";
  const figures = { [tried]: placed + rejected, placed, "pruned by constraint": rejected };
  ["dead ends", "pruned by bound", "complete but no solution"].forEach((name, i) => {
    if (atEnd[i] > 0) figures[name] = others[i];
  });
  return figures;
}

function counters(frame, trace) {
  const diversity = frame.diversity === undefined ? undefined : `${Math.round(100 * frame.diversity)}%`;
  // The last digits of these are of no interest.
  const [mean, temperature] = [frame.mean, frame.temperature].map((value) =>
    value && Number(Math.abs(value) < 100 ? value.toPrecision(4) : value.toFixed(1)));
  const figures = frame.tally ? treeCounters(frame, trace) :
    { evaluations: frame.evaluations, mean, diversity, temperature };
  return Object.entries({ ...figures, "best so far": frame.best }).filter(([, value]) => value !== undefined)
    .map(([name, value]) => html("span", {}, `${name} `, html("b", {}, value.length ? value : numberText(value))));
}

/** The picture, or else the problem's text, and the genes. Returns the function that shows a frame. */
function solutionView(parent, trace, listsGenes) {
  const image = html("img", { class: "replay-picture", alt: "The problem's picture of this step" });
  const drawing = html("pre", { class: "replay-drawing scrolls", tabindex: 0 });
  const genes = html("div", { class: "replay-genes" });
  parent.append(image, drawing, genes);
  image.onerror = () => {
    image.hidden = true;
    genes.hidden = false;
  };
  return (frame) => {
    image.hidden = frame.picture === undefined;
    if (!image.hidden) image.src = pictureUrl(trace.pictures[frame.picture]);
    drawing.hidden = frame.drawing === undefined;
    drawing.textContent = drawing.hidden ? "" : trace.pictures[frame.drawing];
    genes.hidden = !(image.hidden && drawing.hidden) && !listsGenes;
    genes.classList.toggle("alone", image.hidden && drawing.hidden);
    genes.replaceChildren(...geneStrip(frame, trace));
  };
}

/** What goes beside the picture, and below both. Returns the function that shows the frame with an index. */
function detailView(beside, below, trace) {
  const { frames, curve } = trace;
  const card = () => beside.appendChild(html("section", { class: "card" }));
  if (frames.some((frame) => frame.path)) return treeView(card(), trace);
  if (curve.length === 0) return () => {};
  const showCharts = curve.length > 1 ? chartView(card(), curve) : () => {};
  const breeds = frames[0].kind === "generation";
  const showStep = breeds ? generationView(curve.length > 1 ? below : beside, trace) : moveView(card(), trace);
  return (index) => {
    showCharts(frames[index]);
    // The result is no generation, so it keeps the last one.
    showStep(breeds && !frames[index].population ? frames[index - 1] : frames[index]);
  };
}

/**
 * Plays a trace inside `parent`. A `compact` player has only the picture, the caption and the counters, and is driven
 * from outside: `show(index)` for an index below `length`; `evaluations(index)` is the effort spent by then.
 */
function mountReplay(parent, trace, { compact = false } = {}) {
  const { frames } = trace;
  const bar = html("div", { class: "replay-bar" });
  const caption = html("p", { class: "replay-caption", role: "status" });
  const figures = html("p", { class: "replay-counters muted" });
  const status = html("div", {}, caption, figures);
  const solution = html("section", compact ? {} : { class: "card" });
  const detail = html("div", { class: "replay-detail" });
  const notes = html("div", { class: "replay-notes muted" }, ...trace.notes.map((note) => html("p", {}, note)),
    html("p", {}, "Keys: space plays and pauses, the left and right arrows step, Home and End go to the ends."));
  const notice = trace.notice ? html("p", { class: "caution" }, trace.notice) : "";
  const below = html("div");
  const look = frames[0].population ? "replay breeds" : "replay";
  const stage = html("div", { class: "replay-stage" }, solution, detail);
  parent.append(compact ? html("div", { class: "replay compact" }, solution, status) :
    html("div", { class: look }, notice, bar, status, stage, below, notes));

  const showSolution = solutionView(solution, trace, !compact);
  const showDetail = compact ? () => {} : detailView(detail, below, trace);
  let current = 0;
  const show = (index) => {
    current = Math.max(0, Math.min(frames.length - 1, index));
    const frame = frames[current];
    const skipped = current > 0 ? frame.step - frames[current - 1].step - 1 : 0;
    const gap = frame.gap || (skipped > 0 ? `after ${numberText(skipped)} left out` : "");
    caption.dataset.kind = frame.kind;
    caption.replaceChildren(frame.text, gap && html("small", { class: "muted" }, ` ${gap}`));
    figures.replaceChildren(...counters(frame, trace));
    showSolution(frame);
    showDetail(current);
  };

  if (compact) show(0);
  else mountControls(bar, frames.length, show);
  window.addEventListener("resize", () => show(current));
  return { length: frames.length, show, evaluations: (index) => frames[index].evaluations };
}

Object.assign(window, { mountReplay, mountControls });
