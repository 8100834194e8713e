/* global mountReplay, mountControls, timelineOf */

function element(parent, tag, className) {
  return Object.assign(parent.appendChild(document.createElement(tag)), { className });
}

const players = [...document.querySelectorAll(".players > .card")].map((card) => {
  const trace = JSON.parse(card.querySelector("script").textContent);
  const effort = element(card, "p", "effort");
  const [text, meter] = [element(effort, "b", ""), element(effort, "progress", "")];
  const player = mountReplay(card, trace, { compact: true });
  const lines = [trace.notice, ...player.notes].filter(Boolean);
  if (lines.length > 0) {
    const notes = element(card, "details", "muted");
    element(notes, "summary", "").textContent = "Notes";
    for (const note of lines) element(notes, "p", "").textContent = note;
  }
  const result = player.frames[player.frames.length - 1];
  element(card.querySelector(".replay"), "p", "print-only").textContent = `Seed ${trace.seed}; ${result.text}`;
  const ending = /^result: (optimal|infeasible)/.test(result.text) ? "Done" : "Stopped";
  return { ...player, card, text, meter, ending, whole: result.evaluations };
});

const moments = timelineOf(players.map(({ frames }) => frames));
const printed = element(document.getElementById("side-by-side"), "p", "print-only");
const tests = (count) => `${count.toLocaleString("en")} test${count === 1 ? "" : "s"}`;

/** Each player stands at its latest step by then. One whose run is over stays on its result. */
function showMoment(index) {
  const spent = moments[index].frame.evaluations;
  printed.textContent = `Step ${index + 1} of ${moments.length}`;
  players.forEach(({ card, ending, frames, meter, show, text, whole }, own) => {
    const steps = moments.slice(0, index + 1).filter(({ list }) => list === own).length;
    show(Math.max(0, steps - 1));
    const isWaiting = frames[0].evaluations > spent;
    card.classList.toggle("waiting", isWaiting);
    const remark = isWaiting ? `; its start takes ${frames[0].evaluations}` :
      steps < frames.length && frames[steps].gap ? "; no later step was recorded" : "";
    text.textContent =
      steps === frames.length ? `${ending} after ${tests(whole)}` : tests(Math.min(spent, whole)) + remark;
    meter.max = Math.max(1, ...players.map((player) => player.whole));
    meter.value = Math.min(spent, whole);
  });
}

mountControls(document.querySelector("#side-by-side .replay-bar"), moments.length, showMoment, {
  "Next improvement": (i) => moments[i].frame.improves,
  "Next result": (i) => moments[i].frame.kind === "result",
});
