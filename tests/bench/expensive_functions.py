"""Test functions of 4 to 10 variables. As a program it serves one of them: expensive_functions.py NAME.

Each gives its error, which is 0 at the optimum, and then its constraints. No optimum lies at the centre of its range.
"""

import json
import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Design = dict[str, Any]


@dataclass
class Function:
    variables: dict[str, dict[str, Any]]  # as in a model file
    evaluate: Callable[[Design], list[float]]
    constraints: int = 0


def real(low: float, high: float, **more: Any) -> dict[str, Any]:
    return {"type": "real", "min": low, "max": high, **more}


def integer(low: int, high: int) -> dict[str, Any]:
    return {"type": "integer", "min": low, "max": high}


def choice(*values: str) -> dict[str, Any]:
    return {"type": "choice", "values": list(values)}


def shifted(design: Design, reach: float) -> list[float]:
    return [value - reach * math.sin(2.4 * i + 1) for i, value in enumerate(design["x"])]


def ellipsoid(design: Design) -> list[float]:
    x = shifted(design, 3)
    return [sum(sum(x[:i + 1]) ** 2 for i in range(len(x)))]


def rosenbrock(design: Design) -> list[float]:
    x = design["x"]
    return [sum(100 * (after - before**2) ** 2 + (1 - before) ** 2 for before, after in zip(x, x[1:]))]


def ackley(design: Design) -> list[float]:
    x = shifted(design, 12)
    distance = math.sqrt(sum(value**2 for value in x) / len(x))
    ripple = sum(math.cos(2 * math.pi * value) for value in x) / len(x)
    return [20 + math.e - 20 * math.exp(-0.2 * distance) - math.exp(ripple)]


def rastrigin(design: Design) -> list[float]:
    return [sum(value**2 + 10 - 10 * math.cos(2 * math.pi * value) for value in shifted(design, 2.5))]


def styblinski_tang(design: Design) -> list[float]:
    return [sum((value**4 - 16 * value**2 + 5 * value) / 2 + 39.1661657 for value in design["x"])]


def levy(design: Design) -> list[float]:
    w = [1 + value / 4 for value in shifted(design, 5)]
    middle = sum((value - 1) ** 2 * (1 + 10 * math.sin(math.pi * value + 1) ** 2) for value in w[:-1])
    return [math.sin(math.pi * w[0]) ** 2 + middle + (w[-1] - 1) ** 2 * (1 + math.sin(2 * math.pi * w[-1]) ** 2)]


def ridge(design: Design) -> list[float]:
    x = [abs(value) for value in shifted(design, 3)]
    return [max(x) + 0.2 * sum(x)]


def tuning(design: Design) -> list[float]:
    """Shaped like the tuning of a learner: the best rate depends on the method, and a rate far above it diverges."""
    best_rate, floor = {"plain": (-1.0, 0.3), "momentum": (-2.0, 0.1), "adaptive": (-3.2, 0.0)}[design["method"]]
    off = math.log10(design["rate"]) - best_rate
    size = (math.log2(design["width"] / 180)) ** 2 / 8 + abs(design["depth"] - 5) / 10
    rest = (design["dropout"] - 0.15) ** 2 + (0 if design["normalize"] else 0.15)
    return [5.0 if off > 1.5 else floor + off**2 / 4 + size + rest]


def switches(design: Design) -> list[float]:
    """Each choice moves the optimum of the numbers."""
    first, second = "abcd".index(design["first"]), "abc".index(design["second"])
    bowl = sum((value - 0.7 * (first - 1.5) * (-1) ** i) ** 2 for i, value in enumerate(design["x"]))
    return [bowl + (design["k"] - 7 - 2 * second) ** 2 / 10 + [1.0, 2.5, 0.0, 1.5][first] + [2.0, 0.0, 1.0][second]]


def stairs(design: Design) -> list[float]:
    wanted = [3, 17, 8, 12, 1, 15, 6, 19]
    off = [design[f"k{i}"] - value for i, value in enumerate(wanted)]
    return [sum(abs(one) + abs(one + other) // 3 for one, other in zip(off, off[1:] + off[:1]))]


def vessel(design: Design) -> list[float]:
    """Sandgren's pressure vessel."""
    shell, head, radius, length = (design[name] for name in ("shell", "head", "radius", "length"))
    cost = (0.6224 * shell * radius * length + 1.7781 * head * radius**2 + 3.1661 * shell**2 * length
            + 19.84 * shell**2 * radius)
    volume = math.pi * radius**2 * (length + 4 / 3 * radius)
    return [cost - 6059.714, 0.0193 * radius - shell, 0.00954 * radius - head, 1 - volume / 1296000]


def sequence(design: Design) -> list[float]:
    order = design["order"]
    places = sum(abs(order.index(item) - place) for place, item in enumerate("dbfaec"))
    return [places / 4 + sum(value**2 for value in shifted(design, 1))]


FUNCTIONS = {
    "ellipsoid": Function({"x": real(-5, 5, size=10)}, ellipsoid),
    "rosenbrock": Function({"x": real(-2, 3, size=5)}, rosenbrock),
    "ackley": Function({"x": real(-30, 30, size=8)}, ackley),
    "rastrigin": Function({"x": real(-5, 5, size=4)}, rastrigin),
    "styblinski-tang": Function({"x": real(-5, 5, size=6)}, styblinski_tang),
    "levy": Function({"x": real(-10, 10, size=7)}, levy),
    "ridge": Function({"x": real(-5, 5, size=9)}, ridge),
    "tuning": Function({"rate": real(1e-5, 1, log=True), "width": integer(8, 512), "depth": integer(1, 12),
                        "dropout": real(0, 0.8), "normalize": {"type": "boolean"},
                        "method": choice("plain", "momentum", "adaptive")}, tuning),
    "switches": Function({"x": real(-3, 3, size=4), "k": integer(0, 20), "first": choice(*"abcd"),
                          "second": choice(*"abc")}, switches),
    "stairs": Function({f"k{i}": integer(0, 20) for i in range(8)}, stairs),
    "vessel": Function({"shell": real(0.0625, 6.1875, step=0.0625), "head": real(0.0625, 6.1875, step=0.0625),
                        "radius": real(10, 200), "length": real(10, 200)}, vessel, 3),
    "sequence": Function({"order": {"type": "permutation", "values": list("abcdef")}, "x": real(-2, 2, size=3)},
                         sequence),
}

if __name__ == "__main__":
    for line in sys.stdin:
        print(*FUNCTIONS[sys.argv[1]].evaluate(json.loads(line)), flush=True)
