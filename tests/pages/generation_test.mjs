// A student follows a GA's generations from the page alone. These tests do the same, and work out each step again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { projector } from "./browser.mjs";
import { boardOf, browser, everyStep, library, logLines, picture, replay, texts } from "./pages.mjs";

/** The tables and sentences of the next generation, with each of its matings. */
async function nextGeneration() {
  await browser.press("ArrowRight");
  return browser.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const text = (selector) => all(selector).map((element) => element.textContent).join(" ");
    const people = (card) => all(`.replay-${card} tbody tr`).map(({ children: [, attacks, note, genes] }) =>
      ({ attacks: Number(attacks.textContent), note: note.textContent, genes: genes.textContent }));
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

function attacksOf(genes) {
  const queens = boardOf(genes);
  return queens.flatMap(([x, y]) =>
    queens.filter(([u, v]) => u > x && (v === y || Math.abs(v - y) === u - x))).length;
}

function checkPopulations({ parents, offspring, matings, summary }) {
  for (const { attacks, genes } of [...parents, ...offspring]) assert.equal(attacks, attacksOf(genes));
  const elite = parents.filter(({ note }) => note.includes("elite"));
  assert.ok(elite.some(({ attacks }) => attacks === Math.min(...parents.map((parent) => parent.attacks))));
  for (const { note, genes } of offspring) {
    const [, number] = /^elite #(\d+)/.exec(note) || [];
    if (number) assert.equal(genes, parents[number - 1].genes);
  }
  let better = 0;
  for (const { story, parents: pair } of matings) {
    const best = Math.min(...pair.map((genes) => attacksOf(genes.join(" "))));
    for (const [, attacks, verdict] of story.matchAll(/has objective (\d+): (\w+)/g)) {
      assert.equal(verdict === "better", Number(attacks) < best, story);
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
    const scores = (culled) =>
      generation.parents.filter(({ note }) => note.includes("culled") === culled).map(({ attacks }) => attacks);
    assert.ok(scores(true).length > 0 && Math.min(...scores(true)) >= Math.max(...scores(false)));
    const times = (verb, note) => {
      const [, word = 0] = RegExp(`${verb} (\\w+)`).exec(note) || [];
      return { once: 1, twice: 2 }[word] || Number(word);
    };
    const copies = generation.parents.map(({ note }) => times("copied", note));
    assert.equal(copies.reduce((sum, count) => sum + count), scores(true).length);
    generation.parents.forEach(({ note }, at) =>
      assert.ok(times("mates", note) <= (note.includes("culled") ? 0 : 1 + copies[at])));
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
          assert.equal(generation.parents[winner - 1].attacks, Math.min(...rivals.map(({ attacks }) => attacks)));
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

test("the last generation opens on the mating that won, with its parents and children as boards", async () => {
  for (const size of [8, 12, 20]) {
    const { solution } = await replay(`--problem nqueens --n ${size} --algo ga --population 60 --seed 6`);
    await browser.press("End");
    const boards = await browser.evaluate(() => [...document.querySelectorAll(".replay-boards figure")].map((figure) =>
      [figure.textContent, decodeURIComponent(figure.firstChild.src)]));
    assert.deepEqual(boards.map(([caption]) => caption.split(" ")[0]), ["Parent", "Parent", "Child", "Child"]);
    const attacks = ([, source]) => (/class="attacks"[^>]*/.exec(source) || [""])[0].split("M").length - 1;
    for (const board of boards) assert.equal(Number(board[0].split(": ")[1]), attacks(board));
    const best = await picture();
    assert.ok(boards.slice(2).some(([, source]) => source === best), `${solution}`);
    assert.doesNotMatch((await texts(".replay"))[0], /fitness/);
  }
});

test("a mating's genes are whole on a small screen, and all of it is in view on a projector", async () => {
  for (const screen of [{ width: 1024, height: 768 }, projector]) {
    await replay("--problem nqueens --algo ga --seed 3", [], screen);
    await browser.press("End");
    const [hidden, genesEnd, end] = await browser.evaluate(() => {
      const [box, card] = [".replay-mating .scrolls", ".replay-mating"].map((part) => document.querySelector(part));
      return [box.scrollWidth - box.clientWidth, ...[box, card].map((part) => part.getBoundingClientRect().bottom)];
    });
    assert.equal(hidden, 0);
    assert.ok((screen === projector ? end : genesEnd) <= screen.height);
  }
});

test("a resize keeps the chosen mating", async () => {
  await replay("--problem nqueens --algo ga --seed 3");
  await browser.press("ArrowRight");
  await browser.click(".replay-mating button");
  const chosen = await texts(".replay-mating h3");
  await browser.evaluate(() => window.dispatchEvent(new Event("resize")));
  assert.deepEqual(await texts(".replay-mating h3"), chosen);
});

test("each island has a curve, and the lowest ends on the result", async () => {
  const { objective } = await replay("--problem qap --n 15 --algo ga --islands 3 --generations 40 --threads 2");
  const ends = JSON.parse((await texts("#trace"))[0]).stages[0].islands.map((curve) => curve.at(-1)[1]);
  assert.equal(Math.min(...ends), objective);
  const lines = await browser.evaluate(() =>
    [...document.querySelectorAll(".future .island")].map((line) => line.getAttribute("d")));
  assert.equal(new Set(lines).size, 3);
});
