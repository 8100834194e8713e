#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <metaopt/archive.hpp>

namespace tabu {

/// The tabu list: features of a genome that may not come back yet. A hash table that sheds its expired entries whenever
/// it fills, so its size follows the tenure and not the length of the run.
class Memory {
 public:
  void clear() { empty_for(0); }

  [[nodiscard]] bool forbids(std::uint64_t feature, std::uint64_t now) const {
    return entries_[place_of(feature)].expiry > now;
  }

  /// Until just before iteration `expiry`, which is after `now`.
  void forbid(std::uint64_t feature, std::uint64_t now, std::uint64_t expiry) {
    if (2 * used_ >= entries_.size()) {
      std::vector<Entry> live = std::move(entries_);
      std::erase_if(live, [&](const Entry& entry) { return entry.expiry <= now; });
      empty_for(live.size());
      for (const Entry& entry : live) insert(entry);
    }
    insert({feature, expiry});
  }

  void archive(metaopt::Archive& archive) { archive(entries_, used_); }

 private:
  struct Entry {
    std::uint64_t feature = 0;
    std::uint64_t expiry = 0;  ///< 0 in a free place
  };

  void empty_for(std::size_t count) {
    entries_.assign(std::bit_ceil(8 * count + 256), {});
    used_ = 0;
  }

  void insert(Entry entry) {
    Entry& place = entries_[place_of(entry.feature)];
    used_ += place.expiry == 0 ? 1 : 0;
    place = entry;
  }

  [[nodiscard]] std::size_t place_of(std::uint64_t feature) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t place = feature * 0x9e3779b97f4a7c15 >> std::countl_zero(mask);
    while (entries_[place].expiry != 0 && entries_[place].feature != feature) place = (place + 1) & mask;
    return place;
  }

  std::vector<Entry> entries_;
  std::size_t used_ = 0;
};

}  // namespace tabu
