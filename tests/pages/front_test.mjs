// The replay of a front, and a comparison of fronts.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { laptop, phone } from "./browser.mjs";
import { browser, cells, comparison, library, logLines, metaopt, picture, replay, texts } from "./pages.mjs";

const count = (selector) => browser.evaluate((wanted) => document.querySelectorAll(wanted).length, selector);
const click = (selector) =>
  browser.evaluate((wanted) => document.querySelector(wanted).dispatchEvent(new MouseEvent("click")), selector);

test("a front grows, and a chosen point shows its variables and picture", async () => {
  const { front, balanced_index: balanced } =
    await replay("--problem plate --max-evals 2000 --front-size 30", library("several"));
  assert.deepEqual(await texts(".replay-caption"), ["the result: 30 points after 2,000 evaluations"]);
  assert.equal(await count(".front-plot circle"), 30);
  assert.deepEqual(await texts(".front-list :checked"), [`Point ${balanced + 1}: balanced`]);
  assert.equal(logLines().filter((line) => /^point \d+, cost [\d.]+, strength [\d.]+: depth=/.test(line)).length, 30);

  await click(".front-plot circle");
  const { objectives, variables } = front[0];
  (await cells(".front-values tr")).forEach(([, value], i) => assert.ok(Math.abs(value - objectives[i]) < 1e-9));
  assert.equal((await texts(".replay-gene"))[2], `material${variables.material}`);
  assert.match(await picture(), new RegExp(`height="${variables.depth.toFixed(6)}"`));

  await browser.press("Home");
  const [, points, evaluations] = /^(\d+) points? after (\d+) evaluations/.exec((await texts(".replay-caption"))[0]);
  assert.ok(Number(points) < 30 && Number(evaluations) < 100);
  assert.equal(await count(".front-plot circle.final"), 30);
  assert.match(await picture(), /<rect/);
});

test("more objectives get pairs and parallel axes, and names stay text", async () => {
  for (const [objectives, plots] of [[3, 4], [6, 1]]) {
    const { front } = await replay(`--problem items --n 7 --objectives ${objectives}`, library("several"));
    assert.equal(await count(".front-plot"), plots);
    assert.equal(await count(".front-plot path.point, .front-plot path.chosen"), front.length);
    assert.ok((await texts(".front-plot title")).includes("2<b> (min)"));
    await click(".front-plot path.point");
    assert.match((await texts(".front-list :checked"))[0], /^Point 1: best value/);
  }
  await replay("--problem items --n 3 --fault impossible", library("several"));
  assert.deepEqual(await texts(".caution"), ["No solution was feasible."]);
});

test("a comparison measures all fronts from one point, and overlays them", async () => {
  const shared = "--problem items --n 30 --objectives 3 --max-evals 1500 --front-size 20";
  const contenders = `${shared} --algo random --algo nsga2 --seed 1`;
  const { instances, out } = await comparison(`${contenders} --runs 5`, library("several"));
  const { reference, contenders: measured, pairs } = instances["n=30"];
  assert.deepEqual([measured.nsga2.rank, measured.random.rank], [1, 2]);
  assert.match(pairs[0].verdict, /^nsga2 finds better fronts than random/);
  assert.ok(measured.random.hypervolume[0] > 0);
  assert.equal(await count(".dots .symbol"), 3 * 2 * 20);
  assert.ok((await texts("h3")).includes("Fronts: 2<b> against mass"));

  const row = () => /^n=30,nsga2,1,best-found,([^,]*)/m.exec(readFileSync(join(out, "runs.csv"), "utf8"))[1];
  const alone = (point) => metaopt(`${shared} --algo nsga2 --seed 1 --reference=${point}`, library("several"));
  assert.equal(Number(row()), alone(reference).hypervolume);
  const more = metaopt(`compare ${contenders} --runs 9 --out ${out}`, library("several")).instances["n=30"];
  assert.equal(Number(row()), alone(more.reference).hypervolume);
  assert.ok(!readdirSync(out).some((name) => name.includes("edited")));
});

test("long names of objectives neither overprint nor leave the plot", async () => {
  for (const [objectives, screen] of [[3, phone], [4, phone], [4, laptop]]) {
    await replay(`--problem wordy --objectives ${objectives}`, library("replay_plugins"), screen);
    const faults = await browser.evaluate(() => [...document.querySelectorAll(".front-plot")].flatMap((plot) => {
      const frame = plot.parentElement.getBoundingClientRect();
      const boxes = [...plot.querySelectorAll(".axis-title")].map((title) => title.getBoundingClientRect());
      const meet = (one, other) => one !== other && one.left < other.right && other.left < one.right &&
        one.top < other.bottom && other.top < one.bottom;
      return boxes.filter((box) =>
        box.left < frame.left - 1 || box.right > frame.right + 1 || boxes.some((other) => meet(box, other)));
    }).length);
    assert.equal(faults, 0);
    assert.equal(await browser.evaluate(() => document.documentElement.scrollWidth), screen.width);
  }
});
