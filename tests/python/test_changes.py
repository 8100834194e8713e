"""Stored results are not mixed with those of code that has changed since."""

import functools
import struct
from pathlib import Path

import metaopt
import numpy as np
import pytest

SPACE = {"x": metaopt.Real(-5, 5)}


def both(x):
    return x, x - 2


@pytest.mark.parametrize("expensive", [False, True])
@pytest.mark.parametrize("before, function, after", [
    (dict(constraints=["g"]), lambda x: (x + 1, x - 2), dict(constraints=["g"])),
    (dict(constraints=["g"]), both, dict(equalities=["g"])),
    (dict(equalities=["g"], tolerance=1), both, dict(equalities=["g"], tolerance=0.01))])
def test_resume_refuses_a_changed_function_or_constraint(before, function, after, expensive):
    metaopt.minimize(both, SPACE, max_evals=30, seed=1, checkpoint="run.ckpt", expensive=expensive, **before)
    with pytest.raises(ValueError, match="changed since the checkpoint"):
        metaopt.minimize(function, SPACE, resume="run.ckpt", max_evals=40, expensive=expensive, **after)
    assert metaopt.minimize(both, SPACE, resume="run.ckpt", max_evals=40, expensive=expensive,
                            **before).evaluations == 40


@pytest.mark.parametrize("flags", [{}, {"expensive": True}, {"objectives": ["a", "b"]}])
def test_resume_notices_a_change_at_any_scale(flags):
    def tiny(centre):
        return lambda x: (1e-20 * (x - centre) ** 2, 1e-20 * x) if "objectives" in flags else 1e-20 * (x - centre) ** 2

    metaopt.minimize(tiny(1), SPACE, max_evals=30, seed=1, checkpoint="run.ckpt", **flags)
    with pytest.raises(ValueError, match="changed since the checkpoint"):
        metaopt.minimize(tiny(-3), SPACE, resume="run.ckpt", **flags)
    metaopt.minimize(tiny(1), SPACE, resume="run.ckpt", **flags)


@pytest.mark.parametrize("noise", [lambda rng: rng.normal(), lambda rng: -rng.lognormal(0, 1.5),
                                   lambda rng: -5 * (rng.random() < 0.1)])
def test_noise_that_ignores_the_seed_is_told_from_a_large_change(noise):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        metaopt.minimize(lambda x: x * x + noise(rng), SPACE, noisy=True, algo="de", max_evals=400, seed=seed,
                         checkpoint="run.ckpt", overwrite=True)
        with pytest.raises(ValueError, match="changed since the checkpoint"):
            metaopt.minimize(lambda x: x * x + noise(rng) + 1e4, SPACE, noisy=True, resume="run.ckpt")
        metaopt.minimize(lambda x: x * x + noise(rng), SPACE, noisy=True, resume="run.ckpt")


def test_resume_refuses_choices_in_another_order():
    class Material:
        def __init__(self, price):
            self.price = price

    def choose(prices, **flags):
        space = {"material": metaopt.Choice([Material(price) for price in prices])}
        return metaopt.minimize(lambda material: material.price, space, expensive=True, **flags)

    choose([1, 2, 3], checkpoint="run.ckpt", seed=1)
    with pytest.raises(ValueError, match="changed since the checkpoint"):
        choose([3, 2, 1], resume="run.ckpt")


def test_compare_refuses_a_function_that_has_changed_in_any_way():
    data = [0]

    def shifted(x, by=0):
        return x * x + by + data[0]

    def compare(function, runs):
        metaopt.compare(function, SPACE, algo="random", runs=runs, max_evals=5, out="out", seed=1)

    compare(shifted, 1)
    compare(shifted, 2)
    with pytest.raises(ValueError, match="another experiment"):
        compare(functools.partial(shifted, by=1), 3)
    data[0] = 1
    with pytest.raises(ValueError, match="another experiment"):
        compare(shifted, 3)


def test_a_rebuilt_plugin_is_loaded_anew(plugins):
    first = (plugins / "edition.so").read_bytes()
    second = first.replace(struct.pack("d", 1234.56789), struct.pack("d", 2000))
    for library, least in [(first, 1234.56789), (second, 2000), (first, 1234.56789)]:
        Path("mine.so").write_bytes(library)
        assert metaopt.solve("edition", plugin="mine.so", algo="hillclimb", max_evals=500, seed=1).objective == least
