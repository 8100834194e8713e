#pragma once

#include <algorithm>
#include <vector>

#include "improver.hpp"
#include "shop_tabu.hpp"

namespace declared {

/// Runs the tabu search until it has long found nothing better. It always aims just below the best makespan so far.
class ShopImprover final : public Improver {
 public:
  ShopImprover(const Project& project, Shop shop)
      : project_(project), shop_(std::move(shop)), schedule_(project), tabu_(project, shop_) {}

  void begin_round(std::span<const double> values, double effort) override {
    constexpr double moves_per_event = 50;
    Timing timing;
    schedule_.load(values, timing);
    std::vector<Index> modes(project_.events());
    Rng unused;
    schedule_.solution.try_proposal(unused, [&](Proposal& move) {
      for (Index event = 0; event < modes.size(); ++event) {
        const std::vector<Shop::Mode>& own = shop_.modes[event];
        if (own.size() > 1)
          modes[event] = static_cast<Index>(
              (std::ranges::find(own, move.value_of(shop_.decisions[event]), &Shop::Mode::value) - own.begin()) %
              own.size());
      }
    });
    choose(modes);
    schedule_.read_numbers();
    schedule_.derive(timing);
    schedule_.sorter.sort(timing.order, false, [&](Index event) { return timing.times[event]; });
    tabu_.graph.load(timing.order, modes, aim_);
    tabu_.forget();
    patience_ = effort * moves_per_event * static_cast<double>(project_.events());
    best = {};
    note_record();
  }

  bool step(Rng& rng) override {
    const bool has_moved = tabu_.step(record_, rng);
    if (tabu_.graph.lateness() < record_ - 1e-6) note_record();
    if (has_moved && ++stalled_ < patience_) return true;
    score_record();
    return false;
  }

  void archive(metaopt::Archive& archive) override {
    std::vector<Index> order = tabu_.graph.order();
    std::vector<Index> modes = present_modes();
    archive(order, modes, tabu_, aim_, record_, record_modes_, record_times_, stalled_, patience_, best);
    if (!archive.loading()) return;
    Timing unused;
    schedule_.load(best.values, unused);
    tabu_.graph.load(order, modes, aim_);
  }

 private:
  [[nodiscard]] std::vector<Index> present_modes() const {
    std::vector<Index> modes(project_.events());
    for (Index event = 0; event < modes.size(); ++event) modes[event] = tabu_.graph[event].mode;
    return modes;
  }

  void choose(std::span<const Index> modes) {
    Rng unused;
    schedule_.solution.try_proposal(unused, [&](Proposal& move) {
      for (Index event = 0; event < modes.size(); ++event) {
        if (shop_.decisions[event] != none) move.set(shop_.decisions[event], shop_.modes[event][modes[event]].value);
      }
    });
    schedule_.solution.keep();
  }

  void note_record() {
    stalled_ = 0;
    record_modes_ = present_modes();
    record_times_.resize(project_.events());
    double makespan = -infinity;
    for (Index event = 0; event < project_.events(); ++event) {
      record_times_[event] = tabu_.graph[event].head;
      makespan = std::max(makespan, record_times_[event] + shop_.modes[event][record_modes_[event]].delivery);
    }
    if (tabu_.graph.lateness() <= 0 || aim_ == infinity || best.values.empty()) score_record();
    if (tabu_.graph.lateness() <= 0 && makespan > -infinity)
      tabu_.graph.load(tabu_.graph.order(), record_modes_, aim_ = makespan - 0x1p-10);
    record_ = tabu_.graph.lateness();
  }

  void score_record() {
    choose(record_modes_);
    Timing timing{{}, record_times_};
    const metaopt::Score score = schedule_.try_times(timing);
    if (best.score < score) return;
    schedule_.store(timing, best.values);
    best.score = score;
    best.is_true = timing.excess == 0;
  }

  const Project& project_;
  Shop shop_;
  Schedule schedule_;
  ShopTabu tabu_;
  double aim_ = infinity;  ///< until all deadlines have been met
  // The least lateness of the round.
  double record_ = infinity;
  std::vector<Index> record_modes_;
  std::vector<double> record_times_;
  double stalled_ = 0;
  double patience_ = 0;
};

}  // namespace declared
