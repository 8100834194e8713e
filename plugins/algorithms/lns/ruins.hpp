#pragma once

#include <algorithm>
#include <metaopt/draft.hpp>
#include <metaopt/routes.hpp>
#include <vector>

namespace lns {

using metaopt::Draft;
using metaopt::Rng;

/// Some item is placed.
inline std::size_t any_placed(const Draft& draft, Rng& rng) {
  std::size_t item = rng.below(draft.items());
  while (!draft.is_placed(item)) item = rng.below(draft.items());
  return item;
}

struct RandomRemoval {
  static constexpr auto name = "random";
  static constexpr auto summary = "Removes items at random";
  static constexpr bool is_default = true;

  void ruin(Draft& draft, std::size_t count, Rng& rng) const {
    while (draft.removed().size() < count) draft.remove(any_placed(draft, rng));
  }
};

struct SegmentRemoval {
  static constexpr auto name = "segment";
  static constexpr auto summary = "Removes items that follow each other in one list";

  void ruin(Draft& draft, std::size_t count, Rng& rng) const {
    const std::size_t list = draft.list_of(any_placed(draft, rng));
    count = std::min(count, draft.list(list).size());
    const std::size_t first = rng.below(draft.list(list).size() - count + 1);
    for (; count > 0; --count) draft.remove(draft.list(list)[first]);
  }
};

/// After Ropke and Pisinger (2006), with a tournament in place of their sorted list, so that its time does not grow
/// with the problem.
struct WorstRemoval {
  static constexpr auto name = "worst";
  static constexpr auto summary = "Removes items that cost much where they are";

  std::size_t size = 4;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("size", size, {1, 10'000}, "Random items, of which the dearest is removed");
  }

  void ruin(Draft& draft, std::size_t count, Rng& rng) const {
    while (draft.removed().size() < count) {
      std::pair<metaopt::Score, std::size_t> dearest;
      for (std::size_t tried = 0; tried < size; ++tried) {
        const std::size_t item = any_placed(draft, rng);
        const metaopt::Score price = draft.price_of_removal(item);
        if (tried == 0 || price < dearest.first) dearest = {price, item};
      }
      draft.remove(dearest.second);
    }
  }
};

/// Shaw (1998).
struct RelatedRemoval {
  static constexpr auto name = "related";
  static constexpr auto summary = "Removes an item and some that are near it";

  void ruin(Draft& draft, std::size_t count, Rng& rng) const {
    constexpr double chance_to_stay = 0.25;
    const std::size_t first = any_placed(draft, rng);
    const Draft::Items near = draft.related(first);
    draft.remove(first);
    for (const std::uint32_t item : near) {
      if (draft.removed().size() == count) break;
      if (!rng.chance(chance_to_stay)) draft.remove(item);
    }
  }
};

/// Christiaens and Vanden Berghe (2020).
struct StringRemoval {
  static constexpr auto name = "string";
  static constexpr auto summary = "Removes a string of items from each of some routes that pass near one another";
  static constexpr bool is_default = true;
  using Encoding = metaopt::Routes;

  std::size_t length = 10;
  double split = 0.5;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("length", length, {1, 1'000'000}, "The most items taken from one route");
    parameters.number("split", split, {0, 1}, "The chance that some items in the middle of a string stay");
  }

  void ruin(Draft& draft, std::size_t count, Rng& rng) const {
    const std::size_t first = any_placed(draft, rng);
    const Draft::Items near = draft.related(first);
    std::vector<std::size_t> ruined;
    const auto cut_at = [&](std::size_t item) {
      if (!draft.is_placed(item) || std::ranges::count(ruined, draft.list_of(item)) > 0) return;
      ruined.push_back(draft.list_of(item));
      remove_string(draft, item, rng);
    };
    ruined.reserve(16);
    cut_at(first);
    // It takes two routes to exchange anything, also where the problem names no near items.
    for (std::size_t i = 0; i < near.size() && (ruined.size() < 2 || draft.removed().size() < count); ++i)
      cut_at(near[i]);
    if (ruined.size() == 1 && draft.removed().size() < count) cut_at(any_placed(draft, rng));
  }

  /// A string that passes through the item.
  void remove_string(Draft& draft, std::size_t item, Rng& rng) const {
    constexpr double chance_to_end = 0.1;
    const std::size_t list = draft.list_of(item);
    const std::size_t size = draft.list(list).size();
    const std::size_t taken = 1 + rng.below(std::min(size, length));
    std::size_t kept = 0;
    if (taken > 1 && taken < size && rng.chance(split)) {
      for (kept = 1; taken + kept < size && !rng.chance(chance_to_end);) ++kept;
    }
    const std::size_t span = taken + kept;
    const std::size_t index = draft.index_of(item);
    const std::size_t earliest = index + 1 > span ? index + 1 - span : 0;
    const std::size_t start = earliest + rng.below(std::min(index, size - span) - earliest + 1);
    const std::size_t before_gap = kept > 0 ? 1 + rng.below(taken - 1) : taken;
    for (std::size_t i = 0; i < taken; ++i) draft.remove(draft.list(list)[start + (i < before_gap ? 0 : kept)]);
  }
};

}  // namespace lns
