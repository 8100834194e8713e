// The report of `metaopt compare`, in a browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { Browser, laptop, phone } from "./browser.mjs";

const folder = mkdtempSync(join(tmpdir(), "metaopt-compare-"));

function metaopt(words) {
  return JSON.parse(execFileSync(process.env.METAOPT, [...words.flat(), "--json"], { cwd: folder }));
}

/** Runs a comparison, and opens its report at both widths, the laptop's last. Returns the summary. */
async function openReport(browser, out, words) {
  const summary = metaopt(["compare", "--out", out, "--seed", "1", "--runs", "6", ...words]);
  const page = join(folder, out, "report.html");
  assert.doesNotMatch(readFileSync(page, "utf8"), /\b(d|x|y|cx|cy)="[^"]*(nan|inf)/);
  for (const size of [phone, laptop]) {
    await browser.open(page, size);
    assert.ok(await browser.evaluate(() => document.documentElement.scrollWidth) <= size.width);
    assert.deepEqual([browser.errors, browser.requests], [[], []]);
  }
  return summary;
}

const texts = (browser, selector) =>
  browser.evaluate((wanted) => [...document.querySelectorAll(wanted)].map((node) => node.textContent), selector);

test("the report of a comparison", async (suite) => {
  const browser = await Browser.launch();
  const algorithms = ["backtracking", "hillclimb", "ga"];
  const queens = ["--problem", "nqueens", "--max-evals", "3000", "--init", "random"];
  const contenders = algorithms.flatMap((name) => ["--algo", name]);

  await suite.test("shows the summary's figures for several sizes", async () => {
    const summary = await openReport(browser, "sizes", [queens, contenders, "--n", "3,8,40"]);
    const instances = Object.values(summary.instances);
    assert.deepEqual(await texts(browser, ".verdict"), instances.flatMap(({ pairs }) => pairs.map((p) => p.verdict)));
    assert.deepEqual((await texts(browser, "[data-heading=Success]")).map((text) => text.split(" ")[0]),
      instances.flatMap((instance) => Object.values(instance.contenders).map(({ successes }) => `${successes}/6`)));
    assert.deepEqual(await texts(browser, "#sizes h3"),
      ["Success rate", "Expected time to success", "Expected evaluations to success", "Expected nodes to success"]);
    assert.deepEqual(await texts(browser, "#sizes figure:nth-child(3) li"), ["hillclimb", "ga"]);
    assert.deepEqual(await texts(browser, "#sizes figure:nth-child(4) li"), ["backtracking"]);
    assert.deepEqual(await texts(browser, "#side-by-side"), []);
  });

  await suite.test("draws a median where the axis says it is", async () => {
    const summary = await openReport(browser, "boxes",
      ["--problem qap --n 40 --max-evals 300 --algo random --algo hillclimb".split(" ")]);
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

  await suite.test("plays one small size side by side, to each run's own result", async () => {
    await openReport(browser, "small", [queens, contenders, "--n", "6"]);
    const traces = (await texts(browser, ".players script")).map((text) => JSON.parse(text));
    assert.deepEqual(traces.map(({ algorithm }) => algorithm), algorithms);
    const shown = () => browser.evaluate(() =>
      [...document.querySelectorAll(".players img")].map(({ src }) => decodeURIComponent(src.split(",")[1])));
    for (const [key, index] of [["Home", 0], ["ArrowRight", 1], ["ArrowRight", 2], ["End", Infinity]]) {
      await browser.press(key);
      const frames = traces.map((trace) => trace.frames[Math.min(index, trace.frames.length - 1)]);
      assert.deepEqual(await texts(browser, ".replay-caption"), frames.map(({ text }) => text));
      assert.deepEqual(await shown(), frames.map(({ picture }, i) => traces[i].pictures[picture]));
    }
    for (const { algorithm, frames } of traces) {
      const alone = metaopt([queens, "--n", "6", "--seed", "1", "--algo", algorithm]);
      assert.equal(frames[frames.length - 1].evaluations, alone.evaluations);
    }
    assert.deepEqual([browser.errors, browser.requests], [[], []]);
  });

  await suite.test("keeps a file's name as text", async () => {
    const name = "<img src=x onerror=alert(1)>&amp;\"'.txt";
    writeFileSync(join(folder, name), "2 5\n3 4\n2 2\n");
    await openReport(browser, "names", ["--problem knapsack --algo random --max-evals 5 --instance".split(" "), name]);
    assert.deepEqual(await texts(browser, "#instance-1 h2"), [name]);
    assert.deepEqual(await texts(browser, "[onerror]"), []);
  });

  await browser.close();
  rmSync(folder, { recursive: true });
});
