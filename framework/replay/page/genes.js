/* global html */
/* exported shortGene, geneStrip, geneTable, moveView, scroller, markOf, candidatesAt */

const markClasses = ["unset", "set", "changed", "refused", "blamed"];

function markOf({ marks }, place) {
  return markClasses[marks && marks[place]] || "set";
}

/** The values that a search tree has left to a gene; none if it does not say. */
function candidatesAt({ candidates }, place) {
  return candidates && candidates[place] ? candidates[place].split(" ") : [];
}

/** Real numbers are cut short. A model's keep more digits. */
function shortGene(word, { names }) {
  const isLong = /^-?\d*\.\d{4,}(e[-+]?\d+)?$/.test(word) && (!names || word.length > 8);
  return isLong ? Number(word).toPrecision(names ? 5 : 3) : word;
}

/** The whole gene is in the tooltip. */
function geneCell(tag, word, className, position, trace) {
  const { names, positions } = trace;
  const title = `${names ? names[position] : positions[position + 1] || `gene ${position + 1}`}: ${word}`;
  const label = names && tag === "span" ? [html("small", { class: "replay-name" }, names[position])] : [];
  return html(tag, { class: `replay-gene ${className}`, title }, ...label, shortGene(word, trace));
}

function geneStrip(frame, trace) {
  const lack = frame.kind === "result" ? "The run has no solution to show." : "This step has no genes to show.";
  if (frame.genes === undefined) return [html("p", { class: "muted" }, lack)];
  return frame.genes.split(" ").map((word, i) => {
    const left = word === "." ? candidatesAt(frame, i).join(" ") : "";
    return geneCell("span", left || word, markOf(frame, i), i, trace);
  });
}

/** Each row has a `label`, its `genes`, a function `classOf` from a position to a class, and perhaps a `class`. */
function geneTable(rows, trace) {
  const heading = (_, i) =>
    html("td", {}, html("small", { class: "replay-name" }, trace.names ? trace.names[i] : i + 1));
  const lines = rows.map((row) => html("tr", { class: row.class || "" }, html("th", { scope: "row" }, ...row.label),
    ...row.genes.map((word, i) => geneCell("td", word, row.classOf(i), i, trace))));
  const size = rows[0].genes.join(" ").length > 36 ? "long" : "short";
  return html("table", { class: `replay-table ${size}${trace.names ? " named" : ""}` },
    html("thead", {}, html("tr", {}, html("th"), ...rows[0].genes.map(heading))), html("tbody", {}, ...lines));
}

/**
 * A box that the keyboard can scroll. It stays while its content changes, so it keeps the focus.
 * `show(content, wanted)` brings the first element that matches the selector into view.
 */
function scroller(label, className = "") {
  const box = html("div", { class: `scrolls ${className}`, tabindex: 0, role: "region", "aria-label": label });
  const show = (content, wanted) => {
    box.replaceChildren(content);
    const element = wanted && box.querySelector(wanted);
    if (!element) return;
    const [inner, outer] = [element, box].map((part) => part.getBoundingClientRect());
    if (inner.width < outer.width / 2) box.scrollLeft += inner.left - outer.left - outer.width / 2;
    box.scrollTop += inner.top - outer.top - outer.height / 2;
  };
  return { box, show };
}

/** Fills `parent`, and returns the function that shows a frame's move, and the tabu list if there is one. */
function moveView(parent, trace) {
  const { box, show } = scroller("The genes before and after the move");
  const tabu = html("ol", { class: "replay-tabu" });
  const has = (member) => trace.frames.some((frame) => frame[member]);
  if (has("before")) parent.append(html("h3", {}, "The move"), box);
  if (has("tabu")) parent.append(html("h3", {}, "The tabu list: moves that would undo a recent one"), tabu);
  parent.hidden = !has("before") && !has("tabu");
  return (frame) => {
    const { entries, more } = frame.tabu || { entries: [] };
    tabu.replaceChildren(...entries.map(([text, left]) => html("li", {}, text,
      html("span", { class: "muted" }, left === 1 ? " is tabu for the next move" : ` is tabu for ${left} moves`))));
    if (more || entries.length === 0) tabu.append(html("li", { class: "muted" }, more ? "and older ones" : "none"));
    if (frame.genes === undefined) return show("");
    const after = frame.genes.split(" ");
    const before = (frame.before || frame.genes).split(" ");
    const refused = frame.kind === "refused";
    const marked = (as) => (i) => (before[i] === after[i] ? "set" : as);
    const rows = [{ label: [refused ? "Refused" : frame.before ? "After" : "Now"], genes: after,
      classOf: marked(refused ? "refused" : "changed") }];
    const earlier = { label: [refused ? "Stays" : "Before"], genes: before, classOf: marked("changed") };
    if (frame.before) rows.unshift(earlier);
    show(geneTable(rows, trace), "td.changed");
  };
}
