import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

// From the running script, which is beside this one: Debian's ESLint cannot parse import.meta.
export const lessonFolder = resolve(dirname(process.argv[1]), "../../docs/lessons");
export const lessons = readdirSync(lessonFolder).filter((name) => name.endsWith(".md") && name !== "README.md");

/** Runs a lesson's `sh` blocks in `cwd`. Returns for each its output, and the `text` block that follows it, if any. */
export function runLesson(name, cwd) {
  const env = { ...process.env, PATH: `${dirname(resolve(process.env.METAOPT))}:${process.env.PATH}` };
  const text = readFileSync(join(lessonFolder, name), "utf8");
  const run = (commands) => execFileSync("bash", ["-eo", "pipefail", "-c", commands], { cwd, env, encoding: "utf8" });
  return [...text.matchAll(/```sh\n([^`]*)```(?:\s*```text\n([^`]*)```)?/g)]
    .map(([, commands, shown = ""]) => ({ shown, output: run(commands) }));
}
