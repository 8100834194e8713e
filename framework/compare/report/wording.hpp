#pragma once

#include <string>
#include <vector>

#include "compare/statistics/ranking.hpp"

// What the terminal and the page both say, as plain text.

namespace metaopt::compare {

/// "none" for an infinite one.
std::string objective_text(double objective);
/// In full, so that it can be typed as a target.
std::string goal_number(double objective);
std::string effort_text(double effort, const Performance& performance);
std::string p_text(double p);

/// "p = 0.012"
std::string p_statement(double p);
/// What is counted where the quicker success wins.
const char* speed_unit(const Analysis& analysis, std::size_t instance);
/// The median of the successful runs, in that unit.
std::string speed_text(const Performance& performance, bool by_seconds);

/// The problem with its function or its instances, for a heading.
std::string subject_text(const Experiment& experiment);
std::string budget_text(const Experiment& experiment);
std::string overall_text(const OverallTest& test);
/// The runs, the seeds and the budget.
std::string design_text(const Experiment& experiment);
/// What counts as success on an instance.
std::string goal_text(const Analysis& analysis, std::size_t instance);
std::string verdict_text(const Analysis& analysis, std::size_t instance, const PairTest& pair);
/// What a reader must know before trusting the figures.
std::vector<std::string> cautions(const Analysis& analysis);
/// A line for each contender and instance with failed runs.
std::vector<std::string> failure_lines(const Analysis& analysis);

}  // namespace metaopt::compare
