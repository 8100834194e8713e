#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "../network.hpp"

namespace declared {

/// A hash set of indices, whose items lie elsewhere. It takes 16 bytes or so for each, since they can be millions.
class Interned {
 public:
  /// The index for which `is_it` holds, or else `fresh`, which is then added.
  template <class IsIt>
  Index find_or_add(std::uint64_t wide_hash, Index fresh, const IsIt& is_it) {
    if (2 * size_ >= slots_.size()) grow();
    const auto hash = static_cast<std::uint32_t>((wide_hash ^ wide_hash >> 29) * 0xbf58476d1ce4e5b9 >> 32);
    Slot& slot = slot_for(hash, is_it);
    if (slot.index != none) return slot.index;
    slot = {hash, fresh};
    ++size_;
    return fresh;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Index index = none;
  };

  template <class IsIt>
  Slot& slot_for(std::uint32_t hash, const IsIt& is_it) {
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.index == none || (slot.hash == hash && is_it(slot.index))) return slot;
    }
  }

  void grow() {
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(slots_.empty() ? 64 : 2 * slots_.size()))) {
      if (old.index != none) slot_for(old.hash, [](Index /*other*/) { return false; }) = old;
    }
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace declared
