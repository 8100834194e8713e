"""What a function returns, and what its caller hears of the engine."""

import csv
import gc
import inspect
import warnings
import weakref
from collections import namedtuple
from pathlib import Path

import metaopt
import numpy as np
import pytest

BOX = {"x": metaopt.Real(0, 5)}
HIDDEN = np.ma.masked_invalid([np.nan, 1.0])


@pytest.mark.parametrize("answer", [(np.ma.masked, [0, 0]), (1, HIDDEN), (1, [0, HIDDEN[0]]),
                                    np.ma.concatenate([[0], HIDDEN])[None]])
def test_a_masked_value_is_nan_and_the_error_has_a_remedy(answer):
    with pytest.raises(metaopt.PluginError, match="gave NaN.*give infinity"):
        metaopt.minimize(lambda x: answer, BOX, constraints={"gaps": 2})


@pytest.mark.parametrize("answer", [
    namedtuple("Answer", "short cost")(-1, 3),
    namedtuple("Unrelated", "first second")(3, -1),
    np.array([(-1, 3)], dtype=[("short", float), ("cost", float)])[0],
])
def test_parts_with_the_outputs_names_are_read_by_them(answer):
    result = metaopt.minimize(lambda x: answer, BOX, objectives="cost", constraints="short", max_evals=3)
    assert (result.objective, result.constraints) == (3, {"short": -1})


def test_a_complex_number_is_refused():
    with pytest.raises(ValueError, match="complex"):
        metaopt.minimize(lambda x: (x - 9) ** 0.5, BOX)


def test_a_constraint_has_any_shape_and_sizes_may_be_numpys():
    table = -np.arange(6).reshape(2, 3)
    shapes = {"table": table.shape, "list": np.int64(6)}
    result = metaopt.minimize(lambda x: (x, table, table), BOX, constraints=shapes, max_evals=np.int64(3))
    assert result.constraints == {"table": table.tolist(), "list": table.ravel().tolist()}
    with pytest.raises(ValueError, match=r"shape \(3, 2\) for 'table', not \(2, 3\)"):
        metaopt.minimize(lambda x: (x, table.T, table), BOX, constraints=shapes)


@pytest.mark.parametrize("algo", [None, "nsga2"])
@pytest.mark.parametrize("equalities, end", [(lambda x: [(x**2).sum(axis=1) - 1], -1),
                                             (lambda x: [(x**2).sum(axis=1) - 1, x.sum(axis=1)], -np.sqrt(0.8))])
def test_a_front_under_equalities_reaches_both_ends(equalities, end, algo):
    space = {"x": metaopt.Real(-2, 2, size=5)}
    result = metaopt.minimize(lambda x: (x[:, 0], x[:, 1], np.transpose(equalities(x))), space,
                              objectives=["one", "two"], equalities={"on": len(equalities(np.eye(5)))},
                              vectorized=True, algo=algo, max_evals=40_000, seed=1)
    assert np.min([point["objectives"] for point in result.front], axis=0) == pytest.approx([end, end], abs=0.02)


def test_a_front_under_an_equality_resumes_on_its_path():
    def run(**flags):
        return metaopt.minimize(lambda x: (x[0], x[1], x @ x - 1), {"x": metaopt.Real(-2, 2, size=3)}, seed=1,
                                objectives=["one", "two"], equalities="on", algo="nsga2", population=10, **flags)

    run(max_evals=333, checkpoint="saved")
    assert run(max_evals=999, resume="saved").front == run(max_evals=999).front


def test_a_history_under_an_equality_has_a_cell_for_each_heading():
    metaopt.minimize(lambda x: (1, 2, -3), BOX, objectives=["one", "two"], equalities="on", tolerance=0.5,
                     limits="two=0", max_evals=1, history="calls.csv")
    row, = csv.DictReader(Path("calls.csv").read_text().splitlines())
    assert [row[name] for name in ("one", "two", "on", "two limit", "status")] == ["1", "2", "2.5", "2", "ok"]


def test_a_study_keeps_each_part_of_a_batch_at_once():
    flags = {"workers": 6, "algo": "random", "max_evals": 12, "seed": 1}
    with metaopt.Study(BOX, checkpoint="saved", **flags) as study:
        batch = study.ask()
        study.tell([])
        study.tell([7, 3])
        assert study.ask() == batch[2:] and study.result().objective == 3
    with metaopt.Study(BOX, resume="saved", **flags) as study:
        assert study.ask() == batch[2:]
        while study.ask():
            study.tell([5])
        assert (study.result().objective, study.result().calls, study.result().failures) == (3, 12, 0)


@pytest.mark.parametrize("as_operator", [False, True])
def test_a_kept_exception_does_not_keep_its_run_alive(as_operator):
    class Job:
        def fail(self, *values):
            raise KeyError

        def go(self):
            try:
                if as_operator:
                    metaopt.solve("nqueens", n=50, algo="ga", mutation=metaopt.Mutation(self.fail, "permutation"))
                metaopt.minimize(self.fail, BOX)
            except KeyError as error:
                self.error = error

    job = Job()
    job.go()
    assert job.error
    job = weakref.ref(job)
    gc.collect()
    assert job() is None and metaopt.last_result().stop == "error"


def test_a_warning_names_the_callers_line_and_comes_for_each_run(capfd):
    for _ in range(2):
        with pytest.warns(metaopt.SearchWarning, match="a call failed") as caught:
            metaopt.minimize(lambda x: None if x == 1 else x, BOX, retries=0, start={"x": 1}, max_evals=3)
        assert caught[0].filename == __file__
    with pytest.warns(metaopt.SearchWarning, match="more --threads than cores"):
        metaopt.compare("nqueens", algo="hillclimb", runs=1, time_limit=9, threads=256, out="out")
    assert capfd.readouterr().err == ""
    with warnings.catch_warnings(), pytest.raises(metaopt.SearchWarning):
        warnings.simplefilter("error")
        metaopt.minimize(lambda n: n, {"n": metaopt.Integer(0, 3)}, algo="backtracking", prune="forward")


def test_refusals_have_types():
    metaopt.minimize(abs, BOX, max_evals=5, checkpoint="saved")
    metaopt.compare(abs, BOX, algo="random", runs=1, max_evals=5, out="out")
    wider = {"x": metaopt.Real(0, 6)}
    for kind, message, call in [
        (metaopt.UnknownOptionError, "use start=", lambda: metaopt.minimize(abs, BOX, x0=1)),
        (metaopt.UnknownOptionError, "use max_evals=", lambda: metaopt.compare("tsp", algo="ga", out="new", maxfev=1)),
        (metaopt.OutputExistsError, "overwrite=True", lambda: metaopt.minimize(abs, BOX, checkpoint="saved")),
        (metaopt.ChangedProblemError, "allow_changes=True",
         lambda: metaopt.minimize(lambda x: -1, BOX, resume="saved")),
        (metaopt.ChangedProblemError, "as before", lambda: metaopt.minimize(abs, wider, resume="saved")),
        (metaopt.ChangedProblemError, "as before",
         lambda: metaopt.compare(abs, wider, algo="random", runs=1, max_evals=5, out="out")),
        (metaopt.InputError, "population", lambda: metaopt.solve("nqueens", algo="ga", population=0)),
    ]:
        with pytest.raises(kind, match=message):
            call()


def test_the_common_keywords_are_in_the_signatures():
    assert inspect.signature(metaopt.minimize) == inspect.signature(metaopt.maximize)
    for function in (metaopt.minimize, metaopt.solve, metaopt.Study, metaopt.compare):
        assert {"max_evals", "time_limit", "seed", "algo", "start"} <= set(inspect.signature(function).parameters)
