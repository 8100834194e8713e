"""Measures what an external program's calls cost, how workers scale, and how often a standard error holds the truth."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

INSTANT = """#include <stdio.h>
int main(void) { char line[4096]; while (fgets(line, sizeof line, stdin)) { puts("1"); fflush(stdout); } }
"""
SLEEPING = """import json, sys, time
for line in sys.stdin:
    time.sleep(0.2)
    print(sum((value - 1) ** 2 for value in json.loads(line)["x"]), flush=True)
"""
NOISY = """import json, random, sys
for line in sys.stdin:
    design = json.loads(line)
    print(sum((value - 1) ** 2 for value in design["x"]) + random.Random(design["seed"]).gauss(0, 1), flush=True)
"""


def solve(program: str, command: list[str], settings: dict[str, Any], options: str) -> Any:
    keys = {"command": command, "minimize": ["cost"], **settings}
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
    Path("model.toml").write_text(text + '[variables]\nx = { type = "real", min = -5, max = 5, size = 5 }\n')
    words = [program, "--problem", "external", "--instance", "model.toml", "--json", *options.split()]
    return json.loads(subprocess.check_output(words))


def bare_start(calls: int) -> float:
    """The seconds that it takes to start the instant program and wait for it."""
    no_input = [(os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0)]
    start = time.perf_counter()
    for _ in range(calls):
        os.waitpid(os.posix_spawn("./instant", ["instant"], os.environ, file_actions=no_input), 0)
    return (time.perf_counter() - start) / calls


def overhead(program: str) -> None:
    subprocess.run(["cc", "-O2", "-x", "c", "-", "-o", "instant"], input=INSTANT, text=True, check=True)

    def microseconds(persistent: bool, calls: int, options: str = "") -> float:
        options += f" --algo random --max-evals {calls}"
        result = solve(program, ["./instant"], {"persistent": persistent}, options)
        return float(1e6 * result["seconds"] / result["calls"])

    for options in ("", "--history history.csv --checkpoint saved --overwrite"):
        whole = statistics.median(microseconds(True, 20000, options) for _ in range(7))
        print(f"persistent, the whole round trip: {whole:.0f} us a call {options}")
    pairs = [(microseconds(False, 1000), 1e6 * bare_start(1000)) for _ in range(7)]
    own, bare = (statistics.median(times) for times in zip(*pairs))
    print(f"a process for each call: {own:.0f} us, against {bare:.0f} us for starting it")


def scaling(program: str) -> None:
    programs = {"shell": (["sh", "-c", "sleep 0.2; echo {seed}"], False),
                "Python, persistent": ([sys.executable, "-c", SLEEPING], True),
                "Python": ([sys.executable, "-c", SLEEPING], False)}
    for name, (command, persistent) in programs.items():
        for algorithm in ("auto", "ga", "random"):
            one, eight = (solve(program, command, {"persistent": persistent, "workers": workers},
                                f"--algo {algorithm} --max-evals 96 --seed 1")["seconds"] for workers in (1, 8))
            print(f"{name}, {algorithm}: {one:.2f} s on one worker, {eight:.2f} s on eight; {one / eight:.2f} times")


def coverage(program: str) -> None:
    for algorithm, budget, seeds in (("auto", 100, 300), ("ga", 200, 1000), ("cmaes", 2000, 400)):
        within, errors = 0, []
        for seed in range(1, seeds + 1):
            result = solve(program, [sys.executable, "-c", NOISY], {"persistent": True, "noisy": True},
                           f"--algo {algorithm} --max-evals {budget} --seed {seed}")
            errors.append(sum((value - 1) ** 2 for value in result["variables"]["x"]))
            within += abs(result["objective"] - errors[-1]) <= 2 * result["standard_error"]
        print(f"{algorithm}, {budget} calls: {within / seeds:.1%} of {seeds} seeds within two standard errors; "
              f"median true value {statistics.median(errors):.2f}", flush=True)


def main() -> None:
    parts = {"overhead": overhead, "scaling": scaling, "coverage": coverage}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    program = str(arguments.program.resolve())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in arguments.only:
            parts[name](program)


if __name__ == "__main__":
    main()
