// The report of `metaopt compare`, in a browser.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { phone } from "./browser.mjs";
import { browser, cells, comparison, folder, metaopt, texts } from "./pages.mjs";

const algorithms = ["backtracking", "hillclimb", "ga"];
const queens = "--problem nqueens --max-evals 3000 --init random --seed 1";
const contenders = `--runs 6 ${algorithms.map((name) => `--algo ${name}`).join(" ")}`;

test("it shows the summary's figures for several sizes, also on a phone", async () => {
  const summary = await comparison(`${queens} ${contenders} --n 3,8,40`, [], phone);
  assert.equal(await browser.evaluate(() => document.documentElement.scrollWidth), phone.width);
  const instances = Object.values(summary.instances);
  assert.deepEqual(await texts(".verdict"), instances.flatMap(({ pairs }) => pairs.map((pair) => pair.verdict)));
  assert.deepEqual((await texts("[data-heading=Success]")).map((text) => text.split(" ")[0]),
    instances.flatMap((instance) => Object.values(instance.contenders).map(({ successes }) => `${successes}/6`)));
  assert.deepEqual(await texts("#sizes h3"),
    ["Success rate", "Expected time to success", "Expected evaluations to success", "Expected nodes to success"]);
  assert.deepEqual(await texts("#sizes figure:nth-child(3) li"), ["hillclimb", "ga"]);
  assert.deepEqual(await texts("#sizes figure:nth-child(4) li"), ["backtracking"]);
  assert.deepEqual(await texts("#side-by-side"), []);
});

test("it draws a median where the axis says it is", async () => {
  const summary = await comparison("--problem qap --n 40 --max-evals 300 --algo random --algo hillclimb --seed 1");
  const drawn = await browser.evaluate(() => {
    const chart = document.querySelector("svg[aria-label='Final objective']");
    const labels = [...chart.querySelectorAll("text.centred:not(.title)")].map((label) => Number(label.textContent));
    const [left, next] = [...chart.querySelectorAll(".grid")].map((line) => line.getBBox().x);
    const unit = (labels[1] - labels[0]) / (next - left);
    return [...chart.querySelectorAll(".median")]
      .map((median) => ({ value: labels[0] + unit * (median.getBBox().x - left), unit }));
  });
  Object.values(summary.instances["n=40"].contenders).forEach(({ objective }, i) =>
    assert.ok(Math.abs(drawn[i].value - objective[2]) < drawn[i].unit, `${drawn[i].value} for ${objective[2]}`));
});

test("it plays one small size side by side, all after as many tests, to each run's own result", async () => {
  await comparison(`${queens} ${contenders} --n 6`, [], phone);
  assert.equal(await browser.evaluate(() => document.documentElement.scrollWidth), phone.width);
  assert.deepEqual((await texts(".players h3")).map((name) => name.trim()), algorithms);
  const wholes = algorithms.map((name) => metaopt(`${queens} --n 6 --algo ${name}`).evaluations);
  const efforts = await browser.evaluate(() => Array.from({ length: document.querySelector("input").max }, () => {
    document.querySelector("[aria-label^='Step forward']").click();
    return [...document.querySelectorAll(".players progress")].map(({ value }) => value);
  }));
  for (const now of efforts) assert.deepEqual(now, wholes.map((whole) => Math.min(whole, Math.max(...now))));
  assert.deepEqual(await texts(".effort"), wholes.map((whole) => `Done after ${whole} tests`));

  await comparison("--problem nqueens --n 3 --algo backtracking --algo ga --max-evals 50 --runs 1 --seed 1");
  await browser.evaluate(() => document.getElementById("side-by-side").scrollIntoView());
  await browser.press("End");
  assert.deepEqual((await texts(".effort")).map((text) => text.split(" ")[0]), ["Done", "Stopped"]);
});

test("a page of its own has the search space, and what pruning has saved", async () => {
  const search = "--problem nqueens --n 7 --encoding integer --algo";
  const { out } = await comparison(`${search} "backtracking --prune constraint" --algo ga --runs 1 --seed 1`);
  await browser.open(join(out, "side-by-side.html"));
  const [pruned, plain] = ["constraint", "none"].map((prune) =>
    metaopt(`${search} backtracking --prune ${prune}`).tested);
  const [tree, population] = (await texts(".proportions")).map((text) => text.replace(/,(?=\d)/g, "").trim());
  assert.equal(population, `The search space has ${7 ** 7} candidates.`);
  assert.equal(tree, `${population} With pruning it is done after ${pruned} tests. Without, it takes ${plain}: ` +
    `pruning saved ${plain - pruned}.`);
});

test("a player ends on its row's result, however long the run", async () => {
  const { out } = await comparison(
    "--problem nqueens --n 8 --algo backtracking --algo ga-classroom --runs 1 --seed 17 --time-limit 3");
  await browser.evaluate(() => document.getElementById("side-by-side").scrollIntoView());
  await browser.press("End");
  const captions = await texts(".replay-caption");
  for (const line of readFileSync(join(out, "journal.jsonl"), "utf8").trim().split("\n")) {
    const { algorithm, status, objective } = JSON.parse(line);
    assert.match(captions[algorithm === "backtracking" ? 0 : 1], RegExp(`^result: ${status}, objective ${objective}`));
  }
});

test("it opens with a ranking for each instance and over all, with the gaps to the targets", async () => {
  const summary = await comparison(
    "--problem qap --n 20,30 --target 100,200 --max-evals 2000 --algo random --algo hillclimb --runs 5 --seed 1");
  assert.equal(await browser.evaluate(() => document.querySelector("section").id), "overview");
  const gap = (size, name, target) => 100 * (summary.instances[size].contenders[name].objective[2] / target - 1);
  const rows = (await cells(".ranking tr")).filter(([rank]) => Number(rank));
  assert.deepEqual(rows.map((row) => row.slice(0, 2).join(" ")),
    ["1 hillclimb", "2 random", "1 hillclimb", "2 random", "1.00 hillclimb", "2.00 random"]);
  const gaps = [gap("n=20", "random", 100), gap("n=30", "random", 200)];
  assert.deepEqual([rows[1][3], rows[3][3], rows[5][2]],
    [...gaps, (gaps[0] + gaps[1]) / 2].map((percent) => `${percent.toFixed(2)}%`));
});

test("without a goal it speaks of no success or failure, and ties get an exact p", async () => {
  const summary = await comparison("--problem qap --n 20 --algo tabu --algo random --runs 3 --seed 7 --max-evals 900");
  assert.doesNotMatch(await browser.evaluate(() => document.body.innerText), /No run succeeded/);
  assert.ok(Math.abs(summary.instances["n=20"].pairs[0].p - 0.1) < 1e-12);
  await comparison(
    "--problem coloring --n 12 --degree 8 --colors 3 --algo tabu --algo random --runs 3 --seed 7 --max-evals 150");
  assert.ok(Number((await cells(".pairs tbody tr"))[0][3]) >= 0.1);
});

test("it lists what an operator has changed, and warns of a contender that finished no iteration", async () => {
  await comparison('--problem tsp --n 60 --algo "ga --crossover eax" --algo "ga --crossover pmx" --runs 5 --seed 1 ' +
    "--max-evals 3000");
  const cautions = (await texts(".caution")).join("\n");
  assert.match(cautions, /"ga --crossover eax" finished no iteration in 5 of 5 runs/);
  assert.match(cautions, /the operator eax also set .*--local-search/);
  const [eax, pmx] = await texts("#settings dd");
  assert.match(eax, /crossover eax.*local-search hillclimb/);
  assert.match(pmx, /crossover pmx/);
  assert.doesNotMatch((await texts(".verdict"))[0], /finds better solutions/);
});

test("a list of numbers is a sweep, and a contender that equals another is pointed out", async () => {
  const { instances } = await comparison("--problem qap --n 40 --runs 3 --seed 1 --max-evals 900 " +
    '--algo "ga --population 20,50 --selection tournament:size=2,3" --algo "ga --selection tournament:size=3 ' +
    '--population 50"');
  assert.deepEqual(Object.keys(instances["n=40"].contenders).slice(0, 4), [20, 50].flatMap((size) =>
    [2, 3].map((players) => `ga --population ${size} --selection tournament:size=${players}`)));
  assert.equal((await texts(".caution")).filter((text) => text.includes("one contender twice")).length, 1);
});

test("long names stay whole in every chart", async () => {
  const names = [0.1, 0.2].map((rate) =>
    `ga --population 20 --selection tournament:size=3 --crossover pmx --mutation swap --mutation-rate ${rate}`);
  await comparison("--problem qap --n 40 --runs 3 --seed 1 --max-evals 300", names.flatMap((name) => ["--algo", name]));
  const [chart] = await texts("svg[aria-label='Final objective']");
  for (const name of names) assert.ok(chart.replace(/\s/g, "").includes(name.replace(/\s/g, "")), chart);
});

test("it keeps a file's name as text", async () => {
  const name = "<img src=x onerror=alert(1)>&amp;\"'.txt";
  writeFileSync(join(folder, name), "2 5\n3 4\n2 2\n");
  await comparison("--problem knapsack --algo random --max-evals 5 --runs 6 --seed 1 --instance", [name]);
  assert.deepEqual(await texts("#instance-1 h2"), [name]);
  assert.deepEqual(await texts("[onerror]"), []);
});
