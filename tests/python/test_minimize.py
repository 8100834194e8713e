import math
import os
import time
import traceback
from pathlib import Path

import metaopt
import numpy as np
import pytest

BOX = {"x": metaopt.Real(-5, 5, size=3)}


def bowl(x):
    return np.sum((x - 1) ** 2, axis=-1)


def test_each_kind_of_variable_arrives_as_declared():
    space = {"rate": metaopt.Real(1e-3, 10, log=True), "table": metaopt.Integer(0, 3, size=(2, 2)),
             "count": metaopt.Integer(-4, 4), "on": metaopt.Boolean(), "shape": metaopt.Choice([math.sin, None, 2]),
             "names": metaopt.Choice("ab", size=2), "order": metaopt.Permutation(["cut", "weld"]),
             "tour": metaopt.Permutation(3)}

    def gain(tour, order, names, shape, on, count, table, rate):
        assert (type(rate), type(count), type(on), table.shape) == (float, int, bool, (2, 2))
        return (-abs(math.log(rate)) + table.sum() - count + on + (shape is math.sin) + (names == "b").sum()
                + order.index("cut") + tour @ [2, 1, 0])

    result = metaopt.maximize(gain, space, max_evals=8000, seed=1)
    assert result.variables == {"rate": pytest.approx(1, abs=0.01), "table": [[3, 3], [3, 3]], "count": -4, "on": True,
                                "shape": math.sin, "names": ["b", "b"], "order": ["weld", "cut"],
                                "tour": [2, 1, 0]}
    assert gain(**result.arguments()) == result.objective


def test_constraints_arrays_and_equalities():
    def model(x):
        return x @ x, 1 - x[:2], x[2] - 2

    result = metaopt.minimize(model, BOX, constraints={"floors": 2}, equalities=["height"], max_evals=9000, seed=1)
    assert result.feasible and result.objective == pytest.approx(6, abs=0.01)


@pytest.mark.parametrize("flags", [dict(algo="cmaes"), dict(algo="annealing"), dict(algo="ga", islands=2),
                                   dict(algo="de", noisy=True), dict(algo="ga", expensive=True),
                                   dict(algo="ga", history="all.csv", overwrite=True)])
def test_vectorizing_changes_nothing_but_the_calls(flags):
    rows = []

    def together(x):
        rows.append(len(x))
        return bowl(x)

    one, many = (metaopt.minimize(function, BOX, vectorized=function is together, max_evals=777, seed=3, **flags)
                 for function in (bowl, together))
    assert (one.variables, one.evaluations) == (many.variables, many.evaluations)
    assert sum(rows) <= 777 + 2 and (len(rows) < 200 or flags["algo"] == "annealing")


def test_a_vectorized_batch_that_returns_after_the_time_limit_counts():
    values = []

    def slow(x):
        time.sleep(0.1)
        values.extend(bowl(x))
        return bowl(x)

    result = metaopt.minimize(slow, BOX, vectorized=True, expensive=True, time_limit=0.05, seed=1)
    assert (result.objective, result.calls) == (min(values), len(values))


def test_rare_bad_outcomes_keep_a_noisy_run_from_its_target():
    def risky(x, seed):
        return x @ x + 10 * (seed % 10 == 0)

    for seed in range(5):
        result = metaopt.minimize(risky, BOX, noisy=True, target=0.5, algo="cmaes", max_evals=3000, seed=seed)
        assert result.stop == "evaluations"


def test_a_front_in_both_directions():
    def both(x):
        return {"near": np.sum(x**2, axis=1), "sum": np.sum(x, axis=1), "positive": -x[:, 0]}

    result = metaopt.minimize(both, BOX, objectives={"near": "minimize", "sum": "maximize"}, constraints="positive",
                              vectorized=True, max_evals=3000, seed=1)
    assert len(result.front) == 100
    for point in result.front:
        x = result.arguments(point)["x"]
        assert x[0] >= 0 and point["objectives"] == pytest.approx([x @ x, x.sum()])


def test_noise_repeats_through_the_seed():
    def noisy(x, seed):
        return bowl(x) + np.random.default_rng(seed).normal()

    first, second = (metaopt.minimize(noisy, BOX, noisy=True, samples=50, max_evals=900, seed=1) for _ in range(2))
    assert first.objective == second.objective and first.samples >= 50 and 0.05 < first.standard_error < 0.3


def test_workers_are_other_processes_and_failures_are_counted():
    def slow(x):
        Path(f"{os.getpid()}.pid").touch()
        return None if x[0] > 3 else bowl(x)

    flags = dict(algo="random", max_evals=60, seed=1)
    pooled = metaopt.minimize(slow, BOX, workers=3, **flags)
    assert list(Path().glob("*.pid")) and not Path(f"{os.getpid()}.pid").exists()
    alone = metaopt.minimize(slow, BOX, expensive=True, **flags)
    assert (pooled.variables, pooled.failures) == (alone.variables, alone.failures) and pooled.failures > 0


def test_a_kept_array_stays_as_it_was():
    kept = []
    metaopt.minimize(lambda any_name: kept.append((any_name, any_name.copy())) or 1.0, BOX, algo="ga", max_evals=500)
    assert len(kept) > 400 and all((array == copy).all() for array, copy in kept)


@pytest.mark.parametrize("flags", [{}, {"vectorized": True}, {"expensive": True}])
def test_an_exception_comes_back_as_itself_and_loses_nothing(flags):
    error, values = ZeroDivisionError("mine"), []

    def failing(x):
        if len(values) > 50:
            raise error
        values.extend(np.atleast_1d(bowl(x)))
        return bowl(x)

    with pytest.raises(ZeroDivisionError) as caught:
        metaopt.minimize(failing, BOX, algo="ga", population=10, max_evals=500, **flags)
    assert caught.value is error and traceback.extract_tb(error.__traceback__)[-1].name == "failing"
    assert metaopt.last_result().objective == min(values) and metaopt.last_result().stop == "error"


def test_an_exception_comes_back_from_a_worker():
    with pytest.raises(KeyError, match="mine"):
        metaopt.minimize(lambda x: {}["mine"], BOX, workers=2, max_evals=20)


def test_resuming_calls_nothing_twice_and_refuses_another_model():
    calls = []

    def counted(x):
        calls.append(x)
        if len(calls) == 25:
            raise OSError
        return bowl(x)

    flags = dict(algo="de", expensive=True, max_evals=90, seed=1)
    with pytest.raises(OSError):
        metaopt.minimize(counted, BOX, checkpoint="run.ckpt", **flags)
    with pytest.raises(ValueError, match="space cannot change"):
        metaopt.minimize(counted, {"x": metaopt.Real(-5, 6, size=3)}, expensive=True, resume="run.ckpt")
    resumed = metaopt.minimize(counted, BOX, expensive=True, resume="run.ckpt")
    whole = metaopt.minimize(bowl, BOX, **flags)
    assert resumed.variables == whole.variables and len(calls) == whole.calls + 2  # one raised, one checked


@pytest.mark.parametrize("function, space, flags, cause", [
    (bowl, {"x": metaopt.Real(2, 1)}, {}, "'x'"),
    (bowl, {"x": (0, 1)}, {}, "must be a Real"),
    (bowl, {"x": metaopt.Integer(0, 1.5)}, {}, "whole numbers"),
    (bowl, {}, {}, "variable"),
    (lambda x: None, BOX, {}, "is a return missing"),
    (lambda x: x, BOX, {}, r"shape \(3,\)"),
    (lambda x: {"cost": 1}, BOX, {}, "has no 'objective'"),
    (lambda x: np.sum(x), BOX, {"vectorized": True}, "for each of"),
    (bowl, BOX, {"objectives": ["a", "b"]}, "a dict or a tuple"),
    (lambda x: x.T[:2], BOX, {"objectives": ["a", "b"], "vectorized": True}, "a row of 2 numbers"),
    (bowl, BOX, {"max_eval": 5}, "did you mean --max-evals"),
])
def test_mistakes_are_named(function, space, flags, cause):
    with pytest.raises(ValueError, match=cause):
        metaopt.minimize(function, space, **flags)


def test_nan_is_an_error_that_shows_the_variables():
    with pytest.raises(metaopt.PluginError, match="NaN.*x"):
        metaopt.minimize(lambda x: math.nan, BOX)
