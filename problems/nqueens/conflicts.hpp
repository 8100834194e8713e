#pragma once

#include <metaopt/plugin.hpp>
#include <optional>
#include <span>
#include <vector>

#include "attacks.hpp"
#include "board.hpp"

namespace nqueens {

/// The incremental state: how many queens stand on each diagonal and row, and which queens are in conflict.
template <class Gene>
class Conflicts {
  using Rows = std::span<const Gene>;

 public:
  explicit Conflicts(const Board& board) : board_(board), size_(board.size()) {}

  static bool knows(metaopt::MoveKind kind) {
    return kind == metaopt::moves::swap || (shares_rows<Gene> && kind == metaopt::moves::assign);
  }

  void reset(Rows rows) {
    lines_.clear((shares_rows<Gene> ? 5 : 4) * size_);
    suspects_.clear();
    listed_ = size_ > searched_every_move;
    for (std::uint32_t column = 0; column < size_; ++column) {
      if (const std::size_t ahead = column + 16; ahead < size_) {
        __builtin_prefetch(lines_.bytes() + rising(ahead, rows[ahead]));
        __builtin_prefetch(lines_.bytes() + falling(ahead, rows[ahead]));
      }
      const bool attacked = place(column, rows[column]) > 0;
      if (listed_ && (attacked || board_.forbidden(column, rows[column]))) suspects_.push_back(column);
    }
    plain_ = !lines_.crowded() && !board_.restricted();
    moves_since_sifted_ = 0;
  }

  [[nodiscard]] std::int64_t delta(Rows rows, const metaopt::Move& move) const {
    if (plain_) [[likely]] {
      return attacks_added(lines_.bytes(), rows, move);
    }
    return restricted_delta(rows, move);
  }

  void apply(Rows rows, const metaopt::Move& move) {
    const bool swaps = move.kind == metaopt::moves::swap;
    if (swaps && move.first == move.second) return;
    relocate(move.first, rows[move.first], swaps ? rows[move.second] : static_cast<Gene>(move.value));
    if (swaps) relocate(move.second, rows[move.second], rows[move.first]);
    plain_ = !lines_.crowded() && !board_.restricted();
    ++moves_since_sifted_;
    // A large board is not searched again for conflicts. Every new one involves a queen that moved, so those suffice.
    // But a lone queen finds no free row, so the last conflicts are only passed on, and the queen attacked must move
    // next.
    const std::size_t effort = swaps ? size_ : suspects_.size();
    listed_ = listed_ && effort > searched_every_move && suspects_.size() < 2 * size_;
    if (!listed_) return;
    suspects_.push_back(move.first);
    if (swaps) suspects_.push_back(move.second);
  }

  std::span<const std::uint32_t> focus(Rows rows) {
    if (!listed_) {
      suspects_.clear();
      for (std::uint32_t column = 0; column < size_; ++column) {
        if (in_conflict(column, rows[column])) suspects_.push_back(column);
      }
    } else if (8 * moves_since_sifted_ > suspects_.size()) {
      std::erase_if(suspects_, [&](std::uint32_t column) { return !in_conflict(column, rows[column]); });
    } else {
      return suspects_;
    }
    listed_ = true;
    moves_since_sifted_ = 0;
    return suspects_;
  }

  /// No move is worth trying for a suspect that has turned out innocent.
  [[nodiscard]] std::optional<std::size_t> suggest(Rows rows, std::size_t column, metaopt::MoveKind /*kind*/,
                                                   std::span<metaopt::Move> /*out*/) const {
    return in_conflict(column, rows[column]) ? std::nullopt : std::optional<std::size_t>(0);
  }

  void archive(metaopt::Archive& archive) { archive(suspects_, listed_, moves_since_sifted_); }

 private:
  static constexpr std::size_t searched_every_move = 512;

  [[nodiscard]] std::size_t rising(std::size_t column, std::size_t row) const { return column + row; }
  [[nodiscard]] std::size_t falling(std::size_t column, std::size_t row) const { return 3 * size_ + column - row; }
  [[nodiscard]] std::size_t level(std::size_t row) const { return 4 * size_ + row; }

  template <class Counts>
  [[nodiscard]] std::int64_t attacks_added(const Counts& counts, Rows rows, const metaopt::Move& move) const {
    const auto diagonals = [&](std::size_t column, std::size_t row) -> std::int64_t {
      return std::int64_t{counts[rising(column, row)]} + counts[falling(column, row)];
    };
    const std::size_t one = move.first;
    const auto from = static_cast<std::size_t>(rows[one]);
    if (shares_rows<Gene> && move.kind == metaopt::moves::assign) {
      const auto to = static_cast<std::size_t>(move.value);
      return to == from ? 0 : diagonals(one, to) + counts[level(to)] - diagonals(one, from) - counts[level(from)] + 3;
    }
    const std::size_t other = move.second;
    const auto to = static_cast<std::size_t>(rows[other]);
    const std::int64_t apart =
        diagonals(one, to) + diagonals(other, from) - diagonals(one, from) - diagonals(other, to) + 4;
    const std::size_t across = other - one;
    const std::size_t down = to - from;
    if (shares_rows<Gene> && down == 0) return 0;
    if (across * across != down * down) [[likely]]
      return apart;
    // Two queens on one diagonal are on the crossing one afterwards: counted once too often before, and not at all
    // after.
    return across == 0 ? 0 : apart + 2;
  }

  [[nodiscard, gnu::noinline]] std::int64_t restricted_delta(Rows rows, const metaopt::Move& move) const {
    const auto trespass = [&](std::size_t column, Gene to) {
      return int{board_.forbidden(column, to)} - int{board_.forbidden(column, rows[column])};
    };
    const int trespassers = move.kind == metaopt::moves::swap
                                ? trespass(move.first, rows[move.second]) + trespass(move.second, rows[move.first])
                                : trespass(move.first, static_cast<Gene>(move.value));
    return attacks_added(lines_, rows, move) + trespassers;
  }

  [[nodiscard]] bool in_conflict(std::size_t column, std::size_t row) const {
    const std::uint8_t* counts = lines_.bytes();
    const bool in_row = shares_rows<Gene> && counts[level(row)] > 1;
    return counts[rising(column, row)] + counts[falling(column, row)] > 2 || in_row || board_.forbidden(column, row);
  }

  /// Returns how many queens attack the square.
  std::int64_t place(std::size_t column, std::size_t row) {
    const std::int64_t diagonally = lines_.add(rising(column, row)) + lines_.add(falling(column, row));
    return shares_rows<Gene> ? diagonally + lines_.add(level(row)) : diagonally;
  }

  void relocate(std::size_t column, std::size_t from, std::size_t to) {
    lines_.remove(rising(column, from));
    lines_.remove(falling(column, from));
    if constexpr (shares_rows<Gene>) lines_.remove(level(from));
    place(column, to);
  }

  const Board& board_;
  std::size_t size_;
  Lines lines_;
  bool plain_ = true;
  std::vector<std::uint32_t> suspects_;
  bool listed_ = false;
  std::uint64_t moves_since_sifted_ = 0;
};

}  // namespace nqueens
