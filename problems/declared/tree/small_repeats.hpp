#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "domains.hpp"

namespace declared {

/// What Repeats::narrow does, for items that are a node plus a number and all lie among 64 values. A word then holds
/// all that an item can be, and it narrows until nothing changes.
class SmallRepeats {
 public:
  /// None unless the terms are such items, of different nodes.
  static std::optional<SmallRepeats> of(const Network& network, std::span<const Term> terms) {
    Range all;
    for (const Term& term : terms.first(std::min<std::size_t>(terms.size(), 65))) {
      if (!term.is_linear() || term.weight != 1 || !network.is_whole(term)) return std::nullopt;
      all = all.joined(network.range_of(term));
    }
    const auto is_twice = [&](const Term& term) { return std::ranges::count(terms, term.node, &Term::node) > 1; };
    if (terms.size() > 64 || all.width() >= 64 || std::ranges::any_of(terms, is_twice)) return std::nullopt;
    SmallRepeats small;
    for (const Term& term : terms)
      small.items_.push_back({term.node, static_cast<int>(network.range_of(term).low - all.low)});
    return small;
  }

  /// False if the items cannot all differ.
  bool narrow(Domains& domains) const {
    const std::size_t count = items_.size();
    std::array<std::uint64_t, 64> before;
    std::array<std::uint64_t, 64> values;
    for (std::size_t i = 0; i < count; ++i) values[i] = before[i] = domains.as_word(items_[i].node) << items_[i].shift;
    if (!settle(std::span(values).first(count))) return false;
    std::uint64_t changed = 0;
    for (std::size_t i = 0; i < count; ++i) changed |= static_cast<std::uint64_t>(values[i] != before[i]) << i;
    for (; changed != 0; changed &= changed - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(changed));
      domains.narrow_to_word(items_[i].node, values[i] >> items_[i].shift);
    }
    return true;
  }

 private:
  struct Item {
    Index node;
    int shift;  ///< from the least value of all to its own least
  };

  static bool is_single(std::uint64_t values) { return (values & (values - 1)) == 0; }
  /// All ones or none. With `?:` in its place, gcc branches.
  static std::uint64_t mask_if(bool condition) { return 0 - static_cast<std::uint64_t>(condition); }

  static bool settle(std::span<std::uint64_t> items) {
    for (;;) {
      std::uint64_t taken = 0;
      std::uint64_t taken_twice = 0;
      std::uint64_t open = 0;
      std::uint64_t open_twice = 0;
      int open_items = 0;
      // Without branches, since which items are fixed cannot be foreseen.
      for (const std::uint64_t values : items) {
        const std::uint64_t fixed = values & mask_if(is_single(values));
        taken_twice |= taken & fixed;
        taken |= fixed;
        open_twice |= open & (values ^ fixed);
        open |= values ^ fixed;
        open_items += fixed == 0 ? 1 : 0;
      }
      const int spare = std::popcount(open & ~taken) - open_items;
      if (taken_twice != 0 || spare < 0) return false;
      // Where the items need all the values that are left, one that only a single item can have goes to that item.
      const std::uint64_t needed = spare == 0 ? open & ~taken & ~open_twice : 0;
      if ((open & taken) == 0 && needed == 0) return true;
      bool is_empty = false;
      for (std::uint64_t& values : items) {
        const std::uint64_t own = values & needed;
        values = own | (values & mask_if(own == 0) & (mask_if(is_single(values)) | ~taken));
        is_empty |= values == 0;
        is_empty |= !is_single(own);
      }
      if (is_empty) return false;
    }
  }

  std::vector<Item> items_;
};

}  // namespace declared
