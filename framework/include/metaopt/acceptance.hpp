#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <metaopt/parameters.hpp>
#include <metaopt/search.hpp>

namespace metaopt {

/// An algorithm's --acceptance: the rules that decide where a walk moves. Several take turns at random.
class AcceptanceRules {
 public:
  /// Scores are as the walk compares them, after any Penalty.
  struct Proposal {
    Score now;
    Score after;
    Score best;
    double temperature = 0;
    std::uint64_t memory = 1;
  };

  explicit AcceptanceRules(const char* preferred) : slot_(Need::required, preferred) {}

  void declare(Parameters& parameters) { parameters.slot("acceptance", slot_, "Which worse solutions it moves to"); }
  void prepare(const Search& search) { workspace_.emplace(search.problem()); }

  /// When a new walk begins.
  void restart() {
    for (std::size_t member = 0; member < slot_.size(); ++member) rule(member).restart();
  }

  [[nodiscard]] bool takes_temperature() const {
    bool takes = false;
    for (std::size_t member = 0; member < slot_.size(); ++member)
      takes = takes || slot_[member].traits().takes_temperature;
    return takes;
  }
  [[nodiscard]] bool is_metropolis() const { return slot_.size() == 1 && slot_[0].traits().is_metropolis; }
  /// Counts the decisions that the algorithm has made itself, since the rule `is_metropolis`.
  void count(std::uint64_t decisions, std::uint64_t improvements) { slot_.credit(0, decisions, improvements); }

  /// Where the violations differ or a cost is infinite, no rule is asked, and the walk moves unless that is worse.
  bool accepts(const Search& search, const Proposal& proposal, Rng& rng) {
    const auto& [now, after, best, temperature, memory] = proposal;
    if (now.violation != after.violation || !std::isfinite(now.cost) || !std::isfinite(after.cost))
      return !(now < after);
    const AcceptanceStep step{now.cost, after.cost,
                              best.violation == now.violation ? std::min(best.cost, now.cost) : now.cost, memory};
    const std::size_t member = slot_.choose(rng);
    workspace_->context.iteration = search.iterations();
    const bool is_taken = rule(member).accepts(step, temperature, rng, workspace_->context);
    slot_.credit(member, 1, is_taken && after < now ? 1 : 0);
    return is_taken;
  }

  /// A Slot's members are const, since other kinds are shared among threads.
  abi::Acceptance& rule(std::size_t member) { return const_cast<abi::Acceptance&>(slot_[member]); }

 private:
  Slot<abi::Acceptance> slot_;
  std::optional<Workspace> workspace_;
};

}  // namespace metaopt
