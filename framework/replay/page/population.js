/* global html, numberText, shortGene */
/* exported populationTable, parentsText, parentRole, originOf */

/** The elite and the culled, who are easily missed in a long table. */
function parentsText({ elite, culled, refills, selection }) {
  const copied = refills.flatMap((copies, i) => (copies > 0 ? [i + 1] : []));
  const sentence = (title, numbers) => {
    const named = numbers.slice(0, 8).map((number) => `#${number}`).join(", ");
    return numbers.length === 0 ? "" : `${title}: ${named}${numbers.length > 8 ? " and more" : ""}. `;
  };
  return sentence("The elite, kept unchanged", elite) + sentence("Culled", culled) +
    sentence("Copied to refill their places", copied) +
    (selection ? `Parents are chosen by ${selection}.` : "");
}

/** What became of a parent: it is culled or among the elite, and has so many places in the mating pool. */
function parentRole(breeding, number) {
  const picks = breeding.picks[number - 1];
  const roles = breeding.elite.includes(number) ? ["elite"] : [];
  const times = (count) => ["once", "twice"][count - 1] || `${count} times`;
  if (breeding.refills[number - 1] > 0) roles.push(`copied ${times(breeding.refills[number - 1])}`);
  if (picks > 0) roles.push(`mates ${times(picks)}`);
  if (breeding.culled.includes(number)) roles.push("culled");
  return roles.join(", ") || "not chosen";
}

/** Where an individual of the new population is from. */
function originOf(breeding, number) {
  const origin = breeding.origins[number - 1];
  if (origin > breeding.size) return `child ${origin - breeding.size}`;
  return `${breeding.elite.includes(origin) ? "elite" : "parent"} #${origin}`;
}

/**
 * `individuals` maps a number to a merit and perhaps the genes. `noteOf` and `classOf` take a number; a row whose
 * `choose(number)` gives a function is a button for it.
 */
function populationTable(trace, individuals, size, { noteOf, classOf = () => "", choose = () => null }) {
  const numbers = Array.from({ length: Math.min(size, trace.listed) }, (_, i) => i + 1);
  const hasGenes = numbers.every((number) => individuals[number].length > 1);
  const rows = numbers.map((number) => {
    const [merit, genes] = individuals[number];
    const cells = [html("th", { scope: "row" }, `#${number}`), html("td", { class: "merit" }, merit)];
    if (noteOf) cells.push(html("td", { class: "note" }, noteOf(number)));
    const words = hasGenes ? genes.split(" ").map((word) => shortGene(word, trace)) : [];
    if (hasGenes) cells.push(html("td", { class: "genes" }, words.join(" ")));
    const row = html("tr", { class: classOf(number) }, ...cells);
    row.onclick = choose(number);
    if (row.onclick) row.classList.add("choosable");
    return row;
  });
  const headings = ["", trace.meaning || trace.merit, ...(noteOf ? [""] : []), ...(hasGenes ? ["genes"] : [])];
  const rest = size > numbers.length ? [html("caption", {}, `and ${numberText(size - numbers.length)} more`)] : [];
  return html("table", { class: "replay-population" }, ...rest,
    html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)))),
    html("tbody", {}, ...rows));
}
