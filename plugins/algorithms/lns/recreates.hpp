#pragma once

#include <algorithm>
#include <metaopt/draft.hpp>
#include <tuple>
#include <vector>

namespace lns {

using metaopt::Draft;
using metaopt::Offer;
using metaopt::Rng;
using metaopt::Score;

/// The removed items in one of the four orders of Christiaens and Vanden Berghe (2020), drawn with their weights.
inline std::vector<std::uint32_t> insertion_order(const Draft& draft, Rng& rng) {
  const std::size_t order = rng.below(11);
  const auto urgency = [&](std::size_t item) {
    if (order < 4) return 0.0;
    return order < 8 ? draft.bulk(item) : order < 10 ? draft.remoteness(item) : -draft.remoteness(item);
  };
  std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> queue(draft.removed().size());
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const std::uint32_t item = draft.removed()[i];
    queue[i] = {-urgency(item), static_cast<std::uint32_t>(rng.bits()), item};
  }
  std::ranges::sort(queue);
  std::vector<std::uint32_t> items(queue.size());
  std::ranges::transform(queue, items.begin(), [](const auto& entry) { return std::get<2>(entry); });
  return items;
}

struct GreedyInsertion {
  static constexpr auto name = "greedy";
  static constexpr auto summary = "Puts one item after another in its best place, but overlooks a place now and then";
  static constexpr bool is_default = true;

  double blink = 0.005;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("blink", blink, {0, 1}, "The chance that a place is overlooked");
  }

  void recreate(Draft& draft, Rng& rng) const {
    for (const std::uint32_t item : insertion_order(draft, rng))
      draft.insert(item, draft.cheapest(item, blink, rng).place);
  }
};

/// Potvin and Rousseau (1993).
struct RegretInsertion {
  static constexpr auto name = "regret";
  static constexpr auto summary = "First places the item that would lose most if its best place were taken";

  void recreate(Draft& draft, Rng& rng) const {
    while (!draft.removed().empty()) {
      const std::size_t count = draft.removed().size();
      const std::size_t start = rng.below(count);  // which decides ties
      Urgency most;
      for (std::size_t i = 0; i < count; ++i) {
        const Urgency own = urgency_of(draft, draft.removed()[(start + i) % count]);
        if (i == 0 || most.regret < own.regret) most = own;
      }
      draft.insert(most.item, most.place);
    }
  }

 private:
  struct Urgency {
    std::size_t item = 0;
    metaopt::Place place;
    Score regret;
  };

  /// With several lists, the second choice is the best place in another list.
  static Urgency urgency_of(Draft& draft, std::size_t item) {
    const std::span<const Offer> offers = draft.offers(item);
    const Offer& best = *std::ranges::min_element(offers, std::less(), &Offer::price);
    Score second = Score::worst();
    for (const Offer& offer : offers) {
      if (draft.lists() > 1 ? offer.place.list != best.place.list : &offer != &best)
        second = std::min(second, offer.price);
    }
    const auto gap = [](double low, double high) { return low == high ? 0 : high - low; };  // both may be infinite
    return {item, best.place, {gap(best.price.violation, second.violation), gap(best.price.cost, second.cost)}};
  }
};

}  // namespace lns
