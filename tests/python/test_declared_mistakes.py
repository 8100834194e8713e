import math

import metaopt
import numpy as np
import pytest
from metaopt import all_different, allowed, array, circuit, lookup

# x has three integers, word is a choice of words, and other belongs to another model.
REFUSED_AT_ONCE = [
    ("x[0] > 1 and x[1] > 1", TypeError, "write &, | and ~"),
    ("1 if x[0] else 2", TypeError, "np.where(condition, a, b)"),
    ("x[0] == 1 | (x[1] > 1)", TypeError, "(x == 1) | b"),
    ("(x > 1) & 0 < x", TypeError, "(x == 1) | b"),
    ("max(x)", TypeError, "np.maximum(a, b)"),
    ("0 <= x <= 5", TypeError, "(0 <= x) & (x <= 5)"),
    ("np.max([x[0], x[1]])", TypeError, "metaopt.array(items).max()"),
    ("np.array([x[0], x[1]]) <= 1", TypeError, "pass it to metaopt.array first"),
    ("np.array([x[0], x[1]]) != 1", (TypeError, DeprecationWarning), "compar"),
    ("x[0] in [1, 2]", TypeError, "np.isin"),
    ("x[0] in {1, 2}", TypeError, "np.isin"),
    ("{1: 2}[x[0]]", TypeError, "metaopt.lookup"),
    ("np.arange(9)[x[0]]", TypeError, "metaopt.lookup(table, i, j)"),
    ("np.eye(9)[1, x]", TypeError, "metaopt.lookup(table, i, j)"),
    ("np.arange(3)[x > 1]", TypeError, "(table * mask).sum()"),
    ("[1, 2][x[0]]", TypeError, "metaopt.lookup"),
    ("x[:x[0]]", TypeError, "stand for an int"),
    ("x[x > 1]", TypeError, "cannot be a mask"),
    ("np.where(x > 1)", TypeError, "np.where(condition, a, b)"),
    ("x[3]", IndexError, "out of bounds"),
    ("x[x, x]", IndexError, "shape (3,) cannot have 2 indices"),
    ("len(x[0])", TypeError, "one value"),
    ("list(x[0])", TypeError, "one value"),
    ("x[0] = 1", TypeError, "model.require(x[i] == value)"),
    ("math.sqrt(x[0])", TypeError, "NumPy's functions"),
    ("np.zeros(3)[:] = x", TypeError, "array of numbers"),
    ("total = np.zeros(3); total += x", TypeError, "a = a + x"),
    ("np.exp(x)", TypeError, "np.exp does not work"),
    ("np.argmax(x)", TypeError, "np.argmax does not work"),
    ("2 ** x", TypeError, "exponent"),
    ("x ** 0.3", ValueError, "exponent"),
    ("x ** 1000", ValueError, "exponent"),
    ("x[:0].max()", ValueError, "no maximum of no values"),
    ("x[:0].mean()", ValueError, "no mean of no values"),
    ("x + [1, 2]", ValueError, "shapes (3,) and (2,) differ"),
    ("np.eye(2) @ x", ValueError, "shapes (2, 2) and (3,) differ"),
    ("lookup(np.eye(9), x, x[:2])", ValueError, "shapes (3,) and (2,) differ"),
    ("array([x, x[:2]])", ValueError, "differ in shape: (2,) and (3,)"),
    ("allowed(x, [[1, 2]])", ValueError, "3 values, but rows of the shape (1, 2)"),
    ("allowed(x, [x])", TypeError, "not expressions"),
    ("circuit([x, x])", ValueError, "shape (2, 3)"),
    ("x[0] + other", ValueError, "two models"),
    ("x + other", ValueError, "two models"),
    ("all_different([x[0], other])", ValueError, "two models"),
    ("lookup(x, other)", ValueError, "two models"),
    ("model.require(other > 1, 'rule')", ValueError, "'rule' cannot be stated: it has variables of another model"),
    ("model.minimize(other)", ValueError, "'objective' cannot be stated: it has variables of another model"),
    ("x[0] + math.nan", ValueError, "finite"),
    ("x <= [1, 2, math.inf]", ValueError, "finite"),
    ("model.require((item < math.inf for item in x), 'rule')", ValueError, "'rule' cannot be stated: a number"),
    ("model.minimize(math.nan, 'cost')", ValueError, "'cost' cannot be stated: a number in a rule must be finite"),
    ("x[0] + 2**70", ValueError, "2^63"),
    ("x + [1, 2, 2**70]", ValueError, "2^63"),
    ("x == 'night'", TypeError, "'night' is neither"),
    ("x[0] == None", TypeError, "None is neither"),
    ("(x > 1) ^ 2", TypeError, "joins conditions"),
    ("word == 'nihgt'", ValueError, "'nihgt' is none of the choice's values, which are 'day', 'night'"),
    ("word != 1", ValueError, "1 is none of"),
    ("word + 1", TypeError, "a choice of 'day', 'night' is no number"),
    ("word == x[0]", TypeError, "is no number"),
    ("model.minimize(word)", TypeError, "'objective' cannot be stated: a choice"),
    ("lookup({'day': 1}, word)", ValueError, "no entry for 'night'"),
    ("lookup({0: 1}, x)", TypeError, "only a choice of words"),
    ("model.integer('y', 2, 1)", ValueError, "'y' has the empty range 2 to 1"),
    ("model.integers('y', 2, [0, 5], 4)", ValueError, "'y' has the empty range 5 to 4"),
    ("model.integers('y', 2, [0, 1, 2], 4)", ValueError, "'y' has the shape (2,), but bounds of the shapes (3,)"),
    ("model.integers('y', 2, [0, 0.5], 4)", ValueError, "bounds of 'y' must be finite whole numbers"),
    ("model.integer('y', 0, math.inf)", ValueError, "bounds of 'y' must be whole numbers"),
    ("model.integer('y', 0, 2**40)", ValueError, "'y' has the range"),
    ("model.integer('y', 0, x[0])", ValueError, "bounds of 'y' must be numbers"),
    ("model.real('y', 0, math.nan)", ValueError, "'y' needs finite bounds"),
    ("model.real('y', 0, 1, step=0)", ValueError, "'y' needs a step above 0"),
    ("model.reals('y', 2, 0, [1, 2], step=0.5)", ValueError, "'y' has a step"),
    ("model.choice('y', [])", ValueError, "'y' has nothing to choose"),
    ("model.choice('y', [1, 1])", ValueError, "'y' has the value '1' twice"),
    ("model.choice('y', [1, math.nan])", ValueError, "values of 'y' must be finite"),
    ("model.booleans('y', (2, 0))", ValueError, "'y' has the size (2, 0)"),
    ("model.booleans('y', 2.5)", ValueError, "size of 'y'"),
    ("model.booleans('y', (10**6, 10**6))", ValueError, "'y' is too large"),
    ("model.permutation('y', 0)", ValueError, "'y' has the size"),
    ("model.boolean('x')", ValueError, "'x' is declared twice"),
    ("model.boolean('a b')", ValueError, "'a b' cannot be a name"),
    ("model.require(None, 'rule')", TypeError, "'rule' cannot be stated"),
    ("model.require(x[0] > 1, x[1] > 1)", TypeError, "give several conditions as one list"),
    ("model.minimize(x)", ValueError, "'objective' must be one value, but has 3"),
    ("model.minimize(x[0], 'a'); model.maximize(x[1], 'a')", ValueError, "'a' is declared twice"),
    ("model.minimize(x[0], 'a'); model.require(x > 1, 'a')", ValueError, "'a' is an objective already"),
    ("model.require(x > 1, 'a'); model.require(lambda x: True, 'a')", ValueError, "cannot share the name 'a'"),
    ("metaopt.compare(model, {}, algo='ga', out='runs')", ValueError, "takes no space"),
]

REFUSED_WHEN_SOLVED = [
    ("model.require(x.sum(), 'rule')", "'rule' is a number and no condition"),
    ("model.require(x[0] & (x[1] > 1), 'rule')", "'rule' has a number where &, |, ~"),
    ("model.require(x[0] ^ x[1], 'rule')", "'rule' has a number where &, |, ~"),
    ("model.require(lookup([1, 2], x[0] / 2) > 1, 'rule')", "'rule' has an index that is not a whole number"),
    ("model.require(lookup([], x[0]) > 1, 'rule')", "'rule' looks up a table that is empty"),
    ("model.require(x ** 30 > 1)", "'line 1' could overflow"),
    ("model.minimize(lambda x, y: 1, 'cost')", "the function for 'cost' takes 'y', which is no variable"),
    ("model.minimize(lambda x: x, 'cost')", "the function for 'cost' must return a number"),
    ("model.require(lambda x: None, 'rule')", "the function for 'rule' must return True or False"),
    ("model = metaopt.Model()", "declares no variable"),
]


@pytest.fixture
def names():
    model = metaopt.Model()
    return {"model": model, "x": model.integers("x", 3, 0, 9), "word": model.choice("word", ["day", "night"]),
            "other": metaopt.Model().integer("other", 0, 2), "metaopt": metaopt, "np": np, "math": math,
            **{function.__name__: function for function in (all_different, allowed, array, circuit, lookup)}}


@pytest.mark.parametrize("mistake, kind, words", REFUSED_AT_ONCE)
def test_a_mistake_is_refused_where_it_is_made(names, mistake, kind, words):
    with pytest.raises(kind) as refusal:
        exec(mistake, names)
    assert words in str(refusal.value)


@pytest.mark.parametrize("mistake, words", REFUSED_WHEN_SOLVED)
def test_a_mistake_is_refused_when_the_model_is_solved(names, mistake, words):
    exec(mistake, names)
    with pytest.raises(ValueError) as refusal:
        metaopt.solve(names["model"], max_evals=10)
    assert words in str(refusal.value)


def test_a_refusal_leaves_the_model_as_it_was(names):
    model, x = names["model"], names["x"]
    for mistake in (lambda: model.integers("y", 2, 3, 1), lambda: model.require([x > 99, None]), lambda: [1][x[0]]):
        with pytest.raises((ValueError, TypeError)):
            mistake()
    model.require(model.integer("y", 4, 5) == np.array([x[0], x[1]]))
    assert metaopt.solve(model, algo="backtracking", count=True).count == 2 * 10 * 2
