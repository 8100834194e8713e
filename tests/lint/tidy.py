"""Runs clang-tidy on every C++ source, or on the units that hold the files given.

Usage: tidy.py BUILD-FOLDER [FILE...]

It reads many sources as one unit, so that each header is parsed once, and own_code_only.cpp keeps the checks out of the
libraries' headers. A source that the build does not compile, such as a fuzz target, gets the SDK's flags.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LLVM_HEADERS = "-isystem/usr/lib/llvm-19/include"
FOLDERS = ("framework", "plugins", "problems", "tests", "docs")
# The build's units whose sources match one of these are joined, so their file-local names must differ. Highway includes
# join.cpp again for each processor, and the test plugins that are left out share names.
JOINED = {
    "framework": r"framework/(?!python/|scaffold/templates/)",
    "tests": r"tests/.*(_tests?|support|in_process)\.cpp",
    "plugins": r"(plugins|problems)/(?!.*/join\.cpp)",
    "test_plugins": r"tests/(?!frozen/|.*/(sound|unusable|unloadable|task_spread|kill_at_save)\.cpp)",
}


def sources_of(unit: Path) -> set[Path]:
    included = re.findall(r'#include "([^"]+\.cpp)"', unit.read_text()) if unit.parent.name == "Unity" else []
    return {Path(name) for name in included} or {unit}


def build_plugin(build: Path) -> Path:
    source, library = Path(__file__).with_name("own_code_only.cpp"), build / "own_code_only.so"
    if not library.exists() or library.stat().st_mtime < source.stat().st_mtime:
        subprocess.run(["clang++-19", "-shared", "-fPIC", LLVM_HEADERS, source, "-o", library], check=True)
    return library


def tidy(arguments: list[str]) -> bool:
    command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout, done.stderr, flush=True)
    return done.returncode == 0


def group_of(unit: Path) -> str | None:
    source = max(sources_of(unit)).relative_to(ROOT).as_posix()
    return next((name for name, pattern in JOINED.items() if re.match(pattern, source)), None)


def joined_job(path: Path, commands: dict[Path, str]) -> list[str]:
    """Writes one file that includes these units, and returns the arguments that check it with all their flags."""
    lines = '#define metaopt_plugin plugin_{0}\n#define LLVMFuzzerTestOneInput fuzz_{0}\n#include "{1}"\n'
    lines += "#undef metaopt_plugin\n#undef LLVMFuzzerTestOneInput\n"
    path.write_text("".join(lines.format(number, unit) for number, unit in enumerate(commands)))
    words = (word for command in commands.values() for word in shlex.split(command.replace("-isystem ", "-isystem")))
    flags = dict.fromkeys(word for word in words if word.startswith(("-I", "-D", "-isystem")))
    return [str(path), "--", "-std=c++20", *flags]


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    wanted = [Path(name).resolve() for name in sys.argv[2:]]
    entries = json.loads((build / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in entries}
    loose = {path for folder in FOLDERS for path in (ROOT / folder).rglob("*.cpp")}

    def is_wanted(sources: set[Path]) -> bool:
        return not wanted or any(source.is_relative_to(path) for source in sources for path in wanted)

    units: list[Path] = []
    for unit in sorted(commands, key=lambda unit: -len(sources_of(unit))):
        if sources_of(unit) & loose and is_wanted(sources_of(unit)):
            units.append(unit)
        loose -= sources_of(unit)
    groups = {name: {unit: commands[unit] for unit in units if group_of(unit) == name} for name in JOINED}
    jobs = [joined_job(build / f"lint_{name}.cpp", members) for name, members in groups.items() if members]
    jobs += [["-p", str(build), str(unit)] for unit in units if group_of(unit) is None]
    includes = [f"-I{ROOT / folder}" for folder in ("framework/include", "problems", ".")]
    alone = [path for path in sorted(loose) if is_wanted({path}) and path.parent.name != "fuzz"]
    jobs += [[str(path), "--", "-std=c++20", *includes, LLVM_HEADERS] for path in alone]
    if fuzzers := {path: shlex.join(includes) for path in sorted(loose) if is_wanted({path}) and path not in alone}:
        jobs.append(joined_job(build / "lint_fuzzers.cpp", fuzzers))
    plugin = f"--load={build_plugin(build)}"
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(tidy, ([plugin, *job] for job in jobs))).count(False)
    print(f"clang-tidy: {failures} of {len(jobs)} units have findings")
    return 1 if failures or not jobs else 0


if __name__ == "__main__":
    sys.exit(main())
