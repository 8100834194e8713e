/* global html, numberText, scroller, populationTable, parentsText, parentRole, originOf */
/* global matingTable, matingStory, matingLegend, comparisons */
/* exported generationView */

function childrenText({ comparisons: counts }) {
  const total = counts.reduce((sum, count) => sum + count);
  const parts = counts.map((count, i) => `${numberText(count)} ${comparisons[i].replace("its", "their")}`);
  return `${numberText(total)} children: ${parts.filter((_, i) => i === 0 || counts[i] > 0).join(", ")}.`;
}

/** The mating to open with has a crossover and a mutation, if any has. */
function richestMating({ matings }) {
  const richness = ({ sides, crossover }) => (crossover ? 1 : 0) + (sides.some((side) => side.mutated) ? 2 : 0);
  return matings.reduce((best, mating, i) => (richness(mating) > richness(matings[best]) ? i : best), 0);
}

/** A generation: its parents, each mating and the new population. Returns the function that shows a frame. */
function generationView(parent, trace) {
  const parents = scroller("The parents' generation", "tall");
  const genes = scroller("The genes of the mating");
  const offspring = scroller("The new generation", "tall");
  const [parentsTitle, matingTitle, offspringTitle] = [html("h3"), html("h3"), html("h3")];
  const previous = html("button", { type: "button" }, "Previous");
  const next = html("button", { type: "button" }, "Next");
  const [story, key] = [html("div"), html("div")];
  const [chosen, summary] = [html("p", { class: "replay-summary" }), html("p", { class: "replay-summary" })];
  const cards = [html("section", { class: "card replay-parents" }, parentsTitle, chosen, parents.box),
    html("section", { class: "card replay-mating" },
      html("div", { class: "replay-heading" }, matingTitle, html("span", {}, previous, next)), story, genes.box, key),
    html("section", { class: "card replay-offspring" }, offspringTitle, summary, offspring.box)];
  parent.append(html("div", { class: "replay-generation" }, ...cards));

  function showPopulations(frame, index) {
    const { breeding } = frame;
    const { matings } = breeding;
    const sides = matings.length > 0 ? matings[index].sides : [];
    const toMating = (wanted) => (wanted >= 0 && wanted < matings.length ? () => showMating(frame, wanted) : null);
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
      choose: (number) => toMating(matings.findIndex((one) => one.sides.some((side) => side.parent === number))),
    }), "tr.parent-0");
    offspring.show(populationTable(trace, frame.population, frame.size, breeding.origins.length === 0 ? {} : {
      noteOf: (number) => originOf(breeding, number),
      classOf: (number) => (Math.floor(childOf(number) / 2) === index ? `parent-${childOf(number) % 2}` : ""),
      choose: (number) => toMating(Math.floor(childOf(number) / 2)),
    }), "tr.parent-0, tr.parent-1");
  }

  function showMating(frame, index) {
    const { breeding } = frame;
    const shown = breeding.matings.length;
    if (breeding.size > 0) showPopulations(frame, index);
    if (shown === 0) return;
    const some = shown < breeding.pairs ? `; the first ${shown} are recorded` : "";
    const title = `Mating ${index + 1} of ${numberText(breeding.pairs)}${some}`;
    matingTitle.textContent = breeding.size > 0 ? title : "One mating";
    previous.hidden = next.hidden = shown < 2;
    previous.onclick = () => showMating(frame, (index + shown - 1) % shown);
    next.onclick = () => showMating(frame, (index + 1) % shown);
    story.replaceChildren(breeding.size > 0 ? matingStory(trace, breeding, index) : "");
    key.replaceChildren(matingLegend(breeding.matings[index]));
    genes.show(matingTable(trace, breeding, index), "td.mutant");
  }

  return (frame) => {
    const { breeding } = frame;
    cards[0].hidden = !breeding || breeding.size === 0;
    cards[1].hidden = !breeding || breeding.matings.length === 0;
    parentsTitle.textContent = `Generation ${numberText(frame.step - 1)}`;
    offspringTitle.textContent = `Generation ${numberText(frame.step)}`;
    chosen.textContent = cards[0].hidden ? "" : parentsText(breeding);
    summary.textContent = cards[0].hidden ? "" : childrenText(breeding);
    if (cards[0].hidden) offspring.show(populationTable(trace, frame.population, frame.size, {}));
    if (breeding) showMating(frame, richestMating(breeding));
  };
}
