// Replays of runs without --algo, and of routes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, folder, library, replay, texts } from "./pages.mjs";

/** What `read` gives at each of the first so many steps. */
const along = (most, read) => browser.evaluate(`() => Array.from(
  { length: Math.min(${most}, Number(document.querySelector("input").max) + 1) }, (_, i) => {
    if (i > 0) document.querySelector("[aria-label^='Step forward']").click();
    return (${read})();
  })`);

const stageAndBest = () => [".replay-stage-name", ".replay-counters span:last-child b"].map((part) =>
  document.querySelector(part).textContent);

test("every stage is played, and the steps reach the result", async () => {
  const { chosen, objective } = await replay(
    '--problem qap --n 12 --proof-evals 0 --heuristic "random --max-evals 20; ga --population 10 --max-evals 60; ' +
    'hillclimb --max-evals 300"');
  const steps = await along(1000, stageAndBest);
  const names = chosen.map((spec, i) => `Stage ${i + 1}: ${spec.replace(/ --max-evals \d+/, "")}`);
  assert.deepEqual([...new Set(steps.map(([name]) => name))], names);
  const bests = steps.map(([, best]) => Number(best.replace(/,/g, "")));
  assert.deepEqual(bests, [...bests].sort((one, other) => other - one));
  assert.equal(bests.at(-2), objective);
  assert.equal((await texts(".replay-course rect")).length, 3);
  assert.equal(readFileSync(join(folder, "run.log"), "utf8").match(/^# stage \d of 3/gm).length, 3);
});

test("stages that take turns are played in the order of their turns", async () => {
  const { chosen, status } = await replay("--problem sudoku", library("sudoku"));
  assert.ok(status === "optimal" && chosen.length > 1);
  for (const spec of chosen.slice(1)) {
    await browser.click(".replay-leap:last-of-type");
    assert.match((await texts(".replay-stage-name"))[0], RegExp(spec));
  }
  await browser.press("End");
  assert.deepEqual(await texts(".replay-caption"), ["result: optimal, no violation"]);
});

test("a map has names, a colour for each route and rings on those removed; the plan says where they went", async () => {
  const names = "Ash Birch Cedar Elm Fir Hazel Ivy Larch Maple Oak Pine Rowan Spruce Teak Willow Yew".split(" ");
  const rows = names.map((name, i) => `${name},${(37 * i + 11) % 100},${(61 * i + 7) % 100},${2 + i % 7}`);
  writeFileSync(join(folder, "stops.csv"), ["name,x,y,demand", "Depot,50,50,0", ...rows].join("\n"));
  await replay("--problem cvrp --instance stops.csv --capacity 20 --algo lns --init random --max-iterations 30");
  const steps = await along(30, () => [decodeURIComponent(document.querySelector("img").src),
    ...[".replay-caption", ".replay-plan"].map((part) => document.querySelector(part).textContent)]);
  const moves = steps.filter(([, caption]) => caption.startsWith("move"));
  assert.ok(moves.length > 3);
  for (const [map, caption, plan] of moves) {
    for (const name of names) assert.ok(map.includes(`>${name}<`));
    assert.match(map, /class="depot" fill="#\w+" d="M[^"]*z"/);
    const routes = plan.split("route ").slice(1).map((line) => line.split(":")[1].match(/\w+/g));
    const drawn = [...map.matchAll(/stroke="(#\w+)" stroke-width="14" d="([^"]*)"/g)];
    assert.equal(new Set(drawn.map(([, colour]) => colour)).size, routes.length);
    const dots = Object.fromEntries(drawn.flatMap(([, , outline], route) =>
      outline.split("h0").slice(0, -1).map((dot, stop) => [dot, routes[route][stop]])));
    const ringed = /d="([^"]*)" class="moved"/.exec(map)[1].split("h0").slice(0, -1).map((ring) => dots[ring]);
    const removed = /removed (.*);/.exec(caption)[1].split(", ");
    assert.deepEqual(ringed.sort(), removed.sort());
    for (const name of removed) {
      const route = routes.findIndex((stops) => stops.includes(name));
      const before = routes[route][routes[route].indexOf(name) - 1];
      assert.ok(caption.includes(`${name} ${before ? `after ${before}` : "first"} in route ${route + 1}`), caption);
    }
  }
});
