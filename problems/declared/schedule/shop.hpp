#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "schedule.hpp"

namespace declared {

/// A project in which each event takes one machine at most, whose choices each concern one event, and which asks only
/// for deadlines and a short makespan. The effect of a move can then be told from the longest paths to its events.
struct Shop {
  /// One value of an event's decision.
  struct Mode {
    double value = 0;
    Index machine = none;
    double duration = 0;
    double release = 0;
    double delivery = -infinity;  ///< from the event to the makespan
    double deadline = 0;
    std::vector<double> lags = {};  ///< to the event's later ones
  };

  std::vector<Index> decisions;  ///< by event; `none` if it has none
  std::vector<std::vector<Mode>> modes;
};

class ShopFinder {
 public:
  /// The schedule has been loaded. Its other variables are left changed.
  ShopFinder(const Project& project, Schedule& schedule)
      : project_(project), schedule_(schedule), decisions_(project.ground->decisions) {}

  std::optional<Shop> find() {
    shop_.decisions.assign(project_.events(), none);
    shop_.modes.resize(project_.events());
    owners_.assign(decisions_.all.size(), none);
    const bool is_always_open = std::ranges::all_of(project_.closed, &std::vector<Range>::empty);
    if (!is_always_open || !project_.has_only_makespan || !project_.is_early_best || !find_owners())
      return std::nullopt;
    // All decisions take their first value together, then their second, and so on.
    for (double step = 0; step <= widest_; ++step) {
      if (!add_modes(step)) return std::nullopt;
    }
    if (std::ranges::any_of(shop_.modes, &std::vector<Shop::Mode>::empty)) return std::nullopt;
    return std::move(shop_);
  }

 private:
  bool own(Index event, Index number) {
    const Index decision = project_.source_of(project_.numbers[number]);
    if (decision == none) return true;
    if (event == none || decision == Project::several || !decisions_.all[decision].is_whole) return false;
    if (decisions_.blocks[decisions_.all[decision].block].ordering != nullptr) return false;
    if (owners_[decision] == none && shop_.decisions[event] == none)
      std::tie(owners_[decision], shop_.decisions[event]) = std::pair(event, decision);
    widest_ = std::max(widest_, decisions_.all[decision].range.width());
    return owners_[decision] == event;
  }

  bool find_owners() {
    constexpr double most_modes = 256;
    bool is_shop = std::ranges::all_of(project_.capacities, [&](Index number) { return own(none, number); });
    for (const Project::Use& use : project_.uses)
      is_shop = is_shop && use.event != none && own(use.event, use.offset) && own(use.event, use.duration) &&
                own(use.event, use.demand);
    for (Index event = 0; event < project_.events(); ++event) {
      for (const Project::Link link : project_.later[event]) is_shop = is_shop && own(event, link.lag);
    }
    for (const auto* arcs : {&project_.releases, &project_.deadlines, &project_.deliveries}) {
      for (const Project::Arc& arc : *arcs) is_shop = is_shop && own(std::min(arc.from, arc.to), arc.lag);
    }
    for (Index index = 0; index < project_.is_deadline.size(); ++index) {
      const Index source = project_.source_of(project_.rest.network.constraints[index].distance);
      is_shop = is_shop &&
                (project_.is_deadline[index] || source == none || (source < owners_.size() && owners_[source] != none));
    }
    return is_shop && widest_ < most_modes;
  }

  bool add_modes(double step) {
    std::vector<bool> is_new(project_.events(), step == 0);
    std::vector<Shop::Mode> modes(project_.events());
    Rng unused;
    schedule_.solution.try_proposal(unused, [&](Proposal& move) {
      for (Index event = 0; event < project_.events(); ++event) {
        const Index decision = shop_.decisions[event];
        if (decision != none) is_new[event] = move.set(decision, modes[event].value = move[decision].range.low + step);
      }
    });
    schedule_.solution.keep();
    schedule_.read_numbers();
    for (const Index broken : schedule_.solution.values.violations().broken()) {
      const Index source = project_.source_of(project_.rest.network.constraints[broken].distance);
      if (source < owners_.size()) is_new[owners_[source]] = false;
    }
    for (Index event = 0; event < project_.events(); ++event) {
      if (!describe(event, modes[event]) && is_new[event]) return false;
    }
    for (const auto [from, to, lag] : project_.releases)
      modes[to].release = std::max(modes[to].release, schedule_.number(lag));
    for (const auto [from, to, lag] : project_.deadlines)
      modes[from].deadline = std::min(modes[from].deadline, -schedule_.number(lag));
    for (const auto [from, to, lag] : project_.deliveries)
      modes[from].delivery = std::max(modes[from].delivery, schedule_.number(lag));
    for (Index event = 0; event < project_.events(); ++event) {
      if (is_new[event]) shop_.modes[event].push_back(std::move(modes[event]));
    }
    return schedule_.misfits() == 0;
  }

  bool describe(Index event, Shop::Mode& mode) const {
    mode.release = schedule_.bounds_of(event).low;
    mode.deadline = schedule_.bounds_of(event).high;
    for (const Project::Link link : project_.later[event]) mode.lags.push_back(schedule_.number(link.lag));
    const std::span<const Schedule::Need> needs = schedule_.needs_of(event);
    if (!needs.empty()) std::tie(mode.machine, mode.duration) = std::pair(needs[0].resource, needs[0].duration);
    const auto takes_all = [&](const Schedule::Need& need) {
      return need.offset == 0 && 2 * need.demand > schedule_.number(project_.capacities[need.resource]);
    };
    // A lag below 0 does no harm where no path goes on, as to a makespan that starts below 0.
    for (std::size_t at = 0; at < mode.lags.size(); ++at) {
      const Index later = project_.later[event][at].event;
      if (mode.lags[at] < 0 && !(project_.later[later].empty() && project_.uses_of[later].empty())) return false;
    }
    return needs.size() < 2 && std::ranges::all_of(needs, takes_all);
  }

  const Project& project_;
  Schedule& schedule_;
  const Decisions& decisions_;
  Shop shop_;
  std::vector<Index> owners_;  ///< by decision
  double widest_ = 0;
};

}  // namespace declared
