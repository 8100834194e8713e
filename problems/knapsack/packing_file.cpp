#include <metaopt/encodings.hpp>

#include "files.hpp"

namespace knapsack {

void read_packing(std::string_view text, std::span<std::uint8_t> packing) {
  metaopt::detail::with_line_numbers([&] {
    metaopt::TableReader table(text, "", metaopt::TableOptions());
    if (!table.find_columns({{"item"}})) return metaopt::Bits(packing.size()).read(text, packing);
    std::ranges::fill(packing, 0);
    while (table.next()) {
      const std::size_t item = metaopt::parse_number<std::size_t>(table.text("item")).value_or(0);
      if (item < 1 || item > packing.size()) {
        table.fail("the item should be a number from 1 to " + std::to_string(packing.size()));
      }
      if (std::exchange(packing[item - 1], 1) != 0) table.fail("item " + std::to_string(item) + " comes twice");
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
