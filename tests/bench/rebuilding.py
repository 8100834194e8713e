"""Measures cvrp and flowshop against their best known values, one run at a time; see docs/quality.md.

Usage: rebuilding.py METAOPT DATA [--seeds N] [--seconds S] [--only TEXT ...] [--peer PROGRAM] [--flags FLAGS]

DATA has best-known.csv and the instances that it names. The peer is HGS-CVRP's program, run on the routing instances.
"""

import argparse
import csv
import json
import shlex
import statistics
import subprocess
import tempfile
from pathlib import Path


def own_cost(options: argparse.Namespace, instance: Path, seed: int) -> float:
    problem = "flowshop" if instance.parent.name == "flowshop" else "cvrp"
    command = [options.program, "--problem", problem, "--instance", instance, "--threads", "1", "--json",
               "--time-limit", str(options.seconds), "--seed", str(seed), *shlex.split(options.flags)]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return float(result["objective"] if result["feasible"] else "inf")


def peer_cost(options: argparse.Namespace, instance: Path, seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        plan = Path(folder) / "plan.sol"
        subprocess.run([options.peer, instance, plan, "-t", str(options.seconds), "-seed", str(seed), "-log", "0"],
                       check=True, capture_output=True)
        return float(plan.read_text().split()[-1] if plan.exists() else "inf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--only", nargs="*", default=["cvrp/X", "flowshop/tai"])
    parser.add_argument("--peer")
    parser.add_argument("--flags", default="")
    options = parser.parse_args()
    print("| Mean percent above the best known (worst) | metaopt | peer |")
    for name, best, *_ in csv.reader((options.data / "best-known.csv").read_text().splitlines()):
        if not any(text in name for text in options.only):
            continue
        solvers = [own_cost, peer_cost] if options.peer and name.startswith("cvrp") else [own_cost]
        rounds = [[100 * (solve(options, options.data / name, seed) / float(best) - 1) for solve in solvers]
                  for seed in range(1, options.seeds + 1)]
        cells = [f"{statistics.mean(gaps):.2f} ({max(gaps):.2f})" for gaps in zip(*rounds)]
        print(f"| {Path(name).stem} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
