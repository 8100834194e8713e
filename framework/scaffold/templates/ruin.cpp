#include <metaopt/draft.hpp>

struct MyNameRuin {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Removes every other item of a stretch of one list";

  // Removes about `count` items, which lns then puts back. It must work from one item up, and draw only from `rng`.
  void ruin(metaopt::Draft& draft, std::size_t count, metaopt::Rng& rng) const {
    const std::size_t first = rng.below(draft.items());
    const std::size_t list = draft.list_of(first);
    // The list closes up after each removal, so the next index skips an item.
    for (std::size_t index = draft.index_of(first); index < draft.list(list).size() && count > 0; ++index, --count) {
      draft.remove(draft.list(list)[index]);
    }
  }
};

METAOPT_PLUGIN(MyNameRuin)
