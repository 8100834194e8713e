#pragma once

#include <cmath>
#include <span>
#include <vector>

#include <metaopt/abi/rebuilding.hpp>
#include <metaopt/detail/ability_adapters.hpp>
#include <metaopt/detail/cheapest_offer.hpp>

namespace metaopt::detail {

template <class T>
concept HasInsertions = requires(const T problem) { problem.insertions().score(std::size_t{}, abi::Draft::Items()); };

/// The loops over lists and places are here, so that the author's functions are inlined in them.
template <class T>
class InsertionsAdapter final : public abi::Insertions {
  using Own = decltype(std::declval<const T&>().insertions());
  using Items = abi::Draft::Items;
  static constexpr bool prices = requires(Own own, std::span<Change> added) { own.price(0, Items(), 0, added); };

 public:
  explicit InsertionsAdapter(const T& problem) : own_(problem.insertions()) {}

  Score score(std::size_t list, abi::Positions items) override {
    return guarded<T>([&] { return as_score(change_of(list, {items.data, items.size})); });
  }

  std::size_t price(const abi::Draft& draft, const Request& request, abi::Offer* offers) override {
    Score least = Score::worst();
    return for_each_list(draft, request, least, [&](std::uint32_t list, std::span<const Change> added) {
      for (std::uint32_t index = 0; index < added.size(); ++index) {
        *offers = {{list, index}, weighed(as_score(added[index]), request.weight)};
        least = std::min(least, offers++->price);
      }
    });
  }

  std::size_t cheapest(const abi::Draft& draft, const Request& request, double blink, Rng& rng,
                       abi::Offer& best) override {
    CheapestOffer cheapest(blink, rng);
    const double weight = request.weight;
    const auto consider = [&](std::uint32_t list, std::span<const Change> added) {
      Score least = cheapest.best().price;
      for (std::uint32_t index = 0; index < added.size(); ++index) {
        const Score price = weighed({added[index].violation, as_cost<T>(added[index].objective)}, weight);
        if (price.cost > least.cost && price.violation >= least.violation) [[likely]]
          continue;
        cheapest.consider({list, index}, weighed(as_score(added[index]), weight));
        least = cheapest.best().price;
      }
    };
    const std::size_t count = for_each_list(draft, request, cheapest.best().price, consider);
    best = cheapest.best();
    return count;
  }

  abi::Positions related([[maybe_unused]] std::size_t item) override {
    Items near;
    if constexpr (requires { near = own_.related(item); }) guarded<T>([&] { near = own_.related(item); });
    return {near.data(), near.size()};
  }

  double overload([[maybe_unused]] std::size_t list, [[maybe_unused]] std::size_t item) override {
    if constexpr (requires { own_.overload(list, item); }) return static_cast<double>(own_.overload(list, item));
    return 0;
  }

  double bulk([[maybe_unused]] std::size_t item) override {
    double value = 0;
    if constexpr (requires { own_.bulk(item); }) guarded<T>([&] { value = static_cast<double>(own_.bulk(item)); });
    return value;
  }

  double remoteness([[maybe_unused]] std::size_t item) override {
    double value = 0;
    if constexpr (requires { own_.remoteness(item); }) {
      guarded<T>([&] { value = static_cast<double>(own_.remoteness(item)); });
    }
    return value;
  }

 private:
  static Score as_score(Change change) {
    if (std::isunordered(change.violation, change.objective)) refuse_number(T::name, "NaN for a list or an insertion");
    return {change.violation, as_cost<T>(change.objective)};
  }

  Change change_of(std::size_t list, Items items) {
    const auto value = own_.score(list, items);
    if constexpr (std::is_same_v<decltype(value), const Change>) {
      return value;
    } else {
      return {0, static_cast<double>(value)};
    }
  }

  /// Scores the list with the item at each place, and last as it is, since the problem may remember that.
  void price_by_scores(std::size_t list, Items items, std::uint32_t item, std::span<Change> added) {
    trial_.assign(1, item);
    trial_.insert(trial_.end(), items.begin(), items.end());
    for (std::size_t index = 0; index < added.size(); ++index) {
      if (index > 0) std::swap(trial_[index - 1], trial_[index]);
      added[index] = change_of(list, trial_);
    }
    const Change before = change_of(list, items);
    // A list that is infinitely bad stays so, and must not look like a free place.
    const auto rise = [](double from, double to) { return std::isinf(to) ? to : to - from; };
    for (Change& change : added)
      change = {rise(before.violation, change.violation), rise(before.objective, change.objective)};
  }

  /// Calls visit(list, what the item adds at each place), which keeps `least` at the best price so far.
  template <class Visit>
  std::size_t for_each_list(const abi::Draft& draft, const Request& request, const Score& least, const Visit& visit) {
    constexpr std::size_t most_near = 12;
    const auto item = static_cast<std::uint32_t>(request.item);
    const Items lists(request.lists.data, request.lists.size);
    added_.resize(draft.items() + 1);
    is_listed_.resize(draft.lists());
    picked_.resize(draft.lists() + 1);
    std::size_t places = 0;
    const auto price_list = [&](std::uint32_t list) {
      const Items items = draft.list(list);
      const std::span<Change> added(added_.data(), items.size() + 1);
      if constexpr (prices) {
        own_.price(list, items, item, added);
      } else {
        price_by_scores(list, items, item, added);
      }
      visit(list, added);
      places += added.size();
    };
    // Which lists are worth a look is a matter of chance, so they are picked without a branch.
    guarded<T>([&] {
      std::size_t count = 0;
      for (const std::uint32_t list : lists) {
        picked_[count] = list;
        count += static_cast<std::size_t>(!(overload(list, item) > 0));
      }
      for (const std::uint32_t list : std::span(picked_).first(count)) price_list(list);

      // A full list is worth its violation only if it passes nearby.
      Items full = lists;
      if (const abi::Positions near = related(item); near.size > 0 && places > 0) {
        count = 0;
        for (const std::uint32_t other : std::span(near.data, std::min(near.size, most_near))) {
          if (other >= draft.items() || !draft.is_placed(other)) continue;
          picked_[count] = static_cast<std::uint32_t>(draft.list_of(other));
          count += 1 - std::exchange(is_listed_[draft.list_of(other)], 1);
        }
        full = Items(picked_).first(count);
      }
      for (const std::uint32_t list : full) {
        is_listed_[list] = 0;
        const double excess = overload(list, item);
        if (excess > 0 &&
            (places == 0 || (request.weight > 0 ? excess * request.weight < least.cost : excess <= least.violation)))
          price_list(list);
      }
    });
    return places;
  }

  Own own_;
  std::vector<Change> added_;
  std::vector<std::uint32_t> is_listed_;
  std::vector<std::uint32_t> picked_;
  std::vector<std::uint32_t> trial_;
};

/// Offers a problem's `insertions`, if it has them.
template <class T>
class InsertionsView final : public abi::PricesInsertions {
 public:
  explicit InsertionsView(const T& problem) : problem_(problem) {}

  [[nodiscard]] const abi::PricesInsertions* if_wanted(const char* wanted) const {
    return HasInsertions<T> && names<abi::PricesInsertions>(wanted) ? this : nullptr;
  }

  [[nodiscard]] abi::Insertions* insertions() const override {
    if constexpr (HasInsertions<T>) {
      return guarded<T>([&] { return new InsertionsAdapter<T>(problem_); });
    } else {
      return nullptr;
    }
  }

 private:
  const T& problem_;
};

}  // namespace metaopt::detail
