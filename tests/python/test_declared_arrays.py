"""Holds every operation on expressions against NumPy, on the values that a run has given the variables."""

import metaopt
import numpy as np
import pytest
from metaopt import array, lookup

RANDOM = np.random.default_rng(1)
TABLE, CUBE = RANDOM.integers(-9, 10, (3, 4)), RANDOM.integers(-9, 10, (3, 4, 3))
SPARSE, WEIGHTS = TABLE * (TABLE > 4), RANDOM.uniform(1, 2, 4)

# x and y are 3 by 4, c is 2 by 3 by 4, b has 3 by 4 booleans and r as many reals; i has 4 indices, and k is one.
CASES = """
x + y; x - 3; 3 - x; x * y; -x; +x; abs(x); x / 4; 12 / (abs(y) + 1); x // 3; x % -3; 7 // (abs(y) + 1)
x ** 2; x ** 3; x ** 0; x ** 1; x ** 2.0; abs(x) ** 0.5; abs(r) ** 1.5; (abs(x) + 1.0) ** -2; x ** np.arange(4)
x == y; x != y; x < y; x <= y; x > 0; x >= 0; 0 < x; TABLE >= x; TABLE == x; r < x; x + 2 ** 40; x * 0.1 + r
b & (x > 0); b | (x > 0); ~b; b ^ (x > 0); True & b; b ^ True; (TABLE > 0) | b; b * x; 1 - b; divmod(x, 3)[1]
k + 1; 1 - k; k * k; np.int64(3) - k; np.float32(0.5) * k; np.uint8(200) * k; k > np.float64(1); np.int8(1) >= k
np.True_ & (k > 0); k / 2; -k; abs(k - 2); ~(k > 0); k ** 2; (k > 0) ^ (k > 1); k + x; TABLE * k; k.sum(); k * 2 ** 35
x + y[0]; x[:, :1] * y[0]; x + [1, 2, 3, 4]; [[1], [2], [3]] * x; c + x; x * WEIGHTS; x * np.eye(3, 4); x + range(4)
x[1]; x[1, 2]; x[-1, ::-1]; x[:, 1:3]; x[[2, 0]]; x[[0, 1], [3, 2]]; x[TABLE > 0]; c[..., 1]; x[None, :, None]; x[[]]
x[np.ix_([0, 2], [1, 3])]; x[np.int64(1)][2]; x[range(2)]; x[[True, False, True]]; list(x); list(reversed(i))
x[k]; x[k, 1]; x[:, k]; x[k, k]; x[i]; x[i, np.arange(4)]; x[i[:, None], i]; x[-1 - k]; x[[k, 0]]; x[[0, 2], k]
c[:, i, 1]; c[0, :, i]; c[..., i]; c[k % 2, :, i]; c[None, 1, i, i]; c[:, k, None, 1:3]; x[[True, False, True], k]
lookup(TABLE, k, 2); lookup(TABLE, i, i); lookup(TABLE.tolist(), 1, k); lookup(TABLE.tolist(), k, i)
lookup(TABLE, i); lookup(CUBE, i, range(4), k); lookup([k, 5, i[0]], i); lookup(TABLE, 1, 2) + k; array(TABLE)[i, k]
lookup(TABLE.T, np.arange(4), i); lookup(TABLE > 0, k, k); array(TABLE).T[:, k] * array(TABLE).sum(); np.take(x, i, 1)
x.T; c.T; c.transpose(1, 0, 2); c.swapaxes(0, 2); x.reshape(2, -1); x.reshape((6, 2)); x.T.ravel(); c.flatten()
x.shape; c.size; c.ndim; len(c); k.shape; np.shape(x); np.size(x, 1); x[:1].squeeze(); x.copy(); x[:1, :1].item()
x.sum(); x.sum(0); c.sum(axis=(0, 2)); c.sum(-1, keepdims=True); c.sum(keepdims=True); b.sum(axis=1); x[:0].sum(0)
x.min(); c.max(axis=1); c.min((2, 1), keepdims=True); x[:0].max(initial=3); x.sum(where=b); x.sum(axis=()); sum(x)
b.any(); b.all(axis=0); x.any(axis=1); x.all(); b[:0].all(); b[:0].any(); x.mean(); r.mean(axis=0); x.prod(axis=1)
x.cumsum(); c.cumsum(axis=1); x.cumprod(-1); x[:0].prod(); x.var(); r.std(axis=1, ddof=1); np.ptp(x, axis=0); sum(i)
np.sum(x, axis=1); np.min(x); np.max(x, 0); np.any(b, 1); np.all(x > -4); np.prod(i); np.mean(c, (0, 1))
np.add.reduce(x); np.maximum.accumulate(x, axis=1); np.logical_or.reduce(b); np.subtract.outer(i, WEIGHTS)
np.average(x, axis=1, weights=WEIGHTS); np.linalg.norm(r, axis=1); np.linalg.norm(i, 1); np.linalg.norm(i, np.inf)
x @ WEIGHTS; WEIGHTS @ i; SPARSE @ i; SPARSE @ x.T; x.T @ SPARSE; x @ y.T; i @ i; c @ WEIGHTS; TABLE.T @ c; c @ x.T
np.dot(x, i); np.dot(TABLE, c.swapaxes(1, 2)); x.dot(2); [1, 0, 2] @ c; i @ [1, 2, 3, 4]; np.zeros((2, 4)) @ i
np.outer(i, WEIGHTS); np.inner(x, TABLE); np.tensordot(c, TABLE); np.einsum("ij,ij->", TABLE, x); np.trace(x, 1)
np.einsum("aij,kj->ka", c, y); np.einsum("ii", x[:, :3]); np.einsum("ij,kj", x, y); np.array_equal(x, x)
np.convolve(i, [1, 2]); np.convolve(x.ravel(), [1, 2, 3], "valid"); np.convolve([1, 2, 3, 4], x.ravel(), "same")
np.minimum(x, y); np.maximum(0, x); np.maximum([k, 1, 2, 3], i); np.abs(r); np.sqrt(abs(x)); np.square(r); np.sign(x)
np.where(b, x, y); np.where(x, 1, 2.5); np.where(TABLE > 0, x, 0); np.where(k > 0, [1, 2], k); np.hypot(x, 2)
np.clip(x, -1, 2); x.clip(0); np.clip(r, y - 9, np.inf); np.clip(TABLE, None, k); np.select([b, x > 0], [x, 7], -1)
np.floor(r); np.ceil(r); r.astype(int); x.astype(bool); b.astype(int); x.astype(float); np.negative(x); np.power(x, 2)
np.logical_and(x, b); np.logical_or(x, 0); np.logical_xor(x, y); np.logical_not(x); np.count_nonzero(x, axis=0)
np.diff(x); np.diff(x, 2, axis=0); np.diff(x, prepend=0, append=y[:, :1]); np.isin(x, [1, -2]); np.isin(2, i)
np.isin(x, i, invert=True); np.isin(k, []); np.concatenate([i, [7, k]]); np.concatenate((x, TABLE), axis=1)
np.stack([x, y], axis=-1); np.hstack([k, i, 0.5]); np.vstack([x, i]); np.column_stack([i, i]); np.append(i, 3)
np.roll(x, 1, axis=1); np.flip(x); np.fliplr(x); np.rot90(x); np.tile(i, (2, 2)); np.repeat(i, [1, 0, 2, 1])
np.diag(x); np.diag(i, 1); np.diagonal(x, -1); np.triu(x, 1); np.tril(b); np.pad(x, 1, constant_values=7)
np.pad(i, (1, 2), "wrap"); np.split(i, 2)[1]; np.delete(x, 1, 0); np.moveaxis(c, 0, 2); np.broadcast_to(k, (2, 2))
np.lib.stride_tricks.sliding_window_view(x, 2, axis=1).sum(-1); array([[k, 1], [2.5, i[0]]]); array(v + 1 for v in i)
array([i, WEIGHTS]); np.array([k, i[1]]) * 2; np.asarray(x).sum(axis=0); np.array([list(i), list(i)]) + i
np.sum([k, k]); x.tolist(); 7 % (y * y + 1); lookup(WEIGHTS, i); lookup(TABLE, k, True); lookup(TABLE, k > 0, [])
"""


def variables(model, seed):
    """Narrow ranges in other places for each seed, so that the one design of a run is not always alike."""
    random = np.random.default_rng(seed)
    made = {name: model.integers(name, shape, low := random.integers(-4, 4, shape), low + 1)
            for name, shape in (("x", (3, 4)), ("y", (3, 4)), ("c", (2, 3, 4)))}
    return made | {"b": model.booleans("b", (3, 4)), "r": model.reals("r", (3, 4), -3, 3),
                   "i": model.integers("i", 4, 0, 2), "k": model.integer("k", 0, 2)}


@pytest.mark.parametrize("case", [case.strip() for case in CASES.strip().replace("\n", ";").split(";")])
def test_an_expression_has_numpys_value(case):
    for seed in range(3):
        model = metaopt.Model()
        made = array(eval(case, globals() | variables(model, seed)))
        if not isinstance(made, metaopt.Expression):
            made = made + 0 * model.boolean("other")
        # A rule that fails says by how much, and so shows the value.
        bound = -2**42 if "2 ** " in case else -10**6
        model.require(made <= bound, "shown")
        result = metaopt.solve(model, algo="random", max_evals=1, seed=seed)
        values = {name: np.asarray(value)[()] for name, value in result.arguments().items()}
        expected = np.asarray(eval(case, globals() | values))
        found = np.array(result.constraints["shown"] if made.size else []) + bound
        assert made.shape == expected.shape
        np.testing.assert_allclose(found.ravel(), expected.astype(float).ravel(), rtol=0, atol=1e-5)


def test_an_array_of_objects_takes_expressions_in_place():
    model = metaopt.Model()
    x = model.integers("x", 2, [3, 4], [3, 4])
    loads = np.zeros(2, dtype=object)
    loads += x
    loads[0] += 2 * x[1]
    model.minimize(array(loads) @ [1, 100])
    assert metaopt.solve(model, max_evals=5).objective == 411


@pytest.mark.parametrize("form", [np.array, lambda rows: [list(row) for row in rows]])
def test_a_table_is_stored_once_and_anew_if_it_has_changed(form):
    model = metaopt.Model()
    x = model.integer("x", 99, 99)
    table = form(np.arange(10_000).reshape(100, 100) / 2)
    first = lookup(table, x, x - 1)
    stored = model._graph.size()
    again = [lookup(table, x, x), lookup(form(table), x, x), lookup(table, x, x)]
    assert model._graph.size() == stored + 3
    table[99][98] = 7
    model.minimize(first + sum(again) + lookup(table, x, x - 1))
    assert metaopt.solve(model, max_evals=5).objective == 4999 + 3 * 4999.5 + 7


@pytest.mark.parametrize("kind", [bool, int, float])
@pytest.mark.parametrize("product", [np.matmul, lambda matrix, x: (matrix * x).sum(axis=1)])
def test_zeros_and_ones_of_a_matrix_get_no_nodes(kind, product):
    model = metaopt.Model()
    product((np.eye(200) + np.eye(200, k=1)).astype(kind), model.booleans("x", 200))
    assert model._graph.size() == 200 + 199
