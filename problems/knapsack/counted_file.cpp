#include <numeric>

#include "../shared/number_rows.hpp"
#include "files.hpp"

// The layouts of the public collections, which have counts in place of headings.

namespace knapsack {
namespace {

using metaopt::TextReader;
using shared::CsvReader;
using shared::Layout;

constexpr auto more_instances = ": more instances start here; only the first is read";

/// By --columns, or else by a comment or title such as "# weight value". Empty if neither says.
std::string stated_columns(std::string_view text, const Layout& layout) {
  for (TextReader reader(text, layout.source);
       layout.options.columns.empty() && reader.next_line() && reader.line_number() <= layout.rows.line() + 1;) {
    const std::string line = metaopt::lower_case(reader.line());
    const std::size_t profit = std::min(line.find("profit"), line.find("value"));
    const std::size_t weight = line.rfind("weight");
    if (profit == std::string::npos || weight == std::string::npos) continue;
    const bool is_heading = metaopt::Label(line.substr(line.starts_with('%') ? 1 : 0)).size() <= 3;
    if (is_heading || line.find("weight") > profit) return weight < profit ? "weight,profit" : "profit,weight";
    reader.fail("this line has the weight first; give --columns weight,profit or --columns profit,weight");
  }
  return layout.options.columns;
}

/// Beside these columns, a row may start with its number. Only counting up tells that from a profit or a weight.
Listing read_items(Layout& layout, const std::string& columns, std::size_t count) {
  metaopt::detail::assign_columns(layout, columns);
  layout.may_have_totals = false;
  CsvReader row = layout.rows;
  const bool is_numbered = layout.next(row) && row.used() == layout.columns.size() + 1;
  const std::size_t first = row.cell(0) == "0" ? 0 : 1;
  for (std::size_t read = 0; read < count; ++read) {
    if (read > 0 && !layout.next(row)) layout.fail(row, "the file ends after " + std::to_string(read) + " items");
    if (is_numbered &&
        (metaopt::parse_number<std::size_t>(row.cell(0)) != first + read || row.used() != layout.columns.size() + 1))
      layout.fail(
          row,
          "item " + std::to_string(first + read) +
              " should come here, in a row like the first; for other rows, give each column's role with --columns");
  }
  if (is_numbered) layout.columns.insert(layout.columns.begin(), {first == 0 && !layout.has("name") ? "name" : "skip"});
  return read_table(layout, count);
}

/// The next word that is in no comment; empty at the end.
std::string_view next_word(TextReader& reader) {
  std::string_view word = reader.word();
  for (; word.starts_with('#'); word = reader.word()) reader.skip_line();
  return word;
}

/// Whether the words to come are just so many instances, each "items constraints optimum" and then their numbers.
bool holds_instances(TextReader reader, std::size_t instances) {
  for (std::size_t instance = 0; instance < instances; ++instance) {
    const std::size_t items = metaopt::parse_number<std::uint32_t>(next_word(reader)).value_or(0);
    const std::size_t constraints = metaopt::parse_number<std::uint16_t>(next_word(reader)).value_or(0);
    if (items == 0 || constraints == 0 || reader.word_in_line().empty() || (instance == 0 && !reader.line().empty()))
      return false;
    for (std::size_t word = 1; word < (items + 1) * (constraints + 1); ++word) {
      if (next_word(reader).empty()) return false;
    }
  }
  return instances > 0 && next_word(reader).empty();
}

}  // namespace

Counts::Counts(std::string_view text, Layout empty) : layout(std::move(empty)) {
  shared::NumberRows head(text, layout.source);
  if (!head.next() || head.words.size() > 2) return;
  fills_a_row = head.words.size() == 2;
  head.join_next_count();
  if (layout.rows.separator() == '\t') layout.rows = CsvReader(text, CsvReader::blanks);
  layout.start_at(head.line_number() + 1);
  std::size_t rows = 0;
  CsvReader last = layout.rows;
  for (CsvReader row = last; layout.next(row); ++rows) last = row;
  const bool ends_with_capacity = head.words.size() == 1 && last.used() == 1 && rows > 0;
  if (ends_with_capacity) head.words.push_back(last.cell(0));
  // Some files end with their solution: a 0 or 1 for each item, on one line.
  const bool has_bits = last.used() + 1 == rows && std::ranges::all_of(last.cells(), [](std::string_view cell) {
                          return cell == "0" || cell == "1";
                        });
  rows -= ends_with_capacity ? 1 : 0;
  if (rows == 0) return;
  for (std::size_t at = 0; at < 2 && items == 0; ++at) {
    const auto count = metaopt::parse_number<std::size_t>(head.at(at));
    if (count != rows && !(has_bits && count == last.used())) continue;
    items = *count;
    if (head.words.size() == 2) capacity = head.number<double>(head.at(1 - at), "the capacity");
    is_usual = at == 0;
  }
  description = items == 0
                    ? "the file has " + std::to_string(rows) + " rows below the count " + metaopt::excerpt(head.at(0))
                : !capacity          ? "the count first"
                : ends_with_capacity ? "the count first and the capacity last"
                : is_usual           ? "the count and then the capacity"
                                     : "the capacity and then the count";
}

Listing read_counted(std::string_view text, Counts counts, std::optional<double> users_capacity) {
  Layout& layout = counts.layout;
  if (users_capacity && counts.fills_a_row && counts.capacity != users_capacity &&
      !(counts.is_usual && layout.options.columns.empty()))
    layout.ask_for_header(layout.rows, "have a count and a capacity", "an item");
  const std::string columns = stated_columns(text, layout);
  Listing listing = read_items(layout, columns.empty() ? "profit,weight" : columns, counts.items);
  listing.capacity = counts.capacity;
  listing.layout.insert(0, counts.description + "; ");
  if (!columns.empty()) return listing;
  listing.layout += " (assumed; --columns weight,profit gives the other order)";
  // Nobody sets a task in which an item is too heavy, or in which all fit.
  const auto makes_task = [capacity = listing.capacity.value_or(0)](const std::vector<double>& weights) {
    return std::ranges::max(weights) <= capacity && std::reduce(weights.begin(), weights.end()) > capacity;
  };
  if ((counts.items > 3 || std::ranges::min(listing.weights) > listing.capacity) && !makes_task(listing.weights) &&
      makes_task(listing.profits))
    layout.fail(
        "the capacity suits the first number of each item, and not the second; give --columns weight,profit or "
        "--columns profit,weight");
  return listing;
}

// A name, the lines n, c, z and time, and then "number,profit,weight,taken" for each item.
std::optional<Listing> read_pisinger(std::string_view text, Layout layout) {
  TextReader reader(text, layout.source, ",");
  const auto value_of = [&](std::string_view key) {
    TextReader ahead = reader;
    ahead.skip_line();
    const bool is_there = metaopt::lower_case(next_word(ahead)) == key;
    const auto value = is_there ? metaopt::parse_number<double>(ahead.word_in_line()) : std::nullopt;
    if (value) reader = ahead;
    return ahead.word_in_line().empty() ? value : std::nullopt;
  };
  next_word(reader);
  const std::optional<double> count = value_of("n");
  if (!count) return std::nullopt;
  const std::optional<double> capacity = value_of("c");
  if (!capacity || *count < 1 || *count > most_items)
    reader.fail("'n COUNT' of up to 1000000 and 'c CAPACITY' should start the instance");
  value_of("z");
  value_of("time");
  layout.rows = CsvReader(text, text.find(',') == std::string_view::npos ? CsvReader::blanks : ',');
  layout.start_at(reader.line_number() + 1);
  Listing listing = read_items(layout, "profit,weight,skip", static_cast<std::size_t>(*count));
  for (CsvReader row = layout.rows; layout.next(row);) {
    if (row.cell(0).starts_with("--")) continue;
    if (metaopt::detail::is_amount(row.cell(0))) layout.fail(row, "there are more items than 'n' counts");
    metaopt::warn(layout.where(row) + more_instances);
    break;
  }
  listing.capacity = capacity;
  listing.layout = "Pisinger's layout";
  return listing;
}

// The number of instances, which a single one may leave out. Then for each the items, the constraints and the optimum;
// the profits; the weights; the capacity. Lines may end anywhere after the first three.
std::optional<Listing> read_or_library(std::string_view text, const std::string& source) {
  TextReader reader(text, source);
  const auto instances = metaopt::parse_number<std::size_t>(next_word(reader));
  if (!reader.line().empty()) reader = TextReader(text, source);
  if (!holds_instances(reader, reader.line_number() > 0 ? instances.value_or(0) : 1)) return std::nullopt;
  const auto count = reader.number<std::size_t>(next_word(reader), "the number of items");
  if (count > most_items) reader.fail("there are more than 1000000 items");
  if (const std::string_view constraints = reader.word_in_line(); constraints != "1")
    reader.fail("this is OR-Library's layout with " + std::string(constraints) + " constraints, and knapsack has one");
  reader.skip_line();
  Listing listing{std::vector<double>(count), std::vector<double>(count), 0, {}, "OR-Library's layout"};
  for (const std::span<double> numbers :
       {std::span(listing.profits), std::span(listing.weights), std::span(&*listing.capacity, 1)}) {
    for (double& number : numbers) {
      number = reader.number<double>(next_word(reader), "each number");
      if (number < 0) reader.fail("no number can be negative");
    }
  }
  if (!next_word(reader).empty()) metaopt::warn(reader.where() + more_instances);
  return listing;
}

}  // namespace knapsack
