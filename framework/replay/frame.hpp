#pragma once

#include <cstdint>
#include <limits>
#include <metaopt/abi/algorithm.hpp>
#include <metaopt/genome.hpp>
#include <optional>
#include <string>
#include <vector>

#include "replay/breeding.hpp"
#include "replay/outlook.hpp"
#include "replay/tabu_list.hpp"

namespace metaopt::replay {

inline constexpr double absent = std::numeric_limits<double>::quiet_NaN();

/// A step in numbers: one point of the charts.
struct CurvePoint {
  std::uint64_t step = 0;  ///< the generation, or else the event's number
  const char* kind = "";
  bool landmark = false;          ///< an improvement, a start, a local optimum or a solution
  bool improves = false;          ///< the best so far
  std::uint64_t evaluations = 0;  ///< of the whole run
  double objective = absent;
  double best = absent;
  double mean = absent;
  double diversity = absent;
  double violation = absent;
  double temperature = absent;
};

/// What has become of a tree's choices. Each is placed or rejected, and the last three are among the placed.
struct TreeCounts {
  std::uint64_t placed = 0;
  std::uint64_t rejected = 0;
  std::uint64_t dead_ends = 0;
  std::uint64_t bounded = 0;
  std::uint64_t failures = 0;  ///< complete, but no solution
};

/// A step with all that is needed to draw it later, whichever other steps are kept.
struct Frame : CurvePoint {
  std::string text;
  std::string remark;
  std::string gap;  ///< says what is left out before it, if the steps' numbers cannot
  Genome genome;    ///< empty inside a search tree, or if it is too large to keep

  // Of a walk.
  Genome before;
  std::vector<std::uint32_t> rebuilt;  ///< positions
  std::optional<TabuList> tabu;

  // Of a generation.
  std::size_t population_size = 0;
  Individuals population;
  std::optional<Breeding> breeding;

  // Of a tree search.
  bool in_tree = false;
  std::vector<Choice> path;  ///< with a rejected choice at its end
  std::int64_t cause = -1;
  std::optional<TreeCounts> counts;
  Outlook outlook;
};

}  // namespace metaopt::replay
