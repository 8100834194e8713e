#pragma once

#include <algorithm>
#include <metaopt/variation.hpp>
#include <span>
#include <vector>

#include "settings.hpp"

namespace ga {

/// Who mates and who survives: asks the selection and replacement plugins, and checks their answers.
class Choices {
 public:
  Choices(const Search& search, Settings& settings, Population& parents, Variation& variation)
      : search_(search),
        settings_(settings),
        parents_(parents),
        variation_(variation),
        pool_(parents.size() + parents.size() % 2),
        survivors_(parents.size()),
        scores_(2 * parents.size()),
        marks_(2 * parents.size()),
        places_(parents.size()) {}

  /// Begins a generation. Returns the mating pool, as indices of parents.
  std::span<const std::uint32_t> select_mates(Rng& rng) {
    selection_ = settings_.selection.choose(rng);
    replacement_ = settings_.replacement.choose(rng);
    const std::span<const double> fitness = parents_.fitness(penalty_);
    if (abi::Narration* narration = search_.narration()) {
      narration->selecting(settings_.selection.portfolio(), selection_, fitness.data(), fitness.size(), pool_.size(),
                           rng);
    }
    settings_.selection[selection_].select(fitness.data(), fitness.size(), pool_.data(), pool_.size(), rng,
                                           variation_.context());
    metaopt::detail::require_individuals(pool_, parents_.size(), settings_.selection.name(selection_));
    return pool_;
  }

  /// Returns indices, in which the children follow the parents.
  std::span<std::uint32_t> select_survivors(const Population& children, Rng& rng) {
    std::ranges::copy(children.scores(), std::ranges::copy(parents_.scores(), scores_.begin()).out);
    if (penalty_.has_weight()) {
      for (Score& score : scores_) score = penalty_.weigh(score);
    }
    settings_.replacement[replacement_].replace(scores_.data(), pool_.data(), parents_.size(), survivors_.data(), rng,
                                                variation_.context());
    metaopt::detail::require_individuals(survivors_, scores_.size(), settings_.replacement.name(replacement_));
    return survivors_;
  }

  /// Puts those of the --elite best parents that are not among the survivors in place of the worst that are.
  void keep_elite(std::span<std::uint32_t> survivors) {
    const std::size_t count = settings_.elite;
    if (count == 0) return;
    if (count == 1) return keep_best(survivors);
    std::ranges::fill(marks_, unmarked);
    const std::span<const std::uint32_t> best_parents = parents_.best(count);
    elite_.assign(best_parents.begin(), best_parents.end());
    for (const std::uint32_t parent : elite_) marks_[parent] = wanted;
    std::size_t open = 0;
    for (std::uint32_t place = 0; place < survivors.size(); ++place) {
      if (marks_[survivors[place]] == wanted) {
        marks_[survivors[place]] = taken;
      } else {
        places_[open++] = place;
      }
    }
    std::erase_if(elite_, [&](std::uint32_t parent) { return marks_[parent] == taken; });
    std::partial_sort(places_.begin(), places_.begin() + std::ssize(elite_),
                      places_.begin() + static_cast<std::ptrdiff_t>(open), [&](std::uint32_t one, std::uint32_t other) {
                        const Score& first = scores_[survivors[one]];
                        const Score& second = scores_[survivors[other]];
                        return second < first || (first == second && one < other);
                      });
    for (std::size_t i = 0; i < elite_.size(); ++i) survivors[places_[i]] = elite_[i];
  }

  [[nodiscard]] bool observe_children() const {
    return settings_.selection.observes() || settings_.replacement.observes();
  }

  /// Shows the children to the operators that want them, and tells a replay who is in the next generation.
  void show(std::span<const std::uint32_t> survivors) {
    settings_.selection.show(variation_.children());
    settings_.replacement.show(variation_.children());
    abi::Narration* narration = search_.narration();
    if (narration == nullptr) return;
    const std::span<const std::uint32_t> elite = parents_.best(settings_.elite);
    narration->elite(elite.data(), elite.size());
    narration->survivors(survivors.data(), survivors.size());
  }

  /// Ends a generation, which has or has not `improved` the best.
  void learn(bool improved) {
    settings_.selection.credit(selection_, 1, improved ? 1 : 0);
    settings_.replacement.credit(replacement_, 1, improved ? 1 : 0);
    settings_.selection.learn();
    settings_.replacement.learn();
    penalty_.adapt_to(parents_.scores(), 1.02);
  }

  /// For a new population.
  void restart() { penalty_ = {}; }
  void archive(Archive& archive) { archive(penalty_); }

 private:
  enum Mark : std::uint8_t { unmarked, wanted, taken };

  /// The usual elite of one, without sorting.
  void keep_best(std::span<std::uint32_t> survivors) const {
    const auto best = static_cast<std::uint32_t>(parents_.best());
    std::uint32_t* worst = survivors.data();
    Score greatest = scores_[*worst];
    for (std::uint32_t& survivor : survivors) {
      if (survivor == best) return;
      if (greatest < scores_[survivor]) [[unlikely]] {
        greatest = scores_[*(worst = &survivor)];
      }
    }
    *worst = best;
  }

  const Search& search_;
  Settings& settings_;
  Population& parents_;
  Variation& variation_;
  Penalty penalty_;            ///< both choices see scores under it, but the elite are the truly best
  std::size_t selection_ = 0;  ///< the member of its slot that this generation uses
  std::size_t replacement_ = 0;
  std::vector<std::uint32_t> pool_;
  std::vector<std::uint32_t> survivors_;
  std::vector<Score> scores_;  ///< of the parents and then the children

  // Working memory, kept so that a generation allocates nothing.
  std::vector<Mark> marks_;
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> elite_;
};

}  // namespace ga
