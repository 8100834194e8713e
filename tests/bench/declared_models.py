"""Declared models of the public instances, each in the usual spellings."""

from collections import Counter
from itertools import combinations
from pathlib import Path
from typing import Any

import metaopt
import numpy as np

HARD_SUDOKU = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"


def sudoku() -> metaopt.Model:
    given = np.array(list(HARD_SUDOKU), int).reshape(9, 9)
    model = metaopt.Model()
    cell = model.integers("cell", (9, 9), 1, 9)
    model.require(cell[given > 0] == given[given > 0], "given")
    for unit in (*cell, *cell.T, *cell.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)):
        model.require(metaopt.all_different(unit), "once")
    return model


def queens(size: int) -> metaopt.Model:
    model = metaopt.Model()
    rows = model.integers("rows", size, 1, size)
    for slope in (0, 1, -1):
        model.require(metaopt.all_different(rows + slope * np.arange(size)), "no attack")
    return model


def golomb(count: int) -> metaopt.Model:
    model = metaopt.Model()
    marks = model.integers("marks", count, 0, count * count)
    model.require([marks[0] == 0, *(marks[:-1] < marks[1:])], "in order")
    model.require(metaopt.all_different([later - first for first, later in combinations(marks, 2)]), "distances")
    model.minimize(marks[-1])
    return model


def one_of(model: metaopt.Model, shape: tuple[int, ...], values: int, as_booleans: bool) -> Any:
    """A condition for each item and value, along the last axis."""
    if not as_booleans:
        return model.integers("choice", shape, 0, values - 1).reshape(*shape, 1) == np.arange(values)
    chosen = model.booleans("chosen", (*shape, values))
    model.require(chosen.sum(axis=-1) == 1, "one each")
    return chosen


def assignment(path: Path, as_booleans: bool) -> metaopt.Model:
    agents, jobs, *rest = map(int, path.read_text().split())
    cost, need = np.reshape(rest[:-agents], (2, agents, jobs))
    model = metaopt.Model()
    does = one_of(model, (jobs,), agents, as_booleans).T
    model.require((does * need).sum(axis=1) <= rest[-agents:], "capacity")
    model.minimize((does * cost).sum())
    return model


def exams(path: Path, periods: int) -> metaopt.Model:
    lines = filter(str.strip, path.read_text().splitlines())
    students = [sorted(int(exam) - 1 for exam in line.split()) for line in lines]
    shared = Counter(pair for taken in students for pair in combinations(taken, 2))
    one, other = np.array(list(shared)).T
    model = metaopt.Model()
    period = model.integers("period", max(taken[-1] for taken in students) + 1, 0, periods - 1)
    model.require(period[one] != period[other], "no clash")
    nearness = metaopt.lookup([0, 16, 8, 4, 2, 1] + [0] * periods, abs(period[one] - period[other]))
    model.minimize(nearness @ np.array(list(shared.values())) / len(students))
    return model


def sections_of(path: Path) -> dict[str, list[list[str]]]:
    sections: dict[str, list[list[str]]] = {}
    for line in path.read_text().splitlines():
        if line.startswith("SECTION_"):
            rows = sections[line.strip().removeprefix("SECTION_")] = []
        elif line.strip() and not line.startswith("#"):
            rows.append(line.strip().split(","))
    return sections


def limit_runs(model: metaopt.Model, holds: Any, shortest: int) -> None:
    """No run of days on which it holds is shorter, except at either end."""
    for length in range(1, shortest):
        for day in range(1, len(holds) - length):
            model.require(holds[day - 1] | holds[day + length] | ~holds[day:day + length].all(), "short run")


def roster(path: Path, as_booleans: bool) -> metaopt.Model:
    """With booleans it has a variable for each shortfall and excess too, as an integer program would."""
    data = sections_of(path)
    days = int(data["HORIZON"][0][0])
    shifts = {row[0]: index + 1 for index, row in enumerate(data["SHIFTS"])}
    staff = {row[0]: index for index, row in enumerate(data["STAFF"])}
    model = metaopt.Model()
    has = one_of(model, (len(staff), days), len(shifts) + 1, as_booleans)
    works = ~has[:, :, 0]
    for name, _, banned in data["SHIFTS"]:
        for later in filter(None, banned.split("|")):
            model.require(~(has[:, :-1, shifts[name]] & has[:, 1:, shifts[later]]), "rest")
    for name, most_shifts, *limits in data["STAFF"]:
        own, busy = has[staff[name]], works[staff[name]]
        most, least, longest, shortest, shortest_break, weekends = map(int, limits)
        for shift, count in (pair.split("=") for pair in most_shifts.split("|")):
            model.require(own[:, shifts[shift]].sum() <= int(count), "shifts")
        minutes = (own * ([0] + [int(row[1]) for row in data["SHIFTS"]])).sum()
        model.require([least <= minutes, minutes <= most], "minutes")
        model.require([busy[day:day + longest + 1].sum() <= longest for day in range(days - longest)], "long run")
        limit_runs(model, busy, shortest)
        limit_runs(model, ~busy, shortest_break)
        model.require((busy[5::7] | busy[6::7]).sum() <= weekends, "weekends")
    for name, *off in data["DAYS_OFF"]:
        model.require(~works[staff[name], list(map(int, off))], "day off")
    cost = sum(int(weight) * (has[staff[name], int(day), shifts[shift]] != (wish == "ON"))
               for wish in ("ON", "OFF") for name, day, shift, weight in data[f"SHIFT_{wish}_REQUESTS"])
    on_day, of_shift, wanted, under_price, over_price = np.array(
        [[int(day), shifts[shift], *map(int, rest)] for day, shift, *rest in data["COVER"]]).T
    present = has.sum(axis=0)[on_day, of_shift]
    if as_booleans:
        under, over = model.integers("slack", (2, len(wanted)), 0, len(staff))
        model.require(present + under - over == wanted, "cover")
    else:
        under, over = np.maximum(wanted - present, 0), np.maximum(present - wanted, 0)
    model.minimize(cost + under @ under_price + over @ over_price)
    return model


def many_terms(terms: int) -> metaopt.Model:
    """An assignment with a term of the cost and a term of a capacity for each pair of agent and job."""
    agents, jobs = 100, terms // 200
    cost, need = np.random.default_rng(1).integers(1, 100, (2, agents, jobs))
    model = metaopt.Model()
    does = one_of(model, (jobs,), agents, False).T
    model.require((does * need).sum(axis=1) <= need.sum(axis=1) // agents, "capacity")
    model.minimize((does * cost).sum())
    return model
