// Replays of models: a sudoku's grid, the names of outputs, and calls that fail.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, comparison, everyStep, folder, library, replay, texts } from "./pages.mjs";

const sudoku = library("sudoku");
const places = Array.from({ length: 81 }, (_, place) => place);
const unitsOf = (place) => ({ row: Math.floor(place / 9) + 1, column: place % 9 + 1,
  box: 3 * Math.floor(place / 27) + Math.floor(place % 9 / 3) + 1 });
const arePeers = (one, other) =>
  one !== other && Object.entries(unitsOf(one)).some(([kind, number]) => unitsOf(other)[kind] === number);

const grid = () => browser.evaluate(() => [...document.querySelector(".replay-grid").children].map((cell) =>
  ({ looks: [...cell.classList], digits: [...cell.textContent].map(Number), isOpen: cell.children.length > 0 })));

for (const prune of ["forward", "constraint"]) {
  test(`a sudoku under --prune ${prune} shows its givens, its candidates and the rule that refuses`, async () => {
    const { config } = await replay(`--problem sudoku --algo backtracking --prune ${prune} --max-evals 30`, sudoku);
    let refusals = 0;
    for (let step = 0; step < 10; ++step) {
      const [cells, [caption]] = [await grid(), await texts(".replay-caption")];
      const where = (look) => places.filter((place) => cells[place].looks.includes(look));
      assert.equal(cells.map(({ looks, digits }) => (looks.includes("given") ? digits : ".")).join(""), config.clues);
      assert.deepEqual(where("box-left"), places.filter((place) => place % 3 === 0));
      const standing = places.filter((place) => cells[place].digits.length === 1 && !where("refused").includes(place));
      for (const place of standing) {
        const peers = places.filter((other) => arePeers(place, other) && !where("refused").includes(other));
        assert.ok(peers.every((other) => !cells[other].digits.includes(cells[place].digits[0])), caption);
      }
      assert.equal(cells.some(({ isOpen }) => isOpen), prune === "forward");
      const [, kind, number] = /'(\w+)\[(\d)\]'/.exec(caption) || [];
      assert.deepEqual(where("in-rule"), places.filter((place) => kind && unitsOf(place)[kind] === Number(number)));
      refusals += kind ? 1 : 0;
      await browser.press("ArrowRight");
    }
    assert.ok(refusals > 0);
  });
}

test("the GA on a sudoku has one score, which is the number of repeated digits", async () => {
  await replay("--problem sudoku --algo ga --generations 3", sudoku);
  await browser.press("ArrowRight");
  const digits = (await grid()).map((cell) => cell.digits[0]);
  const distinct = (kind) => new Set(places.map((place) => `${unitsOf(place)[kind]} ${digits[place]}`)).size;
  const repeats = 3 * 81 - distinct("row") - distinct("column") - distinct("box");
  assert.match((await texts(".replay-caption"))[0], RegExp(`has violation ${repeats}: (column|box)`));
  assert.doesNotMatch((await texts(".replay"))[0], /objective/i);
  assert.equal((await texts(".replay-boards .replay-grid")).length, 4);
});

test("backtracking and the GA play a sudoku side by side", async () => {
  const { out } = await comparison("--problem sudoku --algo backtracking --algo ga --runs 1 --max-evals 500", sudoku);
  await browser.open(join(out, "side-by-side.html"));
  assert.equal((await texts(".players .replay-grid")).length, 2);
  assert.match((await texts(".proportions"))[0], /about 10\^\d\d candidates.*done after 10 tests.*saved more than/);
});

test("a refused variable's name can be read", async () => {
  await replay("--problem everything --algo annealing --max-evals 200", library("models"));
  const colour = await browser.evaluate(() => {
    const refused = () => document.querySelector(".refused .replay-name");
    for (let i = 0; i < 200 && !refused(); ++i) document.querySelector("[aria-label^='Step forward']").click();
    return getComputedStyle(refused()).color;
  });
  assert.equal(colour, "rgb(255, 255, 255)");
});

test("a model's steps have its outputs' names, its failures, and no best from a later step", async () => {
  writeFileSync(join(folder, "mass.sh"),
    'x=$1; [ "$x" -le 70 ] && printf \'{"mass": %d, "thin": %d}\\n\' "$x" $((30 - x))');
  writeFileSync(join(folder, "mass.toml"), `command = ["sh", "mass.sh", "{x}"]
    minimize = ["mass"]
    constraints = ["thin"]
    workers = 2
    [variables]
    x = { type = "integer", min = 0, max = 99 }`);
  await replay("--problem external --instance mass.toml --algo random --batch 8 --max-evals 24");
  let best = Infinity;
  const kinds = new Set();
  for (const { caption, genes, counters } of (await everyStep()).slice(0, -1)) {
    const x = Number(genes.slice(1));
    const [kind, said] = x > 70 ? ["failed", "no result, since the call failed"] :
      x < 30 ? ["broken", `mass ${x} with violation ${30 - x}: thin fails by ${30 - x}`] : ["kept", `mass ${x}`];
    assert.ok(caption.endsWith(said), caption);
    kinds.add(kind);
    best = kind === "kept" ? Math.min(best, x) : best;
    assert.equal(counters["best so far"] || Infinity, best);
  }
  assert.equal(kinds.size, 3);
});
