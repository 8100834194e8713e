"""Calls in fresh processes: workers, time-outs, retries and comparisons."""

import csv
import multiprocessing
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import metaopt
import numpy as np
import pytest

RIBS = {"ribs": metaopt.Integer(0, 9)}
has_run_here = []  # a worker imports this module anew


def script(text):
    Path("script.py").write_text("import metaopt, numpy as np\n" + text)
    return subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=100)


def inherits_state(ribs):
    return len(has_run_here)


def test_a_worker_and_a_comparisons_run_are_no_copies_of_this_process():
    has_run_here.append(True)
    assert metaopt.maximize(inherits_state, RIBS, workers=2, max_evals=4).objective == 0
    metaopt.compare(inherits_state, RIBS, algo="random", runs=1, max_evals=3, out="out")
    assert [row["objective"] for row in csv.DictReader(Path("out/runs.csv").read_text().splitlines())] == ["0"]


@pytest.mark.parametrize("mishap, flags, cause", [
    (lambda: os._exit(3), {"workers": 2}, "exit status 3"),
    (lambda: os.kill(os.getpid(), 9), {"workers": 2}, "signal 9"),
    (lambda: time.sleep(1000), {"timeout": 2, "retries": 0}, "timed out after 2 s"),
])
def test_a_call_without_an_answer_fails_and_the_search_goes_on(mishap, flags, cause):
    with pytest.warns(metaopt.SearchWarning, match=cause):
        result = metaopt.minimize(lambda ribs: mishap() if ribs == 7 else abs(ribs - 7), RIBS, max_evals=30, **flags)
    assert (result.objective, result.failures) == (1, 1)


@pytest.mark.filterwarnings("ignore::metaopt.SearchWarning")
@pytest.mark.parametrize("flags, tries", [({"expensive": True}, 2), ({"retries": 0}, 1), ({"retries": 3}, 4)])
def test_a_failed_call_is_made_again(flags, tries):
    calls = []
    metaopt.minimize(lambda ribs: calls.append(ribs) or (None if ribs == 7 else ribs), RIBS, max_evals=30, **flags)
    assert sorted(calls) == sorted([*range(10), *[7] * (tries - 1)])


def test_a_script_without_a_guard_keeps_its_classes_and_its_output():
    done = script("""
from collections import namedtuple
Answer = namedtuple("Answer", "slack cost")
class Broken(Exception): pass
def cost(x):
    print("  called")
    if x > 1: raise Broken("too large")
    return Answer(-1, 5)
print("begins", flush=True)
flags = dict(objectives="cost", constraints="slack", workers=2, max_evals=2)
print(metaopt.minimize(cost, {"x": metaopt.Real(0, 1)}, **flags).objective, flush=True)
try: metaopt.minimize(cost, {"x": metaopt.Real(2, 3)}, **flags)
except Broken as error: print(error)
""")
    lines = done.stdout.splitlines()
    assert lines[:4] == ["begins", "  called", "  called", "5.0"] and lines[-1] == "too large", done.stderr


@pytest.mark.parametrize("unbuffered", ["1", ""])
def test_the_lines_of_two_workers_do_not_mix(monkeypatch, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    done = script("""
def cost(x):
    for _ in range(5000): print("one", "line")
    return x
metaopt.minimize(cost, {"x": metaopt.Real(0, 1)}, workers=2, algo="random", max_evals=4)
""")
    assert set(done.stdout.splitlines()) == {"one line"}, done.stderr


def test_a_script_may_cache():
    done = script("""
import functools
@functools.cache
def sum_to(n): return n and n + sum_to(n - 1)
class Data:
    @functools.cached_property
    def size(self): return 4
print(metaopt.maximize(lambda n: sum_to(n) + Data().size, {"n": metaopt.Integer(0, 3)}, workers=2).objective)
""")
    assert done.stdout == "10.0\n", done.stderr


def test_a_choice_of_sets_resumes_in_another_process(monkeypatch):
    for seed, flags in enumerate(["checkpoint='saved', max_evals=1", "resume='saved', max_evals=9"], 1):
        monkeypatch.setenv("PYTHONHASHSEED", str(seed))
        done = script(f"metaopt.minimize(len, {{'names': metaopt.Choice([set('abcdefgh'), set('xy')])}}, {flags})")
        assert done.returncode == 0, done.stderr


def test_a_function_that_changes_the_folder_moves_no_file():
    Path("case").mkdir()
    case = Path("case").resolve()
    metaopt.minimize(lambda ribs: os.chdir(case) or ribs, RIBS, checkpoint="saved", output="best.txt")
    assert sorted(os.listdir(case.parent)) == ["best.txt", "case", "saved"] and not os.listdir(case)


def test_ctrl_c_ends_what_a_worker_has_started():
    done = script("""
import os, signal, subprocess
signal.signal(signal.SIGINT, signal.default_int_handler)
command = f"echo $$ >>children; kill -INT {os.getpid()}; sleep 1000"
try: metaopt.minimize(lambda x: subprocess.call(["sh", "-c", command]), {"x": metaopt.Real(0, 1)}, timeout=1000)
except KeyboardInterrupt: print("interrupted")
""")
    # The child shares the script's output, so that has ended only if the child has too.
    assert done.stdout == "interrupted\n" and Path("children").exists(), done.stderr


def test_large_data_and_answers_pass():
    data = np.ones(3_000_000)
    result = metaopt.minimize(lambda ribs: (data.sum(), -data[:200_000]), RIBS, constraints={"many": 200_000},
                              workers=2, algo="random", max_evals=2)
    assert result.objective == 3e6 and result.feasible


def test_what_cannot_be_sent_is_refused_with_a_remedy():
    lock = threading.Lock()
    with pytest.raises(metaopt.InputError, match="lock.*inside the function"):
        metaopt.minimize(lambda ribs: lock.locked(), RIBS, workers=2)


@pytest.mark.parametrize("source", ["np.random", "own"])
def test_each_process_draws_other_noise(source):
    own = np.random.default_rng(1)

    def noise(x):
        return (own if source == "own" else np.random).normal()

    flags = {"space": {"x": metaopt.Real(0, 1)}, "noisy": True, "algo": "random", "max_evals": 30}
    metaopt.compare(noise, runs=3, out="out", **flags)
    metaopt.minimize(noise, workers=2, history="calls.csv", **flags)
    for path in ("out/runs.csv", "calls.csv"):
        drawn = [row["objective"] for row in csv.DictReader(Path(path).read_text().splitlines())]
        assert len(set(drawn)) == len(drawn) >= 3


def meet():
    """Each call waits until four have begun."""
    Path("meet.toml").write_text(f"""
command = ["sh", "-c", "echo >>$0; until [ $(wc -l <$0) -ge 4 ]; do sleep 0.01; done; echo 1", "met{os.getpid()}"]
minimize = "cost"
workers = 4
[variables]
x = {{ type = "real", min = 0, max = 1 }}""")
    return metaopt.solve("external", instance="meet.toml", algo="random", max_evals=4, time_limit=60).calls


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_still_has_all_its_workers():
    assert meet() == 4
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(meet) == 4


def test_a_daemon_thread_does_not_abort_the_interpreter():
    """The run begins after metaopt's own handler for the exit, and is within the function when that is reached."""
    Path("script.py").write_text("""
import atexit, threading, time
def begin():
    late.set()
    called.wait()
late, called = threading.Event(), threading.Event()
atexit.register(begin)
import metaopt
class Slow:
    def __del__(self, sleep=time.sleep): sleep(0.2)
def cost(x):
    called.set()
    while True: time.sleep(0.001)
slow = Slow()
threading.Thread(target=lambda: late.wait() and metaopt.minimize(cost, {"x": metaopt.Real(0, 1)}), daemon=True).start()
""")
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=100)
    assert (done.returncode, done.stderr) == (0, "")
