#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "compare/experiment/experiment.hpp"
#include "compare/json.hpp"

// experiment.json, which says whose runs a folder holds. docs/compare.md describes it.

namespace metaopt::compare {

void write_manifest(const std::string& path, const Experiment& experiment, const Json& defaults);

/// Throws an InputError, which names the difference, unless the file describes this experiment. The experiment then
/// takes its labels, its seed and its number of runs from the file.
/// Returns the `defaults_json` of its first runs; null if it has none.
Json adopt_manifest(const std::string& path, Experiment& experiment, std::optional<std::uint64_t> wanted_seed);

/// None if there is no such file, or if `adopt_manifest` is going to refuse it.
Json stored_probes(const std::string& path);

/// By instance and contender, the settings in force that the user has left to defaults.
Json defaults_json(const Experiment& experiment);
void warn_of_other_defaults(const Json& stored, const Experiment& experiment);

}  // namespace metaopt::compare
