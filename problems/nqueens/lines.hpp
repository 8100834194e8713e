#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace nqueens {

/// How many queens stand on each of some lines. A byte a line keeps a huge board in the cache and within memory; the
/// rare line with more than a byte holds goes into a map.
class Lines {
 public:
  void clear(std::size_t lines) {
    counts_.reserve(lines);
    // Most of the time on a huge board goes into address translation; this is only a hint, and may fail.
    constexpr std::size_t huge_page = std::size_t{1} << 21;
    void* start = counts_.data();
    std::size_t room = lines;
    if (std::align(huge_page, huge_page, start, room) != nullptr)
      madvise(start, room / huge_page * huge_page, MADV_HUGEPAGE);
    counts_.assign(lines, 0);
    crowded_.clear();
  }

  /// If not, `bytes` has every count.
  [[nodiscard]] bool crowded() const { return !crowded_.empty(); }
  [[nodiscard]] const std::uint8_t* bytes() const { return counts_.data(); }

  [[nodiscard]] std::int64_t operator[](std::size_t line) const {
    return counts_[line] < full ? counts_[line] : crowded_.at(line);
  }

  /// Returns how many were there before.
  std::int64_t add(std::size_t line) { return counts_[line] < full - 1 ? counts_[line]++ : add_to_crowd(line); }

  void remove(std::size_t line) {
    if (counts_[line] < full || leaves_crowd(line)) --counts_[line];
  }

 private:
  static constexpr std::uint8_t full = 255;

  [[gnu::cold, gnu::noinline]] std::int64_t add_to_crowd(std::size_t line) {
    counts_[line] = full;
    return crowded_.try_emplace(line, full - 1).first->second++;
  }

  /// Takes one away, and returns whether a byte can count the rest.
  [[gnu::cold, gnu::noinline]] bool leaves_crowd(std::size_t line) {
    return --crowded_.at(line) < full && crowded_.erase(line) > 0;
  }

  std::vector<std::uint8_t> counts_;
  std::unordered_map<std::size_t, std::int64_t> crowded_;
};

}  // namespace nqueens
