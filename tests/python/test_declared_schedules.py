"""Declared schedules. Plain loops check each plan."""

import csv
import itertools
from pathlib import Path

import metaopt
import numpy as np
import pytest

FT06 = Path(__file__).resolve().parents[3] / "shared/data/jobshop/ft06"


def job_shop(machine, duration):
    model = metaopt.Model()
    start = model.integers("start", duration.shape, 0, duration.sum())
    model.require(start[:, :-1] + duration[:, :-1] <= start[:, 1:], "order")
    for own in np.unique(machine):
        model.require(metaopt.no_overlap(start[machine == own], duration[machine == own]), f"machine {own}")
    return model, start, start + duration


def random_shop(jobs, machines, seed=1):
    rng = np.random.default_rng(seed)
    return np.array([rng.permutation(machines) for _ in range(jobs)]), rng.integers(1, 10, (jobs, machines))


def ends_of(start, machine, duration):
    """If the plan keeps the shop's rules."""
    start = np.array(start)
    end = start + duration
    assert (start >= 0).all() and (end[:, :-1] <= start[:, 1:]).all()
    for one, other in itertools.combinations(zip(machine.flat, start.flat, end.flat), 2):
        assert one[0] != other[0] or one[2] <= other[1] or other[2] <= one[1]
    return end


@pytest.mark.skipif(not FT06.exists(), reason="the public instances are absent")
def test_ft06_is_proved():
    table = np.loadtxt([line for line in FT06.read_text().splitlines() if line[0] != "#"][1:], int)
    model, _, end = job_shop(table[:, ::2], table[:, 1::2])
    model.minimize(end.max())
    result = metaopt.solve(model, algo="backtracking", max_evals=20_000)
    assert (result.status, result.objective) == ("optimal", 55)


AIMS = {"makespan": lambda end: end.max(),
        "lateness": lambda end: np.maximum(end[:, -1] - 22, 0) @ np.arange(1, len(end) + 1),
        "earliness too": lambda end: abs(end[:, -1] - 30).sum()}


@pytest.mark.parametrize("aim", AIMS)
def test_the_search_reaches_what_backtracking_proves(aim):
    machine, duration = random_shop(4, 3)
    model, start, end = job_shop(machine, duration)
    model.require([start[0, 0] >= 5, end[1, -1] <= duration[1].sum() + 2])
    model.minimize(AIMS[aim](end))
    proof = metaopt.solve(model, algo="backtracking")
    found = metaopt.solve(model, proof_evals=0, seed=1, max_evals=200_000, target=proof.objective)
    assert proof.status == "optimal" and found.feasible and found.objective == proof.objective
    assert AIMS[aim](ends_of(found.variables["start"], machine, duration)) == found.objective
    assert ("constraint-weighting" in str(found.chosen)) <= (aim == "earliness too")


@pytest.mark.parametrize("is_open", [lambda start, end: (end <= 12) | (start >= 17),
                                     lambda start, end: start % 15 + (end - start) <= 12,
                                     lambda start, end: start != 3])
def test_a_rule_on_one_start_is_kept_by_deriving_the_starts(is_open):
    machine, duration = random_shop(4, 3)
    model, start, end = job_shop(machine, duration)
    model.require(is_open(start, end))
    model.minimize(end.max())
    proof = metaopt.solve(model, algo="backtracking")
    found = metaopt.solve(model, algo="critical-path", seed=1, max_evals=2000)
    assert proof.status == "optimal" and found.feasible and found.objective == proof.objective
    assert is_open(np.array(found.variables["start"]), ends_of(found.variables["start"], machine, duration)).all()


def test_blended_starts_are_whole_again():
    model = metaopt.Model()
    start = model.integers("start", 3, 0, 20)
    model.require(metaopt.no_overlap(start, [2, 3, 4]))
    model.minimize((start + [2, 3, 4]).max() - start.min())
    assert metaopt.solve(model, algo="critical-path", seed=1, max_evals=20_000).objective == 9


def test_a_front_of_schedules_has_its_starts_derived():
    machine, duration = random_shop(10, 8)
    model, _, end = job_shop(machine, duration)
    model.minimize(end.max(), "makespan")
    model.minimize(end[:, -1].sum(), "waiting")
    front = metaopt.solve(model, seed=1, max_evals=2000).front
    assert min(ends_of(point["variables"]["start"], machine, duration).max() for point in front) < duration.sum() / 4


def test_a_negative_duration_is_refused():
    model = metaopt.Model()
    model.require(metaopt.no_overlap(model.integers("start", 2, 0, 9), [3, -2]), "saw")
    with pytest.raises(ValueError, match="'saw' has a duration, a demand or a capacity below 0"):
        metaopt.solve(model)


TIME = np.random.default_rng(2).integers(1, 20, (8, 4, 3))  # by job, step and machine


def flexible_shop(spelling):
    model = metaopt.Model()
    start = model.integers("start", TIME.shape[:2], 0, TIME.sum())
    if spelling == "integers":
        is_on = model.integers("on", start.shape, 0, 2)[..., None] == np.arange(3)
    else:
        is_on = model.booleans("on", TIME.shape)
        model.require(is_on.sum(axis=2) == 1)
    duration = (is_on * TIME).sum(axis=2)
    if spelling == "cases":
        duration = model.integers("duration", start.shape, 0, 20)
        model.require(~is_on | (duration[..., None] == TIME))
    model.require((start + duration)[:, :-1] <= start[:, 1:])
    for own in range(3):
        model.require(metaopt.no_overlap(start, TIME[..., own], is_on[..., own]))
    model.minimize((start + duration).max())
    return model


@pytest.mark.parametrize("spelling", ["integers", "booleans", "cases"])
def test_each_spelling_of_a_choice_of_machines_comes_near_the_bound(spelling):
    result = metaopt.solve(flexible_shop(spelling), seed=1, max_evals=20_000)
    machine = np.array(result.variables["on"])
    machine = machine if spelling == "integers" else machine.argmax(axis=2)
    duration = np.take_along_axis(TIME, machine[..., None], 2)[..., 0]
    assert ends_of(result.variables["start"], machine, duration).max() == result.objective
    assert result.objective <= 1.1 * TIME.min(axis=2).sum() / 3


def project():
    duration, demand = np.random.default_rng(3).integers(1, 7, (2, 25))
    model = metaopt.Model()
    start = model.integers("start", 25, 0, 150)
    model.require(start[:5] + duration[:5] <= start[5:10])
    model.require(metaopt.cumulative(start, duration, demand, 10))
    model.minimize((start + duration).max())
    return model, duration, demand


@pytest.mark.parametrize("algo", ["auto", "critical-path", "ga", "constraint-weighting", "annealing", "lns"])
def test_every_algorithm_keeps_a_capacity(algo):
    model, duration, demand = project()
    result = metaopt.solve(model, algo=algo, seed=1, max_evals=3000)
    start = np.array(result.variables["start"])
    assert all(demand[(start <= time) & (time < start + duration)].sum() <= 10 for time in start)
    assert result.feasible and result.objective == (start + duration).max() <= 1.3 * duration @ demand / 10


@pytest.mark.parametrize("make", [lambda: project()[0], lambda: flexible_shop("booleans")])
def test_a_resumed_run_takes_the_same_path(make):
    def last_steps(**flags):
        result = metaopt.solve(make(), max_evals=40_000, checkpoint="last.ckpt", overwrite=True, **flags)
        return result.variables, result.iterations

    metaopt.solve(make(), algo="critical-path", population=3, seed=1, max_evals=777, checkpoint="run.ckpt")
    assert last_steps(resume="run.ckpt") == last_steps(algo="critical-path", population=3, seed=1)


def test_the_plan_is_drawn_and_its_table_reads_back():
    machine, duration = random_shop(5, 3)
    model, _, end = job_shop(machine, duration)
    model.minimize(end.max())
    result = metaopt.solve(model, seed=1, output="plan.csv", report="plan.html")
    assert "<img" in result._repr_html_() and "machine 2" in Path("plan.html").read_text()
    rows = csv.DictReader(Path("plan.csv").read_text().splitlines())
    ends = ends_of(result.variables["start"], machine, duration)
    assert sorted((row["resource"], int(row["end"])) for row in rows) == sorted(
        (f"machine {own}", last) for own, last in zip(machine.flat, ends.flat))
    assert metaopt.solve(model, algo="annealing", init_file="plan.csv", max_evals=1).variables == result.variables
    table = list(csv.reader(Path("plan.csv").read_text().splitlines()))
    next(row for row in table if row[0] == "start[2,3]")[table[0].index("start")] = 44
    with open("plan.csv", "w") as file:
        csv.writer(file).writerows(table)
    model, start, _ = job_shop(machine, duration)
    model.maximize(start.sum())  # or the task would be started early again
    assert metaopt.solve(model, algo="annealing", init_file="plan.csv", max_evals=1).variables["start"][1][2] == 44


def test_plain_numbers_give_a_plain_answer():
    assert metaopt.no_overlap([0, 2, 1], [2, 3, 0]) and not metaopt.no_overlap([0, 1], 2)
    assert metaopt.cumulative([0, 1, 2], 2, [1, 2, 1], 3) and not metaopt.cumulative([0, 1], 2, 2, 3)


def test_another_model_is_refused():
    with pytest.raises(ValueError, match="no_overlap or cumulative"):
        metaopt.solve("nqueens", algo="critical-path")
