"""Measures the fronts of the ZDT and DTLZ functions, and the speed of nsga2; see docs/quality.md.

Usage: fronts.py METAOPT [--seeds N] [--algo SPEC ...] [--peer PROGRAM]

A peer takes a population and a number of generations, runs NSGA-II on ZDT1, and prints its seconds.
"""

import argparse
import json
import statistics
import subprocess
from typing import Any

# Each with its reference point, and the factor that doubling DTLZ1's three objectives would bring.
FUNCTIONS = {
    **{f"zdt{number}": ("1.1,1.1", 1) for number in (1, 2, 3, 4, 6)},
    "dtlz1": ("0.55,0.55,0.55", 8),
    "dtlz2": ("1.1,1.1,1.1", 1),
}


def solve(program: str, *arguments: object) -> dict[str, Any]:
    command = [program, "--problem", "multiobjective", "--threads", "1", "--json", *map(str, arguments)]
    result: dict[str, Any] = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return result


def print_quality(program: str, specs: list[str], seeds: int) -> None:
    print("| Median hypervolume (least) |", " | ".join(FUNCTIONS), "|")
    for spec in specs:
        cells = []
        for function, (reference, factor) in FUNCTIONS.items():
            volumes = [
                factor * solve(program, "--function", function, "--algo", spec, "--max-evals", 25000, "--seed", seed,
                               "--reference", reference)["hypervolume"] for seed in range(1, seeds + 1)]
            cells.append(f"{statistics.median(volumes):.4f} ({min(volumes):.4f})")
        print(f"| {spec} |", " | ".join(cells), "|", flush=True)


def print_speed(program: str, peer: str | None, rounds: int) -> None:
    for population, generations in ((100, 249), (1000, 10), (10_000, 10), (100_000, 10)):
        ours, ratios = [], []
        for seed in range(rounds):
            ours.append(solve(program, "--algo", "nsga2", "--population", population, "--generations", generations,
                              "--seed", seed)["seconds"])
            if peer and population <= 10_000 and (population < 10_000 or seed < 3):
                theirs = subprocess.run([peer, str(population), str(generations)], check=True, capture_output=True)
                ratios.append(float(theirs.stdout) / ours[-1])
        against = f", {statistics.median(ratios):.1f} times as fast as the peer" if ratios else ""
        print(f"population {population}: {1000 * statistics.median(ours) / generations:.3g} ms a generation{against}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--seeds", type=int, default=21)
    parser.add_argument("--algo", nargs="*", default=["auto", "nsga2", "nsga3", "sms-emoa", "random"])
    parser.add_argument("--peer")
    parser.add_argument("--no-speed", action="store_true")
    options = parser.parse_args()
    print_quality(options.program, options.algo, options.seeds)
    if not options.no_speed:
        print_speed(options.program, options.peer, options.seeds)


if __name__ == "__main__":
    main()
