#include "files.hpp"

#include "lines.hpp"

namespace knapsack {

std::vector<metaopt::Role> item_roles() {
  return {{"name", {"item", "title", "product", "description", "label", "id"}},
          {"profit", {"value"}},
          {"weight"},
          {"quantity", {"count", "qty"}, metaopt::Role::number_on_request}};
}

Listing read_listing(std::string_view text, const std::string& source, const Reading& reading) {
  metaopt::TextReader first(text, source);
  if (!next_content(first)) first.fail("the file is empty");

  // A table's title may start with a number too, so headings decide; but not those in a comment above counted lines.
  metaopt::TableReader headed(text, source,
                              {.columns = "", .header = reading.table.header, .decimal = reading.table.decimal});
  const bool has_headings = reading.table.columns.empty() && headed.find_columns(item_roles());
  const bool has_blanks = headed.rows().separator() == metaopt::detail::CsvReader::blanks;
  if (has_headings && !has_blanks) return read_table(headed, source, reading);

  // With its own capacity and columns, a CSV file is all items, even if its first row would do as a count.
  const bool is_table =
      reading.table.header != metaopt::TableOptions::Header::automatic ||
      (!has_blanks && headed.rows().separator() != '\t' && reading.capacity && !reading.table.columns.empty());
  if (std::optional<Listing> listing = read_pisinger(text, source)) return std::move(*listing);
  if (!is_table) {
    if (std::optional<Listing> listing = read_counted(text, source, reading)) return std::move(*listing);
    if (std::optional<Listing> listing = read_or_library(text, source)) return std::move(*listing);
  }
  if (has_headings) return read_table(headed, source, reading);

  const bool starts_with_number = metaopt::parse_number<double>(metaopt::TextReader(first).word_in_line()).has_value();
  if (starts_with_number && !reading.capacity && !is_table) return read_count_first(text, source, reading);
  if (reading.table.columns.empty()) {
    throw metaopt::InputError(source +
                              ": the file has no count that fits its items, and no headings 'weight' and 'value' (or "
                              "'profit'); give each column's role in order, as in --columns name,weight,profit");
  }
  metaopt::TableReader table(text, source, item_roles(), reading.table);
  if (reading.table.header == metaopt::TableOptions::Header::automatic && !table.has_header() &&
      starts_with_count(text)) {
    metaopt::warn(source +
                  ": the first row is taken as an item; if it has the count and the capacity, give --header yes");
  }
  return read_table(table, source, reading);
}

}  // namespace knapsack
