#include "csv.hpp"

#include <algorithm>

#include <metaopt/text_reader.hpp>

namespace knapsack {

bool CsvRows::next() {
  while (!rest_.empty()) {
    line_ = next_line_;
    misquoted_ = false;
    cells_.clear();
    do {
      cells_.push_back(take_cell());
    } while (take(1) == std::string_view(&separator_, 1));
    if (misquoted_ || !std::ranges::all_of(cells_, &std::string_view::empty)) return true;
  }
  return false;
}

std::string_view CsvRows::take_cell() {
  const char ends[] = {separator_, '\r', '\n', '\0'};
  take(rest_.find_first_not_of(' '));
  if (!rest_.starts_with('"')) return metaopt::trimmed(take(rest_.find_first_of(ends)));
  take(1);
  std::size_t close = rest_.find('"');
  while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) close = rest_.find('"', close + 2);
  const std::string_view cell = take(close);
  if (take(1).empty() || !metaopt::trimmed(take(rest_.find_first_of(ends))).empty()) misquoted_ = true;
  return metaopt::trimmed(cell);
}

std::string_view CsvRows::take(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  for (std::size_t i = 0; i < taken.size(); ++i) {
    if (rest_[i] == '\n' || (rest_[i] == '\r' && !rest_.substr(i + 1).starts_with('\n'))) ++next_line_;
  }
  rest_.remove_prefix(taken.size());
  return taken;
}

}  // namespace knapsack
