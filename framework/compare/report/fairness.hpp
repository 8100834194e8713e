#pragma once

#include <string>
#include <vector>

#include "compare/statistics/analysis.hpp"

// Whether the contenders differ in what the user meant them to.

namespace metaopt::compare {

struct Setting {
  std::string name;
  std::vector<std::string> values;  ///< by contender; empty where it has no such setting
};

/// Whether the user gave them or not.
std::vector<Setting> settings_in_force(const Experiment& experiment);
/// Those in which two contenders differ.
std::vector<Setting> setting_differences(const Experiment& experiment);

/// Warns of a contender that finished no iteration, that equals another, or whose operator changed other settings.
std::vector<std::string> fairness_cautions(const Analysis& analysis);

}  // namespace metaopt::compare
