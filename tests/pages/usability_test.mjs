// The pages on paper, on a projector and by keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { laptop, projector } from "./browser.mjs";
import { browser, comparison, everyStep, replay, texts } from "./pages.mjs";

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
    const { frames } = JSON.parse(document.getElementById("trace").textContent).stages[0];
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

const textbook = "--problem nqueens --n 8 --algo backtracking --prune constraint";
const step = async () => Number((await texts(".replay-place"))[0].split(" ")[0]);

test("the keys still drive the player after a click", async () => {
  await replay("--problem nqueens --n 90 --algo hillclimb --init random --max-iterations 50");
  for (const part of ["[aria-label^='Step forward']", ".replay-detail .scrolls:not([hidden])", ".replay-leap"]) {
    await browser.click(part);
    const before = await step();
    await browser.press("ArrowRight");
    assert.equal(await step(), before + 1);
    await browser.click(part);
    await browser.press(" ");
    assert.deepEqual(await texts(".replay-play"), ["Pause"]);
    await browser.press("Home");
  }
});

test("buttons go to the next backtrack and the next improvement", async () => {
  await replay("--problem qap --n 5 --algo backtracking");
  const steps = await everyStep();
  const undoes = (i) => i >= 0 && steps[i].caption.startsWith("undo");
  const best = (i) => steps[i].counters["best so far"];
  const buttons = [[1, (i) => undoes(i) && !undoes(i - 1)], [2, (i) => i > 0 && best(i) !== best(i - 1)]];
  for (const [button, isStop] of buttons) {
    const stops = steps.map((_, i) => i).filter(isStop).slice(0, 4);
    assert.ok(stops.length > 1);
    await browser.press("Home");
    for (const stop of stops) {
      await browser.click(`.replay-leap:nth-of-type(${5 + button})`);
      assert.equal(await step(), stop + 1);
    }
  }
});

test("a link opens its step", async () => {
  await replay(textbook);
  for (let i = 0; i < 7; ++i) await browser.press("ArrowRight");
  const caption = await texts(".replay-caption");
  const link = await browser.evaluate(() => document.querySelector("a").href);
  await browser.visit("about:blank");
  await browser.visit(link);
  assert.deepEqual([await step(), await texts(".replay-caption")], [8, caption]);
});

test("the whole tree can be enlarged until its leaves stand apart", async () => {
  await replay(textbook);
  await browser.press("End");
  const size = () => browser.evaluate(() => {
    const { width, height } = document.querySelector(".replay-tree.whole").getBoundingClientRect();
    return [width, height];
  });
  const small = await size();
  await browser.click(".replay-enlarge");
  (await size()).forEach((length, i) => assert.ok(length > 3 * small[i]));
  await browser.click(".replay-enlarge");
  assert.deepEqual(await size(), small);
});

test("the picture stays where it is, however long a caption", async () => {
  await replay("--problem cvrp --n 20 --algo lns --init random --max-iterations 40", [], { width: 900, height: 768 });
  const tops = await browser.evaluate(() => Array.from({ length: 20 }, () => {
    document.querySelector("[aria-label^='Step forward']").click();
    return document.querySelector("img").getBoundingClientRect().top;
  }));
  assert.equal(new Set(tops).size, 1);
});

test("a printed page has its step, the seed and the result", async () => {
  await replay(`${textbook} --seed 77`, [], a4);
  await browser.press("ArrowRight");
  await browser.send("Emulation.setEmulatedMedia", { media: "print" });
  const printed = await browser.evaluate(() => document.body.innerText);
  await browser.send("Emulation.setEmulatedMedia", { media: "" });
  assert.match(printed, /Step 2 of \d+; seed 77; result: optimal, objective 0/);
});
