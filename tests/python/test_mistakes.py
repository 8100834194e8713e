"""What people who come from other libraries try first."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time

import metaopt
import numpy as np
import pytest

BOX = {"x": metaopt.Real(-5, 5, size=3)}


def bowl(x):
    return float(np.sum(x**2))


class Unusual(Exception):
    def __init__(self, part, cause):
        super().__init__(f"{part} {cause}")


@pytest.mark.parametrize("attempt, cause", [
    (lambda: metaopt.Study(BOX, objectives="maximize"), "takes names"),
    (lambda: metaopt.minimize(bowl, BOX, objectives={"cost", "mass"}), "a list of names"),
    (lambda: metaopt.minimize(bowl, BOX, constraints=[bowl]), "a list of names"),
    (lambda: metaopt.minimize(lambda x: (bowl(x), x[0] >= 1), BOX, constraints=["ok"]), "not a bool"),
    (lambda: metaopt.minimize(bowl, [(-5, 5)] * 3), "a dict of variables"),
    (lambda: metaopt.minimize(bowl, {"x": metaopt.Real(0, None)}), "must be numbers"),
    (lambda: metaopt.minimize(bowl, BOX, n_trials=5), "use max_evals="),
    (lambda: metaopt.minimize(bowl, BOX, history=True), "--history needs a value"),
    (lambda: metaopt.Choice({"a", "b"}), "no fixed order"),
    (lambda: metaopt.solve(bowl), "goes to metaopt.minimize"),
    (lambda: metaopt.Study(BOX).tell({0: 1.0}), "takes a list"),
    (lambda: metaopt.Rng().between(5, 1), "less than low"),
    (lambda: metaopt.Rng().below(0), "no number"),
    (lambda: metaopt.solve("nqueens", algo="ga", n=50, selection=metaopt.Selection(lambda f, n, rng: [0.9] * n)),
     "whole numbers"),
    (lambda: metaopt.solve("tsp", algo="lns", ruin=metaopt.Ruin(lambda draft, n, rng: [0])), "draft.remove"),
])
def test_it_is_refused_with_the_remedy(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


def test_a_mistyped_variable_goes_to_no_optional_parameter():
    with pytest.raises(TypeError, match="'y'"):
        metaopt.minimize(lambda k=1, x=0.0: k + x, {"y": metaopt.Real(1, 2)}, max_evals=10)


def test_an_output_that_is_not_declared_gets_a_warning():
    with pytest.warns(UserWarning, match="'gap'"):
        metaopt.minimize(lambda x: {"objective": bowl(x), "gap": 1}, BOX, algo="random", max_evals=10)


def test_a_checkpoint_can_be_overwritten_or_resumed_with_an_equal_space():
    run = {"algo": "random", "max_evals": 10, "checkpoint": "run.ckpt"}
    metaopt.minimize(bowl, BOX, overwrite=False, **run)
    with pytest.raises(ValueError, match="overwrite=True"):
        metaopt.minimize(bowl, BOX, **run)
    metaopt.minimize(bowl, BOX, overwrite=True, **run)
    same = {"x": metaopt.Real(-5.0, 5.0, size=3)}
    assert metaopt.minimize(bowl, same, resume="run.ckpt", max_evals=20).evaluations == 20
    with pytest.raises(ValueError, match="the direction"):
        metaopt.maximize(bowl, same, resume="run.ckpt")


def test_a_result_has_the_users_own_objects_and_floats():
    signs = [lambda x: x, lambda x: -x]
    space = {"sign": metaopt.Choice(signs), "depth": metaopt.Choice([3, None]), "x": metaopt.Real(0, 2, step=1)}
    result = metaopt.minimize(lambda sign, depth, x: sign(x) + (depth or 0), space, max_evals=100, seed=1)
    assert result.variables == result.arguments() == {"sign": signs[1], "depth": None, "x": 2}
    assert {type(result.variables["x"]), type(result.objective)} == {float}
    assert metaopt.last_result() is result


def test_a_pickle_names_only_the_package():
    result = metaopt.minimize(bowl, BOX, algo="random", max_evals=10)
    assert pickle.loads(pickle.dumps(result)).arguments()["x"].tolist() == result.variables["x"]
    assert b"_variables" not in pickle.dumps(BOX)


def test_workers_draw_different_noise_and_seeds_suit_numpy():
    def noise(x, seed):
        np.random.RandomState(seed)
        return np.random.normal()

    np.random.seed(0)
    metaopt.minimize(noise, BOX, noisy=True, workers=3, algo="random", max_evals=60, history="calls.csv")
    values = np.genfromtxt("calls.csv", delimiter=",", names=True, encoding="utf-8-sig")["objective"]
    assert len(set(values)) == len(values) == 60


@pytest.mark.parametrize("cause, kind", [("burst", Unusual), (threading.Lock, RuntimeError)])
def test_an_exception_keeps_its_type_or_else_its_words(cause, kind):
    def fails(x):
        error = Unusual("pump", "burst")
        error.cause = cause() if callable(cause) else cause
        raise error

    with pytest.raises(kind, match="pump burst") as raised:
        metaopt.minimize(fails, BOX, workers=2, max_evals=10)
    assert "in fails" in str(raised.value.__cause__)


def test_compare_raises_the_users_exception_and_takes_the_mended_function_but_no_other():
    plan = {"algo": ["ga", "de"], "runs": 2, "max_evals": 50, "out": "results"}
    with pytest.raises(ZeroDivisionError):
        metaopt.compare(lambda x: 1 / 0, BOX, **plan)
    metaopt.compare(lambda x: 1 / 1, BOX, **plan)
    with pytest.raises(ValueError, match="results"):
        metaopt.compare(lambda x: 1 / 2, BOX, **plan)


def test_an_operator_hides_no_compiled_one_beside_it():
    def swap(genes, rng):
        genes[:] = genes[::-1].copy()

    result = metaopt.solve("nqueens", algo="ga", n=50, generations=2,
                           mutation=["swap", metaopt.Mutation(swap, "permutation")])
    assert {"swap", "swap-2"} <= {operator["name"] for operator in result.operators}


def test_ctrl_c_in_a_slow_function_starts_no_other_call():
    calls = []

    def slow(x):
        calls.append(x)
        if len(calls) == 3:
            threading.Timer(0, os.kill, (os.getpid(), signal.SIGINT)).start()
            time.sleep(60)
        return bowl(x)

    with pytest.raises(KeyboardInterrupt):
        metaopt.minimize(slow, BOX, algo="random", max_evals=100, history="calls.csv")
    assert len(calls) == 3
    assert metaopt.last_result().objective == min(map(bowl, calls[:2]))


def test_the_interpreter_can_end_during_a_run():
    script = """if True:
        import metaopt, threading
        begun = threading.Event()
        def search():
            metaopt.minimize(lambda x: begun.set() or x, {"x": metaopt.Real(0, 1)}, algo="random", time_limit=600)
        threading.Thread(target=search, daemon=True).start()
        begun.wait()
    """
    package = os.path.dirname(os.path.dirname(metaopt.__file__))
    done = subprocess.run([sys.executable, "-c", script], env={**os.environ, "PYTHONPATH": package},
                          capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
