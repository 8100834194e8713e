"""Initializers, repairs, acceptance rules, strategies, replacements and neighbourhoods, and operators that learn."""

import metaopt
import numpy as np
import pytest

SPHERE = dict(problem="function", function="sphere", n=3, seed=1)
TOUR = dict(problem="tsp", n=25, init="random", seed=1)


def diagonal(count, length, rng, lower, upper):
    return np.linspace(lower, upper, count)


def whole(genes, rng):
    return np.trunc(genes)


def late(now, after, rng, state):
    costs = state.setdefault("costs", [now] * 7)
    is_taken = after <= now or after < costs.pop(0)
    costs[:] = [*costs, after if is_taken else now][-7:]
    return is_taken


def threshold(now, after, rng, temperature):
    return after <= now or after - now < temperature


def towards_best(population, target, weight, rng, leaders):
    one, other = rng.two_below(len(population))
    return population[leaders[0]] + weight * (population[one] - population[other])


def nearest_rival(fitness, count, rng, genes, distances):
    assert np.allclose(distances[0, 1:] * np.abs(genes[0] - genes[1]).sum(),
                       distances[0, 1] * np.abs(genes[0] - genes[1:]).sum(axis=1))
    survivors = np.arange(count)
    for child in range(count, 2 * count):
        place = distances[child, survivors].argmin()
        survivors[place] = max(child, survivors[place], key=fitness.__getitem__)
    return survivors


def reversal(genes, rng):
    return sorted(rng.two_below(len(genes) + 1))


def test_an_initializer_makes_the_population_and_a_repair_mends_each_genome():
    seen = []
    space = {"x": metaopt.Real(0, 4, size=2)}
    metaopt.minimize(lambda x: seen.append(list(x)) or x.sum(), space, algo="ga", population=5, generations=3,
                     init=metaopt.Initializer(diagonal, "real"), repair=metaopt.Repair(whole, "real"))
    assert seen[:5] == [[0, 0], [1, 1], [2, 2], [3, 3], [4, 4]] and np.array_equal(seen, np.trunc(seen))


@pytest.mark.parametrize("algo", ["annealing", "ils", "lns"])
@pytest.mark.parametrize("rule, compiled", [(late, "late:memory=7"), (threshold, "threshold")])
def test_an_acceptance_rule_equals_the_compiled_one_and_resumes(algo, rule, compiled):
    flags = dict(TOUR, algo=algo, acceptance=metaopt.Acceptance(rule, name="mine"))
    flags.update({"cooling_evals": 2000} if algo == "annealing" else {})
    expected = metaopt.solve(**{**flags, "acceptance": compiled}, max_evals=9000)
    metaopt.solve(**flags, max_evals=1111, checkpoint="saved")
    result = metaopt.resume("saved", acceptance=flags["acceptance"], max_evals=9000)
    assert (result.solution, result.iterations) == (expected.solution, expected.iterations)


def test_a_strategy_a_replacement_and_a_neighborhood_optimise():
    assert metaopt.solve(**SPHERE, algo="de", strategy=metaopt.Strategy(towards_best), max_evals=2000).objective < 1e-4
    assert metaopt.solve(**SPHERE, algo="ga", population=20, replacement=metaopt.Replacement(nearest_rival),
                         max_evals=2000).objective < 0.1
    moves = metaopt.Neighborhood(reversal, "permutation", "reverse")
    assert (metaopt.solve(**TOUR, algo="annealing", neighborhood=moves, max_evals=30000).objective
            <= 1.03 * metaopt.solve(**TOUR, max_evals=300000).objective)


def test_a_replacement_gets_ranks_where_there_are_violations():
    def survivors(fitness, count, rng):
        return np.argsort(-fitness, kind="stable")[:count]

    flags = dict(n=40, capacity=100, algo="ga", repair="none", population=10, generations=60, seed=1)
    assert metaopt.solve("knapsack", replacement=metaopt.Replacement(survivors), **flags).feasible


def test_an_operator_learns_observes_and_keeps_its_state_in_a_checkpoint():
    shares = []

    def step(genes, rng, state, lower, upper, budget_spent):
        shares.append(budget_spent)
        return np.clip(genes + state.get("sigma", np.ones(3)) * [rng.normal() for _ in genes], lower, upper)

    def learn(uses, improvements, state):
        state["sigma"] = state.get("sigma", np.ones(3)) * np.exp(improvements / uses - 0.2)

    def observe(children):
        for child in children:
            assert child.is_own and child.cost != child.parents[0].cost and child.genes.shape == (3,)
        shares.append(len(children))

    mutation = metaopt.Mutation(step, "real", learn=learn, observe=observe)
    flags = dict(SPHERE, algo="ga", population=4, crossover="none", mutation_rate=1, mutation=mutation)
    uninterrupted = metaopt.solve(**flags, generations=100)
    assert shares[:11] == [0] * 4 + [4] + [0.01] * 4 + [4, 0.02] and uninterrupted.objective < 0.01
    metaopt.solve(**flags, generations=30, checkpoint="saved")
    assert metaopt.resume("saved", mutation=mutation, generations=100).solution == uninterrupted.solution


def test_a_state_that_is_no_plain_data_is_refused_when_it_is_saved():
    rule = metaopt.Acceptance(lambda now, after, rng, state: state.setdefault("kept", print) is None)
    with pytest.raises(ValueError, match="cannot be saved.*builtins.print"):
        metaopt.solve(**TOUR, algo="lns", acceptance=rule, max_iterations=9, checkpoint="saved")


@pytest.mark.parametrize("flags, cause", [
    (dict(algo="ga", init=metaopt.Initializer(lambda count, length, rng: [0] * length, "real")), r"shape \(100, 3\)"),
    (dict(algo="ils", acceptance=metaopt.Acceptance(lambda now, after, rng: None)), "must return True or False"),
    (dict(algo="de", strategy=metaopt.Strategy(lambda population, target, weight, rng: population)), "3 numbers"),
    (dict(algo="ga", replacement=metaopt.Replacement(lambda fitness, count, rng: [200] * count)), "from 0 to 199"),
    (dict(algo="tabu", neighborhood=metaopt.Neighborhood(lambda genes, rng: (0, 3), "real", "swap")), "one, other"),
    (dict(algo="tabu", neighborhood=metaopt.Neighborhood(lambda genes, rng: (0, 1e9), "real", "assign")), "bounds"),
])
def test_a_wrong_answer_is_named(flags, cause):
    with pytest.raises((ValueError, metaopt.PluginError), match=cause):
        metaopt.solve(**SPHERE, **flags)


@pytest.mark.parametrize("operator", [
    metaopt.Initializer(diagonal, "real"), metaopt.Acceptance(late), metaopt.Strategy(towards_best),
    metaopt.Repair(lambda genes, rng: np.sort(genes), "permutation"),
    metaopt.Neighborhood(reversal, "permutation", "reverse"),
])
def test_each_kind_passes_its_check(operator):
    report = metaopt.check(operator)
    assert str(report).startswith("ok "), report
