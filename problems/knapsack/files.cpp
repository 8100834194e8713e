#include "files.hpp"

#include <metaopt/services.hpp>
#include <metaopt/text_reader.hpp>

#include "collector.hpp"
#include "table.hpp"

namespace knapsack {
namespace {

using metaopt::TextReader;

/// Moves to the next line that is not a # comment; false at the end.
bool next_content(TextReader& reader) {
  while (reader.next_line()) {
    if (!reader.line().starts_with('#')) return true;
  }
  return false;
}

std::size_t read_count(TextReader& reader) {
  const auto count = reader.number<std::size_t>(reader.word_in_line(), "the number of items");
  if (count < 1 || count > most_items) {
    reader.fail("the number of items must be from 1 to " + std::to_string(most_items));
  }
  return count;
}

double read_capacity(TextReader& reader) {
  const auto capacity = reader.number<double>(reader.word_in_line(), "the capacity");
  if (capacity < 0) reader.fail("the capacity cannot be negative");
  if (!reader.line().empty()) reader.fail("the capacity should end its line, but more follows");
  return capacity;
}

void next_item(TextReader& reader, std::size_t read, std::size_t count) {
  if (next_content(reader)) return;
  reader.fail("the file ends after " + std::to_string(read) + " of its " + std::to_string(count) + " items");
}

void read_item(TextReader& reader, Collector& collector) {
  const auto profit = reader.number<double>(reader.word_in_line(), "the profit");
  const auto weight = reader.number<double>(reader.word_in_line(), "the weight");
  collector.add(reader.line_number(), profit, weight);
}

/// Some files end with their solution: a 0 or 1 for each item, on one line.
void skip_solution(TextReader& reader, std::size_t count) {
  if (!next_content(reader)) return;
  std::size_t bits = 0;
  std::string_view word = reader.word_in_line();
  for (; word == "0" || word == "1"; word = reader.word_in_line()) ++bits;
  if (bits == count && word.empty() && !next_content(reader)) return;
  reader.fail("the first line announces " + std::to_string(count) +
              " items, and only a line with a 0 or 1 for each may follow them");
}

Listing read_plain(TextReader& reader, const std::string& source) {
  Collector collector(source);
  const std::size_t count = read_count(reader);
  if (reader.line().empty()) next_content(reader);
  collector.listing.capacity = read_capacity(reader);
  for (std::size_t read = 0; read < count; ++read) {
    next_item(reader, read, count);
    read_item(reader, collector);
    if (!reader.line().empty()) reader.fail("an item's line should hold only its profit and its weight");
  }
  skip_solution(reader, count);
  return std::move(collector.listing);
}

/// Moves past `key` if the next line starts with it.
bool take_key(TextReader& reader, std::string_view key) {
  TextReader ahead = reader;
  if (!next_content(ahead) || metaopt::lower_case(ahead.word_in_line()) != key) return false;
  reader = ahead;
  return true;
}

/// Pisinger's layout, from after its "n": the lines c, z and time, then "number,profit,weight,taken" for each item.
Listing read_pisinger(TextReader& reader, const std::string& source) {
  Collector collector(source);
  const std::size_t count = read_count(reader);
  if (!take_key(reader, "c")) reader.fail("a line 'c CAPACITY' should follow the line 'n'");
  collector.listing.capacity = read_capacity(reader);
  take_key(reader, "z");
  take_key(reader, "time");
  for (std::size_t read = 0; read < count; ++read) {
    next_item(reader, read, count);
    if (reader.number<std::size_t>(reader.word_in_line(), "the item's number") != read + 1) {
      reader.fail("item " + std::to_string(read + 1) + " should come here");
    }
    read_item(reader, collector);
    const std::string_view taken = reader.word_in_line();
    if ((taken != "0" && taken != "1") || !reader.word_in_line().empty()) {
      reader.fail("an item's line should hold its number, its profit, its weight and a 0 or 1");
    }
  }
  while (next_content(reader)) {
    if (reader.line().find_first_not_of("-,") == std::string_view::npos) continue;
    const std::string where = reader.where();
    if (!take_key(reader, "n")) reader.fail("only another instance may follow the " + std::to_string(count) + " items");
    metaopt::warn(where + ": more instances start here; only the first is read");
    break;
  }
  return std::move(collector.listing);
}

}  // namespace

Listing read_listing(std::string_view text, const std::string& source, DecimalMark mark) {
  // A table's title may start with a number too, so the header decides.
  if (std::optional<Listing> table = read_table(text, source, mark)) return std::move(*table);
  if (TextReader named(text, source, ","); next_content(named) && take_key(named, "n")) {
    return read_pisinger(named, source);
  }
  TextReader reader(text, source);
  if (!next_content(reader)) reader.fail("the file is empty");
  if (!metaopt::parse_number<double>(TextReader(reader).word_in_line())) {
    reader.fail(
        "the file neither starts with the number of items and the capacity, nor has a CSV header with the columns "
        "'weight' and 'value' (or 'profit')");
  }
  return read_plain(reader, source);
}

}  // namespace knapsack
