#include "host/run/walking_islands.hpp"

#include <algorithm>

namespace metaopt::host {

WalkingIslands::WalkingIslands(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> first,
                               const AlgorithmSpec& spec, std::optional<Budget> given)
    : Archipelago(setup, signals, std::move(first), spec, given) {
  // A default budget is what one walk needs.
  if (!given && budget_.evaluations < unlimited / runs_.size()) budget_.evaluations *= runs_.size();
  limit(budget_);
}

void WalkingIslands::limit(const Budget& whole) {
  Archipelago::limit(whole);
  // A stage's budget shrinks while others work. If an island has had more than its share, the rest must not get theirs.
  if (std::ranges::none_of(runs_, [](const auto& own) { return own->ledger.evaluations > own->budget.evaluations; }))
    return;
  for (const auto& island : runs_) island->budget.evaluations = island->ledger.evaluations;
}

bool WalkingIslands::meet() {
  const SingleRun& leader = run(leading());
  for (const auto& island : runs_) {
    if (island->finished() || !(leader.ledger.best < island->ledger.best)) continue;
    island->hear_of(leader.best, leader.ledger.best);
    island->algorithm().as<abi::Islands>()->immigrate(1, leader.best, &leader.ledger.best);
  }
  return true;
}

/// When one island has settled the matter, the others still go on to the meeting.
std::optional<Stop> WalkingIslands::finished() const {
  if (!at(meeting())) return std::nullopt;
  for (const auto& island : runs_) {
    if (is_decisive(island->finished())) return island->finished();
  }
  // No meeting may take place without an island that a larger budget would bring to it.
  if (std::ranges::any_of(runs_, [](const auto& island) { return island->finished() == Stop::evaluations; }))
    return Stop::evaluations;
  if (std::ranges::all_of(runs_, [](const auto& island) { return island->finished().has_value(); }))
    return run(leading()).finished();
  return totals().stalled >= budget_.stall ? std::optional(Stop::stall) : std::nullopt;
}

abi::Ledger WalkingIslands::totals() const {
  abi::Ledger sum = Engine::totals();
  for (const auto& island : runs_) {
    if (is_decisive(island->finished())) sum.ending = island->ledger.ending;
    if (sum.ending == Ending::solved || sum.ending == Ending::exhausted) break;
  }
  return sum;
}

}  // namespace metaopt::host
