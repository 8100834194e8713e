#pragma once

#include <algorithm>
#include <initializer_list>
#include <numeric>
#include <vector>

#include "endings.hpp"

namespace declared {

/// Which items are near each other, remote or bulky. The folds tell that, when they are run on very short lists.
class ItemTraits {
 public:
  static constexpr std::size_t few_items = 40;  ///< among which all count as near

  /// Once the values are set.
  ItemTraits(const Model& model, const RouteGround& ground, Values& values)
      : model_(model), values_(values), count_(ground.set.items), near_(count_), bulks_(count_), remoteness_(count_) {
    const auto loaded = std::ranges::find_if(ground.endings, [](const Ending& one) { return one.load != none; });
    if (loaded != ground.endings.end()) bulks_ = gains(loaded->load, {}, {each});
    int best = 0;
    constexpr std::size_t most_kinds = 8;
    for (std::size_t list = 0, kinds = 0; list < ground.endings.size() && kinds < most_kinds && count_ > 2; ++list) {
      if (ground.endings[list].kind != list) continue;
      ++kinds;
      for (const Index node : ground.endings[list].inputs) {
        if (const int merit = merit_of(node); merit > best) std::tie(best, length_) = std::pair(merit, node);
      }
    }
    if (length_ == none) return;
    remoteness_ = gains(length_, {}, {each});
    repeats_ = gains(length_, {each}, {each, each});
    if (has_neighborhoods()) return;
    length_ = none;
    near_.assign(count_, {});
  }

  [[nodiscard]] double bulk(std::size_t item) const { return bulks_[item]; }
  [[nodiscard]] double remoteness(std::size_t item) const { return remoteness_[item]; }

  /// The nearest first. None if the folds show nothing like a map.
  Items near(Index item) {
    constexpr std::size_t most_near = 64;
    std::vector<Index>& found = near_[item];
    if (!found.empty() || length_ == none) return found;
    const std::vector<double> lengths = gains(length_, {}, {item, each, item});
    std::vector<Index> others(count_);
    std::iota(others.begin(), others.end(), 0);
    others.erase(others.begin() + item);
    const auto end = others.begin() + static_cast<std::ptrdiff_t>(std::min(most_near, others.size()));
    std::ranges::partial_sort(others, end, {},
                              [&](Index other) { return std::pair(lengths[other] - repeats_[other], other); });
    found.assign(others.begin(), end);
    return found;
  }

 private:
  static constexpr Index each = none;  // in a list: a lane for each item

  /// On a map, the items near one are near each other too. That is not so with set-up times, as a rule.
  bool has_neighborhoods() {
    constexpr std::size_t samples = 8;
    constexpr std::size_t close = 6;
    if (count_ <= few_items) return true;
    std::size_t shared = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
      const Items own = near(static_cast<Index>(sample * count_ / samples)).first(close);
      for (const Index other : near(own.back()).first(2 * close)) shared += std::ranges::count(own, other);
    }
    return 5 * shared > 2 * samples * close;
  }

  /// As a measure of distance: best if the cost adds it up, and 0 if a detour to any item adds the same to it.
  int merit_of(Index node) {
    const Fold& fold = model_.folds.all[model_.network.nodes[node].rows];
    const Step::Change change = model_.folds.steps[fold.step].changes[node - fold.first_node];
    const Harms harms = model_.harms[node];
    if (change == Step::Change::added_by_item || harms.of_rise == 0) return 0;
    std::vector<double> detours = gains(node, {}, {0, each, 0});
    std::ranges::transform(detours, gains(node, {each}, {each, each}), detours.begin(), std::minus());
    std::ranges::sort(detours);
    const auto different = static_cast<std::size_t>(std::ranges::unique(detours).begin() - detours.begin());
    if (different < 2) return 0;
    return 1 + (2 * different > std::min<std::size_t>(count_, 20) ? 4 : 0) +
           ((harms.of_rise & Harms::cost) != 0 ? 2 : 0) + (change == Step::Change::added ? 1 : 0);
  }

  /// For each item, what a fold's node has after the one list, less what it has after the other.
  std::vector<double> gains(Index node, std::initializer_list<Index> shorter, std::initializer_list<Index> longer) {
    const Index fold = model_.network.nodes[node].rows;
    const Step& step = model_.folds.steps[model_.folds.all[fold].step];
    const std::size_t slots = step.slots();
    Registers& registers = values_.trips.registers;
    values_.recall(fold);
    std::vector<double> all(count_);
    for (std::size_t first = 0; first < count_; first += Registers::lanes) {
      const std::size_t lanes = std::min(Registers::lanes, count_ - first);
      for (const bool is_longer : {false, true}) {
        for (std::size_t slot = 0; slot < slots; ++slot)
          std::fill_n(registers[1 + slot], lanes, values_.trips.states(fold)[slot]);
        for (const Index item : is_longer ? longer : shorter) {
          item == each ? std::iota(registers[0], registers[0] + lanes, static_cast<double>(first))
                       : std::fill(registers[0], registers[0] + lanes, item);
          step.program.run(registers, values_.trips.shared(), lanes);
          for (std::size_t slot = 0; slot < slots; ++slot)
            std::copy_n(registers[1 + slots + slot], lanes, registers[1 + slot]);
        }
        const double* values = registers[1 + node - model_.folds.all[fold].first_node];
        for (std::size_t lane = 0; lane < lanes; ++lane) all[first + lane] = values[lane] - all[first + lane];
      }
    }
    return all;
  }

  const Model& model_;
  Values& values_;
  std::size_t count_;
  Index length_ = none;                   ///< the node that tells distances
  std::vector<std::vector<Index>> near_;  ///< each is found when it is first asked for
  std::vector<double> bulks_;
  std::vector<double> remoteness_;

  std::vector<double> repeats_;  ///< what an item adds right after itself
};

}  // namespace declared
