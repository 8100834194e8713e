"""A script as written for version 0.3.0, which must never be edited. It writes files in the current folder."""

import metaopt
import numpy as np


def rules():
    model = metaopt.Model()
    rows, columns = model.integers("rows", 6, 1, 6), np.arange(6)
    for slope in (-1, 0, 1):
        model.require(metaopt.all_different(rows + slope * columns), "apart")
    assert metaopt.solve(model, algo="backtracking", count=True).count == 4
    model.maximize(metaopt.lookup([0, 5, 1, 7, 2, 3, 9], rows[0]), "worth")
    for algo in ("auto", "constraint-weighting", "backtracking-lns"):
        assert metaopt.solve(model, algo=algo, max_evals=20_000, seed=1).objective == 7
    model.require(rows[0] == 1, "corner")
    assert metaopt.solve(model, seed=1).failing


def routes():
    house = [9, 1, 8, 2, 0]

    def visit(state, stop):
        here, length = state
        return stop, length + abs(metaopt.lookup(house, stop) - metaopt.lookup(house, here))

    model, total = metaopt.Model(), 0
    for route in model.routes("vans", 4, 2):
        total += visit(route.fold(visit, (4, 0)), 4)[1]
        model.require(route.sum([1, 1, 1, 1]) <= 2)
    model.minimize(total)
    result = metaopt.solve(model, seed=1)
    assert result.objective == 22 and sorted(map(sorted, result.variables["vans"])) == [[0, 2], [1, 3]]


def schedule():
    model, days = metaopt.Model(), np.array([3, 5, 2])
    start = model.integers("start", 3, 0, 10)
    model.require(metaopt.no_overlap(start[:2], days[:2]))
    model.require(metaopt.cumulative(start, days, [2, 1, 2], 3))
    model.minimize((start + days).max())
    assert metaopt.solve(model, algo="critical-path", islands=2, max_evals=2000, seed=1).objective == 8


def functions():
    space = {"kind": metaopt.Choice(["line", "tree"]), "depth": metaopt.Integer(1, 99, log=True, when={"kind": "tree"}),
             "x": metaopt.Real([1, -4], [2, -2], size=2)}
    result = metaopt.minimize(lambda kind, depth, x: (depth != 77) + abs(2 * x[0] + x[1]), space, max_evals=5, seed=1,
                              start={"kind": "tree", "depth": 77, "x": [1.5, -3]})
    assert result.objective == 0


def operators():
    seen = []
    sphere = {"problem": "function", "function": "sphere", "n": 2, "max_evals": 300, "seed": 1}
    ones = metaopt.Initializer(lambda count, length, rng: np.ones((count, length)), "real")
    whole = metaopt.Repair(lambda genes, rng: np.trunc(genes), "real")
    step = metaopt.Mutation(lambda genes, rng, lower, upper: np.clip(genes + rng.normal(), lower, upper), "real",
                            observe=lambda children: seen.extend(children))
    assert metaopt.solve(algo="ga", population=10, init=ones, repair=whole, mutation=step, **sphere).objective == 0
    assert isinstance(seen[0], metaopt.ScoredChild) and any(child.is_own for child in seen)
    greedy = metaopt.Acceptance(lambda now, after, rng: after <= now)
    assert metaopt.solve(algo="annealing", acceptance=greedy, **sphere).objective < 1
    origin = metaopt.Strategy(lambda population, target, weight, rng, leaders, replaced: 0 * population[target])
    assert metaopt.solve(algo="de", population=10, strategy=origin, **sphere).objective == 0


def tuning():
    tuned = metaopt.tune("qap", n=8, test="n=9", max_evals=100, runs=40, seed=1, out="tuned",
                         algo={"algo": "ga", "population": metaopt.Integer(4, 40)})
    assert tuned.best.startswith("ga --population ") and tuned.test["on_new_instances"]
    assert tuned.parameters[0]["name"] == "--population" and "beaten_by" in tuned.leaders[0]


for part in (rules, routes, schedule, functions, operators, tuning):
    part()
