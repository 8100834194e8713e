#pragma once

#include <metaopt/abi/pruning.hpp>
#include <metaopt/detail/tree_size.hpp>
#include <metaopt/plugin.hpp>

#include "settings.hpp"

namespace backtracking {

/// Says so if the tree cannot prune as it was asked to, or if it would list genomes for ever.
inline void warn_if_unpruned(const Search& search, const Settings& settings, const abi::Tree& tree) {
  if (search.run().nested || tree.as<abi::ListsAll>() == nullptr) return;
  if (settings.pruning == Pruning::constraint || settings.pruning == Pruning::forward) {
    warn("this problem cannot prune, so --prune changes nothing and every solution is tried; a declared model can");
  }
  constexpr double days_of_choices = 1e12;
  if (search.run().budget == Budget{} &&
      metaopt::detail::choices_to_list(search.problem().encoding()) > days_of_choices) {
    warn(settings.pruning == Pruning::none
             ? "without pruning there are over a trillion solutions to try, so this search may never end"
             : "this problem cannot prune and has over a trillion solutions to try, so this search may never end; "
               "declare its rules, or choose another algorithm");
  }
}

}  // namespace backtracking
