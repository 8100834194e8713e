#include <metaopt/draft.hpp>

struct MyNameRecreate {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Puts the items back in their best places, the last removed first";

  // Must insert every removed item, and draw only from `rng`. draft.offers(item) gives all places with their prices.
  void recreate(metaopt::Draft& draft, metaopt::Rng& rng) const {
    while (!draft.removed().empty()) {
      const std::size_t item = draft.removed().back();
      draft.insert(item, draft.cheapest(item, 0, rng).place);
    }
  }
};

METAOPT_PLUGIN(MyNameRecreate)
