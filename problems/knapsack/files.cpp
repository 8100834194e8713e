#include "files.hpp"

#include <numeric>

namespace knapsack {
namespace {

Listing read_any_layout(std::string_view text, const std::string& source, const Reading& reading) {
  const std::vector<metaopt::Role> roles{
      {"name", {"item", "title", "product", "description", "label", "id"}},
      {"profit", {"value"}},
      {"weight"},
      {"quantity", {"count", "qty"}, metaopt::Role::number_on_request},
      {"capacity", {"knapsack capacity", "max weight", "weight limit"}, metaopt::Role::optional_number}};
  const bool has_columns = !reading.table.columns.empty();
  const shared::Layout empty = metaopt::detail::empty_layout(text, source, roles, reading.table);
  if (shared::CsvReader first = empty.rows; !first.next()) empty.fail(first, "the file is empty");

  // A table's title may start with a number too, so headings decide; but not those in a comment above counted lines.
  std::optional<shared::Layout> table =
      has_columns ? std::nullopt : metaopt::detail::find_layout(text, source, roles, reading.table);
  if (table && !table->rows.has_blanks()) return read_table(*table);
  if (std::optional<Listing> listing = read_pisinger(text, empty)) return std::move(*listing);
  const Counts counts(text, empty);
  const bool is_said = reading.table.header != shared::Header::automatic;
  if (counts.items > 0 && !is_said) return read_counted(text, counts, reading.capacity);
  if (counts.items > 0 && reading.table.header == shared::Header::yes && !has_columns)
    return read_counted(text, counts, std::nullopt);
  if (std::optional<Listing> listing = is_said ? std::nullopt : read_or_library(text, source))
    return std::move(*listing);
  if (table) return read_table(*table);
  if (!has_columns || (!counts.description.empty() && !reading.capacity && !is_said))
    empty.fail((counts.description.empty() ? "the file has no count that fits its items" : counts.description) +
               ", and no headings 'weight' and 'value' (or 'profit'); for a list without either, give --capacity and "
               "each column's role, as in --columns name,weight,profit");
  return read_table(table.emplace(metaopt::detail::assume_layout(empty, "")));
}

}  // namespace

Listing read_listing(std::string_view text, const std::string& source, const Reading& reading) {
  Listing listing = read_any_layout(text, source, reading);
  if (listing.capacity.value_or(0) < 0) shared::refuse(source, "the capacity cannot be negative");
  const auto sum = [](const std::vector<double>& numbers) { return std::reduce(numbers.begin(), numbers.end()); };
  if (std::max(sum(listing.weights), sum(listing.profits)) > greatest_total)
    shared::refuse(source, "the weights, and the profits, must add up to at most 9e15");
  return listing;
}

}  // namespace knapsack
