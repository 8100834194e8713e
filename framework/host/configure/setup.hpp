#pragma once

#include <string>
#include <vector>

#include "host/configure/algorithm_spec.hpp"
#include "host/configure/loaded_problem.hpp"
#include "host/settings/flags.hpp"

namespace metaopt::host {

/// An algorithm that another has chosen, as a SPEC. A run's saved settings list them under the two option names.
struct StageSpec {
  static constexpr auto brief_option = "stage.brief";
  static constexpr auto whole_option = "stage.whole";
  static constexpr auto share_option = "stage.share";

  [[nodiscard]] bool takes_turns() const { return share > 0; }

  std::string brief;  ///< as it was chosen
  std::string whole;  ///< with every setting
  double share = 0;   ///< of the time, against the other stages' shares
};

/// All that a run's options say: the problem ready for use, and the algorithm's settings.
struct Setup {
  /// The options have passed `name_owners`. `others` as in `route`.
  static Setup from(const Registry& registry, Options options, std::vector<std::string> others = {});

  const Registry& registry;
  RunOptions run;
  LoadedProblem problem;
  AlgorithmSpec algorithm;
  std::vector<Genome> initial;          ///< from --init-file
  std::vector<StageSpec> saved_stages;  ///< what the algorithm had chosen, in a resumed run
  /// Once its algorithms are prepared: options that set it up again from any folder, with nothing left to defaults.
  Options settled = {};
};

/// Puts the flags in the SPEC of --algo where that stands, and leaves it only the name.
Options with_spec_opened(const Registry& registry, Options options);

}  // namespace metaopt::host
