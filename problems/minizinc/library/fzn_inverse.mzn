include "fzn_all_different_int.mzn";

% That each side has different values follows from the rest, and shows that it is a permutation.
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  length(f) = length(invf) /\
  fzn_all_different_int(f) /\
  fzn_all_different_int(invf) /\
  forall(place in index_set(f))(f[place] in index_set(invf) /\ invf[f[place]] = place) /\
  forall(place in index_set(invf))(invf[place] in index_set(f) /\ f[invf[place]] = place);
