#pragma once

#include <cstdint>
#include <metaopt/abi/algorithm.hpp>
#include <string>
#include <vector>

#include "replay/json.hpp"

namespace metaopt::replay {

/// What a declared model's tree knows at a step, beyond the choices. Places are those of the listed genes.
struct Outlook {
  /// Empty if the event has no such tree.
  static Outlook at(const Event& event, const Terms& terms);

  std::vector<std::string> candidates;  ///< at each place, with blanks between them
  std::vector<std::size_t> rule;        ///< the places that the refusing constraint reads
};

/// Each table of a model's variables that a page lists whole: its name, first place, rows and columns, and the side of
/// its boxes if it has those of a sudoku. Also the places whose values are given.
void add_grids(Json& trace, const abi::Problem& problem, const Terms& terms);

}  // namespace metaopt::replay
