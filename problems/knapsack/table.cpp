#include "files.hpp"

namespace knapsack {

Listing read_table(shared::Layout& layout, std::size_t count) {
  // A number beside weight and value is nearly always a number of copies or a second limit.
  for (std::size_t at = 0; at < layout.columns.size() && layout.options.columns.empty(); ++at) {
    const metaopt::Label label(layout.columns[at].heading);
    if (!label.has({"quantity", "qty", "count", "copies", "amount", "pieces", "stock", "available"}) ||
        !shared::has_numbers(layout, at))
      continue;
    const std::string for_one = layout.as_option();
    layout.columns[at].role = "quantity";
    layout.fail("the column " + metaopt::excerpt(layout.columns[at].heading) +
                " may count copies; for that many of each item give " + layout.as_option() + ", and for one " +
                for_one);
  }
  const auto is_rule = [](const metaopt::Label& label) {
    return !label.has({"per", "ratio", "density", "class", "item", "number", "code", "sku", "year"});
  };
  shared::refuse_ignored_rules(layout, is_rule, "only the weight limits a packing");
  shared::refuse_mixed_units(layout, {"weight", "capacity"});
  Listing listing{{}, {}, {}, {}, layout.description()};
  metaopt::TableReader table(layout);
  for (; count > 0 && table.next(); --count) {
    const double profit = table.number("profit");
    const double weight = table.number("weight");
    const double quantity = table.has("quantity") ? table.number("quantity") : 1;
    if (profit < 0 || weight < 0) table.fail(std::string(weight < 0 ? "a weight" : "a profit") + " cannot be negative");
    if (quantity < 0 || quantity != std::trunc(quantity)) table.fail("a quantity should be a whole number from 0");
    if (static_cast<double>(listing.weights.size()) + quantity > most_items)
      table.fail("there are more than 1000000 items");
    const auto copies = static_cast<std::size_t>(quantity);
    const std::string name = table.text("name");
    if (copies > 1) metaopt::require_memory(quantity * static_cast<double>(name.size()), "the copies of this item");
    listing.profits.insert(listing.profits.end(), copies, profit);
    listing.weights.insert(listing.weights.end(), copies, weight);
    if (table.has("name")) listing.names.insert(listing.names.end(), copies, name);
    table.read_constant("capacity", listing.capacity);
  }
  if (listing.weights.empty()) table.fail("the table has no items");
  layout.rows = table.row();
  return listing;
}

}  // namespace knapsack
