#pragma once

#include <algorithm>
#include <vector>

#include "pricer.hpp"
#include "traits.hpp"

namespace declared {

/// Where each item is, and which places are worth a price.
class Places {
  using Place = metaopt::abi::Place;

 public:
  Places(const Model& model, const RouteGround& ground, const Values& values, ItemTraits& traits)
      : model_(model),
        ground_(ground),
        values_(values),
        lists_(values.trips.lists),
        traits_(traits),
        places_(ground.set.items, {none, 0}),
        marks_(ground.set.items + 2 * ground.set.lists) {}

  /// Before a list changes, and after.
  void forget(Index list) {
    for (const Index item : lists_[list]) {
      if (places_[item].list == list) places_[item].list = none;
    }
  }
  void note(Index list) {
    for (Index index = 0; index < lists_[list].size(); ++index) places_[lists_[list][index]] = {list, index};
  }

  [[nodiscard]] double overload(std::size_t list, std::size_t item) const {
    const Index load = ground_.endings[list].load;
    return load == none ? 0 : traits_.bulk(item) - std::max((*model_.limits)[load].high - values_[load], 0.0);
  }

  /// For the next item.
  void begin() { ++mark_; }

  /// Those beside so many near items, unless they have been listed before. True if all that differ have been by now.
  bool list_more(Index item, std::size_t most_near, std::vector<Pricer::Quote>& quotes) {
    quotes.clear();
    const auto is_new = [&](std::size_t key) { return std::exchange(marks_[key], mark_) != mark_; };
    const auto add = [&](Index list, std::size_t index) {
      if (ground_.endings[list].has_any_order) index = lists_[list].size();
      if (is_new(index < lists_[list].size() ? lists_[list][index] : ground_.set.items + list))
        quotes.push_back({{list, static_cast<Index>(index)}});
    };
    const Items near = most_near != none ? traits_.near(item) : Items();
    std::size_t found = 0;
    for (std::size_t at = 0; at < near.size() && found < most_near; ++at) {
      const auto [list, index] = places_[near[at]];
      if (list == none) continue;
      ++found;
      for (const std::size_t place : {std::size_t{index}, index + std::size_t{1}, std::size_t{0}, lists_[list].size()})
        add(list, place);
    }
    const bool is_all = found == 0;
    for (Index list = 0; list < ground_.set.lists; ++list) {
      const Ending& ending = ground_.endings[list];
      if (lists_[list].empty() && !is_new(ground_.set.genes() + 1 + ending.kind)) continue;
      for (std::size_t index = 0; is_all && !ending.has_any_order && index < lists_[list].size(); ++index)
        add(list, index);
      if (is_all || lists_[list].empty() || ending.has_any_order || ending.is_joint) add(list, lists_[list].size());
    }
    return is_all;
  }

 private:
  const Model& model_;
  const RouteGround& ground_;
  const Values& values_;
  const std::vector<std::vector<Index>>& lists_;
  ItemTraits& traits_;
  std::vector<Place> places_;  ///< by item; the list is `none` if it has no place
  /// Of the place before each item, of each list's end, and of each kind of empty list.
  std::vector<std::uint64_t> marks_;
  std::uint64_t mark_ = 0;
};

}  // namespace declared
