#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace nqueens {

/// How many queens stand on each of some lines. A byte a line keeps a huge board in the cache and within memory; the
/// rare line with more than a byte holds goes into a map.
class Lines {
 public:
  void clear(std::size_t lines) {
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
  std::int64_t add(std::size_t line) {
    if (counts_[line] < full - 1) [[likely]] {
      return counts_[line]++;
    }
    counts_[line] = full;
    return crowded_.try_emplace(line, full - 1).first->second++;
  }

  void remove(std::size_t line) {
    if (counts_[line] == full && --crowded_.at(line) >= full) return;
    if (counts_[line]-- == full) crowded_.erase(line);
  }

 private:
  static constexpr std::uint8_t full = 255;

  std::vector<std::uint8_t> counts_;
  std::unordered_map<std::size_t, std::int64_t> crowded_;
};

}  // namespace nqueens
