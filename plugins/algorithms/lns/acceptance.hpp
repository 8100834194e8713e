#pragma once

#include <algorithm>
#include <cmath>
#include <metaopt/penalty.hpp>
#include <metaopt/plugin.hpp>
#include <vector>

namespace lns {

using metaopt::Score;

/// The share of worse steps to take. Nobody knows how long a run will last, so each cooling is followed by a longer
/// one.
class Coolings {
 public:
  Coolings() = default;
  Coolings(double first_share, double last_share, double steps, double items)
      : first_share_(first_share), last_share_(last_share), length_(steps), ample_length_(500 * items) {}

  [[nodiscard]] double share() const {
    // A short cooling could not undo what much heat does.
    const double mild = first_share_ * std::sqrt(length_ / ample_length_);
    const double first = std::min(first_share_, std::max(mild, last_share_));
    return first * std::exp(std::log(last_share_ / first) * steps_ / length_);
  }

  /// Returns whether a new cooling begins.
  bool advance() {
    if (++steps_ < length_) return false;
    steps_ = 0;
    length_ *= length_ < ample_length_ ? 2 : 1.3;
    return true;
  }

 private:
  double first_share_ = 1;
  double last_share_ = 1;
  double length_ = 1;
  double ample_length_ = 1;
  double steps_ = 0;
};

/// Annealing whose temperature follows from the share of worse steps that are to be taken, so it needs no scale.
class Annealing {
 public:
  /// `share` is that share.
  bool accepts(Score now, Score after, const metaopt::Penalty& penalty, double share, metaopt::Rng& rng) {
    constexpr double pace = 0.02;
    // Where feasibility takes a huge weight, the temperature would follow that, and the objective would cease to count.
    if (const double change = std::abs(after.cost - now.cost); change > 0 && change < metaopt::infinity) {
      usual_change_ += (change - usual_change_) * (usual_change_ > 0 ? 0.002 : 1);
    }
    if (penalty.has_weight() && usual_change_ > 0) temperature_ = std::min(temperature_, 0.3 * usual_change_);
    now = penalty.weigh(now);
    after = penalty.weigh(after);
    if (after.violation != now.violation) return after.violation < now.violation;
    if (after.cost <= now.cost) return true;
    const double rise = after.cost - now.cost;
    if (rise == metaopt::infinity) return false;
    if (rise <= 1e-12 * std::abs(now.cost)) return true;  // a rounding error says nothing about the temperature
    if (temperature_ == 0) temperature_ = rise / 5;
    const bool is_taken = rise < -temperature_ * std::log(1 - rng.uniform());
    temperature_ *= 1 + pace * (share - (is_taken ? 1 : 0));
    return is_taken;
  }

 private:
  double temperature_ = 0;
  double usual_change_ = 0;  ///< of the objective alone
};

/// Burke and Bykov (2017): a step is taken if it is no worse than the present, or than the walk was so many steps ago.
class LateAcceptance {
 public:
  void begin(std::size_t length, Score now) {
    history_.assign(length, now);
    next_ = 0;
  }

  bool accepts(Score now, Score after, const metaopt::Penalty& penalty) {
    Score& earlier = history_[next_++ % history_.size()];
    const bool is_taken = !(penalty.weigh(now) < penalty.weigh(after)) || penalty.weigh(after) < penalty.weigh(earlier);
    earlier = is_taken ? after : now;
    return is_taken;
  }

  void archive(metaopt::Archive& archive) { archive(history_, next_); }

 private:
  std::vector<Score> history_;
  std::uint64_t next_ = 0;
};

}  // namespace lns
