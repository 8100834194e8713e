import signal
import subprocess
import sys

import metaopt
import pytest

SCRIPT = """
import os, signal, time
import metaopt

main, box, calls = os.getpid(), {{"x": metaopt.Real(0, 1, size=2)}}, []

def ctrl_c():
    os.kill(main, signal.SIGINT)

def function(x, pause):
    calls.append(x)
    if len(calls) == 5 and not os.path.exists("sent"):
        os.close(os.open("sent", os.O_CREAT))
        ctrl_c()
        time.sleep(pause)
    return float(x.sum())

try:
    {}
except KeyboardInterrupt:
    result = metaopt.last_result()
    print("interrupted" if result is None else f"{{result.stop}} {{result.status}}")
"""


# None of these would end by itself.
@pytest.mark.parametrize("run, printed", [
    ("metaopt.minimize(lambda x: function(x, 0), box, algo='random', max_evals=1e15)", "interrupted best-found"),
    ("metaopt.minimize(lambda x: function(x, 999), box, algo='random', max_evals=1e15)", "interrupted best-found"),
    ("metaopt.minimize(lambda x: function(x, 999), box, workers=2, max_evals=1e15)", "interrupted best-found"),
    ("metaopt.solve('qap', algo='tabu', max_evals=1e15, callback=lambda run: run.iterations == 1 and ctrl_c())",
     "interrupted best-found"),
    ("metaopt.compare(lambda x: function(x, 999), box, algo=['random'], max_evals=1e15, out='results')", "interrupted"),
])
def test_ctrl_c_ends_a_run_and_keeps_its_best(run, printed):
    done = subprocess.run([sys.executable, "-c", SCRIPT.format(run)], capture_output=True, text=True, timeout=100)
    assert (done.returncode, done.stdout.strip()) == (0, printed), done.stderr


def test_an_open_study_does_not_hold_the_interpreter_at_its_end():
    script = "import metaopt; study = metaopt.Study({'x': metaopt.Real(0, 1)}); study.ask()"
    assert subprocess.run([sys.executable, "-c", script], timeout=100).returncode == 0


def test_the_handler_is_given_back():
    metaopt.solve("nqueens")
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)
