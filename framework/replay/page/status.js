/* global html, numberText */
/* exported statusView */

/** Every choice tried is placed or pruned by a constraint. A count that stays 0 to the end is left out. */
function treeCounters(frame, { frames, resumed }) {
  const [placed, rejected, ...others] = frame.tally;
  const [, , ...atEnd] = (frames.slice(-2).reverse().find(({ tally }) => tally) || frame).tally;
  const tried = resumed ? "tried since resuming" : "tried";
  const figures = { [tried]: placed + rejected, placed, "pruned by constraint": rejected };
  ["dead ends", "pruned by bound", "complete but no solution"].forEach((name, i) => {
    if (atEnd[i] > 0) figures[name] = others[i];
  });
  return figures;
}

function counters(frame, stage) {
  const diversity = frame.diversity === undefined ? undefined : `${Math.round(100 * frame.diversity)}%`;
  // The last digits of these are of no interest.
  const [mean, temperature] = [frame.mean, frame.temperature].map((value) =>
    value && Number(Math.abs(value) < 100 ? value.toPrecision(4) : value.toFixed(1)));
  const figures = frame.tally ? treeCounters(frame, stage) :
    { evaluations: frame.evaluations, mean, diversity, temperature };
  return Object.entries({ ...figures, "best so far": frame.best }).filter(([, value]) => value !== undefined)
    .map(([name, value]) => html("span", {}, `${name} `, html("b", {}, value.length ? value : numberText(value))));
}

/**
 * The stage, the caption and the counters. It is as tall as the longest of them need, so that nothing below it moves.
 * Returns `show(moment)`, and `fit()` for when its width has changed.
 */
function statusView(parent, stages, moments) {
  const heading = html("p", { class: "replay-stage-name" });
  const caption = html("p", { class: "replay-caption", role: "status" });
  const figures = html("p", { class: "replay-counters muted" });
  parent.append(stages.length > 1 ? heading : "", caption, figures);

  function show({ list, index, frame }) {
    const stage = stages[list];
    const { text, remark = "" } = frame;
    const skipped = index > 0 ? frame.step - stage.frames[index - 1].step - 1 : 0;
    const gap = frame.gap || (skipped > 0 ? `after ${numberText(skipped)} left out` : "");
    heading.textContent = `Stage ${stage.number}: ${stage.spec}`;
    caption.dataset.kind = frame.kind;
    caption.replaceChildren(text, remark && html("small", remark.length > 80 ? { class: "long" } : {}, ` (${remark})`),
      gap && html("small", { class: "muted" }, ` ${gap}`));
    figures.replaceChildren(...counters(frame, stage));
  }

  function fit() {
    const lengthOf = ({ frame }) => frame.text.length + 0.75 * (frame.remark || "").length;
    const longest = [...moments].sort((one, other) => lengthOf(other) - lengthOf(one)).slice(0, 20);
    const spread = moments.filter((_, i) => i % Math.ceil(moments.length / 20) === 0);
    for (const line of [caption, figures]) line.style.minHeight = "";
    const heights = [...longest, ...spread, ...moments.slice(-2)].map((moment) => {
      show(moment);
      return [caption, figures].map((line) => line.getBoundingClientRect().height);
    });
    [caption, figures].forEach((line, i) => (line.style.minHeight = `${Math.max(...heights.map((own) => own[i]))}px`));
  }

  return { show, fit };
}
