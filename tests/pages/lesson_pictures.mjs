// Makes the lessons' pictures from the pages that their commands write. METAOPT names an installed program.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Browser } from "./browser.mjs";
import { lessonFolder, lessons, runLesson } from "./lessons.mjs";

/** Each replay is shown at the first step of a kind, from a share of the way on. */
const replays = {
  queens: ["rejected", 0.335], knapsack: ["bounded", 0.45], lab: ["generation", 0.6], climb: ["move", 0.85],
  annealing: ["refused", 0.3], sudoku: ["rejected", 0],
};
const size = { width: 1240, height: 800 };

async function goTo(kind, share) {
  const { frames } = JSON.parse(document.getElementById("trace").textContent).stages[0];
  const slider = document.querySelector("input");
  const wanted = frames.findIndex((frame, index) => frame.kind === kind && index >= share * frames.length);
  if (wanted < 0) throw new Error(`${document.title} has no such step: ${kind}`);
  document.querySelector(".replay-notes").remove();
  document.querySelector(".replay").style.padding = "12px";
  slider.value = wanted;
  slider.dispatchEvent(new Event("input"));
  if (!document.querySelector("img").hidden) await document.querySelector("img").decode();
}

async function main() {
  const folder = mkdtempSync(join(tmpdir(), "metaopt-lesson-"));
  for (const name of lessons) runLesson(name, folder);
  const browser = await Browser.launch();
  try {
    for (const [name, moment] of Object.entries(replays)) {
      await browser.open(join(folder, `${name}.html`), size);
      await browser.evaluate(goTo, ...moment);
      await browser.screenshot(join(lessonFolder, `${name}.png`), ".replay");
    }
    await browser.open(join(folder, "sizes/report.html"), size);
    await browser.evaluate(() => (document.getElementById("sizes").style.padding = "0 12px 12px"));
    await browser.screenshot(join(lessonFolder, "sizes.png"), "#sizes");
    await browser.open(join(folder, "race/side-by-side.html"), size);
    await browser.evaluate(() => {
      document.getElementById("side-by-side").style.padding = "0 12px";
      const slider = document.querySelector("input");
      slider.value = slider.max * 0.8;
      slider.dispatchEvent(new Event("input"));
    });
    await browser.screenshot(join(lessonFolder, "race.png"), "#side-by-side");
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}

main();
