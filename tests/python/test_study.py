import gc
import shutil
import threading
import time

import metaopt
import numpy as np
import pytest

SPACE = {"x": metaopt.Real(-5, 5, size=2), "ribs": metaopt.Integer(0, 9), "metal": metaopt.Choice(["tin", "steel"]),
         "order": metaopt.Permutation(["cut", "roll", "weld"])}


def cost(x, ribs, metal, order):
    assert type(ribs) is int and type(metal) is str
    return np.sum(x**2) + ribs + (metal == "tin") + order.index("weld")


@pytest.mark.parametrize("flags", [{}, {"workers": 4}, {"algo": "annealing"}, {"algo": "ga", "population": 8}])
def test_it_takes_the_path_of_minimize(flags):
    study = metaopt.Study(SPACE, max_evals=40, seed=1, **flags)
    values, sizes = [], []
    while batch := study.ask():
        assert len(study.ask()) == len(batch)
        sizes.append(len(batch))
        values += [cost(**candidate) for candidate in batch]
        study.tell(values[-len(batch):])
        assert study.result().objective == min(values)
    whole = metaopt.minimize(cost, SPACE, expensive=True, max_evals=40, seed=1, **flags)
    assert study.result().variables == whole.variables and len(values) == whole.calls
    assert max(sizes) >= flags.get("workers", 1)


def test_a_wrong_answer_can_be_given_again_and_none_is_a_failure():
    study = metaopt.Study(SPACE, workers=3, constraints=["heavy"], max_evals=30, seed=1)
    with pytest.raises(ValueError, match="0 candidates wait"):
        study.tell([1])
    batch = study.ask()
    with pytest.raises(ValueError, match="dict or a tuple"):
        study.tell([1] * len(batch))
    study.tell([None] + [(7, 0)] * (len(batch) - 1))
    assert (study.result().failures, study.result().objective) == (1, 7)


def test_a_closed_study_resumes_where_it_was():
    def go(study, batches):
        for _ in range(batches):
            study.tell([cost(**candidate) for candidate in study.ask()])
        return repr(study.ask())

    first = metaopt.Study(SPACE, max_evals=50, seed=1, checkpoint="study.ckpt")
    go(first, 5)
    first.close()
    assert first.ask() == [] and first.result().failures == 0
    assert go(metaopt.Study(SPACE, resume="study.ckpt"), 3) == go(metaopt.Study(SPACE, max_evals=50, seed=1), 8)


def test_a_dropped_study_ends_its_thread():
    gc.collect()
    before = threading.active_count()
    metaopt.Study(SPACE).ask()
    gc.collect()
    assert threading.active_count() == before


def test_told_results_are_on_disk_when_tell_returns():
    study = metaopt.Study(SPACE, max_evals=50, seed=1, checkpoint="study.ckpt")
    values = []
    for _ in range(4):
        batch = study.ask()
        values += [cost(**candidate) for candidate in batch]
        study.tell(values[-len(batch):])
        shutil.copy("study.ckpt", "killed.ckpt")
        with metaopt.Study(SPACE, resume="killed.ckpt") as resumed:
            assert (resumed.result().calls, resumed.result().objective) == (len(values), min(values))


def test_a_batch_that_returns_after_the_time_limit_counts():
    with metaopt.Study(SPACE, time_limit=0.05, seed=1) as study:
        values = [cost(**candidate) for candidate in study.ask()]
        time.sleep(0.1)
        study.tell(values)
        assert (study.ask(), study.result().objective, study.result().calls) == ([], min(values), len(values))


@pytest.mark.parametrize("closed_after", [5, 40, 50])
def test_closing_a_noisy_study_records_no_failure(closed_after):
    def go(study, noise, most=1000):
        with study:
            while (batch := study.ask()) and most > 0:
                study.tell([10 + (candidate["x"] - 1) ** 2 + noise.normal() for candidate in batch])
                most -= len(batch)
            return study.result()

    space, noise = {"x": metaopt.Real(-5, 5)}, np.random.default_rng(1)
    go(metaopt.Study(space, noisy=True, max_evals=60, seed=1, checkpoint="study.ckpt"), noise, closed_after)
    resumed = go(metaopt.Study(space, noisy=True, resume="study.ckpt"), noise)
    whole = go(metaopt.Study(space, noisy=True, max_evals=60, seed=1), np.random.default_rng(1))
    assert (resumed.failures, resumed.objective) == (0, whole.objective)
