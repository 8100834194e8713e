#include "files.hpp"

#include <array>
#include <tuple>

#include <metaopt/services.hpp>
#include <metaopt/text_reader.hpp>

#include "csv.hpp"
#include "decimals.hpp"

namespace knapsack {
namespace {

using metaopt::excerpt;

/// Adds items to a listing, within its limits.
class Collector {
 public:
  explicit Collector(const std::string& source) : source_(source) {}

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
    throw metaopt::InputError(source_ + ":" + std::to_string(line) + ": " + cause);
  }

  void add(std::size_t line, double profit, double weight) {
    if (profit < 0 || weight < 0) fail(line, std::string(weight < 0 ? "a weight" : "a profit") + " cannot be negative");
    if (listing.weights.size() == most_items)
      fail(line, "there are more than " + std::to_string(most_items) + " items");
    total_profit += profit;
    total_weight += weight;
    if (std::max(total_profit, total_weight) > greatest_total) {
      fail(line, "the weights, and the profits, must add up to at most 9e15");
    }
    listing.profits.push_back(profit);
    listing.weights.push_back(weight);
  }

  Listing listing;
  double total_profit = 0;
  double total_weight = 0;

 private:
  const std::string& source_;
};

/// Pisinger's files end with their solution: a 0 or 1 for each item, on one line.
void skip_solution(metaopt::TextReader& reader, std::size_t count) {
  if (!reader.next_line()) return;
  std::size_t bits = 0;
  std::string_view word = reader.word_in_line();
  for (; word == "0" || word == "1"; word = reader.word_in_line()) ++bits;
  if (bits == count && word.empty() && !reader.next_line()) return;
  reader.fail("the first line announces " + std::to_string(count) +
              " items, and only a line with a 0 or 1 for each may follow them");
}

Listing read_plain(metaopt::TextReader& reader, const std::string& source) {
  Collector collector(source);
  const auto count = reader.number<std::size_t>(reader.word_in_line(), "the number of items");
  if (count < 1 || count > most_items)
    reader.fail("the number of items must be from 1 to " + std::to_string(most_items));
  collector.listing.capacity = reader.number<double>(reader.word_in_line(), "the capacity");
  if (*collector.listing.capacity < 0) reader.fail("the capacity cannot be negative");
  if (!reader.line().empty()) reader.fail("the first line should hold only the number of items and the capacity");
  for (std::size_t read = 0; read < count; ++read) {
    if (!reader.next_line()) {
      reader.fail("the file ends after " + std::to_string(read) + " of its " + std::to_string(count) + " items");
    }
    const auto profit = reader.number<double>(reader.word_in_line(), "the profit");
    const auto weight = reader.number<double>(reader.word_in_line(), "the weight");
    if (!reader.line().empty()) reader.fail("an item's line should hold only its profit and its weight");
    collector.add(reader.line_number(), profit, weight);
  }
  skip_solution(reader, count);
  return std::move(collector.listing);
}

/// The words of a heading before any unit, in lower case: "weight" for "Weight (kg)".
std::string label_of(std::string_view cell) {
  return metaopt::lower_case(metaopt::trimmed(cell.substr(0, cell.find_first_of("([:"))));
}

class TableReader {
 public:
  TableReader(std::string_view text, const std::string& source)
      : collector_(source), source_(source), rows_(text, ',') {}

  /// Looks for the header row, which may come after a title.
  bool find_header(std::string_view text) {
    for (const char separator : {',', ';', '\t', '|'}) {
      rows_ = CsvRows(text, separator);
      while (rows_.next()) {
        if (take_header()) return true;
      }
    }
    return false;
  }

  Listing read(DecimalMark wanted) {
    const char mark = wanted == DecimalMark::automatic ? infer_mark() : wanted == DecimalMark::point ? '.' : ',';
    while (rows_.next()) {
      if (rows_.misquoted()) fail("a quoted cell is not closed, or has text after its closing quote");
      const auto& cells = rows_.cells();
      if (cells.size() > width_ && !std::all_of(cells.data() + width_, cells.data() + cells.size(),
                                                [](std::string_view cell) { return cell.empty(); })) {
        fail("the row has more cells than the header; a cell with the separator in it needs quotes");
      }
      const double profit = number(columns_[0], mark, "the value");
      const double weight = number(columns_[1], mark, "the weight");
      if (!is_total(profit, weight)) collector_.add(rows_.line(), profit, weight);
    }
    if (collector_.listing.weights.empty()) fail("the table has no items");
    return std::move(collector_.listing);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { collector_.fail(rows_.line(), cause); }

  bool take_header() {
    std::array<std::vector<std::size_t>, 2> found;
    width_ = rows_.cells().size();
    for (std::size_t column = 0; column < width_; ++column) {
      std::string label = label_of(rows_.cells()[column]);
      if (label.ends_with('s')) label.pop_back();
      if (label == "value" || label == "profit") found[0].push_back(column);
      if (label == "weight") found[1].push_back(column);
    }
    if (found[0].empty() || found[1].empty()) return false;
    for (const auto& columns : found) {
      if (columns.size() == 1) continue;
      fail("the columns " + excerpt(rows_.cells()[columns[0]]) + " and " + excerpt(rows_.cells()[columns[1]]) +
           " mean the same; rename the one that should not be used");
    }
    columns_ = {found[0][0], found[1][0]};
    return true;
  }

  static std::string_view cell_at(const CsvRows& rows, std::size_t column) {
    return column < rows.cells().size() ? rows.cells()[column] : "";
  }

  /// The first number that can be read in only one way decides. If none does, "1.234" and "1,234" are taken as
  /// fractions only where that is the custom for the separator.
  [[nodiscard]] char infer_mark() const {
    const char customary = rows_.separator() == ';' ? ',' : '.';
    std::string_view doubtful;
    std::size_t doubtful_line = 0;
    for (CsvRows rows = rows_; rows.next();) {
      for (const std::size_t column : columns_) {
        const std::string_view cell = cell_at(rows, column);
        const std::optional<double> with_point = parse_decimal(cell, '.');
        const std::optional<double> with_comma = parse_decimal(cell, ',');
        if (with_point.has_value() != with_comma.has_value()) return with_point ? '.' : ',';
        if (with_point != with_comma && doubtful.empty() && cell.find(customary) == std::string_view::npos) {
          std::tie(doubtful, doubtful_line) = std::pair(cell, rows.line());
        }
      }
    }
    if (doubtful.empty()) return customary;
    collector_.fail(doubtful_line, excerpt(doubtful) +
                                       " may have decimals or thousands; say which mark is the decimal one with "
                                       "--decimal point or --decimal comma");
  }

  double number(std::size_t column, char mark, const std::string& what) const {
    const std::string_view cell = cell_at(rows_, column);
    if (cell.empty()) fail(what + " is missing");
    if (const std::optional<double> value = parse_decimal(cell, mark)) return *value;
    const bool other_mark = parse_decimal(cell, mark == '.' ? ',' : '.').has_value();
    const std::string decimals = mark == '.' ? " with a decimal point" : " with a decimal comma";
    fail(what + " should be a finite number" + (other_mark ? decimals : "") + ", not " + excerpt(cell));
  }

  /// A spreadsheet's row of sums is no item.
  [[nodiscard]] bool is_total(double profit, double weight) const {
    const bool labelled = std::ranges::any_of(rows_.cells(), [](std::string_view cell) {
      const std::string label = label_of(cell);
      return label == "total" || label == "totals" || label == "grand total" || label == "sum";
    });
    if (!labelled) return false;
    const auto close = [](double one, double other) { return std::abs(one - other) <= 0.01 * other; };
    if (!close(profit, collector_.total_profit) || !close(weight, collector_.total_weight)) {
      fail("the row is labelled as a total, but is not the sum of the items above; remove or rename it");
    }
    metaopt::warn(source_ + ":" + std::to_string(rows_.line()) + ": the row of totals is not taken as an item");
    return true;
  }

  Collector collector_;
  const std::string& source_;
  CsvRows rows_;
  std::array<std::size_t, 2> columns_ = {};  ///< of the value and the weight
  std::size_t width_ = 0;
};

}  // namespace

Listing read_listing(std::string_view text, const std::string& source, DecimalMark mark) {
  // A table's title may start with a number too, so the header decides.
  if (TableReader table(text, source); table.find_header(text)) return table.read(mark);
  metaopt::TextReader reader(text, source);
  if (!reader.next_line()) reader.fail("the file is empty");
  if (!metaopt::parse_number<double>(metaopt::TextReader(reader).word_in_line())) {
    reader.fail(
        "the file neither starts with the number of items and the capacity, nor has a CSV header with the columns "
        "'weight' and 'value' (or 'profit')");
  }
  return read_plain(reader, source);
}

}  // namespace knapsack
