"""`minizinc --solver metaopt`, and the problem `minizinc`."""

import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

QUEENS = """include "globals.mzn";
int: n;
array[1..n] of var 1..n: rows;
constraint all_different(rows);
constraint all_different([rows[column] + column | column in 1..n]) :: "falling";
constraint all_different([rows[column] - column | column in 1..n]);
output ["queens in \\(rows)\\n"];
"""
BAG = "array[1..9] of var 0..3: x;\nconstraint sum(i in 1..9)((i + 4) * x[i]) <= 70;\n" \
      "solve maximize sum(i in 1..9)((i * 7 mod 11) * x[i]);\n"
PROBLEM = "metaopt --problem minizinc --seed 1"


@pytest.mark.parametrize("flags, solutions, ending", [
    ("", 1, ""), ("-a", 4, "==========\n"), ("-n 3", 3, ""), ("-n 5", 4, "==========\n"),
    ("-a -p 2 -f", 4, "==========\n"), ("-r 7 -t 60000 --algo ga", 1, "")])
def test_the_flags_say_how_many_solutions(run, flags, solutions, ending):
    *found, last = run(f"minizinc --solver metaopt -D n=6 {flags}", QUEENS).split("----------\n")
    assert (len(set(found)), last) == (solutions, ending) and found[0].startswith("queens in [")


def test_a_proof_has_its_line_and_statistics(run):
    assert run("minizinc --solver metaopt -D n=3", QUEENS) == "=====UNSATISFIABLE=====\n"
    best = re.findall(r"_objective = (\d+)", run("minizinc --solver gecode --output-objective", BAG))[-1]
    printed = run("minizinc --solver metaopt -a -s --output-objective", BAG)
    values = list(map(int, re.findall(r"_objective = (\d+)", printed)))
    assert values == sorted(set(values)) and values[-1] == int(best)
    assert f"==========\n%%%mzn-stat: objective={best}\n" in printed


PIGEONS = "".join(f"var 1..29: p{one} :: output_var;\n" for one in range(30)) + "".join(
    f"constraint int_lin_ne([2, -2, 1], [p{one}, p{other}, zero], 0);\n" for one in range(30) for other in range(one))


def test_a_search_that_is_cut_short_claims_nothing(run):
    model = "var 0..1: zero;\n" + PIGEONS + "constraint int_lin_le([1], [zero], 0);\nsolve satisfy;"
    assert run("metaopt flatzinc -t 50", model, "model.fzn") == "=====UNKNOWN=====\n"


def test_a_signal_ends_the_search_with_its_best():
    Path("model.fzn").write_text("var 0..1: zero;\n" + PIGEONS + "solve minimize zero;")
    with subprocess.Popen("metaopt flatzinc -i model.fzn".split(), stdout=subprocess.PIPE, text=True) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        assert first.startswith("p0 = ") and process.stdout.read().endswith("----------\n") and process.wait() == 0


@pytest.mark.parametrize("choice, first", [("input_order, indomain_min", "[1, 5, 8, 6, 3, 7, 2, 4]"),
                                           ("input_order, indomain_max", "[8, 4, 1, 3, 6, 2, 7, 5]")])
def test_backtracking_follows_the_search_annotation(run, choice, first):
    model = QUEENS + f"solve :: seq_search([int_search(rows, {choice})]) satisfy;"
    assert run(f"{PROBLEM} --define n=8 --algo backtracking --instance", model).startswith(f"queens in {first}\n")
    free = run("minizinc --solver metaopt -D n=8 -n 2 -f", model)
    assert free == run("minizinc --solver metaopt -D n=8 -n 2", QUEENS)


def test_it_is_an_ordinary_problem(run):
    Path("n.dzn").write_text("n = 10;")
    flags = f"{PROBLEM} --data n.dzn --algo ga --crossover pmx --output best.txt --report run.html --json --instance"
    rows = json.loads(run(flags, QUEENS))["variables"]["rows"]
    assert all(len({row + slope * column for column, row in enumerate(rows)}) == 10 for slope in (-1, 0, 1))
    judge = "metaopt eval --problem minizinc --data n.dzn --solution-file best.txt --instance"
    assert run(judge, QUEENS).startswith(f"queens in {rows}\n")
    Path("best.txt").write_text("rows = 10 9 8 7 6 5 4 3 2 1")
    assert "falling" in run(judge, QUEENS)
    assert "rank" in run("metaopt compare --problem minizinc --data n.dzn --algo ga --algo annealing --runs 2 "
                         "--max-evals 500 --out runs --instance", QUEENS)


def test_shown_arrays_keep_their_shapes_numbers_and_repeats(run):
    model = """var 3..3: x; var bool: b; var int: y :: output_var;
    array [1..4] of var int: grid :: output_array([0..1, 5..6]) = [x, -7, x, y];
    array [1..2] of var bool: flags :: output_array([1..2]) = [b, true];
    array [1..0] of var int: none :: output_array([1..0]) = [];
    constraint int_times(x, x, y); constraint int_lt_reif(y, 0x9, b); solve satisfy;"""
    wanted = "y = 9;\ngrid = array2d(0..1, 5..6, [3, -7, 3, 9]);\nflags = array1d(1..2, [false, true]);\n" \
             "none = array1d(1..0, []);\n----------\n==========\n"
    for text in (model, "\ufeff% a note\r\n" + model.replace("\n", "\r\n")):
        assert run("metaopt flatzinc -a", text, "model.fzn") == wanted


@pytest.mark.parametrize("model, ending", [
    ("var int: x; constraint x > 3000000000;", "=====UNKNOWN=====\n"),
    ("var int: x; var int: y; constraint x * y = 6 /\\ x > 6; solve satisfy;", "=====UNKNOWN=====\n"),
    ("var int: x; var 1..3: y; constraint x >= 2 * y /\\ x >= 7 - y; solve minimize x;", "----------\n==========\n")])
def test_nothing_is_proved_of_values_that_were_left_out(run, model, ending):
    assert run("minizinc --solver metaopt -t 1000", model).endswith(ending)


@pytest.mark.parametrize("text, message", [
    ("var 0.0..1.5: x;\nsolve satisfy;", ":1: float variables are not supported"),
    ("\nvar set of 1..3: x;\nsolve satisfy;", ":2: set variables are not supported"),
    ("var 1..3: x;\n\nconstraint fancy(x);\nsolve satisfy;", ":3: the constraint 'fancy' with 1 arguments is not"),
    ("var 1..3: x;\nconstraint int_le(x, y);\nsolve satisfy;", ":2: 'y' is not declared"),
    ("var 1..3: x;\nconstraint int_le([x], 2);\nsolve satisfy;", ":2: the constraint 'int_le' has the wrong kind"),
    ("var 1..3: x;\nconstraint int_lin_le([1, 2], [x], 2);\nsolve satisfy;", "its arrays differ in length"),
    ("var 1..3: x;\nconstraint int_le(x, 2);\n", "it may be cut short"),
    ("var 1..99999999999999999999: x;\nsolve satisfy;", ":1: '99999999999999999999' is no whole number within")])
def test_what_is_not_supported_is_refused_by_name(run, text, message):
    printed = run(f"{PROBLEM} --instance", text, "model.fzn")
    assert printed.startswith("status 2") and message in printed


def test_minizincs_own_message_is_shown_and_its_absence_too(run, monkeypatch):
    assert "`n' must be defined" in run(f"{PROBLEM} --instance", QUEENS)
    program = shutil.which("metaopt")
    monkeypatch.setenv("PATH", os.getcwd())
    assert "install the package" in run(f"{program} --problem minizinc --instance", QUEENS)


SUBCIRCUIT = 'include "globals.mzn";\narray[1..4] of var 1..4: x;\nconstraint subcircuit(x);\n'


@pytest.mark.parametrize("prune", ["forward", "constraint", "none"])
def test_solutions_that_differ_only_in_introduced_variables_are_one(run, prune):
    counted = run(f"{PROBLEM} --algo backtracking --count --prune {prune} --json --instance", SUBCIRCUIT)
    assert json.loads(counted)["count"] == 1 + 6 + 4 * 2 + 6  # the cycles on 0, 2, 3 and 4 places
    assert run("minizinc --solver metaopt -n 5", SUBCIRCUIT).count("----------") == 5


def test_a_long_search_for_introduced_variables_is_refused(run):
    model = ("var 1..2: x;\nconstraint let {array[1..14] of var 1..26: p} in "
             "forall(i, j in 1..14 where i < j)(abs(p[i] - p[j]) >= 2);\n")
    printed = run(f"{PROBLEM} --algo backtracking --count --instance", model)
    assert printed.startswith("status 2") and "ask for one solution" in printed


@pytest.mark.parametrize("flags", ["--define k=5 --define j=1", "--data k.dzn --data j.dzn"])
def test_repeated_data_is_refused_and_not_dropped(flags):
    Path("k.dzn").write_text("k = 5;")
    Path("j.dzn").write_text("j = 1;")
    Path("model.mzn").write_text("opt int: k;\nint: j;\nvar j..j: x;\n")
    ended = subprocess.run(f"{PROBLEM} --instance model.mzn {flags}".split(), capture_output=True, text=True)
    assert ended.returncode == 2 and "is given twice" in ended.stderr
