include "fzn_disjunctive.mzn";

% Even a task that takes no time must not lie within another.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  fzn_disjunctive(s, d) /\
  forall(short, other in index_set(d) where short != other /\ lb(d[short]) <= 0)(
    s[short] + d[short] <= s[other] \/ s[other] + d[other] <= s[short]);
