// Comparisons for a paper, and the report of `metaopt tune`, in a browser.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { phone } from "./browser.mjs";
import { browser, cells, comparison, folder, metaopt, texts } from "./pages.mjs";

const a4 = { width: 718, height: 1046 };

/** The words in tables that lie on two lines or beyond the page. */
const spoiltWords = () => browser.evaluate(() => [...document.querySelectorAll("table")].flatMap((table) => {
  const found = [];
  const nodes = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    for (const word of nodes.currentNode.data.matchAll(/[^\s,:]+/g)) {
      const range = document.createRange();
      range.setStart(nodes.currentNode, word.index);
      range.setEnd(nodes.currentNode, word.index + word[0].length);
      const boxes = [...range.getClientRects()];
      if (boxes.length > 1 || boxes.some(({ right }) => right > table.closest(".card").getBoundingClientRect().right ||
        right > window.innerWidth)) found.push(word[0]);
    }
  }
  return found;
}));

test("a ranking with targets fits a phone and A4, with whole words", async () => {
  const { out } = await comparison("--problem qap --n 8,9 --target 9000,1e6 --max-evals 900 --runs 3 --seed 1 " +
    '--algo backtracking --algo ga-classroom --algo "ga --selection tournament:size=3 --crossover edge-recombination"',
  [], phone);
  assert.equal((await texts(".ranking th")).filter((text) => text === "median tests of a success").length > 0, true);
  assert.deepEqual(await spoiltWords(), []);
  await browser.open(join(out, "report.html"), a4);
  await browser.send("Emulation.setEmulatedMedia", { media: "print" });
  assert.deepEqual(await spoiltWords(), []);
  await browser.send("Emulation.setEmulatedMedia", { media: "" });
});

test("no two curves look the same, and each chart's file has its styles and its names", async () => {
  const sizes = Array.from({ length: 16 }, (_, i) => 4 + i);
  const { out } = await comparison(
    `--problem qap --n 9,10 --max-evals 100 --runs 2 --seed 1 --algo "ga --population ${sizes}" --export svg`);
  const looks = (within) => browser.evaluate((selector) => [...document.querySelectorAll(`${selector} .band + .line`)]
    .map((line) => `${getComputedStyle(line).stroke} ${getComputedStyle(line).strokeDasharray}`), within);
  const onPage = await looks("#instance-1 [aria-label='Convergence over evaluations']");
  assert.equal(new Set(onPage).size, 16);
  const files = readdirSync(join(out, "svg"));
  assert.equal(files.length, (await texts("svg.chart")).length);
  for (const name of files) {
    const text = readFileSync(join(out, "svg", name), "utf8");
    assert.equal(await browser.evaluate((svg) =>
      new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("parsererror"), text), null);
    assert.doesNotMatch(text, /var\(/);
  }
  await browser.open(join(out, "svg", "1-n-9-convergence-over-evaluations.svg"));
  assert.deepEqual(await looks(""), onPage);
  assert.deepEqual((await texts(".name")).slice(1), sizes.map((size) => `ga --population ${size}`));
});

test("the critical-difference diagram joins those that the test cannot tell apart", async () => {
  const { friedman, ranking } = await comparison("--problem qap --n 10,11,12,13,14,15,16,17 --max-evals 2000 " +
    '--runs 2 --seed 1 --algo random --algo hillclimb --algo ils --algo "annealing --temperature 1e9"');
  const [ties, places] = await browser.evaluate(() => {
    const chart = document.querySelector("[aria-label='Critical difference']");
    return [[...chart.querySelectorAll(".tie")].map((tie) => [tie.getBBox().x, tie.getBBox().x + tie.getBBox().width]),
      [...chart.querySelectorAll(".symbol")].map((symbol) => symbol.transform.baseVal[0].matrix.e)];
  });
  const placeOf = (name) => places[ranking.findIndex(({ contender }) => contender === name)];
  assert.deepEqual(new Set(friedman.pairs.map(({ differ }) => differ)), new Set([true, false]));
  for (const { first, second, differ } of friedman.pairs) {
    assert.equal(ties.some(([left, right]) => left <= placeOf(first) && placeOf(second) <= right), !differ);
  }
});

test("fronts keep their negative values, hide no other, and have curves", async () => {
  await comparison("--problem multiobjective --function zdt3 --n 5 --max-evals 3000 --runs 1 --seed 1 " +
    "--algo nsga2 --algo sms-emoa --algo nsga3 --algo random");
  assert.deepEqual(await texts("h1"), ["A comparison on multiobjective (zdt3, n=5)"]);
  const charts = await browser.evaluate(() => [...document.querySelectorAll("[aria-label^=Fronts]")].map((chart) => ({
    zero: [...chart.querySelectorAll(".ending")].find((label) => label.textContent === "0").getBBox().y + 15,
    fronts: [...chart.querySelectorAll(".dots")].map((dots) => ({
      size: dots.firstChild.transform.baseVal[1].matrix.a,
      lowest: Math.max(...[...dots.children].map((dot) => dot.transform.baseVal[0].matrix.f)),
    })),
  })));
  assert.deepEqual(charts.map(({ fronts }) => fronts.length), [2, 2]);
  assert.ok(charts[0].fronts[0].lowest > charts[0].zero);
  for (const { fronts } of charts) assert.ok(fronts[0].size > 1.5 * fronts[1].size);
  assert.deepEqual((await texts("[aria-label='Convergence over evaluations'] .title")).sort(),
    ["evaluations (log scale)", "hypervolume"]);
});

test("a closer look leaves out nobody with a better median", async () => {
  let looks = 0;
  for (const seed of [1, 4, 7, 10]) {
    const { instances } = await comparison(`--problem function --n 5 --max-evals 2000 --runs 5 --seed ${seed} ` +
      '--algo random --algo hillclimb --algo cmaes --algo de --algo "ga --population 4,30"');
    const shown = await texts("[aria-label$='a closer look'] .name");
    const median = (name) => instances["n=5"].contenders[name].objective[2];
    for (const name of Object.keys(instances["n=5"].contenders).filter((other) => !shown.includes(other))) {
      assert.ok(shown.every((near) => median(near) < median(name)), `${name} with seed ${seed}`);
    }
    looks += shown.length > 0;
  }
  assert.ok(looks > 0);
});

test("a tuning's report has its winner, its verdict and what mattered, also on a phone", async () => {
  const found = metaopt("tune --problem qap --n 12 --max-evals 300 --runs 80 --seed 1 --out tuned " +
    '--algo "ga --population 4..400 --crossover edge-recombination|pmx --selection tournament:size=2..9|rank"');
  await browser.open(join(folder, "tuned", "report.html"), phone);
  assert.deepEqual(await texts("#best, #verdict"), [found.verdict, `--algo '${found.best}'`]);
  const names = found.parameters.map(({ name }) => name);
  assert.deepEqual((await cells("#parameters tbody tr")).map(([name]) => name), names);
  assert.deepEqual(await texts("#parameters h3"), names);
  assert.deepEqual(await spoiltWords(), []);
  assert.equal(await browser.evaluate(() => document.documentElement.scrollWidth), phone.width);
});
