"""Kills runs with SIGKILL at random moments, resumes them, and compares each result with the uninterrupted run's.

Usage: kills.py PROGRAM [KILLS]
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = (
    "--problem nqueens --n 100 --algo ga --mutation swap,insert --generations 8000",
    "--problem nqueens --n 1000 --algo annealing --init random --max-evals 50000000",
    "--problem qap --n 30 --algo tabu --max-iterations 50000",
    "--problem nqueens --n 17 --algo backtracking --count --unique",
)


def outcome(output: str) -> dict[str, object]:
    return {name: value for name, value in json.loads(output).items() if name not in ("seconds", "config")}


def run_with_kills(start: list[str], path: Path, chance: random.Random) -> tuple[int, dict[str, object]]:
    """Returns how often the run was killed, and its result."""
    kills = 0
    while True:
        saving = ["--checkpoint", str(path), "--checkpoint-every", "0.005"]
        command = [start[0], "resume", str(path), "--json"] if path.exists() else start + saving
        command += ["--threads", chance.choice("123")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            time.sleep(chance.uniform(0.005, 0.1))
            process.kill()
            output = process.communicate()[0]
        if process.returncode == 0:
            return kills, outcome(output)
        if process.returncode != -9:
            raise RuntimeError(f"{command} ended with status {process.returncode}")
        kills += 1


def main() -> int:
    program, wanted = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 200
    chance = random.Random(1)
    differing = 0
    for options in RUNS:
        kills = runs = 0
        while kills < wanted / len(RUNS):
            runs += 1
            start = [program, *options.split(), "--target=-1", "--json", "--seed", str(runs)]
            with tempfile.TemporaryDirectory() as folder:
                killed, result = run_with_kills(start, Path(folder, "checkpoint"), chance)
            kills += killed
            differing += result != outcome(subprocess.run(start, check=True, capture_output=True, text=True).stdout)
        print(f"{kills} kills in {runs} runs of {options}", flush=True)
    print(f"{differing} results differ")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
