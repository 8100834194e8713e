#pragma once

#include <functional>
#include <optional>
#include <set>

#include "tune/scoreboard.hpp"

namespace metaopt::tune {

struct Trial {
  std::size_t candidate;
  const std::string* spec;
  std::size_t instance;
  std::uint64_t repeat;  ///< below the budget; runs with the same have the same seed
};

/// Gives each trial's merit, or nothing after an interrupt.
using Referee = std::function<std::optional<std::vector<compare::Merit>>(const std::vector<Trial>&)>;

/// Iterated racing, after López-Ibáñez et al. (2016). Each round draws settings near the survivors of the one before,
/// gives all of them ever more runs, and drops those that fall behind. What it asks for depends only on the seed and on
/// the merits so far, so the same command retraces its steps.
class Races {
 public:
  /// It does all its work here, unless it is interrupted or the first runs all fail.
  Races(const Space& space, std::size_t instances, std::uint64_t budget, std::uint64_t seed, Referee referee);

  /// Its candidates all have runs.
  [[nodiscard]] const Scoreboard& board() const { return board_; }
  [[nodiscard]] std::uint64_t runs_left() const { return left_; }
  /// The best first. Empty if no run has given a result.
  [[nodiscard]] std::vector<std::size_t> leaders(std::size_t most) const;

 private:
  void draw(std::vector<std::size_t>& field, std::size_t count, std::size_t round);
  [[nodiscard]] Setting promising_setting(const std::vector<std::size_t>& parents, std::size_t round);
  void race(std::vector<std::size_t> field, std::uint64_t allowance);
  /// What it takes to bring all up to so many runs.
  [[nodiscard]] std::uint64_t runs_missing(const std::vector<std::size_t>& field, std::size_t level) const;
  void run_up_to(const std::vector<std::size_t>& field, std::size_t level);

  const Space& space_;
  Referee referee_;
  Rng rng_;
  Scoreboard board_;
  std::vector<std::size_t> instance_order_;
  std::set<std::string> drawn_;
  std::size_t rounds_;
  std::uint64_t left_;
  bool is_stopped_ = false;
};

}  // namespace metaopt::tune
