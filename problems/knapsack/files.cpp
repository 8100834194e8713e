#include "files.hpp"

#include "lines.hpp"

namespace knapsack {

std::vector<metaopt::Role> item_roles() {
  return {{"name", {"item", "title", "product", "description", "label", "id"}},
          {"profit", {"value"}},
          {"weight"},
          {"quantity", {"count", "qty"}, metaopt::Role::number_on_request},
          {"capacity", {"knapsack capacity", "max weight", "weight limit"}, metaopt::Role::optional_number}};
}

Listing read_listing(std::string_view text, const std::string& source, const Reading& reading) {
  metaopt::TextReader first(text, source);
  if (!next_content(first)) first.fail("the file is empty");

  // A table's title may start with a number too, so headings decide; but not those in a comment above counted lines.
  const std::optional<shared::Layout> headed =
      reading.table.columns.empty() ? metaopt::detail::find_layout(text, source, item_roles(), reading.table)
                                    : std::nullopt;
  const shared::Layout empty = metaopt::detail::empty_layout(text, source, item_roles(), reading.table);
  if (headed && !headed->rows.has_blanks()) return read_table(*headed);

  // With its own capacity and columns, a CSV file is all items, even if its first row would do as a count.
  const bool is_table = reading.table.header != metaopt::TableOptions::Header::automatic ||
                        (!empty.rows.has_blanks() && empty.rows.separator() != '\t' && reading.capacity &&
                         !reading.table.columns.empty());
  if (std::optional<Listing> listing = read_pisinger(text, source)) return std::move(*listing);
  if (!is_table) {
    if (std::optional<Listing> listing = read_counted(text, source, reading)) return std::move(*listing);
    if (std::optional<Listing> listing = read_or_library(text, source)) return std::move(*listing);
  }
  if (headed) return read_table(*headed);

  const bool starts_with_number = metaopt::parse_number<double>(metaopt::TextReader(first).word_in_line()).has_value();
  if (starts_with_number && !reading.capacity && !is_table) return read_count_first(text, source, reading);
  if (reading.table.columns.empty()) {
    throw metaopt::InputError(source +
                              ": the file has no count that fits its items, and no headings 'weight' and 'value' (or "
                              "'profit'); give each column's role in order, as in --columns name,weight,profit");
  }
  const shared::Layout layout = metaopt::detail::assume_layout(empty, "");
  if (reading.table.header == shared::Header::automatic && !layout.has_header && starts_with_count(text))
    throw metaopt::InputError(source +
                              ": the first row may have the count and the capacity; if so, give --header yes, and if "
                              "it is an item, --header no");
  return read_table(layout);
}

}  // namespace knapsack
