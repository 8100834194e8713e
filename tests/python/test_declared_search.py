"""The algorithms on declared models, and on models that are only a function."""

import itertools

import metaopt
import numpy as np
import pytest


def queens(size):
    model = metaopt.Model()
    rows = model.integers("rows", size, 1, size)
    for name, slope in (("rows", 0), ("falling", 1), ("rising", -1)):
        model.require(metaopt.all_different(rows + slope * np.arange(size)), name)
    return model


def golomb(count):
    model = metaopt.Model()
    marks = model.integers("marks", count, 0, count * count)
    model.require([marks[0] == 0, *(marks[:-1] < marks[1:])])
    model.require(metaopt.all_different([b - a for a, b in itertools.combinations(marks, 2)]))
    model.minimize(marks[-1])
    return model


def assignment(agents, jobs, spelling="integers"):
    cost, need = np.random.default_rng(jobs).integers(5, 30, (2, agents, jobs))
    model = metaopt.Model()
    if spelling == "integers":
        does = model.integers("agent", jobs, 0, agents - 1) == np.arange(agents)[:, None]
    else:
        does = model.booleans("does", (agents, jobs))
        model.require(does.sum(axis=0) == 1)
    load = (does * need).sum(axis=1)
    if spelling == "loads":
        named = model.integers("load", agents, 0, 10_000)
        model.require(named == load)
        load = named
    model.require(load <= 15 * jobs // agents, "capacity")
    model.minimize((does * cost).sum() / 7)
    return model


def path_of(result):
    return result.objective, result.variables, result.evaluations, result.iterations


def test_the_textbook_search_takes_876_tries_and_its_log_names_the_rules(tmp_path):
    result = metaopt.solve(queens(8), algo="backtracking", prune="constraint", log=tmp_path / "steps.txt")
    assert (result.evaluations, result.iterations) == (876, 113)
    log = (tmp_path / "steps.txt").read_text()
    assert "under 'rows'" in log and "under 'rising'" in log


@pytest.mark.parametrize("algo", ["auto", "constraint-weighting", "backtracking-lns"])
def test_islands_keep_to_the_budget_and_give_one_answer_across_threads_and_a_resume(algo, tmp_path):
    model, flags = assignment(4, 40), {"algo": algo, "islands": 3, "seed": 1, "max_evals": 60_000}
    whole = metaopt.solve(model, threads=1, **flags)
    assert 55_000 < whole.evaluations <= 60_000
    assert path_of(metaopt.solve(model, threads=3, **flags)) == path_of(whole)
    metaopt.solve(model, time_limit=0.01, checkpoint=tmp_path / "run", **flags)
    assert path_of(metaopt.solve(model, resume=tmp_path / "run", time_limit=1000)) == path_of(whole)


def test_a_proof_on_any_island_ends_the_run():
    for seed in range(4):
        result = metaopt.solve(golomb(5), algo="backtracking-lns", islands=3, seed=seed)
        assert (result.status, result.objective) == ("optimal", 11)


@pytest.mark.parametrize("algo", ["auto", "backtracking"])
def test_large_reals_are_not_rounded_into_a_false_proof(algo):
    model = metaopt.Model()
    x = model.integers("x", 4, 0, 3)
    model.require(1926924899.77 * x[3] + 5128548684.38 * x[2] + 8759403305.73 * x[1] + 2285216070.2 * x[0]
                  == 27799073784.86)
    assert list(metaopt.solve(model, algo=algo, seed=1).variables["x"]) == [3, 1, 2, 1]


@pytest.mark.parametrize("algo", ["backtracking", "backtracking-lns"])
@pytest.mark.parametrize("unit", [1e-11, 0.1])
def test_the_unit_of_a_cost_does_not_change_what_is_proved(algo, unit):
    model = metaopt.Model()
    x = model.integers("x", 8, 0, 5)
    model.require(x @ [3, 5, 7, 11, 13, 17, 19, 23] >= 101)
    model.minimize(x @ (unit * np.array([4, 6, 9, 13, 14, 20, 21, 27])))
    result = metaopt.solve(model, algo=algo, seed=1)
    assert result.status == "optimal" and result.objective / unit == pytest.approx(111)


def test_money_takes_a_few_tries():
    model = metaopt.Model()
    s, e, n, d, m, o, r, y = letters = model.integers("letters", 8, 0, 9)
    word = metaopt.array([[0, s, e, n, d], [0, m, o, r, e], [m, o, n, e, y]]) @ 10 ** np.arange(4, -1, -1)
    model.require([metaopt.all_different(letters), s > 0, m > 0, word[0] + word[1] == word[2]])
    result = metaopt.solve(model, algo="backtracking", count=True)
    assert (result.count, result.variables["letters"]) == (1, [9, 5, 6, 7, 1, 0, 8, 2])
    assert result.evaluations < 20


@pytest.mark.parametrize("flags", [{}, {"algo": "backtracking"}, {"algo": "backtracking-lns"},
                                   {"algo": "backtracking", "no_bound": True}])
def test_a_small_model_is_proved(flags):
    result = metaopt.solve(golomb(7 if len(flags) < 2 else 5), seed=1, **flags)
    assert (result.status, result.objective) == ("optimal", 25 if len(flags) < 2 else 11)


def test_a_large_puzzle_is_solved_and_an_impossible_one_refuted():
    assert metaopt.solve(queens(300), seed=1).feasible
    model = queens(20)
    pigeons = model.integers("pigeons", 12, 1, 11)
    model.require(metaopt.all_different(pigeons), "one to a hole")
    result = metaopt.solve(model, seed=1)
    assert result.status == "infeasible" and "one to a hole" in result.failing


def test_all_lists_the_solutions_by_name():
    listed = metaopt.solve(queens(4), algo="backtracking", all=True).solutions
    assert sorted(solution["rows"] for solution in listed) == [[2, 4, 1, 3], [3, 1, 4, 2]]
    assert len(metaopt.solve("nqueens", n=6, algo="backtracking", all=True).solutions) == 4


@pytest.mark.parametrize("rule", [lambda has: has.any(), lambda has: has.sum() >= 1, lambda has: has.sum() <= 1])
def test_a_count_of_each_value_is_a_permutation(rule):
    model = metaopt.Model()
    order = model.integers("order", 5, 1, 5)
    model.require([rule(order == value) for value in range(1, 5)])
    assert metaopt.solve(model, algo="ga", mutation="reset", seed=1).feasible
    model.require(rule(order == 5))
    assert metaopt.solve(model, algo="backtracking", count=True).count == 120
    with pytest.raises(ValueError, match="keep_integers=True"):
        metaopt.solve(model, algo="ga", mutation="reset")


def test_the_nearest_miss_breaks_only_the_rules_that_contradict():
    model = metaopt.Model()
    worker, span = model.integers("worker", 5, 0, 1), model.integer("span", 0, 1000)
    model.require((worker == np.arange(2)[:, None]) @ [30, 50, 80, 40, 90] <= span, "span")
    model.require([worker[0] == 0, worker[0] == 1], "first job")
    model.minimize(span)
    result = metaopt.solve(model, seed=1)
    assert (result.status, result.failing, result.violation) == ("infeasible", ["first job"], 1)


def test_a_walk_crosses_what_the_function_is_not_called_on():
    """No move of one part keeps the sum, and an exchange of two gains nothing."""
    model = metaopt.Model()
    parts = model.integers("parts", 8, 1, 40)
    model.require(parts.sum() == 80)
    model.minimize(lambda parts: parts @ parts)
    assert metaopt.solve(model, seed=1, max_evals=100_000).objective <= 804


def test_many_reals_under_equalities_get_feasible():
    model = metaopt.Model()
    sent = model.reals("sent", (10, 18), 0, 100)
    model.require([sent.sum(axis=0) == 30, sent.sum(axis=1) <= 60])
    model.minimize((sent * np.random.default_rng(1).integers(1, 30, sent.shape)).sum())
    assert metaopt.solve(model, seed=1, max_evals=50_000).feasible


def test_a_proof_is_the_same_on_two_threads():
    alone, shared = (metaopt.solve(golomb(8), algo="backtracking", threads=threads) for threads in (1, 2))
    assert alone.objective == 34 and path_of(alone) == path_of(shared)


@pytest.mark.parametrize("algo", ["backtracking", "constraint-weighting --cooling-evals 0",
                                  "annealing --cooling-evals 0", "tabu", "backtracking-lns"])
@pytest.mark.parametrize("spelling", ["integers", "loads"])
def test_a_resumed_run_takes_the_same_path(algo, spelling, tmp_path):
    model, saved = assignment(4, 30, spelling), tmp_path / "run.ckpt"
    whole = metaopt.solve(model, algo=algo, seed=1, max_evals=30_000)
    metaopt.solve(model, algo=algo, seed=1, max_evals=7_777, checkpoint=saved)
    assert path_of(metaopt.solve(model, resume=saved, max_evals=30_000)) == path_of(whole)


@pytest.mark.parametrize("seconds", [0.001, 0.01, 0.03])
def test_searches_in_turns_take_one_path_across_a_resume_and_on_two_threads(seconds, tmp_path):
    model, saved = assignment(4, 30), tmp_path / "run.ckpt"
    whole = metaopt.solve(model, seed=1, max_evals=100_000, threads=1)
    assert [spec.split()[0] for spec in whole.chosen] == ["constraint-weighting", "backtracking-lns", "backtracking"]
    metaopt.solve(model, seed=1, max_evals=100_000, time_limit=seconds, checkpoint=saved)
    assert path_of(metaopt.solve(model, resume=saved, time_limit=1000, threads=2)) == path_of(whole)


@pytest.mark.parametrize("spelling", ["integers", "booleans", "loads"])
def test_each_spelling_reaches_the_optimum(spelling):
    proof = metaopt.solve(assignment(3, 14), algo="backtracking")
    walk = metaopt.solve(assignment(3, 14, spelling), algo="constraint-weighting", seed=1, max_evals=100_000)
    assert proof.status == "optimal" and walk.objective == pytest.approx(proof.objective)


@pytest.mark.parametrize("algo", ["hillclimb", "annealing", "tabu", "ils", "lns", "ga", "de", "cmaes", "random",
                                  "constraint-weighting --neighborhood swap,reassign"])
def test_every_algorithm_finds_something_feasible(algo):
    assert metaopt.solve(assignment(3, 14), algo=algo, seed=1, max_evals=5000).feasible


def test_recreate_finds_a_solution_where_backtracking_is_stuck():
    found = {algo: metaopt.solve(assignment(6, 80), algo=algo, seed=1, max_evals=60_000)
             for algo in ("backtracking-lns", "backtracking")}
    assert found["backtracking-lns"].feasible and not found["backtracking"].feasible


@pytest.mark.parametrize("first", [0, 1, -5])
def test_a_circuits_places_may_count_from_any_number(first):
    angle = np.random.default_rng(1).permutation(20)
    apart = abs(angle[:, None] - angle)
    model = metaopt.Model()
    following = model.integers("following", 20, first, first + 19) - first
    model.require(metaopt.circuit(following))
    model.minimize(metaopt.lookup(np.minimum(apart, 20 - apart), np.arange(20), following).sum())
    assert metaopt.solve(model, algo="constraint-weighting", seed=1, max_evals=50_000).objective == 20


def test_a_function_that_cannot_be_pruned_says_so():
    space = {"digits": metaopt.Integer(0, 9, size=3)}
    with pytest.warns(metaopt.SearchWarning, match="cannot prune"):
        metaopt.minimize(lambda digits: digits.sum(), space, algo="backtracking", prune="forward")
    space = {"digits": metaopt.Integer(0, 9, size=51)}
    with pytest.warns(metaopt.SearchWarning, match="may never end"):
        metaopt.minimize(lambda digits: digits.sum(), space, algo="backtracking", time_limit=0.01)


def test_a_function_gets_a_weight_for_each_constraint():
    """Six cliques of eight share one vertex each with the next, and there are just eight colours."""
    cliques = 7 * np.arange(6)[:, None] + np.arange(8)
    one, other = (cliques[:, side].ravel() for side in np.triu_indices(8, 1))

    def timetable(colour):
        return {"objective": colour @ np.arange(43), "clash": (colour[one] == colour[other]) * 1.0}

    result = metaopt.minimize(timetable, {"colour": metaopt.Integer(0, 7, size=43)}, constraints={"clash": 168},
                              seed=1, max_evals=20_000)
    assert result.feasible and "constraint-weighting" in str(result.chosen)
