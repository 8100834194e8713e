"""Bounds for each item, scales, variables that may not exist, and designs to begin with."""

import csv
import enum
from pathlib import Path

import metaopt
import numpy as np
import pytest
from metaopt import Boolean, Choice, Integer, Permutation, Real

TUNING = {
    "kind": Choice(["line", "tree", "forest"]),
    "depth": Integer(1, 4, when={"kind": ["tree", "forest"]}),
    "bagged": Boolean(when={"kind": "forest"}),
    "trees": Choice([10, 100], size=2, when={"bagged": True}),
}
DESIGNS = 1 + 4 + 4 * (1 + 4)


def loss(kind, depth, bagged, trees):
    assert (depth is None, bagged is None, trees is None) == (kind == "line", kind != "forest", not bagged)
    return 5 if kind == "line" else abs(depth - 3) + (kind == "forest")


def calls_of(space, **flags):
    calls = []
    metaopt.minimize(lambda **values: calls.append(values) or 0.0, space, seed=1, **flags)
    return calls


@pytest.mark.parametrize("variable, values", [
    (Integer(-3, 8, step=4), {-3, 1, 5}),
    (Integer(1, 6, log=True), {1, 2, 3, 4, 5, 6}),
    (Integer([0, 10], [1, 12]), {(first, second) for first in (0, 1) for second in (10, 11, 12)}),
    (Integer([2, 6], [5, 6], size=2, step=2), {(2, 6), (4, 6)}),
    (Real([[0.5], [1]], 1, size=(2, 1), step=0.5), {(0.5, 1), (1, 1)}),
])
def test_a_variable_has_just_its_values(variable, values):
    drawn = [call["x"] for call in calls_of({"x": variable}, algo="random", max_evals=500)]
    assert {tuple(value.ravel().tolist()) if np.ndim(value) else value for value in drawn} == values


def test_a_log_scale_gives_each_factor_the_same_attention_within_each_items_bounds():
    lows, highs = np.array([np.e, 1e-3]), np.array([np.pi, 1e3])
    calls = calls_of({"n": Integer(10, 10**5, log=True), "x": Real(lows, highs, log=True)}, algo="ga", max_evals=99)
    assert 30 < sum(call["n"] < 1000 for call in calls) < 70 and type(calls[0]["n"]) is int
    for sign, ends in ((1, lows), (-1, highs)):
        result = metaopt.minimize(lambda x: sign * np.log(x).sum(), {"x": Real(lows, highs, log=True)}, seed=1)
        found = np.array(result.variables["x"])
        assert found == pytest.approx(ends) and ((lows <= found) & (found <= highs)).all()


@pytest.mark.parametrize("algo", [None, "surrogate", "ga", "random"])
def test_no_design_is_paid_for_twice(algo):
    calls = [repr(call) for call in calls_of(TUNING, expensive=True, algo=algo, max_evals=60)]
    assert len(set(calls)) == len(calls) <= DESIGNS
    assert len(calls) == DESIGNS or algo in ("ga", "random")


def test_the_default_spends_each_evaluation_on_a_new_design():
    space = {"kind": Choice(["a", "b"]), "n": Integer(1, 50, log=True, when={"kind": "a"}),
             "x": Real(0, 1, when={"kind": "b"})}
    result = metaopt.minimize(lambda kind, n, x: x + 1 if n is None else n, space, expensive=True, max_evals=30, seed=1)
    assert result.calls == 30


def test_a_variable_that_does_not_exist_is_none_everywhere():
    assert metaopt.minimize(loss, TUNING, algo="backtracking", count=True).count == DESIGNS
    result = metaopt.minimize(loss, TUNING, expensive=True, max_evals=60, history="calls.csv", output="best.txt")
    assert result.variables == result.arguments() == {"kind": "tree", "depth": 3, "bagged": None, "trees": None}
    rows = list(csv.DictReader(Path("calls.csv").read_text().splitlines()))
    assert [row["depth"] for row in rows if row["kind"] == "line"] == [""]
    for given in ({"init_file": "calls.csv"}, {"init_file": "best.txt"}, {"start": result.variables}):
        assert metaopt.minimize(loss, TUNING, algo="hillclimb", max_evals=DESIGNS, **given).objective == 0
    rowwise = metaopt.minimize(lambda **all: list(map(loss, *all.values())), TUNING, vectorized=True, algo="ga",
                               max_evals=500)
    with metaopt.Study(TUNING, max_evals=40) as study:
        while batch := study.ask():
            study.tell([loss(**one) for one in batch])
    assert rowwise.variables == study.result().variables == result.variables


@pytest.mark.parametrize("algo", [None, "ga", "annealing", "surrogate"])
def test_the_starts_are_evaluated_first(algo):
    space = {"x": Real(-1, 1, size=(2, 2)), "n": Integer(1, 999, log=True), "on": Boolean(),
             "f": Choice([min, max, None]), "order": Permutation(["a", "b c"]), "places": Permutation(3)}
    first = {"x": np.eye(2) / 3, "n": np.int8(77), "on": True, "f": max, "order": ["b c", "a"], "places": [2, 0, 1]}
    starts = [first, {**first, "f": None}]
    calls = calls_of(space, start=starts, algo=algo, max_evals=5)
    for call, start in zip(calls, starts):
        assert all(np.array_equal(call[name], value) for name, value in start.items())


def test_a_declared_model_takes_a_start():
    model = metaopt.Model()
    x, order = model.integers("x", (2, 2, 2), 0, 999), model.permutation("order", 4)
    model.minimize((x - 7).sum() ** 2 + order @ [3, 2, 1, 0])
    start = {"x": np.full((2, 2, 2), 7), "order": range(4)}
    assert metaopt.solve(model, start=start, algo="hillclimb", max_evals=1).objective == 4


def test_a_resumed_run_does_not_begin_again():
    flags = {"start": [{"x": 0.9}, {"x": 0.8}], "algo": "ga", "population": 10, "seed": 1}
    space = {"x": Real(0, 1)}
    metaopt.minimize(lambda x: x, space, max_evals=35, checkpoint="saved", **flags)
    resumed = metaopt.minimize(lambda x: x, space, max_evals=99, resume="saved", **flags)
    assert resumed.objective == metaopt.minimize(lambda x: x, space, max_evals=99, **flags).objective


@pytest.mark.parametrize("space, start, message", [
    ({"x": Real(0, 1)}, {"x": 2}, "start: the value '2' of 'x' is outside 0 to 1"),
    ({"x": Real(0, 1)}, [{"x": 1}, {}], "start 2: "),
    ({"x": Real(0, 1)}, [0.5], "a dict with a value for each of ['x']"),
    ({"x": Real(0, 1)}, {"y": 1}, "'y', which is none of the variables"),
    ({"x": Real(0, 1, size=(2, 3))}, {"x": np.zeros((3, 2))}, "the shape (2, 3)"),
    ({"x": Choice("ab")}, {"x": "c"}, "'c' is none of its values"),
    ({"x": Real([0, 3], [1, 2])}, None, "'x' has the empty range 3 to 2"),
    ({"x": Real([0, 0], 1, size=3)}, None, "bounds of the shapes"),
    ({"x": Integer(0, 9, log=True)}, None, "must start above 0"),
    ({"x": Integer(0, 9, step=1.5)}, None, "cannot have the step 1.5"),
    ({"x": Integer([0, 1], 9, step=2)}, None, "whole steps apart"),
    ({"x": Real(0, 1, when={"k": "a"}), "k": Choice("ab")}, None, "declared before it"),
    ({"k": Choice("ab"), "x": Real(0, 1, when={"k": "c"})}, None, "'c' is none of its values"),
    ({"k": Real(0, 1), "x": Real(0, 1, when={"k": 1})}, None, "must be a Choice or a Boolean"),
])
def test_a_mistake_is_refused_by_name(space, start, message):
    with pytest.raises(ValueError) as refusal:
        calls_of(space, start=start)
    assert message in str(refusal.value)


class Metal(str, enum.Enum):
    STEEL = "steel"
    TIN = "tin"


@pytest.mark.parametrize("values", [list(Metal), [1, 1.0, True, "1"], [2**60, 2**60 + 1], [None, "None", "a\nb"]])
def test_a_choice_gives_the_very_objects(values):
    calls = calls_of({"one": Choice(values), "two": Choice(values, size=2)}, algo="random", max_evals=99)
    for drawn in ([call["one"] for call in calls], [call["two"].tolist()[0] for call in calls]):
        assert {(type(value), value) for value in drawn} == {(type(value), value) for value in values}
