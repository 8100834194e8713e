#pragma once

#include <algorithm>
#include <array>
#include <metaopt/penalty.hpp>
#include <metaopt/plugin.hpp>
#include <metaopt/walker.hpp>
#include <span>

namespace hillclimb {

using namespace metaopt;

/// Looks at neighbours in blocks and remembers the best, drawing lots between equals.
class Scanner {
 public:
  struct Neighbor {
    Move move;
    std::size_t member = 0;  ///< of the portfolio
    Score score = Score::worst();
    Score merit = Score::worst();  ///< what neighbours are compared by
  };

  struct Scope {
    bool own_moves_only = false;  ///< for a sweep over all positions, which then meets each move once
    bool take_suggestions = true;
    std::uint64_t enough = unlimited;  ///< after so many moves of a neighbourhood, an improvement ends its scan
  };

  Scanner(Search& search, Walker& walker, const Slot<abi::Neighborhood>& neighborhoods)
      : search_(search), walker_(walker), neighborhoods_(neighborhoods) {}

  /// Without a penalty, it compares by violation first.
  void begin(Rng rng, const Penalty* penalty) {
    weighs_ = penalty != nullptr;
    if (weighs_) penalty_ = *penalty;
    now_ = merit_of(walker_.score());
    rng_ = rng;
    best_ = {};
    ties_ = scored_ = 0;
    cut_short_ = false;
  }

  void scan(std::size_t position, Scope scope) {
    for (std::size_t member = 0; member < neighborhoods_.size() && !cut_short_; ++member) {
      const auto suggested =
          scope.take_suggestions ? walker_.suggest(neighborhoods_[member], position, moves_) : std::nullopt;
      if (suggested) {
        consider(member, *suggested);
      } else {
        scan_listed(member, position, scope);
      }
      if (scope.enough == 1 && improves() && !suggested) return;
    }
  }

  [[nodiscard]] const Neighbor& best() const { return best_; }
  [[nodiscard]] bool improves() const { return best_.merit < now_; }
  [[nodiscard]] bool is_level() const { return ties_ > 0 && best_.merit == now_; }
  /// The one that it was given, with what it has observed since.
  [[nodiscard]] const Penalty& penalty() const { return penalty_; }
  [[nodiscard]] std::uint64_t scored() const { return scored_; }
  /// By a stop or by the budget.
  [[nodiscard]] bool cut_short() const { return cut_short_; }

 private:
  static constexpr std::size_t block = 256;

  /// From a random move onwards and round, so that an early end favours none.
  void scan_listed(std::size_t member, std::size_t position, Scope scope) {
    const abi::Neighborhood& neighborhood = neighborhoods_[member];
    const abi::Neighborhood::Degree degree = neighborhood.degree(position, walker_.context());
    const std::uint64_t total = scope.own_moves_only ? degree.own : degree.all;
    if (neighborhood.kind() == moves::assign && total > 4096 && total > search_.length())
      return zoom(member, position, total);
    std::uint64_t next = total > scope.enough ? rng_.below(total) : 0;
    for (std::uint64_t done = 0; done < total && !cut_short_ && (done < scope.enough || !improves());) {
      // Where the first improvement ends the scan, blocks start small, so that little is scored in vain.
      const std::uint64_t wanted = std::min<std::uint64_t>(block, std::max(scope.enough, done / 4));
      const std::size_t count = std::min({wanted, total - done, total - next});
      neighborhood.list(walker_.genome(), position, next, moves_.data(), count, rng_, walker_.context());
      consider(member, std::span(moves_).first(count));
      done += count;
      next = (next + count) % total;
    }
  }

  /// For a gene with too many values to try: an even sample of them, then a finer one around the best, and so on.
  void zoom(std::size_t member, std::size_t position, std::uint64_t total) {
    constexpr std::uint64_t samples = 64;
    for (std::uint64_t begin = 0, end = total; !cut_short_;) {
      const std::uint64_t stride = (end - begin + samples - 1) / samples;
      const std::uint64_t first = begin + rng_.below(stride);
      std::size_t count = 0;
      for (std::uint64_t index = first; index < end; index += stride) {
        neighborhoods_[member].list(walker_.genome(), position, index, &moves_[count++], 1, rng_, walker_.context());
      }
      consider(member, std::span(moves_).first(count));
      if (stride == 1) return;
      const std::uint64_t best =
          first + stride * (std::min_element(scores_.data(), scores_.data() + count) - scores_.data());
      begin = best - std::min(best, stride);
      end = std::min(total, best + stride + 1);
    }
  }

  [[nodiscard]] Score merit_of(Score score) const {
    return weighs_ ? penalty_.weigh_against_best(score, search_.best()) : score;
  }

  void consider(std::size_t member, std::span<const Move> moves) {
    if (moves.empty()) return;
    const std::size_t allowed = search_.stopping() ? 0 : std::min(moves.size(), search_.evaluations_left() - scored_);
    const std::size_t count = walker_.score(neighborhoods_[member], moves.first(allowed), scores_.data());
    scored_ += count;
    cut_short_ = count < moves.size();
    for (std::size_t i = 0; i < count; ++i) {
      if (weighs_) penalty_.observe(walker_.score(), scores_[i]);
      const Score merit = merit_of(scores_[i]);
      if (best_.merit < merit) continue;
      ties_ = merit < best_.merit ? 1 : ties_ + 1;
      if (ties_ == 1 || rng_.below(ties_) == 0) best_ = {moves[i], member, scores_[i], merit};
    }
  }

  Search& search_;
  Walker& walker_;
  const Slot<abi::Neighborhood>& neighborhoods_;
  Rng rng_;
  bool weighs_ = false;
  Penalty penalty_;
  Score now_;  ///< the walker's merit
  Neighbor best_;
  std::uint64_t ties_ = 0;
  std::uint64_t scored_ = 0;
  bool cut_short_ = false;
  std::array<Move, block> moves_;
  std::array<Score, block> scores_;
};

}  // namespace hillclimb
