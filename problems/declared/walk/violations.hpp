#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <metaopt/abi/changes.hpp>

#include "../network.hpp"
#include "exact_sum.hpp"

namespace declared {

/// How far each constraint is from holding, as last kept and on trial.
class Violations {
 public:
  using Shift = metaopt::abi::Changes::Shift;

  explicit Violations(const Network& network)
      : network_(network),
        distances_(network.constraints.size()),
        places_(distances_.size(), none),
        shifts_(distances_.size() + 1),
        new_distances_(shifts_.size()) {
    double size = 0;
    for (const Constraint& constraint : network.constraints) {
      size += network.range_of(constraint.distance).magnitude();
      are_whole_ = are_whole_ && network.is_whole(constraint.distance);
    }
    are_whole_ = are_whole_ && size < 0x1p53;
    total_ = ExactSum(size, distances_.size());
  }

  [[nodiscard]] std::span<const double> distances() const { return distances_; }
  [[nodiscard]] std::span<const Index> broken() const { return broken_; }
  [[nodiscard]] std::span<const Shift> shifts() const { return {shifts_.data(), count_}; }

  template <class ValueOf>
  void reset(const ValueOf& value_of) {
    total_.clear();
    broken_.clear();
    std::ranges::fill(distances_, 0);
    for (Index index = 0; index < distances_.size(); ++index)
      set(index, value_of(network_.constraints[index].distance));
  }

  void forget_trial() { count_ = 0; }

  /// At most once for a constraint in a trial.
  void change(Index constraint, double before, double now) {
    shifts_[count_] = {constraint, now - before};
    new_distances_[count_] = now;
    count_ += now != before ? 1 : 0;
  }

  [[nodiscard]] double total_on_trial() const {
    if (are_whole_) {
      double total = total_.value();
      for (const Shift& shift : shifts()) total += shift.amount;
      return total;
    }
    ExactSum total = total_;
    std::size_t broken = broken_.size();
    for (std::size_t i = 0; i < count_; ++i) {
      const double before = distances_[shifts_[i].constraint];
      total.replace(before, new_distances_[i]);
      broken = broken + (new_distances_[i] > 0 ? 1 : 0) - (before > 0 ? 1 : 0);
    }
    return broken == 0 ? 0 : std::max(total.value(), std::numeric_limits<double>::min());
  }

  void keep() {
    for (std::size_t i = 0; i < count_; ++i) set(shifts_[i].constraint, new_distances_[i]);
    count_ = 0;
  }

  /// Moves are drawn by the order of the broken constraints, which depends on the moves before.
  void archive(metaopt::Archive& archive) {
    std::vector<Index> saved = broken_;
    archive(saved);
    const auto is_broken = [&](Index index) { return index < distances_.size() && distances_[index] > 0; };
    if (!archive.loading() || saved.size() != broken_.size() || !std::ranges::all_of(saved, is_broken)) return;
    broken_ = std::move(saved);
    for (Index place = 0; place < broken_.size(); ++place) places_[broken_[place]] = place;
  }

 private:
  void set(Index constraint, double distance) {
    const double before = std::exchange(distances_[constraint], distance);
    total_.replace(before, distance);
    if (distance > 0 && before <= 0) {
      places_[constraint] = static_cast<Index>(broken_.size());
      broken_.push_back(constraint);
    } else if (distance <= 0 && before > 0) {
      places_[broken_.back()] = places_[constraint];
      broken_[places_[constraint]] = broken_.back();
      broken_.pop_back();
    }
  }

  const Network& network_;
  bool are_whole_ = true;
  std::vector<double> distances_;
  ExactSum total_;
  std::vector<Index> broken_;
  std::vector<Index> places_;  ///< of each broken one among them
  std::vector<Shift> shifts_;  ///< with room for one more than can be
  std::vector<double> new_distances_;
  std::size_t count_ = 0;
};

}  // namespace declared
