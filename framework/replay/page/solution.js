/* global html, legend, geneStrip, gridView, markOf, candidatesAt */
/* exported pictureAt, pictureUrl, solutionView */

/** A trace has each picture as what it shares with the first at its start, its own text, and what at its end. */
function pictureAt({ pictures }, number) {
  const [start, own, end] = pictures[number];
  const tags = pictures[0][1].split(/(?=<)/);
  return [...tags.slice(0, start), own, ...tags.slice(tags.length - end)].join("");
}

/** A plugin's SVG is only ever shown as an image, where it can neither run script nor load anything. */
function pictureUrl(source) {
  const declared = /<svg[^>]*\sxmlns\s*=/.test(source);
  const whole = declared ? source : source.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  return `data:image/svg+xml,${encodeURIComponent(whole)}`;
}

function gridsOf(frame, trace) {
  const cellAt = (place) => ({ candidates: candidatesAt(frame, place),
    look: `${markOf(frame, place)}${frame.rule && frame.rule.includes(place) ? " in-rule" : ""}` });
  return trace.grids.flatMap((grid) => [trace.grids.length > 1 ? html("h3", {}, grid.name) : "",
    gridView(grid, frame.genes.split(" "), trace, cellAt)]);
}

function gridLegend({ frames = [], givens }) {
  const has = (wanted) => frames.some(wanted);
  return legend({
    ...(givens && { given: "given" }),
    ...(has(({ path }) => path) && { changed: "just placed" }),
    ...(has(({ kind }) => kind === "rejected") && { refused: "refused" }),
    ...(has(({ rule }) => rule) && { "in-rule": "the rule that refused it" }),
  });
}

/**
 * The problem's picture, its text or a model's grids, and the genes. Returns the function that shows a frame with the
 * sources of its `picture` and its `drawing`.
 */
function solutionView(parent, trace, listsGenes) {
  const image = html("img", { class: "replay-picture", alt: "The problem's picture of this step" });
  const drawing = html("pre", { class: "replay-drawing scrolls", tabindex: 0 });
  const grids = html("div", { class: "replay-grids" });
  const key = trace.grids ? gridLegend(trace) : "";
  const genes = html("div", { class: "replay-genes" });
  parent.append(image, grids, drawing, genes);
  image.onerror = () => {
    image.hidden = true;
    genes.hidden = false;
  };
  return (frame, picture, text) => {
    image.hidden = picture === undefined;
    if (!image.hidden) image.src = pictureUrl(picture);
    drawing.hidden = text === undefined || !image.hidden;
    drawing.textContent = drawing.hidden ? "" : text;
    grids.hidden = !trace.grids || !image.hidden || frame.genes === undefined;
    grids.replaceChildren(...(grids.hidden ? [] : [...gridsOf(frame, trace), key]));
    const isAlone = image.hidden && drawing.hidden && grids.hidden;
    const isInGrid = (place) => !grids.hidden &&
      trace.grids.some(({ first, rows, columns }) => place >= first && place < first + rows * columns);
    genes.hidden = !isAlone && (!listsGenes || (text !== undefined && !image.hidden));
    genes.classList.toggle("alone", isAlone);
    genes.replaceChildren(...geneStrip(frame, trace).filter((_, place) => !isInGrid(place)));
  };
}
