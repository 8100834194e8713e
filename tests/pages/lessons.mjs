import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

// From the running script, which is beside this one: Debian's ESLint cannot parse import.meta.
export const lessonFolder = resolve(dirname(process.argv[1]), "../../docs/lessons");
export const lessons = readdirSync(lessonFolder).filter((name) => name.endsWith(".md") && name !== "README.md");

/**
 * Writes a lesson's source files to `cwd` and runs its `sh` blocks there, with an installed METAOPT. Returns the files,
 * and for each block its output and the `text` block that follows it, if any.
 */
export function runLesson(name, cwd) {
  const env = { ...process.env, PATH: `${dirname(resolve(process.env.METAOPT))}:${process.env.PATH}` };
  const text = readFileSync(join(lessonFolder, name), "utf8");
  const files = [...text.matchAll(/`([\w.]+)`:\s*```cpp\n(.*?)```/gs)].map(([, file, source]) => ({ file, source }));
  for (const { file, source } of files) writeFileSync(join(cwd, file), source);
  const run = (commands) => execFileSync("bash", ["-eo", "pipefail", "-c", commands], { cwd, env, encoding: "utf8" });
  const blocks = [...text.matchAll(/```sh\n([^`]*)```(?:\s*```text\n([^`]*)```)?/g)]
    .map(([, commands, shown = ""]) => ({ shown, output: run(commands) }));
  return { files, blocks };
}
