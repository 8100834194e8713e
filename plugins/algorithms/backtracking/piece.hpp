#pragma once

#include <cstdint>
#include <metaopt/plugin.hpp>
#include <vector>

#include "solutions.hpp"
#include "stack.hpp"

namespace backtracking {

/// Where a piece ends: just before the node at `level` tries its choice number `choice`.
struct End {
  std::uint64_t level = 0;
  std::uint64_t choice = 0;

  [[nodiscard]] bool is_reached_by(const Stack& stack) const {
    return stack.size() <= level || (stack.size() == level + 1 && stack.back().tried >= choice);
  }
};

/// What a search of a piece is to beat, and the most that it may do.
struct Terms {
  Score best;
  std::uint64_t has_best = 0;
  std::uint64_t evaluations = 0;
  std::uint64_t iterations = 0;
};

/// What the search of a piece has found.
struct Findings {
  void archive(Archive& archive) { archive(evaluations, iterations, counts, listed, better, score, ending, failed); }

  std::uint64_t evaluations = 0;
  std::uint64_t iterations = 0;
  Counts counts = {};
  Genome listed = {};  ///< for --all: one genome after another
  Genome better = {};  ///< if its last step has beaten the best
  Score score = {};    ///< of `better`
  Ending ending = Ending::none;
  bool failed = false;  ///< then nothing else here means anything
};

/// A stretch of the search, in the order in which one thread would go through it.
struct Piece {
  Stack stack;  ///< where it starts; once it is searched, where that search stopped
  End end;
  bool is_searched = false;
  Findings findings = {};

  /// What lies behind such a piece must be searched again, or not at all.
  [[nodiscard]] bool spoils_the_rest() const { return findings.failed || !findings.better.empty(); }
};

/// Adds the pieces that lead from `stack` to `end`. Each gets the same number of untried choices, the deepest first.
inline void divide(const Stack& stack, End end, std::vector<Piece>& pieces) {
  constexpr std::uint64_t most_pieces = 16;
  if (end.is_reached_by(stack)) return;
  const auto last_choice = [&](std::size_t level) { return level == end.level ? end.choice : stack[level].choices; };
  std::uint64_t untried = 0;
  for (std::size_t level = end.level; level < stack.size(); ++level) untried += last_choice(level) - stack[level].tried;
  const std::uint64_t each = (untried + most_pieces - 1) / most_pieces;

  pieces.push_back({stack, end});
  std::uint64_t room = each;  // in the last piece
  for (std::size_t level = stack.size(); level-- > end.level;) {
    std::uint64_t choice = stack[level].tried;
    for (; last_choice(level) - choice > room; room = each) {
      choice += room;
      pieces.back().end = {level, choice};
      pieces.push_back({Stack(stack.begin(), stack.begin() + static_cast<std::ptrdiff_t>(level) + 1), end});
      pieces.back().stack.back().tried = choice;
    }
    room -= last_choice(level) - choice;
  }
}

}  // namespace backtracking
