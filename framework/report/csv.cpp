#include "report/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <metaopt/shown_text.hpp>

#include <metaopt/text_reader.hpp>

namespace metaopt::report {

std::string text_cell(std::string text) {
  // A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe goes first.
  if (trimmed(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos && text.find_first_of("#%") != 0)
    return text;  // nor for a comment
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string value_cell(const base::Datum& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? text_cell(printable(*text)) : base::to_text(value);
}

std::string csv_line(const std::vector<std::string>& cells) { return fmt::format("{}\n", fmt::join(cells, ",")); }

}  // namespace metaopt::report
