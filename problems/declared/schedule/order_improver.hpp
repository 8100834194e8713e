#pragma once

#include <algorithm>
#include <vector>

#include <metaopt/detail/coolings.hpp>

#include "improver.hpp"

namespace declared {

/// Anneals the order of any project's events, and its other variables. Most moves are on a chain of events that hold
/// each other up, and that ends in one which the cost or a broken constraint would like earlier.
class OrderImprover final : public Improver {
 public:
  explicit OrderImprover(const Project& project) : project_(project), schedule_(project) {
    decisions_ = Lists<Index>(project.events(), [&](const auto& add) {
      for (const Project::Use& use : project.uses) {
        for (const Index number : {use.offset, use.duration, use.demand}) {
          const Index decision = project.source_of(project.numbers[number]);
          if (use.event != none && decision < Project::timed &&
              project.ground->decisions.all[decision].is(Decisions::plain))
            add(use.event, decision);
        }
      }
    });
  }

  void begin_round(std::span<const double> values, double effort) override {
    constexpr double moves_per_decision = 30;
    constexpr double first_share = 0.2;
    constexpr double last_share = 0.02;
    schedule_.load(values, trial_);
    schedule_.derive(trial_);
    best = {};
    keep(schedule_.try_times(trial_));
    const auto size = static_cast<double>(project_.events() + project_.ground->decisions.with[Decisions::plain].size());
    coolings_ = {first_share, last_share, effort * moves_per_decision * size, 0};
  }

  bool step(Rng& rng) override {
    constexpr double chance_to_choose = 0.4;
    constexpr double chance_to_overtake = 0.6;
    trial_.order = now_.order;
    const bool chooses = !project_.ground->sorts.empty() && rng.chance(chance_to_choose);
    if (chooses) change_a_choice(rng);
    if (!chooses || rng.chance(0.3)) rng.chance(chance_to_overtake) ? overtake(rng) : shift(rng);
    schedule_.derive(trial_);
    if (!project_.deliveries.empty()) schedule_.justify(trial_);
    const metaopt::Score after = schedule_.try_times(trial_);
    penalty_.observe(score_, after);
    if (is_tolerated(after, rng) || after < best.score) {
      keep(after);
    } else {
      schedule_.solution.take_back();
      if (chooses) schedule_.read_numbers();
    }
    penalty_.adapt(score_.violation > 0 ? 1.002 : 0.998);
    return !coolings_.advance();
  }

  void archive(metaopt::Archive& archive) override {
    std::vector<double> values;
    if (!archive.loading()) schedule_.store(now_, values);
    archive(values, now_, score_, best, penalty_, temperature_, coolings_);
    if (archive.loading()) schedule_.load(values, trial_);
    schedule_.solution.values.violations().archive(archive);
  }

 private:
  /// An event on the chain, and the one that takes its resource until it can start, if that is what holds it up.
  struct Wait {
    Index event = none;
    Index blocker = none;
  };

  bool is_tolerated(metaopt::Score after, Rng& rng) {
    const double temperature = temperature_.for_step(score_, after, penalty_, coolings_.share(), rng);
    const metaopt::Score now = penalty_.weigh(score_);
    const metaopt::Score next = penalty_.weigh(after);
    return now.violation != next.violation ? next < now
                                           : next.cost - now.cost <= -temperature * std::log(1 - rng.uniform());
  }

  void keep(metaopt::Score score) {
    schedule_.solution.keep();
    schedule_.solution.settle();
    std::swap(now_, trial_);
    schedule_.sorter.sort(now_.order, false, [&](Index event) { return now_.times[event]; });
    score_ = score;
    if (best.score < score) return;
    schedule_.store(now_, best.values);
    best.score = score;
    best.is_true = now_.excess == 0;
  }

  Index culprit(Rng& rng) {
    const Values& values = schedule_.solution.values;
    for (std::size_t tried = 0, first = rng.below(project_.events()); now_.excess > 0 && tried < project_.events();
         ++tried) {
      const auto event = static_cast<Index>((first + tried) % project_.events());
      if (now_.times[event] > schedule_.bounds_of(event).high) return event;
    }
    Aim aim(project_.rest, values);
    const Index variable =
        !values.violations().broken().empty() && rng.chance(0.7) ? aim.at_broken(rng) : aim.at_cost(rng);
    return variable != none && project_.event_of[variable] != none ? project_.event_of[variable]
                                                                   : static_cast<Index>(rng.below(project_.events()));
  }

  /// One of those that end on a resource just when the event starts there. It looks back from the event's place.
  Index blocker_of(std::size_t place, Rng& rng) const {
    const Index event = now_.order[place];
    std::size_t looked = 0;
    Index found = none;
    constexpr std::size_t most_beyond = 8;
    for (std::size_t at = place, count = 0; at-- > 0 && (found == none || ++looked < most_beyond);) {
      const Index other = now_.order[at];
      const auto ends_before = [&](const Schedule::Need& theirs) {
        return std::ranges::any_of(schedule_.needs_of(event), [&](const Schedule::Need& own) {
          return own.resource == theirs.resource &&
                 now_.times[other] + theirs.offset + theirs.duration == now_.times[event] + own.offset;
        });
      };
      if (std::ranges::any_of(schedule_.needs_of(other), ends_before) && rng.below(++count) == 0) found = other;
    }
    return found;
  }

  /// Any of the chain, or if it `must_wait`, one with a blocker.
  Wait draw_from_chain(bool must_wait, Rng& rng) {
    Wait drawn;
    std::size_t count = 0;
    std::size_t place = now_.order.size();
    for (Index event = culprit(rng); event != none;) {
      while (now_.order[--place] != event) continue;
      Wait wait{std::exchange(event, none)};
      std::size_t pushes = 0;
      for (const Project::Link link : project_.earlier[wait.event]) {
        if (now_.times[link.event] + schedule_.number(link.lag) == now_.times[wait.event] && rng.below(++pushes) == 0)
          event = link.event;
      }
      if (event == none) event = wait.blocker = blocker_of(place, rng);
      if ((must_wait ? wait.blocker != none : !decisions_[wait.event].empty()) && rng.below(++count) == 0) drawn = wait;
    }
    return drawn;
  }

  [[nodiscard]] std::size_t place_of(Index event) const {
    return std::ranges::find(trial_.order, event) - trial_.order.begin();
  }
  void drag(std::size_t from, std::size_t to) {
    schedule_.sorter.drag(trial_.order, from, to, [](Index /*event*/) { return none; });
  }

  /// An event goes before its blocker, or that behind it; now and then further.
  void overtake(Rng& rng) {
    const auto [event, blocker] = draw_from_chain(true, rng);
    if (event == none) return shift(rng);
    const std::size_t later = place_of(event);
    const std::size_t earlier = place_of(blocker);
    const std::size_t beyond = rng.chance(0.5) ? 0 : rng.below(2 * (later - earlier) + 1);
    rng.chance(0.5) ? drag(later, earlier - std::min(earlier, beyond))
                    : drag(earlier, std::min(later + beyond, trial_.order.size() - 1));
  }

  /// By a distance of any order of size.
  void shift(Rng& rng) {
    const std::size_t count = trial_.order.size();
    const std::size_t from = rng.below(count);
    const auto reach = static_cast<std::size_t>(std::pow(static_cast<double>(count), 0.3 + 0.7 * rng.uniform()));
    drag(from, rng.chance(0.5) ? from - std::min(from, reach) : std::min(from + reach, count - 1));
  }

  void change_a_choice(Rng& rng) {
    const Index event = rng.chance(0.6) ? draw_from_chain(false, rng).event : none;
    if (event == none) {
      schedule_.solution.try_move(rng.below(project_.ground->sorts.size()), rng, true);
    } else {
      schedule_.solution.try_proposal(
          rng, [&](Proposal& move) { moves::assign(move, decisions_[event][rng.below(decisions_[event].size())]); });
    }
    schedule_.solution.keep_for_now();
    schedule_.read_numbers();
  }

  const Project& project_;
  Schedule schedule_;
  Lists<Index> decisions_;  ///< by event: those on which its tasks depend
  Timing now_;
  Timing trial_;
  metaopt::Score score_;
  metaopt::Penalty penalty_;
  metaopt::detail::Temperature temperature_;
  metaopt::detail::Coolings coolings_;
};

}  // namespace declared
