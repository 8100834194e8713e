#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <metaopt/plugin.hpp>
#include <metaopt/walker.hpp>

namespace tabu {

using namespace metaopt;

/// The moves that one iteration weighs: those at the problem's focus, or else at every position; the problem's
/// suggestions where it has any; and a random sample if that would still be too many.
class Candidates {
 public:
  static constexpr std::size_t block_size = 256;

  struct Limits {
    std::uint64_t whole = 0;   ///< the most moves that are scanned in full
    std::uint64_t sample = 0;  ///< the moves taken if there are more
    std::uint64_t run = 0;     ///< how many of those come from one position at a time
  };

  /// Calls weigh(moves) with blocks of moves while it returns true. Returns the number of positions in play.
  template <class Weigh>
  std::size_t scan(Walker& walker, const abi::Neighborhood& neighborhood, Limits limits, Rng& rng, Weigh weigh) {
    const abi::Context& context = walker.context();
    const auto focus = walker.abilities().focus ? walker.focus() : std::span<const std::uint32_t>();
    const std::size_t positions = focus.empty() ? context.length : focus.size();
    const auto position_at = [&](std::size_t index) -> std::size_t { return focus.empty() ? index : focus[index]; };
    const auto degree_at = [&](std::size_t position) {
      const abi::Neighborhood::Degree degree = neighborhood.degree(position, context);
      return positions == context.length ? degree.own : degree.all;
    };

    std::uint64_t total = positions > limits.whole ? positions : 0;
    for (std::size_t i = 0; i < positions && total <= limits.whole; ++i) total += degree_at(position_at(i));
    const bool whole = total <= limits.whole;

    std::size_t filled = 0;
    bool wanted = true;
    const auto flush = [&] {
      wanted = wanted && (filled == 0 || weigh(std::span<const Move>(block_.data(), filled)));
      filled = 0;
    };
    // Both return how many moves they took.
    const auto take_suggested = [&](std::span<const Move> moves) {
      if (filled + moves.size() > block_size) flush();
      filled = std::ranges::copy(moves, block_.begin() + filled).out - block_.begin();
      return moves.size();
    };
    const auto take_listed = [&](std::size_t position) {
      const std::uint64_t degree = whole ? degree_at(position) : neighborhood.degree(position, context).all;
      const std::uint64_t count = whole ? degree : std::min(degree, limits.run);
      std::uint64_t index = whole ? 0 : rng.below(degree);
      for (std::uint64_t left = count; left > 0 && wanted;) {
        const auto part = std::min<std::uint64_t>({left, degree - index, block_size - filled});
        neighborhood.list(walker.genome(), position, index, block_.data() + filled, part, rng, context);
        left -= part;
        index = index + part < degree ? index + part : 0;
        filled += part;
        if (filled == block_size) flush();
      }
      return count;
    };

    for (std::uint64_t done = 0; wanted && done < (whole ? positions : limits.sample);) {
      const std::size_t position = position_at(whole ? done : rng.below(positions));
      const auto suggested = walker.suggest(neighborhood, position, suggestions_);
      const std::uint64_t taken = suggested ? take_suggested(*suggested) : take_listed(position);
      done += whole ? 1 : std::max<std::uint64_t>(taken, 1);
    }
    flush();
    return positions;
  }

 private:
  std::array<Move, block_size> block_;
  std::array<Move, block_size> suggestions_;
};

}  // namespace tabu
