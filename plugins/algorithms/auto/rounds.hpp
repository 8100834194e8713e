#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <metaopt/abi/algorithm.hpp>
#include <metaopt/abi/rules.hpp>

namespace automatic {

/// How a declared model's time is shared between a walk and backtracking. Which of the two will succeed cannot be told
/// from the model, so they take turns, for five times as long each round. The clock is never read: seconds are guessed
/// from the model's size.
class Rounds {
 public:
  struct Round {
    std::uint64_t moves = 0;
    std::uint64_t choices = 0;
  };

  /// If it `derives_schedules`, each move of the walk is a whole schedule.
  Rounds(const metaopt::abi::Presolved& model, bool is_puzzle, bool derives_schedules)
      : model_(model),
        derives_schedules_(derives_schedules),
        is_puzzle_(is_puzzle),
        terms_(static_cast<double>(model.terms)),
        variables_(static_cast<double>(model.free_variables) + 1) {}

  /// They take at most half of `evaluations`. Only a user who has set a budget waits for the long ones.
  [[nodiscard]] std::vector<Round> plan(std::uint64_t evaluations, bool has_budget) const {
    const bool may_be_proved = is_puzzle_ || model_.bits <= 64;
    const double share = is_puzzle_ ? 1 : may_be_proved ? 3 : 0.5;
    const double longest = may_be_proved ? (has_budget ? 400 : 3) : model_.bits <= 200 ? 0.6 : 0.03;
    const double first = std::max(0.004, 1e-6 * terms_);
    std::vector<Round> rounds;
    double left = static_cast<double>(evaluations) / 2;
    for (double seconds = first; seconds <= longest; seconds *= 5) {
      const double moves = std::min(seconds * moves_a_second(), left / (1 + share));
      const double choices = std::min(std::max(share * seconds * choices_a_second(), one_descent()), left - moves);
      if (moves < 1) break;
      rounds.push_back({static_cast<std::uint64_t>(moves), static_cast<std::uint64_t>(choices) + 1});
      left -= moves + choices + 1;
    }
    return rounds;
  }

  /// A few seconds' worth, and less for a tiny model.
  [[nodiscard]] std::uint64_t usual_moves() const {
    return static_cast<std::uint64_t>(
        std::min(1e5 + 2e4 * model_.bits, std::max(4 * moves_a_second(), 50 * variables_)));
  }

 private:
  [[nodiscard]] double moves_a_second() const {
    return 1e9 / (derives_schedules_ ? 1000 + 100 * static_cast<double>(model_.tasks) : 150 + 10 * terms_ / variables_);
  }
  [[nodiscard]] double choices_a_second() const { return 1e9 / (1000 + 30 * terms_); }
  /// Enough to reach a first solution if few choices are wrong, unless that would take long.
  [[nodiscard]] double one_descent() const { return std::min(2 * variables_, choices_a_second() / 4); }

  const metaopt::abi::Presolved& model_;
  bool derives_schedules_;
  bool is_puzzle_;
  double terms_;
  double variables_;
};

}  // namespace automatic
