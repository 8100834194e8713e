"""Times the Python package beside pymoo and pycma; see docs/performance.md.

Usage: python_speed.py [--rounds N], in a Python that has metaopt, pymoo and cma.
"""

import argparse
import importlib
import statistics
import time
from collections.abc import Callable
from typing import Any

# By name, so that the type checker needs none of them.
cma, metaopt, np, nsga2, pymoo_optimize, pymoo_problems = map(importlib.import_module, (
    "cma", "metaopt", "numpy", "pymoo.algorithms.moo.nsga2", "pymoo.optimize", "pymoo.problems"))
BOX = {"x": metaopt.Real(-5, 5, size=10)}


def seconds(work: Callable[[int], object], seed: int) -> float:
    start = time.perf_counter()
    work(seed)
    return time.perf_counter() - start


def zdt1(x: Any) -> Any:
    g = 1 + 9 * x[:, 1:].mean(axis=1)
    return x[:, 0], g * (1 - np.sqrt(x[:, 0] / g))


def rosenbrock(x: Any) -> float:
    values = x.tolist()
    return float(sum(100 * (a * a - b) ** 2 + (a - 1) ** 2 for a, b in zip(values, values[1:])))


def own_front(seed: int) -> None:
    metaopt.minimize(zdt1, {"x": metaopt.Real(0, 1, size=30)}, objectives=["f1", "f2"], vectorized=True, algo="nsga2",
                     population=100, max_evals=25_000, seed=seed)


def peer_front(seed: int) -> None:
    pymoo_optimize.minimize(pymoo_problems.get_problem("zdt1"), nsga2.NSGA2(100), ("n_eval", 25_000), seed=seed)


def own_cmaes(seed: int) -> None:
    metaopt.minimize(rosenbrock, BOX, algo="cmaes", max_evals=3000, seed=seed)


def peer_cmaes(seed: int) -> None:
    strategy = cma.CMAEvolutionStrategy(np.zeros(10), 2, {"seed": seed, "verbose": -9})
    while strategy.countevals < 3000:
        candidates = strategy.ask()
        strategy.tell(candidates, [rosenbrock(x) for x in candidates])


def empty_calls(seed: int) -> None:
    metaopt.minimize(lambda x: 0.0, BOX, algo="random", max_evals=1e6, seed=seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    seeds = range(1, parser.parse_args().rounds + 1)
    for name, own, peer in (("NSGA-II", own_front, peer_front), ("CMA-ES", own_cmaes, peer_cmaes)):
        ratios = [seconds(peer, seed) / seconds(own, seed) for seed in seeds]
        print(f"{name}: {statistics.median(ratios):.1f} times as fast ({min(ratios):.1f} to {max(ratios):.1f})")
    print(f"An empty function: {statistics.median(seconds(empty_calls, seed) for seed in seeds):.2f} µs an evaluation")


if __name__ == "__main__":
    main()
