#include "report/effort_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/detail/only_constraints.hpp>

namespace metaopt::report {
namespace {

bool has_figure(const host::Result& result, const char* name, std::uint64_t value) {
  const auto figure = std::ranges::find(result.figures, name, &base::Field::name);
  return figure != result.figures.end() && figure->value == base::Datum(value);
}

/// The best of all islands, where it has improved.
host::Improvements merged(const std::vector<host::Improvements>& islands) {
  host::Improvements all;
  for (const host::Improvements& own : islands) all.insert(all.end(), own.begin(), own.end());
  std::ranges::sort(all, [](const host::Improvement& one, const host::Improvement& other) {
    return one.iteration != other.iteration ? one.iteration < other.iteration : one.best < other.best;
  });
  host::Improvements records;
  for (const host::Improvement& one : all) {
    if (records.empty() || one.best < records.back().best) records.push_back(one);
  }
  return records;
}

}  // namespace

Table figure_rows(const host::Result& result) {
  Table rows;
  for (const auto& [name, value] : result.figures) {
    const auto* count = std::get_if<std::uint64_t>(&value);
    if (name != "tested" || count == nullptr || !has_figure(result, "nodes", *count))
      rows.push_back({name, shown(value)});
  }
  return rows;
}

Table improvement_rows(const host::Result& result) {
  constexpr std::size_t most_rows = 5;
  if (!result.counts_generations || !result.best || result.iterations == 0) return {};
  const abi::Problem& problem = *result.best->problem;
  const bool has_objective = !detail::has_only_constraints(problem);
  const host::Improvements records = merged(result.improvements);
  const std::size_t count = std::min(records.size(), most_rows);
  Table rows;
  for (std::size_t row = 0; row < count; ++row) {
    const auto& [generation, best] = records[count > 1 ? row * (records.size() - 1) / (count - 1) : 0];
    const std::string figure = best == Score::worst() ? "none"
                               : best.violation > 0 || !has_objective
                                   ? "violation " + shown(base::number_datum(best.violation))
                                   : shown(base::number_datum(problem.objective(best.cost)));
    rows.push_back(
        {row == 0 ? "best" : "", fmt::format("{} in generation {}{}", figure, grouped(generation),
                                             generation > result.iterations ? ", which was cut short" : "")});
  }
  return rows;
}

std::string effort_text(const host::Result& result) {
  if (has_figure(result, "nodes", result.iterations) && has_figure(result, "tested", result.evaluations))
    return duration_text(result.seconds);
  return fmt::format("{} and {} in {}",
                     counted(result.iterations, result.counts_generations ? "generation" : "iteration"),
                     counted(result.evaluations, "evaluation"), duration_text(result.seconds));
}

}  // namespace metaopt::report
