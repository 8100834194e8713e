// The pages on paper, on a projector and by keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { laptop, projector } from "./browser.mjs";
import { browser, comparison, replay, texts } from "./pages.mjs";

/** What lies between the browser's usual margins. Letter is wider. */
const a4 = { width: 718, height: 1046 };

/** The cells that reach beyond the page, or beyond a box that cuts them off. */
async function cellsLostInPrint() {
  await browser.send("Emulation.setEmulatedMedia", { media: "print" });
  const lost = await browser.evaluate(() => [...document.querySelectorAll("th, td")].filter((cell) => {
    const edge = (cell.closest(".scrolls") || document.documentElement).getBoundingClientRect().right;
    return cell.getBoundingClientRect().right > Math.min(edge, window.innerWidth) + 1;
  }).map((cell) => cell.textContent));
  await browser.send("Emulation.setEmulatedMedia", { media: "" });
  return lost;
}

test("printed tables keep every column", async () => {
  await comparison("--problem nqueens --n 8,12 --runs 5 --seed 1 --max-evals 2000 --algo backtracking " +
    '--algo "ga --selection tournament:size=3 --crossover pmx --mutation swap,inversion --population 20,30"', [], a4);
  assert.deepEqual(await cellsLostInPrint(), []);
  for (const algorithm of ["ga", "tabu"]) {
    await replay(`--problem nqueens --n 40 --init random --max-iterations 3 --algo ${algorithm}`, [], a4);
    await browser.press("ArrowRight");
    assert.deepEqual(await cellsLostInPrint(), []);
  }
});

test("the arrows scroll a wide table of genes that has the focus", async () => {
  await replay("--problem nqueens --n 90 --algo hillclimb --init random --max-iterations 5");
  await browser.press("ArrowRight");
  await browser.evaluate(() => {
    document.querySelector(".replay-table").parentElement.focus();
    document.activeElement.scrollLeft = 0;
  });
  const place = await texts(".replay-place");
  await browser.press("ArrowRight");
  assert.deepEqual(await texts(".replay-place"), place);
  while (await browser.evaluate(() => document.activeElement.scrollLeft) === 0) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
});

test("Space presses the button that has the focus", async () => {
  await replay("--problem nqueens --algo backtracking");
  await browser.evaluate(() => document.querySelector("[aria-label^='Step forward']").focus());
  await browser.press(" ");
  assert.match((await texts(".replay-place"))[0], /^2 \//);
  assert.deepEqual(await texts(".replay-play"), ["Play"]);
});

test("a deep path stays within its frame, from the root down", async () => {
  await replay("--problem knapsack --algo backtracking");
  const { top, bottom, height, nodes } = await browser.evaluate(() => {
    const slider = document.querySelector("input");
    const { frames } = JSON.parse(document.getElementById("trace").textContent);
    slider.value = frames.findIndex(({ kind }) => kind === "solution");
    slider.dispatchEvent(new Event("input"));
    const tree = document.querySelector(".replay-tree.near");
    const path = tree.querySelector(".edge.active");
    const box = path.getBBox();
    return { top: box.y, bottom: box.y + box.height, height: tree.clientHeight,
      nodes: path.getAttribute("d").split("L").length };
  });
  assert.ok(nodes > 20 && top >= 0 && bottom <= height, `${nodes} nodes from ${top} to ${bottom} of ${height}`);
});

test("on a projector the player and its labels grow", async () => {
  const sizes = async (screen) => {
    await replay("--problem nqueens --algo backtracking", [], screen);
    await browser.press("End");
    return browser.evaluate(async () => {
      await document.querySelector("img").decode();
      return ["img", ".level", ".replay-legend"].map((part) =>
        document.querySelector(part).getBoundingClientRect().height);
    });
  };
  const small = await sizes(laptop);
  (await sizes(projector)).forEach((size, i) => assert.ok(size > 1.25 * small[i], `${size} against ${small[i]}`));
});
