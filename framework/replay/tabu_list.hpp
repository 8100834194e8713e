#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace metaopt::replay {

/// The latest moves that a tabu search may not undo.
class TabuList {
 public:
  struct Entry {
    std::string undoing;
    std::uint64_t moves_left = 0;
  };

  /// Applies to the next move.
  void expect(std::uint64_t tenure) { tenure_ = tenure; }
  [[nodiscard]] bool is_expecting() const { return tenure_.has_value(); }

  /// That move is made, and `undoing` says what would take it back.
  void advance(std::string undoing) {
    constexpr std::size_t most_entries = 12;
    for (Entry& entry : entries_) --entry.moves_left;
    if (hidden_for_ > 0) --hidden_for_;
    entries_.insert(entries_.begin(), {std::move(undoing), std::exchange(tenure_, std::nullopt).value_or(0)});
    std::erase_if(entries_, [](const Entry& entry) { return entry.moves_left == 0; });
    if (entries_.size() <= most_entries) return;
    hidden_for_ = std::max(hidden_for_, entries_.back().moves_left);
    entries_.pop_back();
  }

  /// The latest first.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] bool hides_older_ones() const { return hidden_for_ > 0; }

 private:
  std::optional<std::uint64_t> tenure_;
  std::vector<Entry> entries_;
  std::uint64_t hidden_for_ = 0;  ///< moves until the last that was dropped for room expires
};

}  // namespace metaopt::replay
