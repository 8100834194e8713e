#pragma once

#include <map>
#include <string>

#include "compare/statistics/analysis.hpp"
#include "compare/workers/job_runner.hpp"

namespace metaopt::compare {

struct Played {
  std::string trace;  ///< what the player shows
  std::string space;  ///< sentences, which may be empty
  std::string pruning;
};

/// By contender.
using Traces = std::map<std::size_t, Played>;

/// Does the first run of each contender again, recorded, if there is one small instance and the contenders are few.
Traces record_side_by_side(const Analysis& analysis, JobRunner& runner);

/// The section that side_by_side.js brings to life; nothing without traces.
std::string side_by_side_html(const Experiment& experiment, const Traces& traces);

/// A page with nothing but that section.
std::string side_by_side_page(const Experiment& experiment, const Traces& traces);

}  // namespace metaopt::compare
