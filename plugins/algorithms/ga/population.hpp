#pragma once

#include <algorithm>
#include <memory>
#include <metaopt/plugin.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace ga {

using namespace metaopt;

/// Parents at 0 to size - 1 and their children after them, in rows that are allocated once. Surviving moves a pointer.
class Population {
 public:
  Population(std::size_t size, std::size_t genome_size)
      : size_(size),
        genome_size_(genome_size),
        rows_(2 * size + 1),  // the last pair of an odd population has a child too many
        scores_(rows_.size()),
        next_rows_(size + rows_.size()),
        next_scores_(size),
        marks_(rows_.size()),
        order_(size) {
    storage_ = std::make_unique_for_overwrite<std::byte[]>(rows_.size() * stride(genome_size));
    for (std::size_t i = 0; i < rows_.size(); ++i) rows_[i] = &storage_[i * stride(genome_size)];
  }

  static double bytes(std::size_t size, std::size_t genome_size) {
    return static_cast<double>(size) * (2.0 * static_cast<double>(stride(genome_size)) + 128);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t child(std::size_t index) const { return size_ + index; }
  [[nodiscard]] void* genome(std::size_t individual) const { return rows_[individual]; }
  [[nodiscard]] Score& score(std::size_t individual) { return scores_[individual]; }
  [[nodiscard]] const Score* scores() const { return scores_.data(); }
  [[nodiscard]] abi::Population parents() const { return {size_, rows_.data(), scores_.data()}; }

  /// Of the `size` individuals from `first` on.
  [[nodiscard]] std::size_t best_from(std::size_t first) const {
    std::size_t best = first;
    Score least = scores_[first];
    for (std::size_t i = first + 1; i < first + size_; ++i) {
      if (scores_[i] < least) [[unlikely]] {
        least = scores_[best = i];
      }
    }
    return best;
  }

  /// The best parents, best first; valid until the next ranking.
  std::span<const std::uint32_t> best(std::size_t count) {
    return ranked(count, [&](std::uint32_t one, std::uint32_t other) { return before(one, other); });
  }
  std::span<const std::uint32_t> worst(std::size_t count) {
    return ranked(count, [&](std::uint32_t one, std::uint32_t other) { return before(other, one); });
  }

  /// Puts those of the `count` best parents that are not among the survivors in place of the worst that are.
  void keep_elite(std::size_t count, std::span<std::uint32_t> survivors) {
    if (count == 0) return;
    if (count == 1) return keep_best(survivors);
    std::ranges::fill(marks_, unmarked);
    const std::span<const std::uint32_t> best_parents = best(count);
    elite_.assign(best_parents.begin(), best_parents.end());
    for (const std::uint32_t parent : elite_) marks_[parent] = wanted;
    std::size_t open = 0;
    for (std::uint32_t place = 0; place < size_; ++place) {
      if (marks_[survivors[place]] == wanted) {
        marks_[survivors[place]] = taken;
      } else {
        order_[open++] = place;
      }
    }
    std::erase_if(elite_, [&](std::uint32_t parent) { return marks_[parent] == taken; });
    std::partial_sort(order_.begin(), order_.begin() + std::ssize(elite_),
                      order_.begin() + static_cast<std::ptrdiff_t>(open), [&](std::uint32_t one, std::uint32_t other) {
                        const Score& first = scores_[survivors[one]];
                        const Score& second = scores_[survivors[other]];
                        return second < first || (first == second && one < other);
                      });
    for (std::size_t i = 0; i < elite_.size(); ++i) survivors[order_[i]] = elite_[i];
  }

  /// The survivors become the parents. Only one that survives twice is copied.
  void advance(std::span<const std::uint32_t> survivors) {
    // Locals, since a store could change a member for all that the compiler knows.
    const std::span<void*> rows = rows_;
    const std::span<void*> next_rows = next_rows_;
    const std::span<Mark> marks = marks_;
    const std::span<Score> next_scores = next_scores_;
    const std::span<const Score> scores = scores_;
    std::ranges::fill(marks, unmarked);
    for (std::size_t place = 0; place < survivors.size(); ++place) {
      const std::uint32_t survivor = survivors[place];
      next_rows[place] = std::exchange(marks[survivor], taken) == unmarked ? rows[survivor] : nullptr;
      next_scores[place] = scores[survivor];
    }
    // The rows left over go to the children, and then from the end to those that survive twice.
    std::size_t end = survivors.size();
    for (std::size_t row = 0; row < rows.size(); ++row) {
      next_rows[end] = rows[row];
      end += static_cast<std::size_t>(marks[row] == unmarked);
    }
    for (std::size_t place = 0; end > rows.size(); ++place) {
      if (next_rows[place] != nullptr) continue;
      next_rows[place] = std::memcpy(next_rows[--end], rows[survivors[place]], genome_size_);
    }
    std::ranges::copy(next_rows.first(rows.size()), rows.begin());
    std::ranges::copy(next_scores, scores_.begin());
  }

  void archive(Archive& archive) {
    for (std::size_t i = 0; i < size_; ++i) {
      archive.bytes(rows_[i], genome_size_);
      archive(scores_[i]);
    }
  }

 private:
  /// Not a plain byte, since storing one makes the compiler read every pointer again.
  enum Mark : std::uint8_t { unmarked, wanted, taken };

  /// Whole cache lines, so that threads do not share one.
  static std::size_t stride(std::size_t genome_size) { return (genome_size + 63) / 64 * 64; }

  /// The usual elite of one, without sorting.
  void keep_best(std::span<std::uint32_t> survivors) const {
    const auto best = static_cast<std::uint32_t>(best_from(0));
    std::uint32_t* worst = survivors.data();
    Score greatest = scores_[*worst];
    for (std::uint32_t& survivor : survivors) {
      if (survivor == best) return;
      if (greatest < scores_[survivor]) [[unlikely]] {
        greatest = scores_[*(worst = &survivor)];
      }
    }
    *worst = best;
  }

  [[nodiscard]] bool before(std::uint32_t one, std::uint32_t other) const {
    return scores_[one] < scores_[other] || (scores_[one] == scores_[other] && one < other);
  }

  template <class Before>
  std::span<const std::uint32_t> ranked(std::size_t count, Before comes_before) {
    std::iota(order_.begin(), order_.end(), 0);
    std::partial_sort(order_.begin(), order_.begin() + static_cast<std::ptrdiff_t>(count), order_.end(), comes_before);
    return std::span(order_).first(count);
  }

  std::size_t size_;
  std::size_t genome_size_;
  std::unique_ptr<std::byte[]> storage_;
  std::vector<void*> rows_;
  std::vector<Score> scores_;

  // Working memory, kept so that a generation allocates nothing.
  std::vector<void*> next_rows_;
  std::vector<Score> next_scores_;
  std::vector<Mark> marks_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> elite_;
};

}  // namespace ga
