// Feeds the knapsack readers, and packs whatever they accept. docs/contributing.md has the command.

#include <metaopt/error.hpp>

#include "problems/knapsack/close_bound.cpp"
#include "problems/knapsack/counted_file.cpp"
#include "problems/knapsack/exact_fill.cpp"
#include "problems/knapsack/files.cpp"
#include "problems/knapsack/instance.cpp"
#include "problems/knapsack/packing.hpp"
#include "problems/knapsack/packing_file.cpp"
#include "problems/knapsack/picture.cpp"
#include "problems/knapsack/table.cpp"
#include "require.hpp"

namespace {

void pack(knapsack::Listing listing) {
  if (listing.weights.empty() || listing.weights.size() > 1000) return;  // a quantity can ask for many
  listing.capacity = listing.capacity.value_or(10.5);
  const knapsack::Instance instance(std::move(listing));
  std::vector<std::uint8_t> packing(instance.size(), 1);
  metaopt::Rng rng;
  knapsack::repair(instance, packing, rng);
  const knapsack::Total total = instance.total(packing);
  require(total.weight <= instance.capacity() && total.profit <= instance.bound(0, instance.capacity()));
  if (instance.size() <= 12 && instance.capacity() < 1'000'000) {
    require(total.profit <= knapsack::CloseBound(instance)(0, instance.capacity()));
  }
  require(!knapsack::draw_text(instance, packing).empty() && !knapsack::draw_svg(instance, packing, {}).empty());
}

void use_plainly(std::string_view text) { pack(knapsack::read_listing(text, "fuzz")); }

void use_with_columns(std::string_view text) {
  pack(knapsack::read_listing(text, "fuzz", {10.5, {"name,weight,profit,quantity"}}));
}

void use_packing(std::string_view text) {
  std::vector<std::uint8_t> packing(5);
  knapsack::read_packing(text, packing);
  require(metaopt::Bits(packing.size()).valid(packing));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  for (const auto use : {use_plainly, use_with_columns, use_packing}) {
    try {
      use({data, size});
    } catch (const metaopt::InputError& refusal) {
      require(*refusal.what() != '\0');
    }
  }
  return 0;
}
