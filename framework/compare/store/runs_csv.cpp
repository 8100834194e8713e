#include "compare/store/runs_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/detail/tables/csv_reader.hpp>
#include <set>

#include "base/record.hpp"
#include "report/csv.hpp"

namespace metaopt::compare {
namespace {

using report::text_cell;

std::string number_cell(std::optional<double> number) {
  return number ? base::to_text(base::number_datum(*number)) : "";
}

struct CsvRow {
  std::size_t line;
  std::vector<std::string> cells;
};

/// Those that are not empty.
std::vector<CsvRow> csv_rows(std::string_view text, char separator) {
  std::vector<CsvRow> rows;
  for (detail::CsvReader reader(text, separator); reader.next();) {
    CsvRow& row = rows.emplace_back(CsvRow{reader.line(), {}});
    for (std::size_t column = 0; column < reader.cells().size(); ++column) row.cells.push_back(reader.text(column));
    if (std::ranges::all_of(row.cells, &std::string::empty)) rows.pop_back();
  }
  return rows;
}

/// Without the apostrophe that a spreadsheet may or may not keep.
std::string plain_name(std::string_view name) {
  return std::string(trimmed(name.substr(name.starts_with('\'') ? 1 : 0)));
}

/// The cell without what groups its digits, and with a decimal point.
std::string plain_number(std::string cell, char decimal_mark) {
  std::erase_if(cell, [&](char letter) {
    return letter != decimal_mark &&
           (std::string_view(",.' ").find(letter) != std::string_view::npos || (letter & 0x80));
  });
  std::ranges::replace(cell, decimal_mark, '.');
  return lower_case(cell);
}

/// Whether the cell is this number, with either decimal mark, as far as its digits go.
bool shows_number(const std::string& cell, std::optional<double> number) {
  if (!number || std::isinf(*number)) return !parse_number<double>(cell);
  return std::ranges::any_of(std::string_view(".,"), [&](char decimal_mark) {
    const std::string text = plain_number(cell, decimal_mark);
    const std::optional<double> shown = parse_number<double>(text);
    if (!shown) return false;
    const std::size_t end = std::min(text.find('e'), text.size());
    const auto decimals = static_cast<double>(end - std::min(text.find('.'), end - 1) - 1);
    const double exponent = end < text.size() ? parse_number<double>(text.substr(end + 1)).value_or(0) : 0;
    return std::abs(*shown - *number) <= 0.51 * std::pow(10, exponent - decimals) + 1e-14 * std::abs(*number);
  });
}

/// Finds the run that a row stands for.
class RowMatcher {
 public:
  RowMatcher(const CsvRow& header, const Runs& runs) {
    for (std::size_t i = 0; i < header.cells.size(); ++i) columns_.emplace(lower_case(header.cells[i]), i);
    for (const auto& [key, run] : runs) {
      unlisted_.emplace(Run::Key{plain_name(run.instance), plain_name(run.algorithm), run.seed}, &run);
    }
  }

  /// Throws an InputError with the cause if there is none. A hypervolume changes as runs are added, so the row's own
  /// is passed on.
  Run match(const CsvRow& row) {
    const auto cell = [&](const char* name) {
      const auto column = columns_.find(name);
      return column != columns_.end() && column->second < row.cells.size() ? row.cells[column->second] : "";
    };
    const auto found = find(cell("instance"), cell("algorithm"), cell("seed"));
    if (found == unlisted_.end()) {
      throw InputError(fmt::format("the run of {} on {} with seed {} is not one of this folder's, or is listed twice",
                                   excerpt(cell("algorithm")), excerpt(cell("instance")), excerpt(cell("seed"))));
    }
    Run run = *found->second;
    if (run.front) run.objective = parse_number<double>(cell("objective"));
    const auto require = [&](const char* name, bool agrees, const std::string& recorded) {
      if (agrees || !columns_.contains(name)) return;
      throw InputError(fmt::format("{} is {}, but the run gave {}", name, excerpt(cell(name)), excerpt(recorded)));
    };
    require("status", lower_case(cell("status")) == run.status, run.status);
    const auto evaluations = run.failed() ? std::nullopt : std::optional(static_cast<double>(run.evaluations));
    for (const auto& [name, number] : {std::pair("objective", run.objective), std::pair("evaluations", evaluations),
                                       std::pair("seconds", std::optional(run.seconds))}) {
      require(name, shows_number(cell(name), number) || (run.front && name == std::string_view("objective")),
              number_cell(number));
    }
    unlisted_.erase(found);
    return run;
  }

 private:
  using Unlisted = std::multimap<Run::Key, const Run*>;

  /// "1.000" is a thousand if there is such a run, and else one.
  Unlisted::iterator find(const std::string& instance, const std::string& algorithm, const std::string& seed_cell) {
    std::set<double, std::greater<>> seeds;
    for (const char mark : {'.', ','}) seeds.insert(parse_number<double>(plain_number(seed_cell, mark)).value_or(-1));
    for (const double seed : seeds) {
      if (seed < 0 || seed > 0x1p53 || seed != std::floor(seed)) continue;
      const auto found =
          unlisted_.find({plain_name(instance), plain_name(algorithm), static_cast<std::uint64_t>(seed)});
      if (found != unlisted_.end()) return found;
    }
    return unlisted_.end();
  }

  std::map<std::string, std::size_t> columns_;
  Unlisted unlisted_;
};

bool is_csv_header(const CsvRow& row) {
  return std::ranges::all_of(std::array{"instance", "algorithm", "seed"},
                             [&](const char* name) { return std::ranges::count(row.cells, name, lower_case) > 0; });
}

}  // namespace

std::string csv_header() {
  return "instance,algorithm,seed,status,objective,evaluations,seconds,success,feasible,violation,stop,iterations,"
         "nodes,"
         "error\n";
}

std::string csv_row(const Run& run) {
  const std::string start =
      fmt::format("{},{},{},{}", text_cell(run.instance), text_cell(run.algorithm), run.seed, text_cell(run.status));
  if (run.failed()) return fmt::format("{},,,{:.9f},0,0,,,,,{}\n", start, run.seconds, text_cell(run.error));
  return fmt::format("{},{},{},{:.9f},{:d},{:d},{},{},{},{},\n", start, number_cell(run.objective), run.evaluations,
                     run.seconds, run.success, run.feasible, run.objective ? number_cell(run.violation) : "",
                     text_cell(run.stop), run.iterations, run.nodes ? std::to_string(*run.nodes) : "");
}

ListedRuns read_runs_csv(const std::string& text, const std::string& path, const Runs& runs) {
  ListedRuns listed;
  if (csv_header().starts_with(text)) return listed;
  for (const char separator : {',', ';', '\t'}) {
    const std::vector<CsvRow> rows = csv_rows(text, separator);
    const auto header = std::ranges::find_if(rows, is_csv_header);
    if (header == rows.end()) continue;
    RowMatcher matcher(*header, runs);
    std::string rewritten = csv_header();
    for (auto row = header + 1; row != rows.end(); ++row) {
      try {
        const Run run = matcher.match(*row);
        listed.keys.push_back(run.key());
        rewritten += csv_row(run);
      } catch (const InputError& error) {
        if (row + 1 == rows.end() && !text.ends_with('\n') && text.starts_with(rewritten)) break;  // torn by a kill
        throw InputError(fmt::format("{}:{}: {}; undo the change, or move the file away to have it written again", path,
                                     row->line, error.what()));
      }
    }
    listed.as_written =
        rewritten.starts_with(std::string_view(text).substr(0, text.rfind('\n') + 1)) && text.starts_with(csv_header());
    listed.whole = text == rewritten;
    return listed;
  }
  throw InputError(fmt::format(
      "{} has no header with instance, algorithm and seed; move the file away to have it written again", path));
}

}  // namespace metaopt::compare
