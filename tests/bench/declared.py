#!/usr/bin/env python3
"""Measures declared models, for docs/quality.md, and prints Markdown. It needs the package on the PYTHONPATH."""

import argparse
import csv
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import declared_models as models
import metaopt

Builder = Callable[[], metaopt.Model]
EXAMS = {"exam/hec-s-92.stu": 18, "exam/sta-f-83.stu": 13}


def objective_of(build: Builder, seconds: float, seed: int) -> float:
    result = metaopt.solve(build(), time_limit=seconds, threads=1, seed=seed)
    return float(result.objective) if result.feasible else float("inf")


def objectives_of(build: Builder, options: argparse.Namespace) -> list[float]:
    with ProcessPoolExecutor(options.jobs) as pool:
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        return list(pool.map(partial(objective_of, build, options.seconds), seeds))


def print_gaps(folder: str, model: Callable[[Path, bool], metaopt.Model], options: argparse.Namespace) -> None:
    with (options.data / "best-known.csv").open(newline="") as file:
        known = {row["file"]: float(row["value"]) for row in csv.DictReader(file) if row["file"].startswith(folder)}
    for as_booleans in (False, True):
        gaps = {}
        for name, best in known.items():
            found = objectives_of(partial(model, options.data / name, as_booleans), options)
            gaps[Path(name).stem] = 100 * (statistics.fmean(found) / best - 1)
        each = ", ".join(f"{name} {gap:.2f}" for name, gap in gaps.items())
        spelling = "booleans" if as_booleans else "integers"
        print(f"| {folder}, as {spelling} | mean gap {statistics.fmean(gaps.values()):.2f}% | {each} |", flush=True)


def print_exams(options: argparse.Namespace) -> None:
    for name, periods in EXAMS.items():
        found = objectives_of(partial(models.exams, options.data / name, periods), options)
        print(f"| {name} | mean {statistics.fmean(found):.2f} | worst {max(found):.2f} |", flush=True)


def print_puzzles(options: argparse.Namespace) -> None:
    puzzles: dict[str, tuple[Builder, dict[str, Any]]] = {
        "sudoku": (models.sudoku, {"algo": "backtracking", "count": True}),
        "Golomb ruler of 9": (partial(models.golomb, 9), {}),
        "1,000 queens": (partial(models.queens, 1000), {}),
    }
    for name, (build, flags) in puzzles.items():
        times, statuses = [], set()
        for seed in range(options.first_seed, options.first_seed + options.seeds):
            start = time.perf_counter()
            statuses.add(metaopt.solve(build(), threads=1, seed=seed, **flags).status)
            times.append(time.perf_counter() - start)
        print(f"| {name} | {', '.join(statuses)} | at most {max(times):.3f} s |", flush=True)


def cost_of_size(terms: int) -> tuple[float, float]:
    start = time.perf_counter()
    metaopt.solve(models.many_terms(terms), max_evals=10, threads=1, seed=1)
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def print_sizes(_: argparse.Namespace) -> None:
    for terms in (10**6, 10**7):
        with ProcessPoolExecutor(1) as pool:
            seconds, megabytes = pool.submit(cost_of_size, terms).result()
        print(f"| {terms:,} terms | {seconds:.2f} s | {megabytes:.0f} MB |", flush=True)


def print_moves(options: argparse.Namespace) -> None:
    if options.peer is None:
        return print("the moves need --peer", file=sys.stderr)
    path, ours, theirs = options.data / "roster/Instance7.txt", [], []
    for seed in range(1, options.seeds + 1):
        result = metaopt.solve(models.roster(path, False), max_evals=20_000_000, threads=1, seed=seed)
        ours.append(result.evaluations / result.seconds / 1e6)
        command = [options.peer, path, "2e7", str(seed), "40", "1", "1"]
        printed = subprocess.run(command, capture_output=True, check=True)
        theirs.append(float(printed.stdout.split()[1]))
    own, peer = statistics.median(ours), statistics.median(theirs)
    print(f"| moves on roster 7 | {own:.2f} million a second | the peer {peer:.2f}, ratio {own / peer:.2f} |")


def main() -> None:
    parts: dict[str, Callable[[argparse.Namespace], None]] = {
        "sizes": print_sizes,
        "puzzles": print_puzzles,
        "rosters": partial(print_gaps, "roster", models.roster),
        "assignments": partial(print_gaps, "gap", models.assignment),
        "exams": print_exams,
        "moves": print_moves,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--peer", type=Path, help="an annealing program that was written for rosters alone")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--first-seed", type=int, default=101)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    for name in options.only:
        parts[name](options)


if __name__ == "__main__":
    main()
