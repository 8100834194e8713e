import metaopt
import numpy as np
import pytest


def rotate(genes, rng):
    genes[:] = np.roll(genes, rng.below(len(genes)))


def nudge(genes, rng, lower, upper):
    return np.clip(genes + rng.normal() * (upper - lower) / 10, lower, upper)


def blend(own, other, rng):
    return np.where([rng.chance(0.5) for _ in own], own, other)


def duel(fitness, count, rng):
    return [max(rng.two_below(len(fitness)), key=fitness.__getitem__) for _ in range(count)]


def near(draft, count, rng):
    first = rng.below(draft.items())
    for item in [first, *draft.related(first)][:count]:
        draft.remove(item)


def put_back(draft, rng):
    for item in draft.removed():
        draft.insert(item, draft.cheapest(item, 0, rng))


def uses(result):
    return {operator["name"]: operator["uses"] for operator in result.operators}


def test_a_python_mutation_equals_the_compiled_one(plugins):
    def leftwards(genes, rng):
        return np.roll(genes, -rng.below(len(genes)))

    flags = dict(algo="ga", n=30, seed=1, max_evals=2000)
    compiled = metaopt.solve("nqueens", plugin=plugins / "rotate.so", mutation=["swap", "rotate"], **flags)
    own = metaopt.solve("nqueens", mutation=["swap", metaopt.Mutation(leftwards, "permutation")], **flags)
    assert own.solution == compiled.solution and uses(own)["leftwards"] == uses(compiled)["rotate"] > 0


def test_a_ga_of_python_operators_optimises_on_any_threads():
    operators = dict(mutation=metaopt.Mutation(nudge, "real"), crossover=metaopt.Crossover(blend, "real"),
                     selection=metaopt.Selection(duel))
    one, two = (metaopt.solve("function", function="sphere", n=3, algo="ga", population=20, max_evals=3000, seed=1,
                              threads=threads, **operators) for threads in (1, 2))
    assert one.objective < 0.1 and one.solution == two.solution


def test_ruin_and_recreate():
    flags = dict(n=20, algo="lns", init="random", max_iterations=2000, seed=1)
    own = metaopt.solve("cvrp", ruin=metaopt.Ruin(near), recreate=metaopt.Recreate(put_back), **flags)
    assert own.objective <= 1.02 * metaopt.solve("cvrp", **flags).objective and uses(own)["near"] > 0


def test_a_callback_swaps_in_a_new_operator():
    def change(run):
        if run.iterations == 3:
            with pytest.raises(ValueError, match="does not fit"):
                run.swap(mutation=metaopt.Mutation(nudge, "real"))
            run.swap(mutation=[metaopt.Mutation(rotate, "permutation"), "insert"])

    result = metaopt.solve("nqueens", algo="ga", n=40, mutation="swap", generations=8, target=-1, seed=1,
                           callback=change)
    assert uses(result)["swap"] > 0 and uses(result)["rotate"] > 0


def test_what_an_operator_keeps_stays_safe():
    kept = []

    def keep(draft, count, rng):
        kept.append((draft, rng))
        with pytest.raises(IndexError):
            draft.list(99)

    metaopt.solve("cvrp", algo="lns", ruin=metaopt.Ruin(keep), max_iterations=3)
    assert kept[0][1].below(1) == 0
    with pytest.raises(RuntimeError, match="only during the call"):
        kept[0][0].remove(0)


@pytest.mark.parametrize("flags, error, cause", [
    (dict(mutation=metaopt.Mutation(lambda genes, rng: genes * 0, "permutation")), metaopt.PluginError, "invalid"),
    (dict(mutation=metaopt.Mutation(lambda genes, rng: genes[1:], "permutation")), ValueError, "29 genes"),
    (dict(mutation=metaopt.Mutation(lambda genes, rng: genes - 1, "permutation")), ValueError,
     "gene -1, .* cannot hold"),
    (dict(mutation=metaopt.Mutation(lambda genes, rng: genes[99], "permutation")), IndexError, "99"),
    (dict(mutation=metaopt.Mutation(rotate, "tour")), ValueError, "'permutation'"),
    (dict(mutation=rotate), ValueError, "into metaopt.Mutation"),
    (dict(crossover=metaopt.Crossover(lambda a, b, rng: (a, b), "permutation")), ValueError, "one child"),
    (dict(selection=metaopt.Selection(lambda fitness, count, rng: [-1] * count)), metaopt.PluginError, "indices"),
])
def test_a_faulty_operator_is_named(flags, error, cause):
    with pytest.raises(error, match=cause):
        metaopt.solve("nqueens", algo="ga", n=30, seed=1, target=-1, generations=20, **flags)


@pytest.mark.parametrize("operator", [metaopt.Mutation(rotate, "permutation"), metaopt.Ruin(near)])
def test_check_passes_a_sound_operator(operator):
    assert metaopt.check(operator).text.startswith("ok ")


@pytest.mark.parametrize("function, fault", [(lambda genes, rng: np.random.shuffle(genes), "is not repeatable"),
                                             (lambda genes, rng: genes[[1, 0]], "IndexError")])
def test_check_finds_a_fault(function, fault):
    report = metaopt.check(metaopt.Mutation(function, "permutation"))
    assert not report and fault in report.text and "permutation of length" in report.text
