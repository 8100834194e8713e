#include "collector.hpp"
#include "files.hpp"
#include "totals.hpp"

namespace knapsack {
namespace {

/// What the first rows have in a column.
struct ColumnLook {
  void observe(std::string_view cell) {
    // Also "12 l" and "x4".
    has_numbers = has_numbers || metaopt::detail::is_amount(cell) ||
                  cell.substr(cell.starts_with('x') ? 1 : 0).find_first_of("0123456789") == 0;
    const double number = metaopt::parse_number<double>(cell).value_or(last + 1);
    rises = rises && number > last;
    last = number;
  }

  bool has_numbers = false;
  bool rises = true;
  double last = -1;
};

/// A number beside weight and value may be a second limit or a number of copies, and so change the answer.
void warn_of_ignored(const metaopt::TableReader& table, const std::vector<ColumnLook>& looks,
                     const std::string& source) {
  const auto& headings = table.headings();
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const metaopt::Label label(headings[column]);
    if (table.role_at(column) != "skip" || !looks[column].has_numbers || label.has({"id", "index"})) continue;
    if (looks[column].rises && (label.size() == 0 || label.has_only({"no", "nr", "item", "row", "unnamed"}))) continue;
    const bool counts =
        label.has({"quantity", "qty", "count", "copies", "amount", "pieces", "stock", "available", "number"});
    std::string list;
    for (std::size_t at = 0; at < headings.size(); ++at) {
      list.append(at > 0 ? "," : "").append(at == column && counts ? "quantity" : table.role_at(at));
    }
    metaopt::warn(source + ": the column " + metaopt::excerpt(headings[column]) + " is ignored, so " +
                  (counts ? "each row is one item; for that many copies of each, give --columns "
                          : "only the weight limits a packing; if that is right, say so with --columns ") +
                  list);
    if (headings.size() > 20) return;  // one such list is long enough
  }
}

}  // namespace

Listing read_table(metaopt::TableReader& table, const std::string& source, const Reading& reading) {
  Collector collector(source);
  Totals totals(table);
  std::vector<ColumnLook> looks(table.headings().size());
  while (table.next()) {
    Collector::Entry entry;
    entry.profit = table.number("profit");
    entry.weight = table.number("weight");
    if (totals.is_total(entry.profit, entry.weight)) continue;
    totals.add_item(entry.profit, entry.weight);
    if (table.has("quantity")) entry.quantity = table.number("quantity");
    if (table.has("name")) entry.name = table.text("name");
    for (std::size_t column = 0; column < looks.size() && collector.listing.weights.size() < 100; ++column) {
      looks[column].observe(table.rows().cell(column));
    }
    collector.add(table.rows().line(), entry);
  }
  if (collector.listing.weights.empty()) table.fail("the table has no items");
  if (reading.table.columns.empty()) warn_of_ignored(table, looks, source);
  collector.listing.layout = table.description();
  return std::move(collector.listing);
}

}  // namespace knapsack
