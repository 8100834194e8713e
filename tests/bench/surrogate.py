"""Prints the median error after few evaluations, of metaopt's defaults and of Optuna's if this Python has it."""

import argparse
import importlib
import importlib.util
import json
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import expensive_functions
from expensive_functions import FUNCTIONS, Function


def model_text(name: str, function: Function) -> str:
    lines = [f"command = {json.dumps([sys.executable, expensive_functions.__file__, name])}", "persistent = true",
             'minimize = ["error"]', f"constraints = {json.dumps([f'c{i}' for i in range(function.constraints)])}",
             "[variables]"]
    for variable, keys in function.variables.items():
        lines.append(f"{variable} = {{ {', '.join(f'{key} = {json.dumps(value)}' for key, value in keys.items())} }}")
    return "\n".join(lines)


def own_run(program: str, name: str, seed: int, evaluations: int, options: list[str]) -> tuple[float, float]:
    """The error, and the seconds for each evaluation."""
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.toml")
        model.write_text(model_text(name, FUNCTIONS[name]))
        words = [program, "--problem", "external", "--instance", str(model), "--json", "--seed", str(seed)]
        result = json.loads(subprocess.check_output([*words, "--max-evals", str(evaluations), *options]))
    return result["objective"] if result["feasible"] else math.inf, result["seconds"] / result["evaluations"]


def suggested(trial: Any, name: str, keys: dict[str, Any]) -> Any:
    if "size" in keys:
        single = {key: value for key, value in keys.items() if key != "size"}
        return [suggested(trial, f"{name}{i}", single) for i in range(keys["size"])]
    match keys["type"]:
        case "real":
            return trial.suggest_float(name, keys["min"], keys["max"], step=keys.get("step"), log="log" in keys)
        case "integer":
            return trial.suggest_int(name, keys["min"], keys["max"])
        case "permutation":  # it has none, so the items are sorted by a number each
            return sorted(keys["values"], key=lambda item: float(trial.suggest_float(f"{name}-{item}", 0, 1)))
    return trial.suggest_categorical(name, keys.get("values", [False, True]))


def optuna_error(function: Function, seed: int, evaluations: int) -> float:
    optuna = importlib.import_module("optuna")
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    errors = [math.inf]

    def objective(trial: Any) -> float:
        design = {name: suggested(trial, name, keys) for name, keys in function.variables.items()}
        error, *constraints = function.evaluate(design)
        trial.set_user_attr("constraints", constraints)
        if max(constraints, default=0) <= 0:
            errors.append(error)
        return error

    constraints_of = (lambda trial: trial.user_attrs["constraints"]) if function.constraints else None
    sampler = optuna.samplers.TPESampler(seed=seed, constraints_func=constraints_of)
    optuna.create_study(sampler=sampler).optimize(objective, n_trials=evaluations)
    return min(errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to metaopt.")
    parser.add_argument("program")
    parser.add_argument("--evaluations", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=15)
    parser.add_argument("--first-seed", type=int, default=1)
    arguments, options = parser.parse_known_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    print(f"{'function':16} {'metaopt':>10} {'ms a call':>10} {'Optuna':>10}")
    for name, function in FUNCTIONS.items():
        runs = [own_run(arguments.program, name, seed, arguments.evaluations, options) for seed in seeds]
        errors, seconds = zip(*runs)
        row = f"{name:16} {statistics.median(errors):10.3g} {1000 * max(seconds):10.1f}"
        if importlib.util.find_spec("optuna"):
            row += f" {statistics.median(optuna_error(function, seed, arguments.evaluations) for seed in seeds):10.3g}"
        print(row, flush=True)


if __name__ == "__main__":
    main()
