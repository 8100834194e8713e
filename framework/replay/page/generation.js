/* global html, numberText, scroller, populationTable, parentsText, parentRole, originOf */
/* global matingTable, matingBoards, matingStory, matingLegend, comparisons */
/* exported generationView */

function childrenText({ comparisons: counts }) {
  const total = counts.reduce((sum, count) => sum + count);
  const parts = counts.map((count, i) => `${numberText(count)} ${comparisons[i].replace("its", "their")}`);
  return `${numberText(total)} children: ${parts.filter((_, i) => i === 0 || counts[i] > 0).join(", ")}.`;
}

/**
 * A generation: one mating `beside` the picture, and the parents and the new population `below`. Returns the function
 * that shows a frame.
 */
function generationView(beside, below, trace) {
  const parents = scroller("The parents' generation", "tall");
  const genes = scroller("The genes of the mating");
  const offspring = scroller("The new generation", "tall");
  const [parentsTitle, matingTitle, offspringTitle] = [html("h3"), html("h3"), html("h3")];
  const previous = html("button", { type: "button" }, "Previous");
  const next = html("button", { type: "button" }, "Next");
  const [boards, story, key] = [html("div", { class: "replay-boards" }), html("div"), html("div")];
  const [chosen, summary] = [html("p", { class: "replay-summary" }), html("p", { class: "replay-summary" })];
  const cards = [html("section", { class: "card replay-parents" }, parentsTitle, chosen, parents.box),
    html("section", { class: "card replay-mating" },
      html("div", { class: "replay-heading" }, matingTitle, html("span", {}, previous, next)),
      boards, html("div", { class: "replay-making" }, html("div", {}, genes.box, key), story)),
    html("section", { class: "card replay-offspring" }, offspringTitle, summary, offspring.box)];
  if (trace.frames.some((frame) => frame.breeding)) beside.append(cards[1]);
  below.append(html("div", { class: "replay-generation" }, cards[0], cards[2]));
  let shown = {}; // the frame, and the index of its mating

  function showPopulations(frame, index) {
    const { breeding } = frame;
    const { matings } = breeding;
    const { sides = [], pair } = matings[index] || {};
    const toMating = (isWanted) =>
      (matings.some(isWanted) ? () => showMating(frame, matings.findIndex(isWanted)) : null);
    const childOf = (number) => breeding.origins[number - 1] - breeding.size - 1;
    const partOf = (number) => {
      const twin = sides.findIndex((side) => side.parent === number);
      if (twin >= 0) return `parent-${twin}`;
      if (sides.some(({ met = [] }) => met.includes(number))) return "rival";
      return breeding.culled.includes(number) ? "culled" : "";
    };
    parents.show(populationTable(trace, breeding.parents, breeding.size, {
      noteOf: (number) => parentRole(breeding, number),
      classOf: partOf,
      choose: (number) => toMating((one) => one.sides.some((side) => side.parent === number)),
    }), "tr.parent-0");
    offspring.show(populationTable(trace, frame.population, frame.size, breeding.origins.length === 0 ? {} : {
      noteOf: (number) => originOf(breeding, number),
      classOf: (number) => (Math.floor(childOf(number) / 2) === pair ? `parent-${childOf(number) % 2}` : ""),
      choose: (number) => toMating((one) => one.pair === Math.floor(childOf(number) / 2)),
    }), "tr.parent-0, tr.parent-1");
  }

  function showMating(frame, index) {
    const { breeding } = frame;
    const count = breeding.matings.length;
    const mating = breeding.matings[index];
    shown = { frame, index };
    if (breeding.size > 0) showPopulations(frame, index);
    if (count === 0) return;
    const some = count < breeding.pairs ? `; ${count} are recorded` : "";
    const title = `Mating ${mating.pair + 1} of ${numberText(breeding.pairs)}${some}`;
    matingTitle.textContent = breeding.size > 0 ? title : "One mating";
    previous.hidden = next.hidden = count < 2;
    previous.onclick = () => showMating(frame, (index + count - 1) % count);
    next.onclick = () => showMating(frame, (index + 1) % count);
    boards.replaceChildren(...(breeding.size > 0 ? matingBoards(trace, breeding, mating) : []));
    story.replaceChildren(breeding.size > 0 ? matingStory(trace, breeding, mating) : "");
    key.replaceChildren(matingLegend(mating));
    genes.show(matingTable(trace, breeding, mating), "td.mutant");
  }

  return (frame) => {
    const { breeding } = frame;
    cards[0].hidden = !breeding || breeding.size === 0;
    const hasMating = breeding && breeding.matings.length > 0;
    for (const part of [boards, key, genes.box, previous, next]) part.hidden = !hasMating;
    matingTitle.textContent = "No mating";
    story.replaceChildren("These individuals were not bred. The next step shows them mate.");
    parentsTitle.textContent = `Generation ${numberText(frame.step - 1)}`;
    offspringTitle.textContent = `Generation ${numberText(frame.step)}`;
    chosen.textContent = cards[0].hidden ? "" : parentsText(breeding);
    summary.textContent = cards[0].hidden ? "" : childrenText(breeding);
    if (cards[0].hidden) offspring.show(populationTable(trace, frame.population, frame.size, {}));
    if (breeding) showMating(frame, frame === shown.frame ? shown.index : breeding.opening);
  };
}
