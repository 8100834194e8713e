"""Declared routes and schedules of the public instances. Each comes with a check that owes nothing to the engine."""

from collections.abc import Callable
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

import metaopt
import numpy as np

Check = Callable[[dict[str, Any]], float]  # from the variables to the objective; it fails if they break a rule
Stated = tuple[metaopt.Model, Check]


def rows_of(path: Path) -> list[list[int]]:
    lines = (line.split() for line in path.read_text().splitlines())
    return [list(map(int, words)) for words in lines if words and all(word.isdigit() for word in words)]


def time_windows(path: Path) -> Stated:
    """Solomon's layout. Distances are cut down to one decimal, so all is counted in tenths."""
    (vehicles, capacity), first, *customers = rows_of(path)
    table = np.array([*customers, first])
    place, demand, (ready, due, service) = table[:, 1:3], table[:, 3], 10 * table[:, 4:].T
    leg = np.floor(10 * np.linalg.norm(place[:, None] - place, axis=2)).astype(int)
    depot = len(customers)

    def visit(state: tuple[Any, ...], stop: Any) -> tuple[Any, ...]:
        here, length, load, time, late = state
        step = metaopt.lookup(leg, here, stop)
        begin = np.maximum(time + step, metaopt.lookup(ready, stop))
        late += np.maximum(begin - metaopt.lookup(due, stop), 0)
        return stop, length + step, load + metaopt.lookup(demand, stop), begin + metaopt.lookup(service, stop), late

    model, total = metaopt.Model(), 0
    for route in model.routes("vans", depot, vehicles, coordinates=place[:-1], depots=place[-1]):
        _, length, load, _, late = visit(route.fold(visit, (depot, 0, 0, 0, 0)), depot)
        model.require(load <= capacity, "capacity")
        model.require(late == 0, "in time")
        total += length
    model.minimize(total / 10)

    def check(variables: dict[str, Any]) -> float:
        routes = variables["vans"]
        assert len(routes) == vehicles and sorted(stop for route in routes for stop in route) == list(range(depot))
        driven = 0
        for route in routes:
            assert demand[route].sum() <= capacity
            time = 0
            for here, stop in pairwise([depot, *route, depot]):
                time = max(time + leg[here, stop], ready[stop])
                assert time <= due[stop]
                time += service[stop]
                driven += leg[here, stop]
        return float(driven / 10)

    return model, check


def makespan_of(jobs: list[list[tuple[int, int, int]]]) -> float:
    """Of each job's steps as machine, start and end."""
    assert all(job[0][1] >= 0 and all(one[2] <= other[1] for one, other in pairwise(job)) for job in jobs)
    steps = [step for job in jobs for step in job]
    assert all(one[0] != other[0] or one[2] <= other[1] or other[2] <= one[1] for one, other in combinations(steps, 2))
    return max(end for _, _, end in steps)


def job_shop(path: Path) -> Stated:
    table = np.array(rows_of(path)[1:])
    machine, duration = table[:, ::2], table[:, 1::2]
    model = metaopt.Model()
    start = model.integers("start", duration.shape, 0, duration.sum())
    end = start + duration
    model.require(end[:, :-1] <= start[:, 1:], "order")
    for own in np.unique(machine):
        model.require(metaopt.no_overlap(start[machine == own], duration[machine == own]), "machine")
    model.minimize(end[:, -1].max())

    def check(variables: dict[str, Any]) -> float:
        starts = np.array(variables["start"])
        return makespan_of(np.stack([machine, starts, starts + duration], axis=-1).tolist())

    return model, check


def flexible_job_shop(path: Path) -> Stated:
    lines = path.read_text().strip().splitlines()
    (_, machines, *_), *rows = (list(map(int, map(float, line.split()))) for line in lines)
    job, times = [], []
    for number, row in enumerate(rows):
        numbers = iter(row[1:])
        for _ in range(row[0]):
            options = {next(numbers): next(numbers) for _ in range(next(numbers))}
            job.append(number)
            times.append([options.get(own + 1, 0) for own in range(machines)])
    time, follows = np.array(times), np.flatnonzero(np.diff(job) == 0)

    model = metaopt.Model()
    start = model.integers("start", len(job), 0, time.max(axis=1).sum())
    machine = model.integers("machine", len(job), 0, machines - 1)
    duration = metaopt.lookup(time, np.arange(len(job)), machine)
    end = start + duration
    model.require(duration > 0, "able")
    model.require(end[follows] <= start[follows + 1], "order")
    for own in range(machines):
        model.require(metaopt.no_overlap(start, duration, machine == own), "machine")
    model.minimize(end.max())

    def check(variables: dict[str, Any]) -> float:
        jobs: list[list[tuple[int, int, int]]] = [[] for _ in rows]
        for number, options, own, first in zip(job, times, variables["machine"], variables["start"]):
            assert options[own] > 0
            jobs[number].append((own, first, first + options[own]))
        return makespan_of(jobs)

    return model, check


def project(path: Path) -> Stated:
    """PSPLIB's layout with one mode."""
    _, *rows, capacity = rows_of(path)
    count = len(rows) // 2
    before, after = np.array([(row[0], later) for row in rows[:count] for later in row[3:]]).T - 1
    table = np.array(rows[count:])
    duration, demand = table[:, 2], table[:, 3:]

    model = metaopt.Model()
    start = model.integers("start", count, 0, duration.sum())
    model.require(start[before] + duration[before] <= start[after], "order")
    for own, most in enumerate(capacity):
        model.require(metaopt.cumulative(start, duration, demand[:, own], most), "resource")
    model.minimize((start + duration).max())

    def check(variables: dict[str, Any]) -> float:
        starts = np.array(variables["start"])
        ends = starts + duration
        assert starts.min() >= 0 and (ends[before] <= starts[after]).all()
        assert all((demand[(starts <= time) & (time < ends)].sum(axis=0) <= capacity).all() for time in starts)
        return float(ends.max())

    return model, check
