// A student follows a GA's generations from the page alone. These tests do the same, and work out each step again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { boardOf, browser, everyStep, library, logLines, replay, texts } from "./pages.mjs";

/** The tables and sentences of the next generation, with each of its matings. */
async function nextGeneration() {
  await browser.press("ArrowRight");
  return browser.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const text = (selector) => all(selector).map((element) => element.textContent).join(" ");
    const people = (card) => all(`.replay-${card} tbody tr`).map(({ children: [, fitness, note, genes] }) =>
      ({ fitness: Number(fitness.textContent), note: note.textContent, genes: genes.textContent }));
    const matings = [];
    for (;;) {
      const index = Number(/Mating (\d+)/.exec(text(".replay-mating h3"))[1]) - 1;
      if (matings[index]) break;
      const rows = (stage) => all(`.replay-mating tr.${stage}`).map((row) =>
        [...row.querySelectorAll("td")].map((cell) => cell.textContent));
      matings[index] = { story: text(".replay-story dt, .replay-story p"), parents: rows("parent"),
        crossed: rows("crossed"), mutants: all("td.mutant").length };
      all(".replay-mating button")[1].click();
    }
    return { parents: people("parents"), offspring: people("offspring"), matings,
      summary: text(".replay-offspring .replay-summary") };
  });
}

function fitnessOf(genes) {
  const queens = boardOf(genes);
  return queens.flatMap(([x, y]) =>
    queens.filter(([u, v]) => u > x && v !== y && Math.abs(v - y) !== u - x)).length;
}

function checkPopulations({ parents, offspring, matings, summary }) {
  for (const { fitness, genes } of [...parents, ...offspring]) assert.equal(fitness, fitnessOf(genes));
  const elite = parents.filter(({ note }) => note.includes("elite"));
  assert.ok(elite.some(({ fitness }) => fitness === Math.max(...parents.map((parent) => parent.fitness))));
  for (const { note, genes } of offspring) {
    const [, number] = /^elite #(\d+)/.exec(note) || [];
    if (number) assert.equal(genes, parents[number - 1].genes);
  }
  let better = 0;
  for (const { story, parents: pair } of matings) {
    const best = Math.max(...pair.map((genes) => fitnessOf(genes.join(" "))));
    for (const [, fitness, verdict] of story.matchAll(/has fitness (\d+): (\w+)/g)) {
      assert.equal(verdict === "better", Number(fitness) > best, story);
      if (verdict === "better") ++better;
    }
  }
  assert.match(summary, RegExp(`: ${better} better than both`));
}

test("the best board and its attacks are those of the log", async () => {
  await replay("--problem nqueens --algo ga-classroom --generations 10 --target=-1");
  const generations = logLines().filter((line) => line.startsWith("generation"));
  const steps = (await everyStep()).slice(0, -1);
  assert.equal(steps.length, 11);
  steps.forEach((step, i) => {
    assert.equal(28 - step.attacks, Math.max(...generations[i].split(": ")[1].split(" ")));
    assert.deepEqual(step.queens, boardOf(step.genes));
  });
});

test("the classroom GA shows whom it culled, and children that fit the cut", async () => {
  await replay("--problem nqueens --algo ga-classroom --population 80 --generations 3 --target=-1");
  for (let i = 0; i < 3; ++i) {
    const generation = await nextGeneration();
    checkPopulations(generation);
    const fitnesses = (culled) =>
      generation.parents.filter(({ note }) => note.includes("culled") === culled).map(({ fitness }) => fitness);
    assert.ok(fitnesses(true).length > 0 && Math.max(...fitnesses(true)) <= Math.min(...fitnesses(false)));
    for (const { story, parents: [mother, father], crossed } of generation.matings) {
      const cut = Number(/one-point It cuts after position (\d)/.exec(story)[1]);
      const joined = (one, other) => [...one.slice(0, cut), ...other.slice(cut)];
      assert.deepEqual(crossed, [joined(mother, father), joined(father, mother)]);
    }
    assert.ok(generation.matings.some(({ mutants }) => mutants === 1));
  }
});

for (const crossover of ["order", "pmx", "two-point --encoding integer"]) {
  test(`the GA shows its tournaments, and the cuts of ${crossover}`, async () => {
    await replay(`--problem nqueens --algo ga --population 20 --generations 3 --target=-1 --crossover ${crossover}`);
    let checkedCuts = 0;
    for (let i = 0; i < 3; ++i) {
      const generation = await nextGeneration();
      checkPopulations(generation);
      for (const { story, parents, crossed } of generation.matings) {
        const contests = [...story.matchAll(/(#[^.]*) meet, and #(\d+) wins/g)];
        assert.equal(contests.length, parents.length, story);
        contests.forEach(([, met, winner], side) => {
          const rivals = [...met.matchAll(/#(\d+)/g)].map(([, number]) => generation.parents[number - 1]);
          assert.ok(rivals.includes(generation.parents[winner - 1]));
          assert.equal(generation.parents[winner - 1].fitness, Math.max(...rivals.map(({ fitness }) => fitness)));
          assert.equal(generation.parents[winner - 1].genes, parents[side].join(" "));
        });
        const cuts = /cuts after positions (\d) and (\d)/.exec(story);
        if (!cuts) continue;
        const middles = (rows) => rows.map((genes) => genes.slice(cuts[1], cuts[2]).join()).sort();
        assert.deepEqual(middles(crossed), middles(parents), story);
        ++checkedCuts;
      }
    }
    assert.ok(checkedCuts > 0);
  });
}

test("an algorithm that reports only a sample mating gets that shown", async () => {
  await replay("--problem plain --algo one-mating --max-iterations 3", library("replay_plugins"));
  await browser.press("ArrowRight");
  assert.deepEqual(await texts(".replay-mating h3, td.mutant"), ["One mating", "1"]);
});
