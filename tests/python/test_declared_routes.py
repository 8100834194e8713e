"""Declared routes. Plain loops check each plan."""

import collections
import csv
import itertools
from pathlib import Path

import metaopt
import numpy as np
import pytest


class Deliveries:
    """Van v leaves from place `count` + v % 2. The last list has the customers that are left out."""

    def __init__(self, count, vans, seed=1):
        rng = np.random.default_rng(seed)
        self.count, self.vans = count, vans
        self.place = rng.integers(0, 40, (count + 2, 2))
        self.leg = abs(self.place[:, None] - self.place).sum(axis=2)
        self.demand, self.prize = rng.integers(1, 6, count), rng.integers(30, 90, count)
        self.ready = rng.integers(0, 100, count)

    def model(self):
        def visit(state, stop):
            here, length, time, late = state
            step = metaopt.lookup(self.leg, here, stop)
            time = np.maximum(time + step, metaopt.lookup(self.ready, stop))
            return stop, length + step, time, late + np.maximum(time - metaopt.lookup(self.ready + 30, stop), 0)

        model = metaopt.Model()
        depots = [*(self.place[self.count + van % 2] for van in range(self.vans)), None]
        *routes, left_out = model.routes("vans", self.count, self.vans + 1, coordinates=self.place[:-2], depots=depots)
        has_trailer, total = model.booleans("trailer", self.vans), left_out.sum(self.prize)
        for van, route in enumerate(routes):
            home = self.count + van % 2
            last, length, _, late = route.fold(visit, (home, 0, 0, 0))
            model.require([late == 0, route.sum(self.demand) <= 6 + 9 * has_trailer[van]])
            total += length + metaopt.lookup(self.leg, last, home) + 7 * has_trailer[van]
        model.minimize(total)
        return model

    def cost(self, vans, trailer):
        assert sorted(itertools.chain(*vans)) == list(range(self.count))
        total = self.prize[vans[-1]].sum() + 7 * sum(trailer)
        for van, route in enumerate(vans[:-1]):
            here, time = self.count + van % 2, 0
            for stop in route:
                time = max(time + self.leg[here, stop], self.ready[stop])
                total, here = total + self.leg[here, stop], stop
                if time > self.ready[stop] + 30:
                    return np.inf
            if self.demand[route].sum() > 6 + 9 * trailer[van]:
                return np.inf
            total += self.leg[here, self.count + van % 2]
        return total


def plans(items, lists):
    for order in itertools.permutations(range(items)):
        for cuts in itertools.combinations_with_replacement(range(items + 1), lists - 1):
            yield [list(order[first:end]) for first, end in itertools.pairwise([0, *cuts, items])]


@pytest.mark.parametrize("seed", range(3))
def test_the_optimum_and_the_count_are_those_of_brute_force(seed):
    task = Deliveries(4, 2, seed)
    costs = np.array([task.cost(vans, trailer) for vans in plans(4, 3) for trailer in np.ndindex(2, 2)])
    result = metaopt.solve(task.model(), seed=1)
    assert (result.status, result.objective) == ("optimal", costs.min())
    assert metaopt.solve(task.model(), algo="lns", seed=1, max_evals=20_000).objective == costs.min()
    for prune in ("constraint", "forward"):
        assert metaopt.solve(task.model(), algo="backtracking", prune=prune, count=True).count == (costs < np.inf).sum()


@pytest.mark.parametrize("algo", ["auto", "lns", "lns --ruin worst,related --recreate regret,packing", "ga",
                                  "constraint-weighting", "annealing", "hillclimb", "tabu", "ils"])
def test_every_algorithm_reports_what_its_plan_costs(algo):
    task = Deliveries(50, 6)
    result = metaopt.solve(task.model(), algo=algo, seed=1, max_evals=20_000)
    assert result.objective == task.cost(**result.variables) < task.prize.sum()


def test_a_users_ruin_sees_which_stops_are_near():
    task = Deliveries(60, 6)

    def nearby(draft, count, rng):
        item = rng.below(task.count)
        near = list(draft.related(item))
        assert task.leg[item, near[0]] == np.delete(task.leg[item, :-2], item).min()
        for other in [item, *near[:count]]:
            draft.remove(other)

    first = metaopt.solve(task.model(), algo="lns", seed=1, max_evals=1)
    result = metaopt.solve(task.model(), algo="lns", ruin=metaopt.Ruin(nearby), seed=1, max_evals=100_000)
    assert result.objective == task.cost(**result.variables) < first.objective


def test_jobs_find_the_cheap_set_ups_that_are_hidden_among_dear_ones():
    rng = np.random.default_rng(1)
    setup, chains = rng.integers(10, 50, (49, 48)), rng.permutation(48).reshape(12, 4)
    setup[np.c_[np.full(12, 48), chains[:, :-1]], chains] = 1
    model = metaopt.Model()
    ends = [machine.fold(lambda state, job: (job, state[1] + metaopt.lookup(setup, state[0], job)), (48, 0))[1]
            for machine in model.routes("machines", 48, 12)]
    model.minimize(sum(ends))
    assert metaopt.solve(model, seed=1, max_evals=3_000_000, target=48).objective == 48


def test_a_resumed_run_takes_the_same_path():
    model = Deliveries(50, 6).model()
    whole = metaopt.solve(model, algo="lns", seed=1, max_evals=90_000)
    metaopt.solve(model, algo="lns", seed=1, max_evals=33_333, checkpoint="run.ckpt")
    resumed = metaopt.solve(model, resume="run.ckpt", max_evals=90_000)
    assert (resumed.variables, resumed.iterations) == (whole.variables, whole.iterations)


def test_the_plan_is_drawn_and_its_table_reads_back():
    model = Deliveries(12, 3).model()
    result = metaopt.solve(model, seed=1, max_evals=5000, output="plan.csv", report="plan.html")
    assert "<img" in result._repr_html_() and "stroke-linejoin" in Path("plan.html").read_text()
    rows = [row for row in csv.DictReader(Path("plan.csv").read_text().splitlines()) if row["route"]]
    listed = [[int(row["value"]) for row in rows if row["route"] == str(number)] for number in range(1, 5)]
    assert listed == result.variables["vans"]
    for start in ({"init_file": "plan.csv"}, {"start": result.variables}):
        assert metaopt.solve(model, algo="lns", max_evals=1, **start).variables == result.variables


def test_a_state_may_be_a_named_tuple():
    Trip = collections.namedtuple("Trip", "number stops")
    model = metaopt.Model()
    route, = model.routes("order", 3, 1)
    model.minimize(route.fold(lambda trip, item: Trip(10 * trip.number + item, trip.stops + 1), Trip(7, 0)).number)
    assert metaopt.solve(model).objective == 7012


@pytest.mark.parametrize("flags", [{}, {"weights": "1,1"}])
def test_a_front_starts_from_plans_that_keep_the_rules(flags):
    task = Deliveries(60, 15)
    model = task.model()
    model.minimize(model.integer("other", 0, 9), "other")
    result = metaopt.solve(model, seed=1, max_evals=300, **flags)
    best = result.fields if flags else result.front[0]
    assert task.cost(best["variables"]["vans"], best["variables"]["trailer"]) < 0.7 * task.prize.sum()


def test_a_function_gets_the_routes_as_lists():
    model = metaopt.Model()
    first, _ = model.routes("teams", 4, 2)
    model.require(first.size == 3)
    model.maximize(lambda teams: int("".join(map(str, teams[0]))))
    assert metaopt.solve(model).variables["teams"] == [[3, 2, 1], [0]]


@pytest.mark.parametrize("mistake, message", [
    (lambda route: route.sum([0, 5, 6, 7]), "none for a depot"),
    (lambda route: list(route), "route.fold"),
    (lambda route: route.fold(lambda state, item: state[0] + item, (0,)), "must be a tuple"),
    (lambda route: route.fold(lambda state, item: (item, item), (0,)), "starts with 1 values, but its step returns 2"),
    (lambda route: route.fold(lambda state, item: (max(state[0], item),), (0,)), "maximum"),
])
def test_a_mistake_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake(metaopt.Model().routes("vans", 3, 2)[0])
