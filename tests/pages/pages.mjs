// Gives a test file one browser and one folder. A test fails if its page has an error or uses the network.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, before } from "node:test";
import { Browser, laptop } from "./browser.mjs";

export const folder = mkdtempSync(join(tmpdir(), "metaopt-pages-"));
export let browser;

before(() => Browser.launch().then((launched) => (browser = launched)));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
afterEach(() => assert.deepEqual([browser.errors, browser.requests], [[], []]));

const program = resolve(process.env.METAOPT);
const log = join(folder, "run.log");
let pages = 0;

/** The options that load one of the tests' own libraries. */
export const library = (name) => ["--plugin", join(program, `../../tests/${name}.so`)];

/** Splits at spaces, except within double quotes. */
const wordsOf = (text) => text.match(/"[^"]*"|\S+/g).map((word) => word.replace(/"/g, ""));

export function metaopt(options, extra = []) {
  return JSON.parse(execFileSync(program, [...wordsOf(options), ...extra, "--json"], { cwd: folder, stdio: "pipe" }));
}

/** Opens the replay of a run, and returns the run's result. A new run's seed is 1 unless it has its own. */
export async function replay(options, extra = [], size = laptop) {
  const page = join(folder, `${++pages}.html`);
  const seed = /--seed|^resume/.test(options) ? [] : ["--seed", "1"];
  const result = metaopt(options, [...extra, ...seed, "--report", page, "--log", log]);
  await browser.open(page, size);
  return result;
}

/** Opens the report of a comparison, and returns its summary. */
export async function comparison(options, extra = [], size = laptop) {
  const out = join(folder, `comparison-${++pages}`);
  const summary = metaopt(`compare ${options}`, [...extra, "--out", out]);
  assert.doesNotMatch(readFileSync(join(out, "report.html"), "utf8"), /\b(d|x|y|cx|cy)="[^"]*(nan|inf)/);
  await browser.open(join(out, "report.html"), size);
  return { ...summary, out };
}

export const logLines = () => readFileSync(log, "utf8").split("\n").filter((line) => !line.startsWith("#"));

export const texts = (selector) =>
  browser.evaluate((wanted) => [...document.querySelectorAll(wanted)].map((node) => node.textContent), selector);

/** The text of each cell, for each of these rows. */
export const cells = (selector) => browser.evaluate((wanted) => [...document.querySelectorAll(wanted)].map((row) =>
  [...row.children].map((cell) => cell.textContent.trim())), selector);

/** The source of the picture that is shown. */
export const picture = () => browser.evaluate(() => decodeURIComponent(document.querySelector("img").src));

/** What the page shows at each step, read from its elements and from the picture's own drawing. */
export function everyStep() {
  return browser.evaluate(() => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const words = (selector, within) => all(selector, within).map((element) => element.textContent);
    const steps = [];
    for (let i = 0; i <= document.querySelector("input").max; ++i) {
      const image = document.querySelector("img");
      const source = image.hidden ? "" : decodeURIComponent(image.src);
      const squares = (name) => {
        const [, outline] = new RegExp(`class="${name}"[^>]* d="([^"]*)"`).exec(source) || ["", ""];
        return [...outline.matchAll(/M(\d+) (\d+)/g)].map(([, x, y]) => [x / 10 + 1, y / 10 + 1].map(Math.floor));
      };
      const nodes = (look) => all(`.whole .dot${look}`).map((dots) => dots.getAttribute("d")).join("").split("M");
      steps.push({
        caption: words(".replay-caption")[0],
        counters: Object.fromEntries(all(".replay-counters span").map(({ firstChild, lastChild }) =>
          [firstChild.textContent.trim(), Number(lastChild.textContent.replace(/,/g, ""))])),
        genes: words(".replay-genes span").join(" "),
        rows: all(".replay-table tr").map((row) => words("td", row)),
        tabu: words(".replay-tabu li"),
        queens: squares("queens"), blamed: squares("blamed"), attacks: squares("attacks").length,
        nodes: nodes("").length - 1, rejected: nodes(".constraint").length - 1, bounded: nodes(".bound").length - 1,
      });
      document.querySelector("[aria-label^='Step forward']").click();
    }
    return steps;
  });
}

export const boardOf = (genes) => genes.trim().split(" ").map((row, column) => [column + 1, Number(row)]);
