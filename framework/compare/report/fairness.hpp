#pragma once

#include <string>
#include <vector>

#include "compare/statistics/analysis.hpp"

// Whether the contenders differ in what the user meant them to.

namespace metaopt::compare {

struct SettingDifference {
  std::string name;
  std::vector<std::string> values;  ///< by contender; empty where it has no such setting
  bool is_shared = false;           ///< two contenders have it, and differ
};

/// Every setting in force that is not the same for all contenders, whether the user gave it or not.
std::vector<SettingDifference> setting_differences(const Experiment& experiment);

/// Warns of a contender that finished no iteration, that equals another, or whose operator changed other settings.
std::vector<std::string> fairness_cautions(const Analysis& analysis);

}  // namespace metaopt::compare
