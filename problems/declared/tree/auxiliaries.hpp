#pragma once

#include <cmath>
#include <vector>

#include <metaopt/error.hpp>

#include "propagator.hpp"

namespace declared {

/// If only auxiliary variables are open, searches for one way to set them. False if there is none.
inline bool set_auxiliaries_if_last(const Model& model, Propagator& propagator) {
  const Domains& domains = propagator.domains();
  const Index variables = model.network.variables;
  for (Index variable = 0; variable < variables; ++variable) {
    if (!model.is_auxiliary[variable] && !domains[variable].is_fixed()) return true;
  }
  struct Halving {
    Domains::Mark before;
    Index variable;
    double middle;
  };
  // Nothing can stop or save this search, so it must be short.
  const std::uint64_t work_end = propagator.work + 50'000'000 + 100 * model.network.terms.size();
  std::vector<Halving> path;
  for (Index variable = 0; variable < variables;) {
    if (domains[variable].is_fixed()) {
      ++variable;
      continue;
    }
    path.push_back({domains.mark(), variable, std::floor((domains[variable].low + domains[variable].high) / 2)});
    bool holds = propagator.narrow(variable, Range::at_most(path.back().middle)) && propagator.propagate();
    for (; !holds; path.pop_back()) {
      if (path.empty()) return false;
      if (propagator.work > work_end) {
        throw metaopt::InputError(
            "to count or list solutions, metaopt must set the variables that MiniZinc has introduced, and that is a "
            "long search here; declare those of a `let` as variables of the model, or ask for one solution");
      }
      propagator.undo_to(path.back().before);
      variable = path.back().variable;
      holds = propagator.narrow(variable, Range::at_least(path.back().middle + 1)) && propagator.propagate();
    }
  }
  return true;
}

}  // namespace declared
