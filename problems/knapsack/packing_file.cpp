#include <metaopt/encodings.hpp>

#include "files.hpp"

namespace knapsack {

void read_packing(std::string_view text, std::span<std::uint8_t> packing) {
  metaopt::detail::with_line_numbers([&] {
    const auto layout = metaopt::detail::find_layout(text, "", {{"item", {}, metaopt::Role::text}});
    if (!layout) return metaopt::Bits(packing.size()).read(text, packing);
    std::ranges::fill(packing, 0);
    for (metaopt::TableReader table(*layout); table.next();) {
      const std::size_t item = shared::index_in(table, "item", packing.size());
      if (std::exchange(packing[item], 1) != 0) table.fail("item " + std::to_string(item + 1) + " comes twice");
    }
  });
}

void tabulate(const Instance& instance, Packing packing, metaopt::abi::Rows& rows) {
  const Listing& listing = instance.listing();
  const bool named = !listing.names.empty();
  named ? rows.add({"item", "name", "weight", "profit"}) : rows.add({"item", "weight", "profit"});
  for (std::size_t i = 0; i < packing.size(); ++i) {
    if (packing[i] == 0) continue;
    named ? rows.add({i + 1, listing.names[i], listing.weights[i], listing.profits[i]})
          : rows.add({i + 1, listing.weights[i], listing.profits[i]});
  }
}

}  // namespace knapsack
