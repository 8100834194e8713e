#pragma once

#include <algorithm>
#include <cstdint>

#include <metaopt/abi/rules.hpp>

namespace automatic {

/// How much each kind of search gets done on a declared model by default. Seconds are guessed from the model's size.
class Paces {
 public:
  Paces(const metaopt::abi::Presolved& model, bool is_puzzle)
      : model_(model),
        may_be_proved_(is_puzzle || model.bits <= 64),
        terms_(static_cast<double>(model.terms)),
        variables_(static_cast<double>(model.free_variables) + 1),
        seconds_(std::max(may_be_proved_ ? 10 : std::clamp(model.bits / 50, 2.0, 6.0), 80 * variables_ * move())) {}

  [[nodiscard]] std::uint64_t moves() const { return count(move()); }
  /// Of `critical-path`, each of which is a whole schedule.
  [[nodiscard]] std::uint64_t schedules() const { return count(1e-6 + 1e-7 * static_cast<double>(model_.tasks)); }
  [[nodiscard]] std::uint64_t choices() const { return count(1e-6 + 1e-8 * terms_); }

  /// Of backtracking, against 1 for a walk.
  [[nodiscard]] double share_for_proof() const { return model_.bits <= 64 ? 3 : model_.bits <= 200 ? 0.2 : 0.03; }

 private:
  [[nodiscard]] double move() const { return 1e-9 * (150 + 10 * terms_ / variables_); }
  [[nodiscard]] std::uint64_t count(double seconds_each) const {
    return static_cast<std::uint64_t>(seconds_ / seconds_each) + 1;
  }

  const metaopt::abi::Presolved& model_;
  bool may_be_proved_;
  double terms_;
  double variables_;
  double seconds_;
};

}  // namespace automatic
