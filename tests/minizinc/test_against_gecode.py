"""Small random models must have the solutions and the optima that Gecode finds."""

import os
import random

import pytest

ROUNDS = int(os.environ.get("METAOPT_RANDOM_ROUNDS", 3))

# An argument is an integer, a boolean, a constant, a set, or in capitals an array of three.
BUILTINS = {
    "ii": "int_eq int_ne int_le int_lt int_abs", "iib": "int_eq_reif int_ne_reif int_le_reif int_lt_reif",
    "CIc": "int_lin_eq int_lin_ne int_lin_le", "CIcb": "int_lin_eq_reif int_lin_ne_reif int_lin_le_reif",
    "iii": "int_plus int_times int_div int_mod int_min int_max", "is": "set_in", "isb": "set_in_reif",
    "iI": "array_int_minimum array_int_maximum", "iCi": "array_int_element", "iIi": "array_var_int_element",
    "iTb": "array_bool_element", "iBb": "array_var_bool_element", "bi": "bool2int",
    "bb": "bool_not bool_eq bool_le bool_lt", "bbb": "bool_eq_reif bool_le_reif bool_lt_reif bool_and bool_or bool_xor",
    "BB": "bool_clause", "BBb": "bool_clause_reif", "CBi": "bool_lin_eq", "CBc": "bool_lin_le",
    "Bb": "array_bool_and array_bool_or", "B": "array_bool_xor"}
SIGNATURES = {name: signature for signature, names in BUILTINS.items() for name in names.split()}


def random_flatzinc(rng, predicate):
    """Its hints at definitions are often false, doubled or circular."""
    def draw(kind):
        if kind.isupper():
            return f"[{', '.join(draw(kind.lower()) for _ in range(3))}]"
        if kind in "ib" and rng.random() < 0.85:
            used.append(f"{kind}{rng.randrange(3)}")
            return used[-1]
        if kind == "s":
            low = rng.randint(-3, 1)
            return rng.choice([f"{low}..{low + rng.randint(1, 4)}", str(set(rng.sample(range(-3, 5), 4)))])
        return rng.choice(["true", "false"]) if kind in "bt" else str(rng.choice([-3, -2, -1, -1, 0, 1, 1, 2, 3]))

    lines = [f"var {draw('s')}: i{number} :: output_var;\nvar bool: b{number} :: output_var;" for number in range(3)]
    for name in [predicate, *rng.sample(list(SIGNATURES), rng.randrange(3))]:
        used = []
        arguments = ", ".join(map(draw, SIGNATURES[name]))
        if name == "int_mod" and len(set(arguments.split(", "))) == 1:
            continue  # Gecode 6.2 finds that x mod x can be x
        hint = f" :: defines_var({rng.choice([used[-1], used[0]])})" if used and rng.random() < 0.7 else ""
        lines.append(f"constraint {name}({arguments}){hint};")
    return "\n".join(lines) + "\n"


def solutions_in(printed):
    *solutions, ending = printed.split("----------\n")
    return sorted(sorted(solution.splitlines()) for solution in solutions), ending


@pytest.mark.parametrize("predicate", SIGNATURES)
def test_a_builtin(run, predicate):
    for seed in range(ROUNDS):
        rng = random.Random(f"{predicate} {seed}")
        model = random_flatzinc(rng, predicate)
        wanted, ending = solutions_in(run("fzn-gecode -a", model + "solve satisfy;", "model.fzn"))
        listed = solutions_in(run("metaopt flatzinc -a", model + "solve satisfy;", "model.fzn"))
        assert listed == (wanted, ending), model
        aim, best_of = rng.choice([("minimize", min), ("maximize", max)])
        solver = f"metaopt flatzinc --algo {['auto', 'backtracking-lns'][seed % 2]}"
        found, last = solutions_in(run(solver, f"{model}solve {aim} i1;", "model.fzn"))
        values = [int(solution[4][5:-1]) for solution in wanted]
        assert last == ending and len(found) == min(len(wanted), 1), model
        assert not found or values[wanted.index(found[0])] == best_of(values), model


GLOBALS = ["all_different(x)", "circuit(x)", "circuit(array1d(0..3, x))", "circuit([x[1]])", "inverse(x, [{y}, 4])",
           "table(x[1..2], [| {c}, {c} | {c}, {c} | {c}, {c} |])", "table([x[1] > 1, y[1] > 0], [| true, false |])",
           "cumulative(x, [{y}, {c}], [{c}, {c}, y[1], 1], {c} + y[2])", "disjunctive(x, [{y}, 1])",
           "disjunctive_strict(x, [{y}, 0])", "not all_different(x) -> cumulative(y, y, y, 1)",
           "regular(x[1..3], 2, 3, [| 1, 2, 0 | 2, 1, 1 |], 1, {{2}})", "diffn(x[1..3], y, [1, 2, {c}], [1, 1, 2])",
           "let {{ var set of 1..3: s }} in x[1] in s /\\ card(s) = y[1] /\\ 2 in s", "x[2] = pow(y[1] - 1, 2)"]


@pytest.mark.parametrize("rule", GLOBALS)
def test_a_global_constraint(run, rule):
    for seed in range(max(ROUNDS // 3, 1)):
        rng = random.Random(f"{rule} {seed}")
        filled = "".join(part + str(rng.randint(1, 3)) for part in rule.split("{c}"))[:-1].format(y="y[1], y[2], y[3]")
        model = ('include "globals.mzn";\narray[1..4] of var 0..4: x;\n'
                 f"array[1..3] of var 0..{rng.randint(2, 3)}: y;\nconstraint x[4] != {rng.randint(0, 4)};\n"
                 f"constraint sum(x) + sum(y) = {rng.choice([12, 16])};\nconstraint {filled};\n")
        wanted = solutions_in(run("minizinc --solver gecode -G std -a", model))
        assert wanted[1].startswith("====="), model
        assert solutions_in(run("minizinc --solver metaopt -a", model)) == wanted, model


def test_a_power_may_be_negative(run):
    model = "".join(f"var -3..{high}: {name} :: output_var;\n" for name, high in zip("xyz", (2, 3, 9)))
    found, _ = solutions_in(run("metaopt flatzinc -a", model + "constraint int_pow(x, y, z); solve satisfy;", "a.fzn"))
    assert found == sorted([f"x = {x};", f"y = {y};", f"z = {int(x ** y)};"] for x in range(-3, 3) for y in range(-3, 4)
                           if (x or y >= 0) and -3 <= int(x ** y) <= 9)
