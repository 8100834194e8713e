import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { phone } from "./browser.mjs";
import { boardOf, browser, everyStep, folder, library, logLines, picture, replay, texts } from "./pages.mjs";

const plugins = library("replay_plugins");
const place = () => browser.evaluate(() => Number(document.querySelector("input").value));

test("backtracking's board and tree follow its log", async () => {
  const result = await replay("--problem nqueens --n 4 --algo backtracking --prune constraint --encoding integer");
  const steps = await everyStep();
  const lines = logLines();
  const standing = [];
  let tried = 0;
  steps.slice(0, -2).forEach((step, i) => {
    assert.equal(step.caption, lines[i].replace(/gene (\d) = (\d)/g, "column $1 → row $2"));
    const [square, cause] = [...lines[i].matchAll(/gene (\d) = (\d)/g)].map((match) => match.slice(1).map(Number));
    if (lines[i].endsWith("place")) standing.push(square);
    if (lines[i].startsWith("undo")) standing.pop();
    else ++tried;
    assert.deepEqual(step.queens, cause ? [...standing, square] : standing);
    assert.deepEqual(step.blamed, cause ? [cause] : []);
    assert.equal(step.nodes, tried + 1);
  });
  assert.deepEqual(steps.at(-1).queens, boardOf(result.solution.join(" ")));
  assert.equal(steps.at(-1).rejected, result.tested - result.nodes);
});

test("branches cut by the bound are marked as such", async () => {
  await replay("--problem qap --n 5 --algo backtracking");
  const cuts = logLines().filter((line) => line.startsWith("cut by the bound")).length;
  assert.ok(cuts > 0);
  assert.equal((await everyStep()).at(-1).bounded, cuts);
});

test("a resumed search shows the path that it goes on from, and its counters add up", async () => {
  const run = "--problem nqueens --n 8 --algo backtracking --prune constraint --encoding integer";
  await replay(run);
  const whole = await everyStep();
  await replay(`${run} --max-evals 200 --checkpoint tree.bin`);
  await replay("resume tree.bin --max-evals 100000");
  const steps = await everyStep();
  const shown = ({ caption, queens }) => ({ caption, queens });
  assert.deepEqual(steps.map(shown), whole.slice(-steps.length).map(shown));
  const tries = steps.filter(({ caption }) => caption.startsWith("try"));
  const { counters } = steps.at(-1);
  assert.equal(counters["tried since resuming"], tries.length);
  assert.equal(counters.placed, tries.filter(({ caption }) => caption.endsWith("place")).length);
  assert.equal(counters.placed + counters["pruned by constraint"], tries.length);
});

test("a search without pruning reports none", async () => {
  await replay("--problem nqueens --n 4 --algo backtracking --prune none --count --encoding integer");
  assert.deepEqual((await everyStep()).at(-1).counters,
    { tried: 340, placed: 340, "pruned by constraint": 0, "complete but no solution": 254, "best so far": 0 });
});

test("a start that leaves nothing to play says so, and what to try", async () => {
  for (const [run, notice] of [
    ["--algo ga --n 4 --population 200", /first population already solves the problem.*another --seed/],
    ["--algo hillclimb --n 1 --init greedy", /start already solves the problem.*--init random/],
    ["--algo ga --n 30 --max-evals 5", /budget ran out/]]) {
    await replay(`--problem nqueens ${run}`);
    assert.match((await texts(".caution"))[0], notice);
  }
  await replay("--problem nqueens --algo ga --n 30 --generations 2");
  assert.deepEqual(await texts(".caution"), []);
});

test("a curve ends on the printed result, wherever the budget ends", async () => {
  let unfinished = 0;
  for (const budget of [130, 180, 230, 280, 330, 380]) {
    const result = await replay(`--problem qap --n 12 --algo ga --population 50 --max-evals ${budget}`);
    const [, kind, , best] = JSON.parse((await texts("#trace"))[0]).stages[0].curve.at(-1);
    assert.equal(best, result.objective);
    assert.equal((await texts(".replay-legend")).join().includes("result"), kind === "result");
    if (kind === "result") ++unfinished;
  }
  assert.ok(unfinished > 0);
});

test("each move on a tour names the edges that it changed", async () => {
  await replay("--problem tsp --n 12 --algo ils --init random --max-iterations 60");
  const edgesOf = ({ genes }) => genes.split(" ").map((city, i, tour) =>
    [city, tour[(i + 1) % tour.length]].sort((one, other) => one - other).join("–"));
  const named = (list) => [...list.matchAll(/(\d+)–(\d+)/g)].map((ends) =>
    ends.slice(1).sort((one, other) => one - other).join("–")).sort();
  const steps = await everyStep();
  const moves = steps.filter(({ caption }) => caption.startsWith("move"));
  assert.ok(moves.length > 0);
  for (const move of moves) {
    const [before, now] = [steps[steps.indexOf(move) - 1], move].map(edgesOf);
    const [, dropped, added] = /drop (.*); add (.*), objective/.exec(move.caption);
    if (dropped.includes("more")) continue;
    assert.deepEqual(named(dropped), before.filter((edge) => !now.includes(edge)).sort());
    assert.deepEqual(named(added), now.filter((edge) => !before.includes(edge)).sort());
  }
});

test("a knapsack's moves name items, and its picture has their numbers, a legend and the profit", async () => {
  const result = await replay("--problem knapsack --n 12 --algo tabu --init random --max-iterations 20 --target 1e9");
  const moves = (await everyStep()).filter(({ caption }) => caption.startsWith("move"));
  assert.ok(moves.length > 0);
  for (const { caption } of moves) assert.match(caption, /^move: item \d+ → (packed|left out)/);
  const labels = [...(await picture()).matchAll(/>([^<]+)<\/text>/g)].map(([, label]) => label);
  for (let item = 1; item <= 12; ++item) assert.ok(labels.includes(String(item)), `${item} in ${labels}`);
  assert.ok(labels.includes("packed") && labels.some((label) => label.includes(`profit ${result.objective}`)), labels);
});

test("the board's rows and columns are numbered", async () => {
  await replay("--problem nqueens --n 4 --algo backtracking");
  assert.equal([...(await picture()).matchAll(/>(\d)</g)].map(([, label]) => label).sort().join(""), "11223344");
});

test("annealing shows its temperature, and the chance of each worse move", async () => {
  await replay("--problem qap --n 6 --algo annealing --temperature 200 --final-temperature 20 --max-evals 300");
  const steps = await everyStep();
  assert.ok((await texts(".replay-heading h3")).includes("Temperature"));
  const worse = steps.filter(({ caption }) => /chance [\d.]+%/.test(caption));
  assert.deepEqual(new Set(worse.map(({ caption }) => caption.split(":")[0])), new Set(["move", "refuse"]));
  for (const { caption, counters } of worse) {
    const [rise, percent] = /worse by (\d+), chance ([\d.]+)%/.exec(caption).slice(1).map(Number);
    assert.ok(Math.abs(100 * Math.exp(-rise / counters.temperature) / percent - 1) < 0.06, caption);
  }
});

test("tabu search shows its list, and refuses only moves that are on it", async () => {
  await replay("--problem nqueens --n 3 --encoding integer --algo tabu --init random --max-iterations 30");
  const refusals = (await everyStep()).filter(({ caption }) => caption.startsWith("refuse"));
  assert.ok(refusals.length > 0);
  for (const { caption, tabu } of refusals) {
    const [move] = /column \d → row \d/.exec(caption);
    assert.ok(tabu.some((entry) => entry.startsWith(move)), `${caption} with ${tabu}`);
  }
});

test("a problem with constraints gets a curve of the violation", async () => {
  const titles = () => texts(".replay-heading h3");
  await replay("--problem everything --algo random --max-evals 50", library("models"));
  assert.deepEqual(await titles(), ["cost", "Violation"]);
  await replay("--problem qap --n 5 --algo random --max-evals 20");
  assert.deepEqual(await titles(), ["Objective"]);
});

test("local search shows each move, restart and local optimum", async () => {
  await replay("--problem nqueens --algo hillclimb --strategy steepest --init random --target=-1 --restarts 2");
  const steps = (await everyStep()).slice(0, -1);
  const lines = logLines();
  steps.forEach((step, i) => {
    assert.equal(step.genes, lines[i].split(": ").at(-1));
    assert.equal(/objective \d+/.exec(step.caption)[0], /objective \d+/.exec(lines[i])[0]);
    assert.deepEqual(step.queens, boardOf(step.genes));
    if (step.caption.startsWith("move")) assert.equal(step.rows[1].join(" "), steps[i - 1].genes);
  });
  const marks = await browser.evaluate(() => ["restart", "optimum"].map((name) =>
    document.querySelector(`.past .${name}`).getAttribute("d").split("M").length - 1));
  assert.deepEqual(marks, [2, 3]);
});

test("the keys and the slider drive it, and playing stops at the end", async () => {
  await replay("--problem nqueens --n 4 --algo backtracking --prune constraint --encoding integer");
  const last = 31; // 26 tries, 4 undone, the solution and the result
  for (const [key, wanted] of [["ArrowRight", 1], ["End", last], ["ArrowLeft", last - 1], ["Home", 0]]) {
    await browser.press(key);
    assert.equal(await place(), wanted);
  }
  const label = () => browser.evaluate(() => document.querySelector(".replay-play").textContent);
  await browser.evaluate(() => document.querySelector("input").focus());
  await browser.press("PageUp");
  assert.equal(await browser.evaluate(() => document.querySelector(".replay-place").textContent), "4 / 32");
  await browser.press(" ");
  assert.equal(await label(), "Pause");
  await browser.press(" ");
  assert.equal(await label(), "Play");
  await browser.evaluate(() => (document.querySelector("select").value = 240));
  await browser.press(" ");
  while (await label() === "Pause") await new Promise((resolve) => setTimeout(resolve, 20));
  assert.equal(await place(), last);
});

test("other problems' pictures load, and every kind of page fits a phone", async () => {
  for (const run of ["tsp --n 40 --algo ga --generations 5", "coloring --n 12 --colors 3 --algo backtracking",
    "knapsack --n 40 --algo tabu --max-iterations 20"]) {
    await replay(`--problem ${run}`, [], phone);
    await browser.press("ArrowRight");
    await browser.evaluate(() => document.querySelector("img").decode());
    assert.equal(await browser.evaluate(() => document.documentElement.scrollWidth), phone.width);
    assert.deepEqual([browser.errors, browser.requests], [[], []]);
  }
});

test("the best so far keeps its fraction", async () => {
  const items = join(folder, "items.txt");
  writeFileSync(items, "2 5\n2650.5 4\n2 2\n");
  await replay("--problem knapsack --algo backtracking --instance", [items]);
  await browser.press("End");
  const counters = await browser.evaluate(() => document.querySelector(".replay-counters").textContent);
  assert.match(counters, /best so far 2,650\.5$/);
});

test("a problem without a picture shows its genes", async () => {
  await replay("--problem plain --algo backtracking", plugins);
  const steps = await everyStep();
  assert.equal(steps[1].genes, "0 0 .");
  assert.equal(steps.at(-1).genes, "1 1 1");
});

test("a problem that only draws text shows that", async () => {
  await replay("--problem lettered --algo backtracking", plugins);
  await browser.press("End");
  assert.deepEqual(await texts(".replay-drawing:not([hidden])"), ["<3 set>"]);
});

test("an algorithm without events shows its result, and says so", async () => {
  const result = await replay("--problem nqueens --algo silent --max-evals 9", plugins);
  assert.deepEqual((await everyStep()).map((step) => step.queens), [boardOf(result.solution.join(" "))]);
  assert.match(await browser.evaluate(() => document.body.innerText), /reported no steps/);
  assert.match(readFileSync(join(folder, "run.log"), "utf8"), /reported no steps/);
});

test("a plugin's text stays text, and its picture stays a picture", async () => {
  const comment = "</script><b id=bold>\"a\" & 'b'</b><!--";
  await replay("--problem marked --algo hillclimb --max-evals 30", [...plugins, "--comment", comment]);
  await browser.evaluate(() => document.querySelector("img").decode());
  const seen = await browser.evaluate((text) => [Boolean(window.ran), document.querySelectorAll("#bold").length,
    [...document.querySelectorAll("th, td")].filter((cell) => cell.textContent.trim() === text).length], comment);
  assert.deepEqual(seen, [false, 0, 2]);
});

test("the names in a user's file stay text in captions and pictures", async () => {
  const name = "</script><b id=bold>&amp;";
  writeFileSync(join(folder, "named.csv"), `name,weight,profit\n${name},2,3\nrope,2,2\n`);
  await replay("--problem knapsack --instance named.csv --capacity 3 --algo backtracking");
  assert.ok((await everyStep()).some(({ caption }) => caption.includes(name)));
  await browser.evaluate(() => document.querySelector("img").decode());
  assert.deepEqual(await texts("#bold"), []);
});

test("a model's steps have names and true values, as text", async () => {
  const models = library("models");
  const climb = "--problem everything --algo hillclimb --strategy steepest --restarts 0 --max-evals 4000";
  const result = await replay(climb, models);
  const steps = await everyStep();
  assert.deepEqual(steps[1].rows[0].slice(2, 7), ["order[3]", "shell", "painted", "rate", "offsets[1]"]);
  assert.ok(steps.some(({ caption }) => caption.startsWith("move: set ribs to 13,")));
  assert.equal(result.variables.material, "cast <iron>");
  assert.ok(steps.at(-1).genes.includes("ribs13 materialcast\u00a0<iron>"), steps.at(-1).genes);

  await replay("--problem discrete --algo backtracking --max-evals 12", models);
  assert.equal((await everyStep())[5].genes, "order[1]1 order[2]2 order[3]3 count2 largefalse size0.5");
});
