#!/usr/bin/env python3
"""Measures the default settings on problems that give no help, for docs/quality.md, and prints Markdown."""

import argparse
import csv
import json
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
ORDERS = {
    "flow": [f"flowshop/tai{size}_0.fsp" for size in ("20_20", "50_10", "50_20", "100_10")],
    "job": ["jobshop/ft06", "jobshop/ft10", "jobshop/la21"],
    "route": ["cvrp/A-n32-k5.vrp", "cvrp/X-n101-k25.vrp", "cvrp/X-n139-k10.vrp"],
}
ROSTERS = {"roster": [f"roster/Instance{number}.txt" for number in (1, 2, 4, 7)]}
DESIGNS = {"vessel": 6059.714, "beam": 1.724852}


class Bench:
    def __init__(self, options: argparse.Namespace, plugins: Path) -> None:
        self.options = options
        self.plugins = plugins
        with (options.data / "best-known.csv").open(newline="") as file:
            self.known = {row["file"]: row["value"] for row in csv.DictReader(file)}

    def build(self, source: str) -> None:
        library = self.plugins / f"{Path(source).stem}.so"
        subprocess.run(["c++", "-std=c++20", "-O3", "-shared", "-fPIC", "-I", "framework/include",
                        source, "-o", library], cwd=ROOT, check=True)

    def results(self, flags: list[str]) -> list[dict[str, Any]]:
        """One for each seed, which also stands for SEED in the flags."""

        def solve(seed: int) -> dict[str, Any]:
            command = [self.options.program.absolute(), "--plugin", self.plugins, "--json", "--threads=1"]
            command += [f"--seed={seed}"] + [str(seed) if flag == "SEED" else flag for flag in flags]
            return dict(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))

        first = self.options.first_seed
        with ThreadPoolExecutor(self.options.jobs) as pool:
            return list(pool.map(solve, range(first, first + self.options.seeds)))

    def gaps(self, flags: list[str], known: float) -> list[float]:
        """In percent; infinite for a run that is not feasible."""
        runs = self.results(flags)
        return [100 * (run["objective"] / known - 1) if run["feasible"] else float("inf") for run in runs]

    def print_instances(self, problems: dict[str, list[str]], algorithm: str) -> None:
        means = {}
        for problem, files in problems.items():
            for file in files:
                flags = ["--problem", problem, "--instance", self.options.data / file, "--algo", algorithm]
                gaps = self.gaps([*flags, "--max-evals=2000000"], float(self.known[file]))
                means[Path(file).stem] = statistics.fmean(gaps)
        each = ", ".join(f"{name} {gap:.2f}" for name, gap in means.items())
        print(f"| `{algorithm}` | mean gap {statistics.fmean(means.values()):.2f}% | {each} |", flush=True)

    def print_designs(self) -> None:
        for problem, known in DESIGNS.items():
            gaps = self.gaps(["--problem", problem, "--max-evals=50000"], known)
            print(f"| {problem} | median gap {statistics.median(gaps):.4f}% | worst {max(gaps):.4f}% |", flush=True)

    def print_functions(self) -> None:
        for function in ("sphere", "ellipsoid", "rosenbrock"):
            flags = ["--problem=function", f"--function={function}", "--instance-seed", "SEED", "--target=1e-8"]
            runs = [self.results([*flags, f"--n={size}", "--max-evals=1000000"]) for size in (10, 30)]
            medians = (f"{statistics.median(run['evaluations'] for run in some):,.0f}" for some in runs)
            print(f"| {function} | median evaluations in 10 and 30 dimensions | {', '.join(medians)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the metaopt program")
    parser.add_argument("data", type=Path, help="the folder with best-known.csv and the instances that it lists")
    parser.add_argument("--only", nargs="+", choices=["orders", "orders-ga", "rosters", "designs", "functions"])
    parser.add_argument("--seeds", type=int, default=5, help="how many")
    parser.add_argument("--first-seed", type=int, default=101)
    parser.add_argument("--jobs", type=int, default=2, help="runs at once")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        bench.build("tests/bench/plain_models/plugin.cpp")
        for design in DESIGNS:
            bench.build(f"docs/examples/models/{design}.cpp")
        rows = {
            "orders": lambda: bench.print_instances(ORDERS, "auto"),
            "orders-ga": lambda: bench.print_instances(ORDERS, "ga"),
            "rosters": lambda: bench.print_instances(ROSTERS, "auto"),
            "designs": bench.print_designs,
            "functions": bench.print_functions,
        }
        for name in options.only or rows:
            rows[name]()


if __name__ == "__main__":
    main()
