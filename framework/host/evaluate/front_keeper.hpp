#pragma once

#include <functional>

#include "host/evaluate/front.hpp"

namespace metaopt::host {

/// A run's front of all that it has evaluated. The points of the latest iteration are kept apart, since a resumed run
/// must find them anew if that iteration was abandoned.
class FrontKeeper {
 public:
  using Observer = std::function<void(const void* genome, fronts::Point costs)>;

  FrontKeeper(const abi::Problem& problem, std::size_t shown)
      : settled_(problem, shown), latest_(settled_), shown_before_(settled_) {}

  /// Hears of each point that changes the front.
  void observe(Observer observer) { observer_ = std::move(observer); }

  /// Returns whether it is progress. Once points have been dropped, one that only fills a gap may be one of those.
  bool offer(const void* genome, Score score, fronts::Point costs) {
    if (score.violation > 0 || !fronts::is_finite(costs) || settled_.covers(costs) || !latest_.add(genome, costs)) {
      return false;
    }
    if (observer_) observer_(genome, costs);
    return settled_.is_whole() || settled_.is_beaten_by(costs);
  }

  /// All that was offered so far belongs to whole iterations.
  void settle() {
    if (is_abandoned_ || latest_.size() == 0) return;
    settled_.merge(latest_);
    latest_.clear();
    shown_before_.clear();
  }
  /// What is not settled yet never will be.
  void abandon() { is_abandoned_ = true; }
  /// After loading. The abandoned points are still shown until they are found again, so that resuming loses none.
  void rewind() {
    if (!std::exchange(is_abandoned_, false)) return;
    shown_before_.merge(latest_);
    latest_.clear();
  }

  /// A run that `has_ended` by itself does not show where it was once stopped, since it must equal one that never was.
  void add_to(Front& front, bool has_ended) const {
    front.merge(settled_);
    front.merge(latest_);
    if (!has_ended) front.merge(shown_before_);
  }

  void archive(Archive& archive) { archive(settled_, latest_, shown_before_, is_abandoned_); }

 private:
  Front settled_;
  Front latest_;
  Front shown_before_;
  bool is_abandoned_ = false;
  Observer observer_;
};

}  // namespace metaopt::host
