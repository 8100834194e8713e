#!/usr/bin/env python3
"""Measures the first table of docs/quality.md and prints it as Markdown. Exit status 1 if a row misses its goal."""

import argparse
import csv
import itertools
import json
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Case:
    """One run. `known` is the published objective, or 0 and 1 for an instance that has and has not a solution."""

    name: str
    flags: str
    seconds: int
    known: float
    instance: Path | None = None
    heuristic: bool = False


@dataclass(frozen=True)
class Run:
    case: Case
    result: dict[str, Any]

    @property
    def gap(self) -> float:
        """Percent above the published value."""
        return 100 * (float(self.result["objective"]) / self.case.known - 1)


Verdict = tuple[bool, str]


@dataclass(frozen=True)
class Row:
    work: str
    goal: str
    cases: list[Case]
    judge: Callable[[Sequence[Run]], Verdict]


def gaps(mean_limit: float, worst_limit: float = float("inf")) -> Callable[[Sequence[Run]], Verdict]:
    def judge(runs: Sequence[Run]) -> Verdict:
        mean = statistics.fmean(run.gap for run in runs)
        worst = max(runs, key=lambda run: run.gap)
        text = f"{mean:.3f}%"
        if len(runs) > 1:
            text = f"mean {text}; {sum(run.gap <= 0 for run in runs)} of {len(runs)} at the best known value"
            text += f"; worst {worst.gap:.2f}% ({worst.case.name})" if worst.gap > 0 else ""
        return mean <= mean_limit and worst.gap <= worst_limit, text

    return judge


def each(holds: Callable[[Run], bool]) -> Callable[[Sequence[Run]], Verdict]:
    def judge(runs: Sequence[Run]) -> Verdict:
        missed = [run.case.name for run in runs if not holds(run)]
        slowest = max(run.result["seconds"] for run in runs)
        text = f"{len(runs) - len(missed)} of {len(runs)}; slowest {slowest:.2f} s"
        return not missed, text + (f"; missed {', '.join(missed)}" if missed else "")

    return judge


def proves_optimum(run: Run) -> bool:
    # One published value is rounded to four decimals.
    return bool(run.result["status"] == "optimal" and abs(run.result["objective"] - run.case.known) < 1e-4)


def brackets_optimum(run: Run) -> bool:
    result = run.result
    if result["status"] != "best-found":
        return proves_optimum(run)
    return bool(result["feasible"] and result["objective"] <= run.case.known <= result.get("bound", -1))


def decides(run: Run) -> bool:
    return bool(run.result["status"] == "infeasible" if run.case.known else run.result.get("feasible"))


def below_a_thousandth(runs: Sequence[Run]) -> Verdict:
    worst = max(run.result["objective"] for run in runs)
    return worst < 0.001, f"{worst:.2g}"


def city_count(path: Path) -> int:
    lines = path.read_text().splitlines()
    return next(int(line.partition(":")[2]) for line in lines if line.startswith("DIMENSION"))


def table(data: Path) -> dict[str, Row]:
    with (data / "best-known.csv").open(newline="") as file:
        answers = {"SAT": "0", "UNSAT": "1"}
        known = {data / row["file"]: float(answers.get(row["value"], row["value"])) for row in csv.DictReader(file)}

    def files(*patterns: str) -> list[Path]:
        return [path for path in known if any(path.match(pattern) for pattern in patterns)]

    def cases(paths: list[Path], flags: str, seconds: int, heuristic: bool = True) -> list[Case]:
        return [Case(path.stem, flags, seconds, known[path], path, heuristic) for path in paths]

    def coloring(path: Path, algorithm: str, colors: float) -> Case:
        flags = f"--problem coloring --algo {algorithm} --colors {colors:.0f}"
        return Case(f"{path.stem} with {colors:.0f}", flags, 10, colors < known[path], path)

    # A file with fixed edges is refused, and its listed value is no tour length.
    small = [path for path in files("*.tsp") if city_count(path) <= 1002 and "FIXED_EDGES" not in path.read_text()]
    ils = "--problem tsp --algo ils"
    packing = "--problem knapsack --algo backtracking"
    return {
        "tsp-ils": Row(
            "`tsp --algo ils`, symmetric, up to 1,002 cities, 5 s",
            "mean gap at most 1%, none over 3%",
            cases(small, ils, 5),
            gaps(1, 3),
        ),
        "tsp-large": Row(
            "`tsp --algo ils`, usa13509, 30 s", "gap at most 4%", cases(files("usa13509.tsp"), ils, 30), gaps(4)
        ),
        "atsp": Row(
            "`tsp --algo ils`, asymmetric, 5 s", "mean gap at most 2%", cases(files("*.atsp"), ils, 5), gaps(2)
        ),
        "tsp-eax": Row(
            "`tsp --algo ga --crossover eax`, symmetric, up to 1,002 cities, 20 s",
            "mean gap at most 0.2%",
            cases(small, "--problem tsp --algo ga --crossover eax", 20),
            gaps(0.2),
        ),
        "qap": Row(
            "`qap --algo tabu`, 5 s",
            "mean gap at most 0.5%",
            cases(files("qaplib/*"), "--problem qap --algo tabu", 5),
            gaps(0.5),
        ),
        "knapsack": Row(
            "`knapsack --algo backtracking`, the f files and knapPI types 1 and 2, 2 s",
            "proves the optimum",
            cases(files("knapsack/f*", "knapPI_[12]_*"), packing, 2, heuristic=False),
            each(proves_optimum),
        ),
        "knapsack-hard": Row(
            "`knapsack --algo backtracking`, knapPI type 3, 2 s",
            "the optimum, or `best-found` with a bound",
            cases(files("knapPI_3_*"), packing, 2, heuristic=False),
            each(brackets_optimum),
        ),
        "coloring-tabu": Row(
            "`coloring --algo tabu`, 10 s",
            "no conflict with the best known number of colours; DSJC250.5 with 29",
            [coloring(path, "tabu", known[path] + path.match("DSJC250.5*")) for path in files("coloring/*")],
            each(decides),
        ),
        "coloring-exact": Row(
            "`coloring --algo backtracking`, 10 s",
            "proves that myciel4 needs 5 colours and queen6_6 needs 7",
            [
                coloring(path, "backtracking", known[path] - fewer)
                for path in files("myciel4.col", "queen6_6.col")
                for fewer in (0, 1)
            ],
            each(decides),
        ),
        "queens": Row(
            "`nqueens --algo backtracking`, the blocked boards, 10 s",
            "the published answer",
            cases(files("queens/*"), "--problem nqueens --algo backtracking", 10, heuristic=False),
            each(decides),
        ),
        "function": Row(
            "`function --algo ga`, rastrigin, 30 dimensions, 5 s",
            "below 0.001",
            [Case("rastrigin", "--problem function --algo ga --function rastrigin --n 30", 5, 0)],
            below_a_thousandth,
        ),
    }


def solve(options: argparse.Namespace, case: Case, seed: int) -> Run:
    command = [options.program.absolute(), *case.flags.split(), "--json", "--threads=1"]
    command += [f"--seed={seed}", f"--time-limit={case.seconds}"]
    if case.instance:
        command += ["--instance", case.instance]
    if options.stop_at_known and case.heuristic:
        command += [f"--target={case.known}"]
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        sys.exit(f"{case.name}: exit status {finished.returncode}: {finished.stderr.strip()}")
    result = json.loads(finished.stdout)
    print(f"{case.name}: {result['status']}, {result.get('objective')}, {result['seconds']:.2f} s", file=sys.stderr)
    return Run(case, result)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the metaopt program")
    parser.add_argument("data", type=Path, help="the folder with best-known.csv and the instances that it lists")
    parser.add_argument("rows", nargs="*", help="the rows to run, such as tsp-ils or qap; by default all")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--seeds", type=int, default=3, help="how many seeds each instance is run with")
    parser.add_argument("--jobs", type=int, default=1, help="runs at once; give each a core of its own")
    parser.add_argument("--stop-at-known", action="store_true", help="pass the best known value as --target")
    options = parser.parse_intermixed_args()
    try:
        rows = table(options.data)
    except OSError as error:
        parser.error(str(error))
    for name in options.rows:
        if name not in rows:
            parser.error(f"no row is called '{name}'; there are {', '.join(rows)}")

    print("| Row | Work | Goal | Measured | |\n|---|---|---|---|---|", flush=True)
    failed = False
    with ThreadPoolExecutor(options.jobs) as pool:
        for name in options.rows or rows:
            row = rows[name]
            seeds = range(options.seed, options.seed + options.seeds)
            runs = list(pool.map(lambda job: solve(options, *job), itertools.product(row.cases, seeds)))
            passed, measured = row.judge(runs) if runs else (False, "no instance in the folder")
            failed |= not passed
            print(f"| {name} | {row.work} | {row.goal} | {measured} | {'pass' if passed else 'FAIL'} |", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
