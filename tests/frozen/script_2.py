"""A script as written for version 0.2.0, which must never be edited. It writes files in the current folder."""

import metaopt
import numpy as np


def cost(x, ribs, painted, material, order):
    return float(np.sum((x - 1) ** 2)) + abs(ribs - 7) + painted + (material != "steel") + order.index("cut")


SPACE = {
    "x": metaopt.Real(-5, 5, size=2, step=0.5),
    "ribs": metaopt.Integer(0, 12),
    "painted": metaopt.Boolean(),
    "material": metaopt.Choice(["steel", "aluminium"]),
    "order": metaopt.Permutation(["roll", "cut", "weld"]),
}


def functions():
    result = metaopt.minimize(cost, SPACE, max_evals=20_000, seed=1)
    assert result.objective == 0 == cost(**result.arguments())
    assert result.feasible and result.variables["ribs"] == 7 and result.fields["seed"] == 1
    assert metaopt.last_result().objective == 0

    result = metaopt.maximize(lambda rate: -abs(rate - 0.01), {"rate": metaopt.Real(1e-5, 1, log=True)}, seed=1)
    assert result.objective > -1e-4

    def both(n):
        return {"low": n, "high": n, "at_most_four": n - 4}

    result = metaopt.minimize(both, {"n": metaopt.Integer(1, 9)}, objectives={"low": "minimize", "high": "maximize"},
                              constraints=["at_most_four"], vectorized=True, algo="nsga2", max_evals=500, seed=1)
    assert len(result.front) == 4


def study():
    told = []
    with metaopt.Study(SPACE, max_evals=12, workers=3, seed=1) as asking:
        while batch := asking.ask():
            values = [cost(**candidate) for candidate in batch]
            asking.tell(values)
            told += values
        assert asking.result().objective == min(told)


def operators():
    called = set()

    def flip(genes, rng):
        called.add("mutation")
        genes[rng.below(len(genes))] ^= 1

    def splice(own, other, rng):
        called.add("crossover")
        cut = rng.below(len(own))
        return np.concatenate([own[:cut], other[cut:]])

    def anyone(fitness, count, rng):
        called.add("selection")
        return [rng.below(len(fitness)) for _ in range(count)]

    def one_item(draft, count, rng):
        called.add("ruin")
        draft.remove(rng.below(draft.items()))

    mutation = metaopt.Mutation(flip, encoding="bits")

    def watch(run):
        if run.iterations == 2:
            run.swap(mutation=[mutation])
        if run.iterations == 5:
            run.stop()

    result = metaopt.solve("knapsack", n=200, algo="ga", crossover=metaopt.Crossover(splice, encoding="bits"),
                           selection=metaopt.Selection(anyone), callback=watch, seed=1)
    assert result.iterations == 5
    metaopt.solve("tsp", n=10, algo="lns", ruin=metaopt.Ruin(one_item), max_evals=500, seed=1)
    assert called == {"mutation", "crossover", "selection", "ruin"}
    assert str(metaopt.check(mutation)).startswith("ok")


def files():
    metaopt.solve("qap", n=12, algo="tabu", max_evals=300, checkpoint="run.ckpt", report="run.html", seed=1)
    assert metaopt.resume("run.ckpt", max_evals=600).evaluations == 600
    table = metaopt.compare(cost, SPACE, algo=["random", {"algo": "ga", "population": 10}], runs=2, max_evals=50,
                            out="results")
    assert "random" in str(table)


def mistakes():
    try:
        metaopt.solve("nqueens", algo="ga", population=0)
    except ValueError:
        return
    raise AssertionError("a bad argument must raise ValueError")


for part in (functions, study, operators, files, mistakes):
    part()
