#pragma once

#include <metaopt/abi/objectives.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace metaopt::host {

/// The flags for a problem with several objectives.
struct FrontOptions {
  [[nodiscard]] std::size_t shown() const { return size.value_or(100); }
  [[nodiscard]] bool changes_problem() const { return !weights.empty() || !limits.empty(); }

  std::optional<std::size_t> size;
  std::string reference;
  std::string weights;
  std::string limits;
};

inline std::span<const abi::Objectives::Objective> objectives_in(const abi::Objectives& view) {
  return {view.objectives, view.objective_count};
}

std::vector<std::string> objective_names(const abi::Objectives& view);

/// Reads "1,0.5", which has a number for each objective, or "mass=0.5". `flag` names it in errors.
std::vector<std::optional<double>> numbers_by_objective(const abi::Objectives& view, const std::string& text,
                                                        const char* flag);

/// Turns the objectives' values into costs, or back.
std::vector<double> with_signs(const abi::Objectives& view, std::span<const double> numbers);

/// --reference as costs; empty if it is not given. Throws an InputError unless it has a number for each objective.
std::vector<double> reference_costs(const abi::Objectives& view, const FrontOptions& options);

}  // namespace metaopt::host
