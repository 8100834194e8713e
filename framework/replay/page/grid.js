/* global html, shortGene */
/* exported gridView */

const signs = { true: "●", false: "·", ".": "" };

/** Each candidate keeps its place in the cell if they are single digits, as on paper. */
function candidateList(candidates) {
  const areDigits = candidates.every((word) => /^[1-9]$/.test(word));
  const place = (word) => ({ style: `grid-area: ${Math.ceil(word / 3)} / ${(word - 1) % 3 + 1}` });
  return html("span", { class: `replay-candidates${areDigits ? " digits" : ""}` },
    ...candidates.map((word) => html("i", areDigits ? place(word) : {}, word)));
}

/**
 * One of a model's tables. `genes` are all that are listed, and `cellAt(place)` gives a cell's `look`, which is a
 * class, and perhaps its `candidates`.
 */
function gridView({ name, first, rows, columns, box }, genes, trace, cellAt) {
  const givens = new Set(trace.givens);
  const cells = Array.from({ length: rows * columns }, (_, i) => {
    const place = first + i;
    const [row, column] = [Math.floor(i / columns), i % columns];
    const { look, candidates = [] } = cellAt(place);
    const word = genes[place] === "." && candidates.length === 1 ? candidates[0] : genes[place];
    const looks = [look, givens.has(place) && "given", box && column % box === 0 && "box-left",
      box && row % box === 0 && "box-top"];
    return html("div", { class: looks.filter(Boolean).join(" "), title: trace.names[place] },
      word === "." && candidates.length > 1 ? candidateList(candidates) :
        Object.keys(signs).includes(word) ? signs[word] : shortGene(word, trace));
  });
  const longest = Math.max(1, ...cells.map((cell) => (cell.children.length > 0 ? 1 : cell.textContent.length)));
  const style = `--rows: ${rows}; --columns: ${columns}; --letters: ${longest}`;
  return html("div", { class: "replay-grid", role: "img", "aria-label": name, style }, ...cells);
}
