"""Times metaopt beside its baselines and peers, in turn, and prints the median ratios as Markdown.

docs/performance.md has the method. A peer is given as the path of an executable; without it, metaopt is timed alone.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

PEERS = ("qs4", "ga_paradiseo", "anneal_paradiseo", "modcma", "last_release", *(f"kluev_{n}" for n in range(15, 21)))
GA = (
    "--algo ga --init random --population 256 --elite 1 --selection tournament:size=3 --crossover pmx "
    "--crossover-rate 0.9 --mutation swap --mutation-rate 0.2 --replacement generational --generations 200 --target=-1"
)
ANNEALING = (
    "--n 1000 --algo annealing --init random --neighborhood swap --temperature 1 --final-temperature 0.049 "
    "--max-evals 50000000 --target=-1 --threads 1"
)

# Given the round's number, which serves as a seed, returns seconds for a fixed amount of work.
Timer = Callable[[int], float]


@dataclass
class Run:
    output: str
    seconds: float


def run(*command: object) -> Run:
    start = time.perf_counter()
    output = subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout
    return Run(output, time.perf_counter() - start)


def figure(output: str, name: str) -> float:
    return float(re.findall(rf"\b{name}[= ]+([0-9.]+)", output)[-1])


class Bench:
    def __init__(self, program: Path, others: dict[str, Path], rounds: int, sizes: list[int]) -> None:
        self.program, self.others, self.rounds, self.sizes = program, others, rounds, sizes

    def queens(self, options: str, *prefix: object) -> Run:
        return run(*prefix, self.program, "--problem", "nqueens", *options.split())

    def result(self, options: str) -> dict[str, Any]:
        return dict(json.loads(self.queens(options + " --json").output))

    def compare(self, work: str, ours: Timer, rivals: Mapping[str, Timer]) -> Iterator[str]:
        own: list[float] = []
        ratios: dict[str, list[float]] = {name: [] for name in rivals}
        for number in range(1, self.rounds + 1):
            own.append(ours(number))
            for name, rival in rivals.items():
                ratios[name].append(rival(number) / own[-1])
        if not rivals:
            yield f"| {work} | {statistics.median(own):.3g} s | | |"
        for name, found in ratios.items():
            ratio = f"{statistics.median(found):.2f} ({min(found):.2f} to {max(found):.2f})"
            yield f"| {work} | {statistics.median(own):.3g} s | {name} | {ratio} |"

    def given(self, timer: Callable[[Path, int], float], *names: str) -> dict[str, Timer]:
        return {name: partial(timer, self.others[name]) for name in names if name in self.others}

    def count(self, size: int, threads: int, seed: int, *launcher: object) -> float:
        options = f"--n {size} --algo backtracking --count --threads {threads}"
        if launcher:  # starting MPI is no part of the search
            return float(json.loads(self.queens(options + " --mpi --json", *launcher).output)["seconds"])
        return self.queens(options).seconds

    def counting(self) -> Iterator[str]:
        for size in self.sizes:
            expected = str(self.result(f"--n {size} --algo backtracking --count")["count"])

            def rival(path: Path, _: int, size: int = size, expected: str = expected) -> float:
                done = run(path, 1 if path == self.others.get(f"kluev_{size}") else size)  # Kluev's takes its threads
                if expected not in done.output:
                    raise RuntimeError(f"{path} did not count {expected}")
                return done.seconds

            rivals = self.given(rival, "count_lanes", f"kluev_{size}")
            yield from self.compare(f"Counting, n = {size}", partial(self.count, size, 1), rivals)

    def ga(self) -> Iterator[str]:
        for size, seeds in ((32, 100), (256, 40)):
            bests: dict[str, list[float]] = {"metaopt": []}

            def ours(number: int, size: int = size, seeds: int = seeds, bests: dict[str, list[float]] = bests) -> float:
                runs = [self.result(f"--n {size} {GA} --threads 1 --seed {1000 * number + i}") for i in range(seeds)]
                bests["metaopt"] += [one["objective"] for one in runs]
                return float(statistics.mean(one["seconds"] for one in runs))

            def rival(path: Path, seed: int, size: int = size, bests: dict[str, list[float]] = bests) -> float:
                output = run(path, size, "pmx", seed).output
                bests.setdefault(path.name, []).append(figure(output, "best"))
                return 200 / figure(output, "gps")

            yield from self.compare(f"GA, n = {size}", ours, self.given(rival, "ga_fused", "ga_paradiseo"))
            means = ", ".join(f"{name} {statistics.mean(found):.2f}" for name, found in bests.items())
            yield f"| GA, n = {size}: mean attacking pairs left | | {means} | |"

    def annealing(self) -> Iterator[str]:
        def ours(seed: int) -> float:
            return float(self.result(f"{ANNEALING} --seed {seed}")["seconds"])

        def rival(path: Path, seed: int) -> float:
            return 5e7 / figure(run(path, seed).output, "mps")

        yield from self.compare("Annealing", ours, self.given(rival, "anneal_fused", "anneal_paradiseo"))

    def cmaes(self) -> Iterator[str]:
        """The seconds for one evaluation. The peer is called with the dimensions and a seed, and prints `us=`."""
        def ours(size: int, seed: int) -> float:
            options = f"--function rosenbrock --n {size} --algo cmaes --max-evals {300 * size} --threads 1 --json"
            result = json.loads(run(self.program, "--problem", "function", *options.split(), "--seed", seed).output)
            return float(result["seconds"] / result["evaluations"])

        def rival(size: int, path: Path, seed: int) -> float:
            return figure(run(path, size, seed).output, "us") / 1e6

        for size in (10, 40, 100):
            rivals = self.given(partial(rival, size), "modcma")
            yield from self.compare(f"`cmaes`, {size} dimensions", partial(ours, size), rivals)

    def trees(self) -> Iterator[str]:
        def search(options: str, threads: int, _: int) -> float:
            return run(self.program, *options.split(), "--algo", "backtracking", "--threads", threads).seconds

        count = "--problem nqueens --n 13 --count --prune "
        for options in (count + "constraint", count + "forward", "--problem qap --n 13"):
            one = {"one thread": partial(search, options, 1)}
            yield from self.compare(f"`{options}`, two threads", partial(search, options, 2), one)

    def solve(self, size: int, seed: int) -> float:
        done = self.queens(f"--n {size} --algo hillclimb --threads 1 --seed {seed}")
        if "optimal" not in done.output:
            raise RuntimeError(f"hillclimb did not solve n = {size}")
        return done.seconds

    def hillclimb(self) -> Iterator[str]:
        rivals = self.given(lambda path, _: run(path).seconds, "qs4")
        yield from self.compare("One solution, n = 10^7", partial(self.solve, 10**7), rivals)

    def threads(self) -> Iterator[str]:
        for size in (17, 18):
            one = {"one thread": partial(self.count, size, 1)}
            yield from self.compare(f"Counting, n = {size}, two threads", partial(self.count, size, 2), one)

        def ga(options: str, threads: int, repeats: int, seed: int) -> float:
            return min(self.queens(f"{options} --threads {threads} --seed {seed}").seconds for _ in range(repeats))

        large = "--n 1000 --algo ga --population 1024 --generations 500 --target=-1"
        for work, options, repeats in (("n = 1,000, population 1,024", large, 1), ("n = 32", "--n 32 --algo ga", 20)):
            one = {"one thread": partial(ga, options, 1, repeats)}
            yield from self.compare(f"GA, {work}, two threads", partial(ga, options, 2, repeats), one)

    def ranks(self) -> Iterator[str]:
        def on(ranks: int, seed: int) -> float:
            return self.count(18, 1, seed, "mpirun", "--allow-run-as-root", "--mca", "btl", "self,vader", "-n", ranks)

        yield from self.compare("Counting, n = 18, two ranks", partial(on, 2), {"one rank": partial(on, 1)})

    def startup(self) -> Iterator[str]:
        def launch(program: Path, _: int) -> float:
            return statistics.median(run(program, "--problem", "nqueens", "--algo", "ga").seconds for _ in range(20))

        work = "`--problem nqueens --algo ga`, the whole process"
        yield from self.compare(work, partial(launch, self.program), self.given(launch, "last_release"))

    def checkpoints(self) -> Iterator[str]:
        """One save's cost, from a run that saves a hundred times as often as the default."""
        options = "--n 1000 --algo ga --population 1024 --generations 1000 --target=-1 --threads 1 --seed 1"
        with tempfile.TemporaryDirectory() as folder:
            saving = f"{options} --checkpoint {folder}/run --overwrite --checkpoint-every 0.3"
            plain = {"no checkpoint": lambda _: self.queens(options).seconds}
            yield from self.compare("GA, a 4 MB checkpoint every 0.3 s", lambda _: self.queens(saving).seconds, plain)

    def growth(self) -> Iterator[str]:
        for options, sizes in (
            ("--algo hillclimb", (10**6, 10**7, 10**8)),
            ("--algo ga --generations 100", (1000, 10_000, 100_000)),
            ("--algo annealing --init random --max-evals 20000000 --target=-1", (1000, 10_000, 100_000)),
            ("--algo backtracking", (100, 1000, 10_000)),
        ):
            for size in sizes:
                measure = ("/usr/bin/time", "-a", "-o", "/dev/stdout", "-f", "kilobytes=%M")
                done = self.queens(f"{options} --n {size} --threads 1 --seed 1 --time-limit 100", *measure)
                megabytes = figure(done.output, "kilobytes") * 1024 / 1e6
                status = re.findall(r"status +(\S+)", done.output)[0]
                yield f"| `{options} --n {size}` | {done.seconds:.3g} s | {megabytes:.0f} MB, {status} | |"


def main() -> None:
    groups = "counting ga annealing cmaes hillclimb trees threads ranks startup checkpoints growth".split()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--baselines", type=Path, default=Path(__file__).resolve().parents[3] / "shared" / "baselines")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--sizes", type=int, nargs="+", default=[15, 16, 17, 18], help="the boards to count")
    parser.add_argument("--only", nargs="+", choices=groups, default=groups)
    for peer in PEERS:
        parser.add_argument("--" + peer.replace("_", "-"), type=Path, metavar="PATH")
    arguments = parser.parse_args()
    others = {peer: getattr(arguments, peer) for peer in PEERS if getattr(arguments, peer)}

    with tempfile.TemporaryDirectory() as folder:
        for group, name in (("counting", "count_lanes"), ("ga", "ga_fused"), ("annealing", "anneal_fused")):
            source = arguments.baselines / f"{name}.cpp"
            if group in arguments.only and source.exists():
                others[name] = Path(folder, name)
                run("g++", "-std=c++20", "-O3", "-march=native", source, "-o", others[name])
            elif group in arguments.only:
                print(f"{source} is absent, so its rows are left out", file=sys.stderr)
        bench = Bench(arguments.program, others, arguments.rounds, arguments.sizes)
        print("| Work | metaopt | Against | Times as fast (range) |\n|---|---|---|---|")
        for group in arguments.only:
            for row in getattr(bench, group)():
                print(row, flush=True)


if __name__ == "__main__":
    main()
