predicate metaopt_circuit(array[int] of var int: successors, int: first);

predicate fzn_circuit(array[int] of var int: x) =
  if length(x) = 0 then true else metaopt_circuit(x, min(index_set(x))) endif;
