#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include <metaopt/abi/rebuilding.hpp>

#include "endings.hpp"

namespace declared {

/// Finds what an item would add at many places at once.
///
/// Each place has a lane, which begins at the state that the list has there, takes the item, and goes on with the
/// list's own items. It can stop once its state differs from the list's own only in places that are merely added to.
class Pricer {
 public:
  struct Quote {
    metaopt::abi::Place place;
    metaopt::Score price = {};
    double growth = 0;  ///< of the last states that the model would like to be small
    bool is_exact = false;
  };

  Pricer(const Model& model, const RouteGround& ground, Values& values)
      : model_(model),
        folds_(model.folds),
        ground_(ground),
        values_(values),
        trips_(values.trips),
        present_(ground.set.lists) {
    for (const Ending& ending : ground.endings) last_states_.reserve(ending.program.rows());
    for (const Fold& fold : folds_.all) {
      first_slots_.push_back(slots_.size());
      for (Index node = fold.first_node; const Step::Change change : folds_.steps[fold.step].changes) {
        const Harms harms = model.harms[node];
        const bool grows = change != Step::Change::added_by_item && harms.of_fall == 0 && harms.of_rise != 0;
        slots_.push_back({model.network.nodes[node++].range, grows ? 1.0 : 0.0, change != Step::Change::any,
                          harms.of_fall == 0, harms.of_rise == 0});
      }
      has_varying_operands_ |= !std::ranges::all_of(model.network.terms_of(fold.first_node), &Term::is_constant);
    }
  }

  /// After the list has changed, or all has.
  void note_change(Index list) {
    for (const Index fold : folds_.of_list[list]) values_.recall(fold);
    present_[list].reset();
  }

  /// Lanes that have not stopped after `most_steps` of the list's items get a guess, which is seldom too high.
  void price(Index item, std::span<Quote> quotes, std::size_t most_steps) {
    const auto kind_of = [&](const Quote& quote) { return ground_.endings[quote.place.list].kind; };
    if (ground_.has_several_kinds && !std::ranges::is_sorted(quotes, {}, kind_of))
      std::ranges::stable_sort(quotes, {}, kind_of);
    while (!quotes.empty()) {
      const Index kind = kind_of(quotes[0]);
      std::size_t count = ground_.has_several_kinds ? 1 : std::min(quotes.size(), Registers::lanes);
      while (count < std::min(quotes.size(), Registers::lanes) && kind_of(quotes[count]) == kind) ++count;
      ground_.endings[kind].feeds_folds ? price_by_trials(item, quotes.first(count))
                                        : price_alike(item, kind, quotes.first(count), most_steps);
      quotes = quotes.subspan(count);
    }
  }

 private:
  struct Lane {
    std::size_t quote;
    const double* state;  ///< the list's own, after as many of its items as the lane has taken
    const double* last_state;
    const Index* next_item;
  };

  /// One place of a fold's state.
  struct Slot {
    /// Of a lane that has `value` where the list itself has `own`, and at its end `own_last`.
    [[nodiscard]] double last(double value, double own, double own_last) const {
      if (is_added) return std::clamp(own_last + (value - own), range.low, range.high);
      // What has got worse is likely to stay so, as a time or a flag does.
      const double worse = only_rise_harms   ? std::max(value, own_last)
                           : only_fall_harms ? std::min(value, own_last)
                                             : own_last;
      return value == own ? own_last : worse;
    }

    Range range;
    double growth;  ///< 1 if it counts in a Quote's
    bool is_added, only_rise_harms, only_fall_harms;
  };

  /// What the list's Ending gives now.
  metaopt::Score present(Index list) {
    const Ending& ending = ground_.endings[list];
    if (present_[list] && !ending.is_joint && ground_.ground.sorts.empty()) return *present_[list];
    metaopt::Score& sum = present_[list].emplace();
    for (const Term& term : ending.violations) sum.violation += values_.kept(term);
    for (const Term& term : ending.costs) sum.cost += values_.kept(term);
    return sum;
  }

  void price_by_trials(Index item, std::span<Quote> quotes) {
    const metaopt::Score now{values_.violations().total_on_trial(), values_.kept(model_.network.cost)};
    for (Quote& quote : quotes) {
      items_ = trips_.lists[quote.place.list];
      items_.insert(items_.begin() + quote.place.index, item);
      values_.set_list(quote.place.list, items_);
      const metaopt::Score after = values_.finish_trial().score;
      values_.forget_trial();
      quote = {quote.place, {after.violation - now.violation, after.cost - now.cost}, 0, true};
    }
  }

  void price_alike(Index item, Index kind, std::span<Quote> quotes, std::size_t most_steps) {
    for (Quote& quote : quotes) quote = {quote.place, {}, 0, true};
    std::size_t row = 0;
    for (std::size_t fold = 0; fold < folds_.of_list[kind].size(); ++fold)
      row += follow(item, quotes, fold, row, most_steps);
    const Program& program = ground_.endings[kind].program;
    program.run(last_states_, values_, quotes.size());
    for (std::size_t lane = 0; lane < quotes.size(); ++lane) {
      const metaopt::Score now = present(quotes[lane].place.list);
      quotes[lane].price = {last_states_[program.row_of_output(0)][lane] - now.violation,
                            last_states_[program.row_of_output(1)][lane] - now.cost};
    }
  }

  /// Writes the last states of each list's fold of this number from `first_row` on. Returns how many rows they take.
  std::size_t follow(Index item, std::span<Quote> quotes, std::size_t number, std::size_t first_row,
                     std::size_t most_steps) {
    const Index first = folds_.of_list[quotes[0].place.list][number];
    const Step& step = folds_.steps[folds_.all[first].step];
    const std::size_t size = step.slots();
    const Slot* const slots = &slots_[first_slots_[first]];
    constexpr std::size_t row = Registers::lanes;
    double* const items = trips_.registers[0];
    double* const before = items + row;
    const double* const after = before + size * row;
    double* const last_states = last_states_[first_row];
    for (std::size_t at = 0; at < quotes.size(); ++at) {
      const auto [list, index] = quotes[at].place;
      const Index fold = folds_.of_list[list][number];
      if (has_varying_operands_ && (at == 0 || list != quotes[at - 1].place.list)) values_.recall(fold);
      const double* states = trips_.states(fold);
      lanes_[at] = {at, states + index * size, states + trips_.lists[list].size() * size,
                    trips_.lists[list].data() + index};
    }
    for (std::size_t at = 0; at < quotes.size(); ++at) {
      items[at] = item;
      for (std::size_t slot = 0; slot < size; ++slot) before[slot * row + at] = lanes_[at].state[slot];
    }
    for (std::size_t count = quotes.size(), steps = 0; count > 0; ++steps) {
      step.program.run(trips_.registers, trips_.shared(), count);
      std::size_t going = 0;
      for (std::size_t at = 0; at < count; ++at) {
        const Lane lane = lanes_[at];
        const bool is_at_end = lane.state == lane.last_state;
        bool differs = false;
        for (std::size_t slot = 0; slot < size; ++slot) {
          const double value = before[slot * row + going] = after[slot * row + at];
          differs |= !slots[slot].is_added & (value != lane.state[slot]);
        }
        if (differs && !is_at_end && steps < most_steps) {
          items[going] = *lane.next_item;
          lanes_[going++] = {lane.quote, lane.state + size, lane.last_state, lane.next_item + 1};
          continue;
        }
        double growth = 0;
        for (std::size_t slot = 0; slot < size; ++slot) {
          const double value = after[slot * row + at];
          const double last = is_at_end ? value : slots[slot].last(value, lane.state[slot], lane.last_state[slot]);
          last_states[slot * row + lane.quote] = last;
          growth += slots[slot].growth * (last - lane.last_state[slot]);
        }
        quotes[lane.quote].growth += growth;
        quotes[lane.quote].is_exact &= !differs || is_at_end;
      }
      count = going;
    }
    return size;
  }

  const Model& model_;
  const Folds& folds_;
  const RouteGround& ground_;
  Values& values_;
  Trips& trips_;
  std::vector<Slot> slots_;
  std::vector<std::size_t> first_slots_;  ///< by fold
  bool has_varying_operands_ = false;
  std::vector<std::optional<metaopt::Score>> present_;  ///< by list
  Registers last_states_;
  std::array<Lane, Registers::lanes> lanes_{};
  std::vector<Index> items_;
};

}  // namespace declared
