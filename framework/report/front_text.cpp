#include "report/front_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/files.hpp"
#include "report/csv.hpp"
#include "report/solution_cells.hpp"

namespace metaopt::report {
namespace {

std::string size_text(const host::FrontResult& front) {
  if (front.points.empty()) return "empty, since no solution was feasible";
  const std::string points =
      fmt::format("{} point{}", grouped(front.points.size()), front.points.size() > 1 ? "s" : "");
  const std::string where = "--output or --json gives all, and --report draws them";
  if (front.found == front.points.size()) return fmt::format("{}; {}", points, where);
  return fmt::format("{}, chosen by --front-size from {}{}; {}", points, front.is_whole ? "" : "more than ",
                     grouped(front.found), where);
}

/// Six, and more if the points differ only in later digits or a large number would get an exponent.
int digits_for(const host::FrontResult& front, std::size_t objective) {
  double low = infinity;
  double high = -infinity;
  for (const host::Assessment& point : front.points) {
    low = std::min(low, point.objectives[objective]);
    high = std::max(high, point.objectives[objective]);
  }
  const double size = std::max(-low, high);
  const double needed = high > low ? std::log10(size / (high - low)) + 5 : 6;
  return static_cast<int>(std::fmin(std::fmax(needed, size >= 1e6 ? 12 : 6), 17));
}

/// "cost (min)"
std::string objective_heading(const abi::Objectives::Objective& objective) {
  return fmt::format("{} ({})", objective.name, objective.maximizes ? "max" : "min");
}

}  // namespace

std::string point_roles(const host::FrontResult& front, std::size_t point) {
  std::vector<std::string> roles;
  for (std::size_t i = 0; i < front.extremes.size(); ++i) {
    if (front.extremes[i] == point) roles.push_back(fmt::format("best {}", front.objectives->objectives[i].name));
  }
  if (front.balanced == point) roles.emplace_back("balanced");
  return fmt::format("{}", fmt::join(roles, ", "));
}

std::string front_table(const host::FrontResult& front) {
  Table rows{{"point"}};
  for (const auto& objective : host::objectives_in(*front.objectives)) rows[0].push_back(objective_heading(objective));
  for (std::size_t point = 0; point < front.points.size(); ++point) {
    std::vector<std::string> row{point_roles(front, point)};
    if (row.front().empty()) continue;
    const std::vector<double>& values = front.points[point].objectives;
    for (std::size_t i = 0; i < values.size(); ++i)
      row.push_back(fmt::format("{:.{}g}", values[i], digits_for(front, i)));
    rows.push_back(std::move(row));
  }
  return table_text(rows);
}

Table front_rows(const host::FrontResult& front) {
  Table rows{{"front", size_text(front)}};
  if (front.points.empty()) return rows;
  rows.push_back({"hypervolume", front.hypervolume ? fmt::format("{:.6g}, from --reference={}", *front.hypervolume,
                                                                 fmt::join(front.reference, ","))
                                                   : "left out: with so many objectives and points it takes too long"});
  if (const std::optional<std::uint64_t> samples = front.points[front.balanced].samples) {
    rows.push_back({"samples", *samples == 0
                                   ? "none, so each point is a lucky single draw"
                                   : grouped(*samples) + " for each point, whose objectives are their means"});
  }
  return rows;
}

void write_front_csv(std::FILE* file, const host::FrontResult& front) {
  const SolutionCells solution(*front.points.front().problem);
  const bool has_errors =
      std::ranges::any_of(front.points, [](const host::Assessment& point) { return !point.standard_errors.empty(); });
  const std::vector<std::string> names = host::objective_names(*front.objectives);
  std::vector<std::string> cells = names;
  std::ranges::move(solution.headings(), std::back_inserter(cells));
  for (std::size_t i = 0; has_errors && i < names.size(); ++i) cells.push_back(names[i] + " standard error");
  for (std::string& cell : cells) cell = value_cell(cell);
  base::put(file, csv_line(cells));
  for (const host::Assessment& point : front.points) {
    cells.clear();
    for (const double value : point.objectives) cells.push_back(value_cell(base::number_datum(value)));
    solution.append(point.genome, cells);
    for (const double error : point.standard_errors) cells.push_back(value_cell(base::number_datum(error)));
    base::put(file, csv_line(cells));
  }
}

}  // namespace metaopt::report
