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
  return { ...player, card, text, meter, whole: player.frames[player.frames.length - 1].evaluations };
});

const moments = timelineOf(players.map(({ frames }) => frames));
const tests = (count) => `${count.toLocaleString("en")} test${count === 1 ? "" : "s"}`;

/** Each player stands at its latest step by then. One whose run is over stays on its result. */
function showMoment(index) {
  const spent = moments[index].frame.evaluations;
  players.forEach(({ card, frames, meter, show, text, whole }, own) => {
    const steps = moments.slice(0, index + 1).filter(({ list }) => list === own).length;
    show(Math.max(0, steps - 1));
    card.classList.toggle("waiting", steps === 0);
    const remark = steps === 0 ? `; its start takes ${frames[0].evaluations}` :
      steps < frames.length && frames[steps].gap ? "; no later step was recorded" : "";
    text.textContent = steps === frames.length ? `Done after ${tests(whole)}` : tests(Math.min(spent, whole)) + remark;
    meter.max = Math.max(1, ...players.map((player) => player.whole));
    meter.value = Math.min(spent, whole);
  });
}

mountControls(document.querySelector("#side-by-side .replay-bar"), moments.length, showMoment, {
  "Next improvement": (i) => moments[i].frame.improves,
  "Next result": (i) => moments[i].frame.kind === "result",
});
