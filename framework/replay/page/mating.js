/* global html, legend, geneTable, gridView, pictureAt, pictureUrl */
/* exported matingTable, matingBoards, matingStory, matingLegend, comparisons */

const comparisons = ["better than both parents", "level with a parent", "between its parents",
  "worse than both parents"];

/** A child's genes at each stage. The trace has only those that differ from the stage before. */
function stagesOf(breeding, side) {
  const parent = breeding.parents[side.parent][1];
  const crossed = side.crossed || parent;
  const mutated = side.mutated || crossed;
  const stages = { parent, crossed, mutated, final: side.final || mutated };
  return Object.fromEntries(Object.entries(stages).map(([stage, genes]) => [stage, genes.split(" ")]));
}

/**
 * Which parent each gene is from: 0, 1 or -1 for neither. Where both have it, the stretch so far goes on, and a cut
 * begins one of the other parent.
 */
function sourcesOf(child, parents, own, cuts) {
  let source = own;
  return child.map((gene, i) => {
    if (cuts.includes(i) && (i > 0 || gene === parents[1 - source][i])) source = 1 - source;
    if (gene !== parents[source][i] && gene === parents[1 - source][i]) source = 1 - source;
    return gene === parents[source][i] ? source : -1;
  });
}

function matingTable(trace, breeding, { pair, sides, crossover, cuts = [] }) {
  const isSample = breeding.size === 0;
  const stages = sides.map((side) => stagesOf(breeding, side));
  const parents = [stages[0].parent, stages[stages.length - 1].parent];
  const sources = stages.map(({ crossed }, twin) => sourcesOf(crossed, parents, twin, cuts));
  const cut = (i) => (i > 0 && cuts.includes(i) ? " cut" : "");
  const inherited = (twin, i) => (sources[twin][i] < 0 ? "set" : `parent-${sources[twin][i]}`);
  const rows = [];
  const addStage = (stage, title, shown, classOf) => sides.forEach((side, twin) => {
    if (!shown(side)) return;
    const number = stage === "parent" && !isSample ? `#${side.parent}` : 2 * pair + twin + 1;
    const isFirst = rows.length > 0 && rows[rows.length - 1].stage !== stage;
    rows.push({ stage, label: [`${title} ${number}`], genes: stages[twin][stage],
      class: `${stage}${isFirst ? " apart" : ""}`, classOf: (i) => classOf(twin, i) });
  });
  const hasChild = (side) => isSample || side.merit !== undefined;
  const changed = (from, to, as) => (twin, i) =>
    (stages[twin][from][i] === stages[twin][to][i] ? inherited(twin, i) : as);
  addStage("parent", "Parent", () => true, (twin, i) => `parent-${twin}${cut(i)}`);
  addStage("crossed", crossover || isSample ? "Crossed" : "Copy", hasChild, (twin, i) => inherited(twin, i) + cut(i));
  addStage("mutated", "Mutated", (side) => side.mutation || side.mutated, changed("crossed", "mutated", "mutant"));
  addStage("final", "Final", (side) => side.final, changed("mutated", "final", "mended"));
  return geneTable(rows, trace);
}

/** The parents and then the children, each as the problem draws it or as a model's grid. */
function matingBoards(trace, breeding, { pair, sides }) {
  const stages = sides.map((side) => stagesOf(breeding, side));
  const parents = stages.map(({ parent }) => parent);
  const board = (title, merit, picture, genes, lookAt) => {
    if (picture === undefined && !trace.grids) return [];
    const drawn = picture === undefined ? gridView(trace.grids[0], genes, trace, (place) => ({ look: lookAt(place) })) :
      html("img", { alt: title, src: pictureUrl(pictureAt(trace, picture)) });
    return [html("figure", {}, drawn, html("figcaption", {}, `${title}: `, html("b", {}, merit)))];
  };
  const children = sides.flatMap(({ merit, childPicture }, twin) => {
    const { crossed, final } = stages[twin];
    const sources = sourcesOf(final, [parents[0], parents[parents.length - 1]], twin, []);
    const lookAt = (place) => (final[place] !== crossed[place] ? "mutant" :
      sources[place] < 0 ? "set" : `parent-${sources[place]}`);
    return merit === undefined ? [] : board(`Child ${2 * pair + twin + 1}`, merit, childPicture, final, lookAt);
  });
  return [...sides.flatMap(({ parent, parentPicture }, twin) =>
    board(`Parent #${parent}`, breeding.parents[parent][0], parentPicture, parents[twin], () => `parent-${twin}`)),
  ...children];
}

function matingLegend({ sides }) {
  const keys = { "parent-0": "as in the first parent", "parent-1": "as in the second", set: "neither",
    mutant: "mutated" };
  return legend(sides.some((side) => side.final) ? { ...keys, mended: "changed after that" } : keys);
}

function listed(items) {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items[items.length - 1]}`;
}

function selectionText(breeding, side) {
  const who = (number) => `#${number} (${breeding.parents[number][0]})`;
  if (side.met && side.met.length > 1) return `${listed(side.met.map(who))} meet, and #${side.parent} wins.`;
  return `${who(side.parent)} ${breeding.culled.length > 0 ? "has survived the cull" : "is chosen"}.`;
}

function crossoverText(trace, { sides, crossover, cuts = [] }) {
  if (sides.length < 2) return "It has no partner, so it is copied.";
  if (!crossover) return "None for this pair: the children are copies.";
  const inner = cuts.filter((cut) => cut > 0 && cut < trace.length);
  if (cuts.length === 0) return "The parents are crossed.";
  if (inner.length === 0) return "Its cuts fall at the two ends.";
  const places = `${inner.length > 1 ? "positions" : "position"} ${listed(inner.map(String))}`;
  return `It cuts after ${places}${inner.length < cuts.length ? ", and at an end" : ""}.`;
}

/** The steps of one mating in sentences, each under its operator's name. */
function matingStory(trace, breeding, mating) {
  const children = mating.sides.map((side, twin) => ({ ...side, name: `Child ${2 * mating.pair + twin + 1}` }))
    .filter((side) => side.merit !== undefined);
  const steps = [
    ["Selection", breeding.selection, mating.sides.map((side) => selectionText(breeding, side))],
    ["Crossover", mating.crossover, [crossoverText(trace, mating)]],
    ["Mutation", "", children.map(({ name, mutation, mutated }) =>
      `${name} is ${mutation ? `mutated by ${mutation}${mutated ? "" : ", to no effect"}` : "not mutated"}.`)],
    ["After that", "", children.filter((side) => side.final).map(({ name }) =>
      `${name} is changed by a repair or a local search, or gives way to a better one of its brood.`)],
    ["Result", "", children.map(({ name, merit, is, lost }) =>
      `${name} has ${trace.merit} ${merit}: ${comparisons[is]}.${lost ? " It does not survive." : ""}`)]];
  return html("dl", { class: "replay-story" }, ...steps.filter(([, , sentences]) => sentences.length > 0)
    .flatMap(([title, operator, sentences]) => [html("dt", {}, title, html("small", {}, operator || "")),
      html("dd", {}, ...sentences.map((sentence) => html("p", {}, sentence)))]));
}
