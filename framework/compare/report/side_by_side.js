/* global mountReplay, mountControls */

const players = [...document.querySelectorAll(".players > .card")].map((card) => {
  const trace = JSON.parse(card.querySelector("script").textContent);
  const player = mountReplay(card, trace, { compact: true });
  const lines = [trace.notice, ...trace.notes].filter(Boolean);
  if (lines.length > 0) {
    const notes = card.appendChild(document.createElement("details"));
    notes.className = "muted";
    notes.appendChild(document.createElement("summary")).textContent = "Notes";
    for (const note of lines) notes.appendChild(document.createElement("p")).textContent = note;
  }
  return player;
});

// A player whose run is over stays on its result.
mountControls(document.querySelector("#side-by-side .replay-bar"), Math.max(...players.map(({ length }) => length)),
  (index) => players.forEach((player) => player.show(index)));
