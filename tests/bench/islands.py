"""Measures the default search on two cores against one core with twice the time; see docs/quality.md.

It needs the package on the PYTHONPATH, and two idle cores.
"""

import argparse
import csv
import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import declared_models
import metaopt
import plan_models

KINDS = {
    "routes": ["cvrp/X-n176-k26.vrp", "cvrp/X-n214-k11.vrp", "cvrp/X-n251-k28.vrp"],
    "tours": ["tsplib/gr666.tsp", "tsplib/rat783.tsp", "tsplib/pr1002.tsp"],
    "rosters": ["roster/Instance4.txt", "roster/Instance7.txt"],
    "shops": ["jobshop/la21", "fjsp/mk06.txt", "fjsp/mk10.txt"],
}


def objective_of(path: Path, seconds: float, threads: int, seed: int) -> float:
    solve = partial(metaopt.solve, time_limit=seconds, threads=threads, seed=seed)
    kind = path.parent.name
    if kind in ("cvrp", "tsplib"):
        result = solve(kind.removesuffix("lib"), instance=path)
    elif kind == "roster":
        result = solve(declared_models.roster(path, False))
    else:
        result = solve((plan_models.job_shop if kind == "jobshop" else plan_models.flexible_job_shop)(path)[0])
    return float(result.objective) if result.feasible else math.inf


def gap_text(names: list[str], threads: int, seconds: float, options: argparse.Namespace) -> str:
    """The mean gap, with its standard error over the seeds."""
    known = {row["file"]: row["value"] for row in csv.DictReader((options.data / "best-known.csv").open())}
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    gaps = []
    for name in names:
        with ProcessPoolExecutor(2 // threads) as pool:
            found = pool.map(partial(objective_of, options.data / name, seconds, threads), seeds)
            gaps.append([100 * (objective / float(known[name]) - 1) for objective in found])
    error = math.sqrt(sum(statistics.variance(own) for own in gaps) / len(seeds)) / len(names)
    return f"{statistics.fmean(map(statistics.fmean, gaps)):.2f}% ± {error:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder for each kind of instance, and best-known.csv")
    parser.add_argument("--only", nargs="+", choices=list(KINDS), default=list(KINDS))
    parser.add_argument("--seconds", type=float, default=5, help="on two cores")
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--first-seed", type=int, default=101)
    options = parser.parse_args()
    print(f"| Work | Two cores for {options.seconds:g} s | One core for {2 * options.seconds:g} s |")
    for kind in options.only:
        two, one = (gap_text(KINDS[kind], threads, options.seconds * 2 / threads, options) for threads in (2, 1))
        print(f"| {kind} | {two} | {one} |", flush=True)


if __name__ == "__main__":
    main()
