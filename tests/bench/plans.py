#!/usr/bin/env python3
"""Measures declared routes and schedules, for docs/quality.md. It needs the package on the PYTHONPATH."""

import argparse
import csv
import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import metaopt
import plan_models as models

MODELS = {"vrptw": models.time_windows, "jobshop": models.job_shop, "fjsp": models.flexible_job_shop,
          "rcpsp": models.project}


def objective_of(path: Path, seconds: float, seed: int) -> float:
    model, check = MODELS[path.parent.name](path)
    result = metaopt.solve(model, time_limit=seconds, threads=1, seed=seed)
    if not result.feasible:
        return math.inf
    assert math.isclose(check(result.variables), result.objective)
    return float(result.objective)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder for each kind of instance, and best-known.csv")
    parser.add_argument("--only", nargs="+", default=list(MODELS), help="how the files' paths in that folder start")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--first-seed", type=int, default=101)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    known = {row["file"]: row["value"] for table in options.data.rglob("best-known.csv")
             for row in csv.DictReader(table.read_text().splitlines())}
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    for start in options.only:
        gaps = {}
        for name in filter(lambda file: file.startswith(start), known):
            with ProcessPoolExecutor(options.jobs) as pool:
                found = pool.map(partial(objective_of, options.data / name, options.seconds), seeds)
                gaps[Path(name).stem] = 100 * (statistics.fmean(found) / float(known[name]) - 1)
        each = ", ".join(f"{name} {gap:.2f}" for name, gap in gaps.items())
        mean = f"mean gap {statistics.fmean(gaps.values()):.2f}%" if gaps else "no instances"
        print(f"| {start} | {mean} | {each} |", flush=True)


if __name__ == "__main__":
    main()
