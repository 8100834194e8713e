"""Metaheuristics on a C++ engine: solve a plugin's problem or a declared Model, or minimise a function of your own.

    result = metaopt.minimize(lambda x: sum(x**2), {"x": metaopt.Real(-5, 5, size=3)}, max_evals=2000)

Keywords are the command line's flags, with _ for -, and a result's attributes are the fields of its JSON.
"""

# First, so that under conda the process gets conda's C++ library, which SciPy and sqlite3 need, and not the system's.
import numpy as _numpy  # noqa: F401

from . import _core
from ._conditions import all_different, allowed, circuit, cumulative, no_overlap
from ._core import Draft, InputError, PluginError, Rng
from ._errors import ChangedProblemError, OutputExistsError, SearchWarning, UnknownOptionError
from ._expression import Expression
from ._lookup import array, lookup
from ._model import Model
from ._operators import (Acceptance, Crossover, Initializer, Mutation, Neighborhood, Operator, Recreate, Repair,
                         Replacement, Ruin, ScoredChild, Selection, Strategy)
from ._results import Result
from ._routes import Route
from ._run import Run, last_result
from ._solving import maximize, minimize, resume, solve
from ._study import Study
from ._tools import CheckReport, Comparison, Tuning, check, compare, include_folder, tune
from ._variables import Boolean, Choice, Integer, Permutation, Real, Space, Variable

__version__: str = _core.version
__all__ = [
    "Acceptance", "Boolean", "ChangedProblemError", "CheckReport", "Choice", "Comparison", "Crossover", "Draft",
    "Expression", "Initializer", "InputError", "Integer", "Model", "Mutation", "Neighborhood", "Operator",
    "OutputExistsError", "Permutation", "PluginError", "Real", "Recreate", "Repair", "Replacement", "Result", "Rng",
    "Route", "Ruin", "Run", "ScoredChild", "SearchWarning", "Selection", "Space", "Strategy", "Study", "Tuning",
    "UnknownOptionError", "Variable", "all_different", "allowed", "array", "check", "circuit", "compare", "cumulative",
    "include_folder", "last_result", "lookup", "maximize", "minimize", "no_overlap", "resume", "solve", "tune",
]

# Pickles and help then name no private module.
for _name in __all__:
    if _name != "Space":
        globals()[_name].__module__ = __name__
