import itertools
import pickle
import sys
from pathlib import Path

import metaopt
import numpy as np
import pytest


def count(model):
    return metaopt.solve(model, algo="backtracking", count=True).count


def best(model):
    return metaopt.solve(model, algo="backtracking")


def packing(capacity=40, cheapest=1):
    model = metaopt.Model()
    take = model.integers("take", 12, 0, 3)
    model.require(take @ np.arange(2, 14) <= capacity)
    model.maximize(take @ np.arange(cheapest, cheapest + 12) ** 2)
    return model


def test_the_first_example(capsys):
    model = metaopt.Model()
    rows, columns = model.integers("rows", 8, 1, 8), np.arange(8)
    model.require(metaopt.all_different(rows), "one to a row")
    model.require(metaopt.all_different(rows + columns))
    model.require(metaopt.all_different(rows - columns))
    print(metaopt.solve(model, algo="backtracking", count=True).count)  # 92
    print(metaopt.solve(model, algo="ga").variables["rows"])

    hours, pay = np.array([[3, 4, 2, 5], [4, 2, 3, 3]]), np.array([[9, 7, 4, 8], [6, 8, 5, 9]])
    model = metaopt.Model()
    worker = model.integers("worker", 4, 0, 1)
    does = worker == np.arange(2)[:, None]
    model.require((does * hours).sum(axis=1) <= [7, 7], "hours")
    model.minimize((does * pay).sum(), "pay")
    print(metaopt.solve(model).objective)  # 26

    solutions, queens, objective = capsys.readouterr().out.splitlines()
    assert (solutions, sorted(eval(queens)), objective) == ("92", [1, 2, 3, 4, 5, 6, 7, 8], "26")


def test_variables_come_back_with_their_names_shapes_and_values():
    model = metaopt.Model()
    cube = np.arange(24).reshape(2, 3, 4)
    wanted = {"flag": True, "cube": cube.tolist(), "size": 2.5, "order": [2, 0, 1], "step": 0.3, "shift": "night",
              "bits": [[[False], [True]]], "kinds": [[["b", None]], [[None, "a"]]], "pair": (1, 2)}
    declared = {"flag": model.boolean("flag"), "cube": model.integers("cube", (2, 3, 4), cube - 1, 30),
                "size": model.choice("size", np.array([1, 2.5])), "order": model.permutation("order", 3),
                "step": model.real("step", 0.1, 1, step=0.1), "shift": model.choice("shift", ["day", "night"]),
                "bits": model.booleans("bits", (1, 2, 1)), "kinds": model.choices("kinds", (2, 1, 2), ["a", "b", None]),
                "pair": model.choice("pair", [(0, 1), (1, 2)])}
    model.require(declared[name] == value for name, value in wanted.items())
    result = pickle.loads(pickle.dumps(best(model)))
    assert result.variables == wanted and list(result.variables) == list(wanted)
    assert np.array_equal(result.arguments()["cube"], cube) and result.arguments()["kinds"].shape == (2, 1, 2)


def test_each_item_keeps_its_own_bounds():
    model = metaopt.Model()
    model.integers("x", (2, 2), [0, 1], [[1], [3]])
    assert count(model) == 2 * 1 * 4 * 3
    model = metaopt.Model()
    model.maximize(model.reals("x", 2, -1, [0.5, 2]).sum())
    assert metaopt.solve(model, algo="de", max_evals=5000, seed=1).variables["x"] == pytest.approx([0.5, 2], abs=1e-3)


@pytest.mark.parametrize("rule, holds", [
    (lambda x, y: x[0] != "off", lambda x, y: x[0] != "off"),
    (lambda x, y: np.array(["day", "off"]) == x, lambda x, y: x == ("day", "off")),
    (lambda x, y: x[0] == y, lambda x, y: x[0] == y),
    (lambda x, y: np.isin(x, ["day", "night"]).sum() == 1, lambda x, y: x.count("off") == 1),
    (lambda x, y: metaopt.all_different([*x, y]), lambda x, y: len({*x, y}) == 3),
    (lambda x, y: np.where(y == "ill", "off", x[::-1]) == "off", lambda x, y: y == "ill" or x == ("off", "off")),
    (lambda x, y: metaopt.lookup([8, 10, 0], x).sum() > 10, lambda x, y: "off" not in x),
    (lambda x, y: metaopt.lookup({"ill": 1, "night": 2}, y) == 2, lambda x, y: y == "night"),
    (lambda x, y: x[(y == "ill") * 2 - 1] == "day", lambda x, y: x[1] == "day"),
    (lambda x, y: metaopt.allowed([x[0], y, x[1] == "day"], {("off", "ill", 1), ("day", "night", 0)}),
     lambda x, y: (x[0], y, x[1] == "day") in {("off", "ill", 1), ("day", "night", 0)}),
])
def test_choices_of_words(rule, holds):
    model = metaopt.Model()
    shifts, others = ["day", "night", "off"], ["night", "ill"]
    model.require(rule(model.choices("x", 2, shifts), model.choice("y", others)))
    assert count(model) == sum(holds(x, y) for x in itertools.product(shifts, repeat=2) for y in others)


@pytest.mark.parametrize("rule, solutions", [
    (lambda x: metaopt.all_different(x.reshape(2, 2)), 24),
    (lambda x: metaopt.all_different([x[0], 1, x[1] + 1]), 7 * 16),
    (lambda x: metaopt.circuit(x), 6),
    (lambda x: ~metaopt.circuit(list(x)), 250),
    (lambda x: metaopt.allowed(x[:2], [[0, 1], [2, 2], [9, 9]]), 2 * 16),
    (lambda x: metaopt.allowed(x.reshape(2, 2), np.array([[0, 1], [2, 2], [3, 0]])), 9),
    (lambda x: metaopt.allowed(x[0], [1, 2]), 128),
    (lambda x: metaopt.allowed(x, []), 0),
    (lambda x: metaopt.lookup([5, 6], x[0]) > 0, 128),
    (lambda x: [True, np.True_, np.ones(2, bool), [], x[0] == 1, [x[1:] < 2, (x[1] == 0,)]], 4),
    (lambda x: np.array([x[0] == 1, x[1] == 1]), 16),
    (lambda x: x[:0] == 1, 256),
    (lambda x: False, 0),
    (lambda x: [x[0] == 1, np.False_], 0),
    (lambda x: [metaopt.all_different([1, 2]), metaopt.circuit([1, 2, 0]), metaopt.allowed([1, 2], [[1, 2]])], 256),
    (lambda x: metaopt.all_different([1, 1]) | metaopt.circuit([1, 0, 2]) | metaopt.allowed([1, 2], [[2, 1]]), 0),
])
def test_what_require_takes(rule, solutions):
    model = metaopt.Model()
    model.require(rule(model.integers("x", 4, 0, 3)))
    assert count(model) == solutions


def test_a_model_is_extended_between_runs_and_during_one():
    model = metaopt.Model()
    x = model.integers("x", 2, 0, 9)
    total = x.sum()
    assert count(model) == 100
    model.require(total == 9)
    assert count(model) == 10
    model.minimize(total + model.integer("y", 2, 5))
    added = []
    result = metaopt.solve(model, algo="ga", max_evals=2000, seed=1,
                           callback=lambda run: added.append(model.require(np.tile(x[0], 1000) >= 10)))
    assert added and result.objective == 11
    assert best(model).status == "infeasible"


def test_a_long_sum_from_a_loop():
    model = metaopt.Model()
    x = model.booleans("x", 10)
    model.maximize(sum(x[i % 10] * (i % 3) for i in range(60_000)))
    assert best(model).objective == 60_000


def test_an_infeasible_result_names_what_fails():
    model = metaopt.Model()
    x = model.integers("x", 3, 0, 1)
    model.require(x.sum() >= 0, "holds")
    model.require(x[0] * x[1] >= 50, "too much")
    for bound in (0, 1, 2, 3):
        model.require(x[2] + 1 > bound)
    line = f"line {sys._getframe().f_lineno - 1}"
    result = metaopt.solve(model, algo="random", max_evals=300, seed=1)
    assert result.failing == ["too much", line] and result.constraints[line] == [0, 0, 1, 2]
    assert f"failing=['too much', '{line} (2 of 4)']" in repr(result)
    for number in range(3000):
        model.require(x.sum() > 3, f"rule {number}")
    result = metaopt.solve(model, algo="random", max_evals=10, seed=1)
    assert len(result.failing) == 3002 and "and 2994 more" in repr(result) and len(repr(result)) < 400
    assert "failing" not in repr(best(packing())) and best(packing()).failing == []


def test_several_objectives_make_a_front():
    model = metaopt.Model()
    x = model.integer("x", 0, 9)
    model.require(x <= 4)
    model.minimize(x)
    model.maximize(lambda x: x * x)
    model.maximize(x + 1)
    result = metaopt.solve(model, algo="nsga2", max_evals=1000, seed=1)
    assert result.objective_names == ["objective", "objective-2", "objective-3"]
    assert sorted(point["objectives"] for point in result.front) == [[x, x * x, x + 1] for x in range(5)]
    model.require(x * x == 2, "root")
    assert metaopt.solve(model, algo="nsga2", max_evals=300, seed=1).failing == ["root"]


@pytest.mark.parametrize("algo", ["auto", "ga", "annealing", "tabu", "random", "backtracking"])
def test_a_function_never_sees_a_design_that_breaks_a_rule(algo):
    model = metaopt.Model()
    x = model.integers("x", (1, 1, 3), 0, 4)
    kind = model.choice("kind", ["a", "b", "c"])
    model.require([metaopt.all_different(x), kind != "c"])
    seen = []

    def cost(kind, x):
        seen.append((kind, x))
        return x.ravel() @ [1, 2, 3] + (kind == "a")

    def overwrites(x, unused=None):
        x[...] = 0
        return True

    model.require(overwrites)
    model.require(lambda **values: values["x"].ravel() >= 1, "positive")
    model.require(lambda x: 4 - x[0, 0, 0], "first")
    model.minimize(cost)
    result = metaopt.solve(model, algo=algo, max_evals=5000, seed=1)
    assert (result.objective, result.variables) == (11, {"x": [[[4, 2, 1]]], "kind": "b"})
    assert all(kind != "c" and x.shape == (1, 1, 3) and len(set(x.flat)) == 3 for kind, x in seen)


def test_a_functions_constraint_fails_by_name_and_its_exception_comes_through():
    model = metaopt.Model()
    model.integers("x", 2, 0, 3)
    for bound in (1, 9):
        model.require(lambda values, bound=bound: values.sum() > bound, "much")
    assert metaopt.solve(model, algo="random", max_evals=200, seed=1).constraints == {"much": [0, 1]}
    model.minimize(lambda x: {}["missing"])
    with pytest.raises(KeyError, match="missing"):
        metaopt.solve(model, max_evals=10)
    with pytest.raises(KeyError, match="missing"):
        metaopt.compare(model, algo="ga", runs=2, max_evals=10, out="runs")


def test_threads_give_the_same_answer():
    one, two = (metaopt.solve(packing(), algo="ga", max_evals=3000, seed=1, threads=threads) for threads in (1, 2))
    assert one.solution == two.solution
    assert metaopt.solve(packing(), algo="backtracking", threads=2).objective == 3 * 144


def test_a_checkpoint_resumes_with_the_same_model_only():
    flags = dict(algo="ga", seed=2)
    metaopt.solve(packing(), max_evals=500, checkpoint="run.ckpt", **flags)
    for other in (packing(capacity=41), packing(cheapest=2)):
        with pytest.raises(ValueError, match="the same Model"):
            metaopt.solve(other, resume="run.ckpt")
    with pytest.raises(ValueError, match="for a Model's, to solve"):
        metaopt.resume("run.ckpt")
    moved = metaopt.Model()  # to other lines, and with an expression that no rule uses
    take = moved.integers("take", 12, 0, 3)
    take.max()
    moved.require(take @ np.arange(2, 14) <= 40)
    moved.maximize(take @ np.arange(1, 13) ** 2)
    resumed = metaopt.solve(moved, resume="run.ckpt", max_evals=1500)
    whole = metaopt.solve(moved, max_evals=1500, **flags)
    assert (resumed.solution, resumed.evaluations) == (whole.solution, whole.evaluations)


def test_files_are_written_and_a_solution_is_a_start():
    model = packing()
    model.permutation("order", 3)
    found = metaopt.solve(model, algo="annealing", max_evals=2000, seed=1, output="best.txt", report="run.html")
    assert "take" in Path("run.html").read_text()
    assert metaopt.solve(model, algo="hillclimb", init_file="best.txt", max_evals=1).variables == found.variables


def test_compare_goes_on_with_the_same_model_only():
    flags = dict(algo=["ga", "annealing"], max_evals=500, out="runs")
    assert "annealing" in repr(metaopt.compare(packing(), runs=2, **flags))
    assert "annealing" in repr(metaopt.compare(packing(), runs=3, **flags))
    with pytest.raises(ValueError, match="another experiment"):
        metaopt.compare(packing(capacity=41), runs=3, **flags)


def test_check_passes_a_model_and_finds_a_function_that_varies():
    model = packing()
    assert metaopt.check(model)
    model = metaopt.Model()
    model.integers("x", 3, 0, 9)
    calls = itertools.count()
    model.minimize(lambda x: next(calls))
    assert "FAULT" in metaopt.check(model).text


def test_a_python_operator_gets_the_permutation_that_the_engine_has_found():
    model = metaopt.Model()
    x = model.integers("x", 6, 1, 6)
    model.require(metaopt.all_different(x))
    model.minimize(abs(np.diff(x)).sum() + x[0])
    seen = []

    def reverse(genes, rng):
        seen.append(sorted(genes))
        first, last = sorted(rng.two_below(len(genes)))
        genes[first:last + 1] = genes[first:last + 1][::-1].copy()

    result = metaopt.solve(model, algo="ga", mutation=metaopt.Mutation(reverse, "permutation"), max_evals=3000, seed=1)
    assert result.variables["x"] == [1, 2, 3, 4, 5, 6] and seen and all(genes == [0, 1, 2, 3, 4, 5] for genes in seen)
