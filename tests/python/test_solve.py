import base64
import pickle
import re
import threading
import xml.dom.minidom
from pathlib import Path

import metaopt
import pytest


def repeatable(fields):
    return {name: value for name, value in fields.items() if name not in ("seconds", "config")}


@pytest.mark.parametrize("problem, flags, words", [
    ("nqueens", dict(algo="ga", n=32, mutation=["swap", "insert"]), "--algo ga --n 32 --mutation swap,insert"),
    ("nqueens", dict(algo="backtracking", count=True, unique=False), "--algo backtracking --count"),
    ("cvrp", dict(n=30, max_evals=1e5), "--n 30 --max-evals 100000"),
    ("multiobjective", dict(max_evals=900, reference=(9, 9.5)), "--max-evals 900 --reference 9,9.5"),
])
def test_a_seed_gives_the_command_lines_answer(command, problem, flags, words):
    result = metaopt.solve(problem, seed=4, **flags)
    assert repeatable(result.fields) == repeatable(command(f"--problem {problem} --seed 4 {words}"))


@pytest.mark.parametrize("flags, words", [(dict(populaton=9), "--populaton 9"), (dict(n=-1), "--n=-1"),
                                          (dict(mutation="gaussian"), "--mutation gaussian")])
def test_bad_arguments_have_the_command_lines_message(command, flags, words):
    with pytest.raises(ValueError) as refusal:
        metaopt.solve("nqueens", algo="ga", **flags)
    assert f"metaopt: error: {refusal.value}" == command(f"--problem nqueens --algo ga {words}")


def test_a_compiled_plugin_runs_and_is_checked(plugins):
    result = metaopt.solve("nqueens", algo="ga", n=20, seed=1, plugin=plugins / "rotate.so", mutation="rotate")
    assert "rotate" in [operator["name"] for operator in result.operators]
    assert metaopt.check(plugins / "rotate.so")
    assert (metaopt.include_folder() / "metaopt" / "plugin.hpp").exists()


def test_files_are_written_and_a_checkpoint_resumes(command):
    flags = dict(algo="ga", n=40, seed=2, target=-1)
    metaopt.solve("nqueens", max_evals=700, checkpoint="run.ckpt", history="all.csv", report="run.html",
                  output=Path("best.txt"), **flags)
    assert len(Path("all.csv").read_text().splitlines()) == 701
    assert "<html" in Path("run.html").read_text() and len(Path("best.txt").read_text().split()) == 40
    with pytest.raises(ValueError, match="already exists"):
        metaopt.solve("nqueens", checkpoint="run.ckpt")
    resumed = metaopt.resume("run.ckpt", max_evals=1500)
    assert repeatable(resumed.fields) == repeatable(metaopt.solve("nqueens", max_evals=1500, **flags).fields)
    assert command("resume run.ckpt")["solution"] == resumed.solution


def test_a_callback_sees_each_iteration_and_may_stop():
    seen = []

    def watch(run):
        seen.append((run.iterations, run.objective, run.result().objective))
        if run.iterations == 6:
            run.stop()

    result = metaopt.solve("nqueens", algo="ga", n=60, seed=1, target=-1, callback=watch, callback_every=2)
    assert [iterations for iterations, *_ in seen] == [2, 4, 6]
    assert seen[-1][1:] == (result.objective, result.objective) and result.stop == "interrupted"


def test_other_threads_run_meanwhile():
    runs = []
    started = threading.Event()

    def hold(run):
        runs.append(run)
        started.set()

    # Only this thread can end the search, and the callback is too rare to give it a turn.
    flags = dict(algo="annealing", n=500, target=-1, max_evals=1e15, callback=hold, callback_every=100_000)
    thread = threading.Thread(target=metaopt.solve, args=["nqueens"], kwargs=flags)
    thread.start()
    started.wait()
    runs[0].stop()
    thread.join()
    assert runs[0].result().stop == "interrupted"


@pytest.mark.parametrize("problem, flags, mark", [
    ("tsp", {}, "<path"), ("multiobjective", {}, "<circle"), ("multiobjective", {"function": "dtlz2"}, "<polyline")])
def test_a_notebook_shows_the_picture_or_the_front(problem, flags, mark):
    result = pickle.loads(pickle.dumps(metaopt.solve(problem, max_evals=500, seed=1, **flags)))
    svg = base64.b64decode(re.search(r'base64,([^"]+)', result._repr_html_())[1]).decode()
    assert mark in svg and xml.dom.minidom.parseString(svg).documentElement.namespaceURI


def test_compare_takes_functions_and_python_operators():
    def still(genes, rng):
        pass

    contenders = ["cmaes", {"algo": "ga", "mutation": metaopt.Mutation(still, "real"), "crossover_rate": 0}]
    arguments = (lambda x: float(x @ x), {"x": metaopt.Real(-5, 5, size=4)})
    found = metaopt.compare(*arguments, algo=contenders, runs=3, max_evals=600, seed=1, out="results")
    rows = Path("results/runs.csv").read_text()
    alone = metaopt.minimize(*arguments, algo="cmaes", max_evals=600, seed=2)
    assert len(rows.splitlines()) == 7 and repr(alone.objective)[:8] in rows and "6 of them new" in repr(found)
    assert "0 of them new" in repr(metaopt.compare(*arguments, algo=contenders, max_evals=600, out="results"))
    with pytest.raises(ValueError, match="unknown algorithm 'gaa'"):
        metaopt.compare("nqueens", algo=["gaa"], out="other")


def test_tune_chooses_among_python_operators_and_ranges():
    def still(genes, rng):
        pass

    def bowl(x):
        return float(x @ x)

    mutations = metaopt.Choice([metaopt.Mutation(still, "real"), "polynomial"])
    algo = {"algo": "ga", "mutation": mutations, "population": metaopt.Integer(4, 40), "crossover_rate": 0}
    found = metaopt.tune(bowl, {"x": metaopt.Real(-5, 5, size=4)}, algo=algo, runs=50, max_evals=300, seed=1, out="a")
    assert isinstance(found, metaopt.Tuning) and found.best.startswith("ga --mutation polynomial --population ")
    assert repr(found).startswith("bowl: ") and "--mutation still" in Path("a/runs.csv").read_text()
    found = metaopt.tune("qap", n=10, test="n=11", algo="tabu --tenure 1..9", runs=40, max_evals=300, out="b")
    assert found.test["on_new_instances"] and metaopt.solve("qap", algo=found.best, max_evals=9).evaluations == 9


def test_a_winner_carries_its_python_operator():
    def exchange(genes, rng):
        one, other = rng.below(len(genes)), rng.below(len(genes))
        genes[one], genes[other] = genes[other], genes[one]

    mutations = [metaopt.Mutation(function, "permutation", name="mine") for function in (lambda *_: None, exchange)]
    algo = {"algo": "ga", "population": 4, "crossover_rate": 0, "mutation": metaopt.Choice(mutations)}
    best = metaopt.tune("qap", n=12, algo=algo, runs=40, max_evals=200, seed=1, out="a").best
    assert best.endswith("--mutation mine-2")
    assert metaopt.solve("qap", algo=best, max_evals=200, seed=1).objective == metaopt.solve(
        "qap", algo="ga", population=4, crossover_rate=0, mutation=mutations[1], max_evals=200, seed=1).objective


def test_compare_takes_several_problems_and_exports():
    found = metaopt.compare(["tsp --n 9", "qap --n 8"], algo=["random", "tabu"], runs=1, max_evals=50, out="a",
                            export=["latex", "svg"])
    assert list(found.instances) == ["tsp n=9", "qap n=8"] and Path("a/svg/critical-difference.svg").exists()
