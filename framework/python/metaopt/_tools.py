"""The commands compare, tune and check."""

import functools
import html
import os
import pickle
import shlex
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _core
from ._code import code_text
from ._errors import give_warnings, typed_refusals
from ._exceptions import Failure
from ._flags import Flags, SpecWithOperators
from ._function import Description, Function, Problem, keywords_in
from ._model import Model
from ._operators import Operator
from ._outputs import Constraints, Objectives
from ._pool import in_fresh_process
from ._results import Fields
from ._run import handles_ctrl_c
from ._variables import Boolean, Choice, Integer, Real, Space, Start

_PREFIX = Path(_core.__file__).parent  # which is not this file's folder after `pip install -e`
Contender = str | Mapping[str, Any]
Subject = str | Sequence[str] | Model | Function


class Comparison(Fields):
    """Its attributes are the fields of `metaopt compare --json`, and it prints as that command's table."""

    def __init__(self, json: bytes, text: bytes) -> None:
        super().__init__(json)
        self._text = text.decode(errors="replace")

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._text)}</pre>"


class Tuning(Comparison):
    """Its attributes are the fields of `metaopt tune --json`; `best` is the winner, as a text for `algo`."""

    best: Any


def _noting_failures(function: Function, path: Path) -> Function:
    """The runs are in other processes, so an exception comes back through a file."""
    @functools.wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        try:
            return function(*values, **named)
        except Exception as error:
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(pickle.dumps(Failure(error)))
            unfinished.replace(path)
            raise

    return call


def compare(problem: Subject, space: Space | None = None, *, algo: Contender | Sequence[Contender],
            out: str | os.PathLike[str], runs: int | None = None, max_evals: float | None = None,
            time_limit: float | None = None, target: float | None = None, seed: int | None = None,
            threads: int | None = None, start: Start = None, objectives: Objectives | None = None,
            constraints: Constraints | None = None, noisy: bool | None = None, **flags: Any) -> Comparison:
    """Runs algorithms many times on equal terms, and writes their runs and a report to the folder `out`.

    `problem` is a name, a Model, or a function with its `space` and the keywords of `minimize`. Several built-in
    problems are a list such as ["tsp --n 50", "qap --n 20"]. Each contender in `algo` is a text such as
    "ga --population 20", or a dict such as {"algo": "ga", "mutation": mine}. Other keywords are the flags of
    `metaopt compare`. The same call goes on in the same folder, and refuses it once the model, the function or an
    operator has changed. If every run fails, your function's exception is raised.
    """
    return Comparison(*_experiment("compare", problem, space, algo, keywords_in(locals(), "problem", "space", "algo")))


def tune(problem: Subject, space: Space | None = None, *, algo: Contender | Sequence[Contender],
         out: str | os.PathLike[str], runs: int | None = None, max_evals: float | None = None,
         time_limit: float | None = None, target: float | None = None, seed: int | None = None,
         threads: int | None = None, start: Start = None, objectives: Objectives | None = None,
         constraints: Constraints | None = None, noisy: bool | None = None, **flags: Any) -> Tuning:
    """Finds the best values for an algorithm's flags within `runs` runs, and tests them against the defaults.

    `algo` is a text such as "ga --population 4..400 --crossover order|pmx". In a dict, a value may also be an Integer,
    a Real or a Choice, as in {"algo": "ga", "mutation": Choice([mine, "swap"])}. All else is as for `compare`.
    """
    tuning = Tuning(*_experiment("tune", problem, space, algo, keywords_in(locals(), "problem", "space", "algo")))
    if tuning.best is not None:
        tuning.best = SpecWithOperators(tuning.best)
        tuning.best.sources = [_sources(value) for one in _listed(algo) if isinstance(one, Mapping)
                               for value in one.values()]
    return tuning


def _listed(algo: Contender | Sequence[Contender]) -> Sequence[Contender]:
    return [algo] if isinstance(algo, (str, Mapping)) else algo


def _sources(value: Any) -> Any:
    return [_sources(item) for item in value.values] if isinstance(value, Choice) else value


def _experiment(command: str, problem: Subject, space: Space | None, algo: Contender | Sequence[Contender],
                keywords: dict[str, Any]) -> tuple[bytes, bytes]:
    # The runs are copies of one process, which must never have used threads.
    work = functools.partial(_experiment_here, command, problem, space, algo, keywords)
    json, text, messages = in_fresh_process(work, bool(keywords.get("noisy")))
    give_warnings(messages)
    return json, text


def _experiment_here(command: str, problem: Subject, space: Space | None, algo: Contender | Sequence[Contender],
                     keywords: dict[str, Any]) -> tuple[bytes, bytes, list[str]]:
    _core.hold_warnings()
    is_new = not os.path.lexists(keywords["out"])
    with tempfile.TemporaryDirectory() as folder:
        noted = Path(folder, "failure")
        try:
            with typed_refusals(is_declared=isinstance(problem, Model)):
                return *_run(command, problem, space, algo, keywords, noted), _core.take_warnings()
        except _core.PluginError:
            if not noted.exists():
                raise
        if is_new:  # it holds only failures, and would refuse the function once that is mended
            for name in ("experiment.json", "journal.jsonl", "runs.csv", "report.html"):
                Path(keywords["out"], name).unlink(missing_ok=True)
        failure: Failure = pickle.loads(noted.read_bytes())
    raise failure.exception()


def _tuned_text(value: Any, flags: Flags) -> Any:
    if isinstance(value, (Integer, Real)):
        if value.size or value.step or value.when:
            raise ValueError(f"a range for tune has only its min and max, unlike {value}")
        return f"{value.min}..{value.max}"
    if isinstance(value, Choice):
        flags.text([item for item in value.values if isinstance(item, str)])  # so that no operator takes their names
        return "|".join(flags.text(_tuned_text(item, flags)) for item in value.values)
    return "true|false" if isinstance(value, Boolean) else value


def _run(command: str, problem: Subject, space: Space | None, algo: Contender | Sequence[Contender],
         keywords: dict[str, Any], noted: Path) -> tuple[bytes, bytes]:
    flags = Flags(repeatable=("plugin", "algo", "instance", "problem", "test"))
    if isinstance(problem, Sequence):
        keywords["problem"] = problem
    elif isinstance(problem, Model):
        if space is not None:
            raise ValueError("a Model has its own variables, and takes no space")
        declared = problem._problem(keywords.pop("start", None))
        declared.add_to(flags.components, lambda function: _noting_failures(function, noted))
        keywords = {"subject": "a declared model", **keywords, **declared.flags(declared.code())}
    else:
        description = Description.taken_from(keywords)
        if space is None or description.has_pool:
            raise ValueError("a function needs its space, and has no workers or timeout here; threads= runs several at "
                             "once, and time_limit= ends each")
        own = Problem(space, "minimize", description)
        own.call(_noting_failures(problem, noted))
        own.add_to(flags.components)
        name = getattr(problem, "__name__", type(problem).__name__)
        keywords = {"subject": name, **keywords, **own.flags(code_text(getattr(problem, "__code__", None)))}

    def spec(contender: Contender) -> str:
        if isinstance(contender, str):
            return flags.text(contender)
        settings = {name: _tuned_text(value, flags) for name, value in contender.items()}
        return shlex.join([settings.pop("algo", "auto"), *flags.spelled(settings)])

    specs = [spec(contender) for contender in _listed(algo)]
    words = flags.words({"algo": specs, **keywords})
    return (_core.tune if command == "tune" else _core.compare)(words, flags.components, handles_ctrl_c())


@dataclass(frozen=True, repr=False)
class CheckReport:
    """It is true if all has passed. `text` shows the smallest case of each fault."""

    passed: bool
    text: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text


def check(subject: Operator | Model | str | os.PathLike[str], *, seed: int = 1, **flags: Any) -> CheckReport:
    """Tests a Python operator or a Model against its contract, on thousands of cases in copies of this process.

    Given the path of a compiled plugin, it runs `metaopt check` on that, with the flags.
    """
    if not isinstance(subject, (Operator, Model)):
        words = Flags().words({"seed": seed, **flags}, _PREFIX / "bin" / "metaopt", "check", subject)
        done = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode == 2:
            raise _core.InputError(done.stderr.strip().removeprefix("metaopt: error: "))
        return CheckReport(done.returncode == 0, done.stdout)
    if flags or seed < 0:
        raise ValueError("a Python operator or a Model takes only a seed, of 0 or more")
    components = _core.ComponentSet()
    if isinstance(subject, Model):
        declared = subject._problem()
        declared.add_to(components)
        kept: object = declared
    else:
        kept = subject._add_to(components, subject.name)
    report = CheckReport(*_core.check(components, seed)[0])
    give_warnings()
    del kept  # the engine holds functions weakly
    return report


def include_folder() -> Path:
    """The folder of the SDK's headers, for a compiler's -I."""
    return _PREFIX / "include"
