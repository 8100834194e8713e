#pragma once

#include <cstdint>
#include <metaopt/score.hpp>
#include <vector>

namespace metaopt::host {

struct Improvement {
  std::uint64_t iteration = 0;  ///< 0 for the start
  Score best;
};

/// In order. Of very many it has a sample, with the first and the last.
using Improvements = std::vector<Improvement>;

inline void add_improvement(Improvements& all, Improvement latest) {
  constexpr std::size_t most = 256;
  all.reserve(most);  // so that a generation allocates nothing
  if (!all.empty() && all.back().iteration == latest.iteration) all.pop_back();
  if (all.size() == most) {
    for (std::size_t at = 1; at < most / 2; ++at) all[at] = all[2 * at];
    all.resize(most / 2);
  }
  all.push_back(latest);
}

}  // namespace metaopt::host
