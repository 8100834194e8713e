#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <metaopt/abi/rules.hpp>

#include "../schedule/project.hpp"

namespace declared {

/// `project` may be null.
inline metaopt::abi::Presolved sizes_of(const Model& model, const Project* project) {
  metaopt::abi::Presolved sizes{.terms = model.network.terms.size()};
  for (Index variable = 0; variable < model.network.variables; ++variable) {
    if (model.follows(variable)) continue;
    const bool is_derived = project != nullptr && project->is_early_best && project->event_of[variable] != none;
    sizes.bits += is_derived ? 0 : std::log2(model.limits->size(variable));
    ++sizes.free_variables;
    sizes.free_reals += model.network.nodes[variable].is_whole ? 0 : 1;
  }
  for (const Ordering& ordering : model.orderings) {
    double open = 0;
    for (Index item = ordering.first; item < ordering.first + ordering.size; ++item) {
      const double values = model.limits->size(item);
      if (values > 1) sizes.bits += std::log2(std::min(++open, values) / values);
    }
  }
  for (const Group& group : model.groups) {
    double open = 0;
    for (const Index member : group.members) open += (*model.limits)[member].width();
    sizes.bits += std::log2(std::max(open + (group.may_be_empty ? 1 : 0), 1.0)) - open;
  }
  // A fold's step runs for each item of its list.
  for (const RouteSet& set : model.folds.sets) {
    for (Index list = set.first_list; list < set.first_list + set.lists; ++list) {
      for (const Index fold : model.folds.of_list[list])
        sizes.terms += model.folds.steps[model.folds.all[fold].step].program.size() * set.items / set.lists;
    }
  }
  if (project == nullptr) return sizes;
  sizes.tasks = model.is_complete ? project->events() : 0;
  sizes.starts_follow = project->is_early_best;
  // What is left of the times is an order on each resource, or one of all tasks.
  std::vector<double> users(project->capacities.size());
  double orders = 0;
  for (const Project::Use& use : project->uses) orders += std::log2(++users[use.resource]);
  if (sizes.starts_follow)
    sizes.bits += std::min(orders, std::lgamma(static_cast<double>(project->events()) + 1) / std::log(2));
  return sizes;
}

}  // namespace declared
