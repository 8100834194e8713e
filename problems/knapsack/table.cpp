#include "../shared/columns.hpp"
#include "collector.hpp"
#include "files.hpp"

namespace knapsack {
namespace {

/// A number beside weight and value is nearly always a second limit or a number of copies.
void refuse_other_numbers(const shared::Layout& layout) {
  for (std::size_t at = 0; at < layout.columns.size() && layout.options.columns.empty(); ++at) {
    const metaopt::Label label(layout.columns[at].heading);
    if (!label.has({"quantity", "qty", "count", "copies", "amount", "pieces", "stock", "available"}) ||
        !shared::has_numbers(layout, at))
      continue;
    shared::Layout counting = layout;
    counting.columns[at].role = "quantity";
    throw metaopt::InputError(layout.source + ": the column " + metaopt::excerpt(layout.columns[at].heading) +
                              " may count copies; for that many of each item give " + counting.as_option() +
                              ", and for one " + layout.as_option());
  }
  const auto is_rule = [](const metaopt::Label& label) {
    return !label.has({"per", "ratio", "density", "class", "item", "number", "code", "sku", "year"});
  };
  shared::refuse_ignored_rules(layout, is_rule, "only the weight limits a packing");
}

}  // namespace

Listing read_table(const shared::Layout& layout) {
  refuse_other_numbers(layout);
  shared::refuse_mixed_units(layout, {"weight", "capacity"});
  Collector collector(layout.source);
  metaopt::TableReader table(layout);
  while (table.next()) {
    Collector::Entry entry{table.number("profit"), table.number("weight")};
    if (table.has("quantity")) entry.quantity = table.number("quantity");
    if (table.has("name")) entry.name = table.text("name");
    table.read_constant("capacity", collector.listing.capacity);
    if (collector.listing.capacity < 0 && collector.listing.capacity) table.fail("the capacity cannot be negative");
    collector.add(table.row().line(), entry);
  }
  if (collector.listing.weights.empty()) table.fail("the table has no items");
  collector.listing.layout = layout.description();
  return std::move(collector.listing);
}

}  // namespace knapsack
