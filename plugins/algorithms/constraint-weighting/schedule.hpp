#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <metaopt/archive.hpp>

namespace constraint_weighting {

/// The phases of a run, its cycles of cooling, and the one factor on all weights. It moves on in short periods.
class Schedule {
 public:
  enum class Phase : std::uint32_t {
    mending,     ///< nothing is feasible yet, so only the constraints count
    descending,  ///< briefly, to where the changes in cost tell how hot to cool from
    cooling,
  };

  [[nodiscard]] Phase phase() const { return now_.phase; }
  [[nodiscard]] double temperature() const { return now_.temperature; }
  [[nodiscard]] double factor() const { return now_.factor; }
  [[nodiscard]] double progress() const { return now_.done / now_.length; }
  /// The end of a cycle, where the walk has settled.
  [[nodiscard]] bool is_sampling() const { return now_.length - now_.done < 2 * most_samples; }
  [[nodiscard]] std::uint64_t period() const {
    return static_cast<std::uint64_t>(std::clamp(now_.length / 200, 10.0, phase() == Phase::mending ? 300.0 : 1000.0));
  }

  /// The walk has been infeasible for so long that greater weights will hardly bring it back.
  [[nodiscard]] bool is_lost() const { return now_.astray > now_.length / 4; }
  void note_return() { now_.astray = 0; }

  void begin(Phase phase, double length) {
    now_ = {.phase = phase, .length = length};
    changes_.clear();
    set_temperature();
  }

  void sample(double change_in_cost) {
    if (change_in_cost != 0 && changes_.size() < most_samples) changes_.push_back(std::abs(change_in_cost));
  }

  /// After so many proposals, of which some were made from a feasible genome. True if that ends a cycle.
  /// `spent` is a share of the run's budget.
  bool advance(double proposals, double feasible, double spent) {
    if (phase() == Phase::cooling) {
      now_.astray = feasible > 0 ? 0 : now_.astray + proposals;
      constexpr double change_per_cycle = 20;  // of the factor's logarithm
      const double pace = std::exp(change_per_cycle * proposals / now_.length);
      now_.factor = std::clamp(feasible < 0.1 * proposals ? now_.factor * pace : now_.factor / pace, 1e-3 * now_.last,
                               1e6 * now_.first);
    }
    now_.done = now_.last_from > 0
                    ? now_.length * std::clamp((spent - now_.last_from) / (last_until - now_.last_from), 0.0, 1.0)
                    : now_.done + proposals;
    set_temperature();
    return now_.done >= now_.length;
  }

  /// `planned` is the length of the first cooling, or 0.
  void begin_next_cycle(double planned) {
    now_.length = phase() == Phase::descending && planned > 0 ? planned : 2 * now_.length;
    now_.done = now_.last_from = 0;
    estimate_temperatures();
    changes_.clear();
    set_temperature();
  }

  /// At the start of a cycle, after so many proposals. From then on the budget says how far the cooling has come.
  void make_last_if_due(double spent, double proposals) {
    if (phase() != Phase::cooling || spent < 0.1 || spent > 0.9) return;
    now_.last_from = spent;
    now_.length = proposals * (last_until - spent) / spent;
  }

  void archive(metaopt::Archive& archive) {
    archive(now_.phase, now_.length, now_.done, now_.first, now_.last, now_.temperature, now_.factor, now_.astray,
            now_.last_from, changes_);
  }

 private:
  static constexpr std::size_t most_samples = 4096;
  static constexpr double last_until = 0.97;  ///< of the budget

  void set_temperature() { now_.temperature = now_.first * std::pow(now_.last / now_.first, progress()); }

  /// From where a usual change is rare to where even a small one is.
  void estimate_temperatures() {
    std::ranges::sort(changes_);
    const double usual = changes_.empty() ? 1 : changes_[changes_.size() / 2];
    if (!changes_.empty()) {
      const double small = changes_[changes_.size() / 32];
      now_.first = usual * (phase() == Phase::mending ? 0.08 : 0.1);
      now_.last = phase() == Phase::mending ? small * 0.13 : std::min(small / 5, now_.first / 10);
    }
    if (phase() != Phase::descending) return;
    now_.phase = Phase::cooling;
    now_.factor = usual;
  }

  struct {
    Phase phase = Phase::mending;
    double length = 1;  ///< of the cycle
    double done = 0;
    double first = 0.3;  ///< while mending, in usual changes of a constraint
    double last = 0.08;
    double temperature = 0;
    double factor = 1;
    double astray = 0;     ///< proposals since the walk was last feasible
    double last_from = 0;  ///< the share of the budget at which this cycle began, if it is the last
  } now_;
  std::vector<double> changes_;
};

}  // namespace constraint_weighting
