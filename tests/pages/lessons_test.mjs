import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { lessonFolder, lessons, runLesson } from "./lessons.mjs";

const linesOf = (text) => text.split("\n").map((line) => line.replace(/\s+/g, " ").trim()).filter(Boolean);

for (const name of lessons) {
  test(`the commands of ${name} run, and print the lines shown in that order`, (context) => {
    const folder = mkdtempSync(join(tmpdir(), "metaopt-lesson-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const { files, blocks } = runLesson(name, folder);
    for (const { file, source } of files) {
      assert.equal(source, readFileSync(join(lessonFolder, "../examples/lessons", file), "utf8"));
    }
    assert.ok(blocks.length > 0);
    for (const { shown, output } of blocks) {
      let next = 0;
      for (const line of linesOf(shown)) {
        next = linesOf(output).indexOf(line, next) + 1;
        assert.ok(next > 0, `"${line}" is not in:\n${output}`);
      }
    }
  });
}
