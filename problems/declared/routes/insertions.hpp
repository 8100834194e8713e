#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <string_view>
#include <vector>

#include <metaopt/detail/cheapest_offer.hpp>

#include "../genes.hpp"
#include "places.hpp"
#include "pricer.hpp"

namespace declared {

/// Ruin and recreate on a model's first routes.
class Insertions final : public metaopt::abi::Insertions, private metaopt::abi::WholeSolution {
  using Score = metaopt::Score;
  using Draft = metaopt::abi::Draft;
  using Offer = metaopt::abi::Offer;
  using Quote = Pricer::Quote;

 public:
  Insertions(const Model& model, const Genes& genes, const RouteGround& ground)
      : model_(model),
        genes_(genes),
        ground_(ground),
        solution_(model, ground.ground),
        values_(solution_.values),
        pricer_(model, ground, values_),
        traits_(model, ground, reset_to_plain_values()),
        places_(model, ground, values_, traits_) {}

  void* find(const char* wanted) override {
    return std::string_view(wanted) == WholeSolution::id ? static_cast<WholeSolution*>(this) : nullptr;
  }

  /// Empties the genome's routes, and puts each item in its best place, the remote ones first.
  void fill(void* genome, Rng& rng) {
    load(genome);
    for (Index list = 0; list < ground_.set.lists; ++list) score(list, {});
    std::vector<Index> order(ground_.set.items);
    std::iota(order.begin(), order.end(), 0);
    rng.shuffle(std::span(order));
    std::vector<std::pair<double, double>> urgencies(order.size());
    for (const Index item : order) urgencies[item] = {remoteness(item) * rng.uniform(0.9, 1), bulk(item)};
    std::ranges::stable_sort(order, std::greater(), [&](Index item) { return urgencies[item]; });
    std::vector<Index> items;
    for (const Index item : order) {
      Offer best;
      find_cheapest(item, 0, 0, rng, best);
      items = values_.trips.lists[best.place.list];
      items.insert(items.begin() + best.place.index, item);
      score(best.place.list, {items.data(), items.size()});
    }
    write(genome);
    for (Index list = 0, variable = ground_.set.first; list < ground_.set.lists; ++list) {
      if (list > 0) genes_.write(genome, variable++, ground_.set.items + list - 1);
      for (const Index item : values_.trips.lists[list]) genes_.write(genome, variable++, item);
    }
  }

  Score score(std::size_t list, metaopt::abi::Positions items) override {
    places_.forget(static_cast<Index>(list));
    values_.set_list(static_cast<Index>(list), {items.data, items.size});
    values_.finish_trial();
    values_.keep();
    note(static_cast<Index>(list));
    return score();
  }

  std::size_t price(const Draft& /*draft*/, const Request& request, Offer* offers) override {
    constexpr std::size_t few_items = 400;
    const auto item = static_cast<Index>(request.item);
    places_.begin();
    places_.list_more(item, ground_.set.items > few_items ? 48 : none, quotes_);
    pricer_.price(item, quotes_, ground_.set.items);
    for (const Quote& quote : quotes_) *offers++ = {quote.place, metaopt::detail::weighed(quote.price, request.weight)};
    return quotes_.size();
  }

  std::size_t cheapest(const Draft& /*draft*/, const Request& request, double blink, Rng& rng, Offer& best) override {
    return find_cheapest(static_cast<Index>(request.item), request.weight, blink, rng, best);
  }

  metaopt::abi::Positions related(std::size_t item) override {
    const Items near = traits_.near(static_cast<Index>(item));
    return {near.data(), near.size()};
  }
  double overload(std::size_t list, std::size_t item) override { return places_.overload(list, item); }
  double bulk(std::size_t item) override { return traits_.bulk(item); }
  double remoteness(std::size_t item) override { return traits_.remoteness(item); }

 private:
  void note(Index list) {
    places_.note(list);
    pricer_.note_change(list);
  }

  /// The items' traits must not depend on which solution comes first, or a resumed run would take another path.
  Values& reset_to_plain_values() {
    solution_.reset([&](Index variable) {
      const RouteSet* set = model_.folds.set_with(variable);
      const Range range = model_.network.nodes[variable].range;
      return set != nullptr ? variable - set->first
                            : range.low + std::ceil(range.width() / 2) * (range.width() >= 1 ? 1 : 0);
    });
    return values_;
  }

  /// Looks near the item, and among the lists that it fits into. If that breaks a rule, it may look everywhere.
  std::size_t find_cheapest(Index item, double weight, double blink, Rng& rng, Offer& best) {
    constexpr std::size_t most_near = 28;
    constexpr double chance_to_look_further = 0.1;
    metaopt::detail::CheapestOffer choice(blink, rng);
    std::size_t count = 0;
    places_.begin();
    for (const std::size_t near : {most_near, std::size_t{none}}) {
      const bool is_all = places_.list_more(item, ground_.set.items > ItemTraits::few_items ? near : none, listed_);
      for (const bool fits : {true, false}) {
        quotes_.clear();
        std::ranges::copy_if(listed_, std::back_inserter(quotes_), [&](const Quote& quote) {
          const double excess = overload(quote.place.list, item);
          return fits ? excess <= 0
                      : excess > 0 && !(choice.best().price < metaopt::detail::weighed({excess, 0}, weight));
        });
        count += quotes_.size();
        consider_quotes(item, weight, choice);
      }
      if (is_all || !best_breaks_rule_ || (weight > 0 && !rng.chance(chance_to_look_further))) break;
    }
    best = choice.best();
    return count;
  }

  /// Guesses all prices, and follows only those to their end that could be the best.
  void consider_quotes(Index item, double weight, metaopt::detail::CheapestOffer& choice) {
    // Where only the longest list counts, most places cost nothing. It is then best to add little to any.
    const auto price_of = [&](const Quote& quote) {
      return metaopt::detail::weighed({quote.price.violation, quote.price.cost + 1e-6 * quote.growth}, weight);
    };
    std::span<Quote> tried = quotes_;
    pricer_.price(item, tried, 1);
    for (std::size_t batch = 4; !tried.empty(); batch *= 2) {
      for (const Quote& quote : tried) {
        if (!quote.is_exact) continue;
        choice.consider(quote.place, price_of(quote));
        const bool is_best =
            choice.best().place.list == quote.place.list && choice.best().place.index == quote.place.index;
        if (is_best) best_breaks_rule_ = quote.price.violation > 0;
      }
      std::erase_if(quotes_,
                    [&](const Quote& quote) { return quote.is_exact || !(price_of(quote) < choice.best().price); });
      tried = std::span(quotes_).first(std::min(batch, quotes_.size()));
      std::ranges::partial_sort(quotes_, quotes_.begin() + std::ssize(tried), std::less(), price_of);
      pricer_.price(item, tried, ground_.set.items);
    }
  }

  void load(const void* genome) override {
    solution_.reset([&](Index variable) { return genes_.read(genome, variable); });
    for (Index list = 0; list < ground_.set.lists; ++list) note(list);
  }
  void write(void* genome) override {
    for (Index variable = 0; variable < model_.network.variables; ++variable) {
      if (!ground_.set.has_gene(variable)) genes_.write(genome, variable, values_[variable]);
    }
  }
  Score score() override { return solution_.score(); }

  std::size_t shake(Rng& rng) override {
    if (ground_.ground.sorts.empty() || !rng.chance(0.2)) return 0;
    solution_.try_move(rng.below(ground_.ground.sorts.size()), rng, false);
    solution_.keep_for_now();
    return 1;
  }

  std::size_t improve(double weight, Rng& rng) override {
    const std::size_t tries =
        ground_.ground.sorts.empty() ? 0 : std::min<std::size_t>(model_.network.variables - ground_.set.genes(), 12);
    for (std::size_t tried = 0; tried < tries; ++tried) {
      const Score now = metaopt::detail::weighed(score(), weight);
      const Score after = solution_.try_move(rng.below(ground_.ground.sorts.size()), rng, false).score;
      metaopt::detail::weighed(after, weight) < now ? solution_.keep_for_now() : values_.forget_trial();
    }
    return tries;
  }

  [[nodiscard]] bool differs() const override { return solution_.is_unsettled(); }
  void keep() override { solution_.settle(); }
  void undo() override { solution_.take_back(); }

  const Model& model_;
  const Genes& genes_;
  const RouteGround& ground_;
  Solution solution_;
  Values& values_;
  Pricer pricer_;
  ItemTraits traits_;
  Places places_;
  std::vector<Quote> listed_;
  std::vector<Quote> quotes_;
  bool best_breaks_rule_ = false;
};

}  // namespace declared
