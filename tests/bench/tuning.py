"""Measures `metaopt tune` beside irace, on instances that neither has seen; see docs/quality.md.

Usage: tuning.py METAOPT DATA FOLDER [--irace PROGRAM] [--repeats N] [--first-seed S] [--task NAME ...]

DATA has QAPLIB's files in qaplib/. FOLDER keeps both tuners' work, so that another call only adds what is missing.
"""

import argparse
import csv
import json
import math
import re
import shlex
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

RUNS = 1000
TEST_SEEDS = 40


@dataclass
class Task:
    problem: str  # with the budget of a run
    flag: str  # that tells instances apart
    training: list[str]
    unseen: list[str]
    spec: str
    parameters: str  # the same space, as irace's table; a switch that starts with ":" belongs to the word before it


def make_tasks(data: Path) -> dict[str, Task]:
    def qaplib(names: str) -> list[str]:
        return [str(data / "qaplib" / f"{name}.dat") for name in names.split()]

    first, second = list("12345"), ["6", "7", "8", "9", "10"]
    return {
        "qap": Task(
            "--problem qap --max-evals 10000", "--instance", qaplib("nug30 tai20a kra30a chr25a"),
            qaplib("ste36a sko42 bur26a tai35b tai40a"),
            "ga --population 4..400 --selection tournament:size=2..20 --crossover order|pmx|cycle|position-based "
            "--crossover-rate 0..1 --mutation swap|inversion|insert|scramble --mutation-rate 0..1",
            'a " --population " i,log (4, 400)\nb " --selection tournament:size=" i,log (2, 20)\n'
            'c " --crossover " c (order, pmx, cycle, position-based)\nd " --crossover-rate " r (0, 1)\n'
            'e " --mutation " c (swap, inversion, insert, scramble)\nf " --mutation-rate " r (0, 1)\n'),
        "flowshop": Task(
            "--problem flowshop --n 30 --machines 10 --max-evals 5000", "--instance-seed", first, second,
            "annealing --temperature 1..1000 --final-temperature 0.01..100 --neighborhood swap|insert|2-opt|or-opt "
            "--acceptance metropolis|threshold --init random|greedy",
            'a " --temperature " r,log (1, 1000)\nb " --final-temperature " r,log (0.01, 100)\n'
            'c " --neighborhood " c (swap, insert, 2-opt, or-opt)\nd " --acceptance " c (metropolis, threshold)\n'
            'e " --init " c (random, greedy)\n'),
        "ackley": Task(
            "--problem function --function ackley --n 20 --max-evals 5000", "--instance-seed", first, second,
            "ga --population 4..400 --selection tournament:size=2..20 --replacement generational|plus|crowding "
            "--crossover sbx:eta=1..50|blend:alpha=0..1|uniform --crossover-rate 0..1 "
            "--mutation gaussian:sigma=0.001..1|polynomial:eta=1..1000 --mutation-rate 0..1",
            'a " --population " i,log (4, 400)\nb " --selection tournament:size=" i,log (2, 20)\n'
            'c " --replacement " c (generational, plus, crowding)\nd " --crossover " c (sbx, blend, uniform)\n'
            'e ":eta=" r,log (1, 50) | d == "sbx"\nf ":alpha=" r (0, 1) | d == "blend"\n'
            'g " --crossover-rate " r (0, 1)\nh " --mutation " c (gaussian, polynomial)\n'
            'i ":sigma=" r,log (0.001, 1) | h == "gaussian"\nj ":eta=" r,log (1, 1000) | h == "polynomial"\n'
            'k " --mutation-rate " r (0, 1)\n'),
        "coloring": Task(
            "--problem coloring --n 100 --degree 20 --colors 6 --max-evals 20000", "--instance-seed", first, second,
            "ils --strength 1..100 --accept-worse 0..1 --perturbation reset|creep|swap-runs|fill-run "
            "--local-search hillclimb|tabu|annealing",
            'a " --strength " i,log (1, 100)\nb " --accept-worse " r (0, 1)\n'
            'c " --perturbation " c (reset, creep, swap-runs, fill-run)\n'
            'd " --local-search " c (hillclimb, tabu, annealing)\n'),
    }


def run(command: str) -> str:
    return subprocess.run(shlex.split(command), check=True, capture_output=True, text=True).stdout


def instance_flags(task: Task, values: list[str]) -> str:
    return " ".join(f"{task.flag} {shlex.quote(value)}" for value in values)


def tune(program: str, task: Task, folder: Path, seed: int) -> str:
    command = f"{program} tune {task.problem} {instance_flags(task, task.training)} --algo {shlex.quote(task.spec)}"
    best: str = json.loads(run(f"{command} --runs {RUNS} --seed {1000 * seed} --out {folder} --json"))["best"]
    return best


def tune_with_irace(irace: str, program: str, task: Task, folder: Path, seed: int) -> str:
    algorithm, log = task.spec.split()[0], folder / "log.txt"
    if not log.exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "parameters.txt").write_text(task.parameters)
        (folder / "instances.txt").write_text("\n".join(task.training) + "\n")
        (folder / "runner").write_text(
            f'#!/bin/sh\nseed=$3 instance=$4\nshift 4\n{program} {task.problem} {task.flag} "$instance" --threads 1 '
            f'--seed "$seed" --json --algo "{algorithm} $(echo "$*" | sed "s/ :/:/g")" 2>/dev/null |\n'
            'grep -o -m 1 \'"objective": *[-+.e0-9]*\' | head -n 1 | cut -d : -f 2 | grep . || echo Inf\n')
        (folder / "runner").chmod(0o755)
        log.write_text(run(f"{irace} --exec-dir {folder} --parameter-file {folder}/parameters.txt --seed {seed} "
                           f"--train-instances-file {folder}/instances.txt --target-runner {folder}/runner "
                           f"--max-experiments {RUNS}"))
    line = log.read_text().split("as commandlines")[-1].splitlines()[1]
    return " ".join([algorithm, *re.sub(" +:", ":", line).split()[1:]])


def measure(program: str, task: Task, spec: str, folder: Path) -> float:
    """The geometric mean, over the unseen instances, of the mean objective."""
    run(f"{program} compare {task.problem} {instance_flags(task, task.unseen)} --seed 1 --algo {shlex.quote(spec)} "
        f"--runs {TEST_SEEDS} --out {folder}")
    objectives: dict[str, list[float]] = {}
    for row in csv.DictReader((folder / "runs.csv").read_text().splitlines()):
        objectives.setdefault(row["instance"], []).append(float(row["objective"]))
    return statistics.geometric_mean(map(statistics.mean, objectives.values()))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("program")
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--irace")
    parser.add_argument("--repeats", type=int, default=8)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--task", action="append")
    options = parser.parse_args()
    tasks = make_tasks(options.data.resolve())
    for name in options.task or tasks:
        task, folder = tasks[name], options.folder.resolve() / name
        defaults = measure(options.program, task, task.spec.split()[0], folder / "defaults")
        for tuner in ["tune", "irace"] if options.irace else ["tune"]:
            results = []
            for seed in range(options.first_seed, options.first_seed + options.repeats):
                own = folder / f"{tuner}-{seed}"
                best = (tune(options.program, task, own, seed) if tuner == "tune"
                        else tune_with_irace(options.irace, options.program, task, own, seed))
                results.append(measure(options.program, task, best, own / "unseen") / defaults)
            print(f"{name}, {tuner}: {statistics.mean(results):.4f} of the defaults' objective, standard error "
                  f"{statistics.stdev(results) / math.sqrt(len(results)):.4f}, worst {max(results):.4f}", flush=True)


if __name__ == "__main__":
    main()
