#include "report/solution_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <metaopt/abi/instance.hpp>
#include <metaopt/shown_text.hpp>
#include <span>

#include "base/files.hpp"
#include "report/csv.hpp"
#include "report/solution_cells.hpp"
#include "report/table.hpp"

namespace metaopt::report {
namespace {

using Cells = std::span<const abi::Cell>;

/// Row 0 has the headings.
void for_each_row(const abi::Problem& problem, const void* genome,
                  const std::function<void(std::size_t row, Cells cells)>& visit) {
  struct Visitor final : abi::Rows {
    explicit Visitor(const std::function<void(std::size_t, Cells)>& function) : visit(function) {}
    void add_cells(const abi::Cell* cells, std::size_t count) override { visit(row++, {cells, count}); }
    const std::function<void(std::size_t, Cells)>& visit;
    std::size_t row = 0;
  } visitor(visit);
  if (const auto* table = problem.view<abi::SolutionTable>()) table->tabulate(genome, visitor);
}

std::string cell_text(const abi::Cell& cell) {
  return cell.text != nullptr ? std::string(cell.text, cell.size) : base::to_text(base::number_datum(cell.number));
}

std::optional<std::size_t> name_column(Cells headings) {
  const auto found = std::ranges::find(headings, "name", cell_text);
  return found == headings.end() ? std::nullopt : std::optional(found - headings.begin());
}

/// A model's solution is one row, with a column for each value.
void write_design_csv(std::FILE* file, const abi::Problem& problem, const void* genome,
                      std::optional<std::uint64_t> number) {
  const SolutionCells solution(problem);
  std::vector<std::string> cells;
  if (number.value_or(1) == 1) {
    for (const std::string& heading : solution.headings()) cells.push_back(text_cell(printable(heading)));
    base::put(file, (number ? "solution," : "") + csv_line(std::exchange(cells, {})));
  }
  if (number) cells.push_back(std::to_string(*number));
  solution.append(genome, cells);
  base::put(file, csv_line(cells));
}

}  // namespace

bool has_solution_table(const abi::Problem& problem) {
  return problem.view<abi::SolutionTable>() != nullptr || problem.view<abi::Variables>() != nullptr;
}

std::optional<std::vector<std::string>> solution_names(const abi::Problem& problem, const void* genome) {
  std::optional<std::size_t> column;
  std::vector<std::string> names;
  std::string last_key;
  for_each_row(problem, genome, [&](std::size_t row, Cells cells) {
    if (row == 0) {
      column = name_column(cells);
    } else if (column) {
      // A job has a row for each machine, and those rows start alike.
      std::string key;
      for (const abi::Cell& cell : cells.first(std::min(*column, cells.size()))) key += cell_text(cell) + ',';
      if (std::exchange(last_key, key) == key && !key.empty()) return;
      names.push_back(*column < cells.size() ? cell_text(cells[*column]) : "");
    }
  });
  return column ? std::optional(std::move(names)) : std::nullopt;
}

std::string named_rows_text(const abi::Problem& problem, const void* genome) {
  constexpr std::size_t most_rows = 50;
  bool named = false;
  std::size_t last = 0;
  Table table;
  for_each_row(problem, genome, [&](std::size_t row, Cells cells) {
    if (row == 0) named = name_column(cells).has_value();
    last = row;
    if (!named || row > most_rows) return;
    auto& texts = table.emplace_back();
    for (const abi::Cell& cell : cells) texts.push_back(cell.text != nullptr ? cell_text(cell) : shown(cell.number));
  });
  if (!named || last <= most_rows) return table_text(table);
  return table_text(table) + fmt::format("... ({} rows; --output FILE.csv or --json gives all)\n", grouped(last));
}

void write_solution_csv(std::FILE* file, const abi::Problem& problem, const void* genome,
                        std::optional<std::uint64_t> number) {
  if (problem.view<abi::SolutionTable>() == nullptr) return write_design_csv(file, problem, genome, number);
  for_each_row(problem, genome, [&](std::size_t row, Cells cells) {
    if (row == 0 && number.value_or(1) > 1) return;
    std::string line = !number ? "" : row == 0 ? "solution," : fmt::format("{},", *number);
    for (const abi::Cell& cell : cells) {
      line += cell.text != nullptr ? text_cell(printable(cell_text(cell))) : cell_text(cell);
      line += &cell == &cells.back() ? '\n' : ',';
    }
    base::put(file, line);
  });
}

}  // namespace metaopt::report
