#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

#include <metaopt/abi/problem.hpp>

// Ruin and recreate: taking items out of a solution, and putting them back.
//
// An item is a gene of a permutation or of routes, and lies in an ordered list. With integers or bits an item is a
// position, there is one list, and the places of an item are the values that it can have.

namespace metaopt::abi {

/// Before the item that is now at `index` of a list, or at its end.
struct Place {
  std::uint32_t list = 0;
  std::uint32_t index = 0;
};

/// Less is better. Only the prices of one item can be compared.
struct Offer {
  Place place;
  Score price = Score::worst();
};

/// A solution from which some items are missing. It belongs to one thread. Spans hold until the next call that changes
/// or prices it. Every price counts as an evaluation.
struct Draft : Extensible {
  static constexpr std::uint32_t nowhere = ~std::uint32_t{0};
  using Items = std::span<const std::uint32_t>;

  /// Items are numbered from 0, and there is at least one.
  [[nodiscard]] std::size_t items() const { return list_of_.size; }
  [[nodiscard]] std::size_t lists() const { return list_count_; }
  [[nodiscard]] Items list(std::size_t number) const {
    if (number >= list_count_) refuse("there is no list ", number);
    return {lists_[number].data, lists_[number].size};
  }
  [[nodiscard]] bool is_placed(std::size_t item) const {
    if (item >= items()) refuse("there is no item ", item);
    return list_of_.data[item] != nowhere;
  }
  /// These two are for an item that is placed.
  [[nodiscard]] std::size_t list_of(std::size_t item) const {
    if (!is_placed(item)) refuse("no list has the removed item ", item);
    return list_of_.data[item];
  }
  [[nodiscard]] std::size_t index_of(std::size_t item) const {
    const Items all = list(list_of(item));
    return static_cast<std::size_t>(std::ranges::find(all, item) - all.begin());
  }
  /// In the order of their removal.
  [[nodiscard]] Items removed() const { return {removed_.data, removed_.size}; }

  /// Does nothing if the item is removed already.
  virtual void remove(std::size_t item) = 0;
  virtual void insert(std::size_t item, Place place) = 0;

  /// Other items that have to do with this one, the nearest first. If the problem names none, they are its neighbours
  /// in its list.
  virtual Items related(std::size_t item) = 0;
  /// Of a placed item. Less means that its removal gains more.
  virtual Score price_of_removal(std::size_t item) = 0;
  /// Places for a removed item; at least one.
  virtual std::span<const Offer> offers(std::size_t item) = 0;
  /// The best of those, where each is overlooked with the chance `blink`. Of equals, any.
  virtual Offer cheapest(std::size_t item, double blink, Rng& rng) = 0;

  /// How much room an item takes, and how far out of the way it is; 0 if the problem does not say.
  [[nodiscard]] virtual double bulk(std::size_t item) const = 0;
  [[nodiscard]] virtual double remoteness(std::size_t item) const = 0;
  /// How much more bulk a list holds; 0 if the problem does not say.
  virtual double room(std::size_t list) = 0;

 protected:
  ~Draft() = default;

  [[noreturn, gnu::noinline]] static void refuse(const char* cause, std::size_t number) {
    throw std::out_of_range(cause + std::to_string(number));
  }

  Positions list_of_;
  const Positions* lists_ = nullptr;
  std::size_t list_count_ = 0;
  Positions removed_;
};

struct Ruin : Extensible {
  static constexpr auto id = "ruin/1";
  /// Removes about `count` items. All are placed, and `count` is from 1 to all of them.
  virtual void ruin(Draft& draft, std::size_t count, Rng& rng) const = 0;

 protected:
  ~Ruin() = default;
};

struct Recreate : Extensible {
  static constexpr auto id = "recreate/1";
  /// Inserts every removed item.
  virtual void recreate(Draft& draft, Rng& rng) const = 0;

 protected:
  ~Recreate() = default;
};

/// Scores lists that may lack items. A solution's score is the sum over its lists. Belongs to one thread.
struct Insertions : Object {
  /// Called for every list before it is priced, and again after it has changed.
  virtual Score score(std::size_t list, Positions items) = 0;

  struct Request {
    std::size_t item;
    Positions lists;  ///< the numbers of those to look at
    double weight;    ///< of a violation, which then counts as a cost; with 0 it goes before all cost
  };

  // These return how many places they have priced. They pass over a list that is too full to have the best place.

  /// `offers` has room for all places.
  virtual std::size_t price(const Draft& draft, const Request& request, Offer* offers) = 0;
  virtual std::size_t cheapest(const Draft& draft, const Request& request, double blink, Rng& rng, Offer& best) = 0;

  /// Empty if the problem names none.
  virtual Positions related(std::size_t item) = 0;
  virtual double overload(std::size_t list, std::size_t item) = 0;
  virtual double bulk(std::size_t item) = 0;
  virtual double remoteness(std::size_t item) = 0;
};

/// Found on Insertions whose `score` gives that of the whole solution, which may have more than those lists.
struct WholeSolution : Extensible {
  static constexpr auto id = "whole-solution/1";

  virtual void load(const void* genome) = 0;
  /// All genes but those of the lists.
  virtual void write(void* genome) = 0;
  /// With the lists as they were last scored.
  virtual Score score() = 0;

  // These change the other genes, and return how many changes they have tried. `weight` is a Request's.

  virtual std::size_t shake(Rng& rng) = 0;
  virtual std::size_t improve(double weight, Rng& rng) = 0;
  /// Whether they have changed anything since `keep`, and taking that back.
  [[nodiscard]] virtual bool differs() const = 0;
  virtual void keep() = 0;
  virtual void undo() = 0;

 protected:
  ~WholeSolution() = default;
};

/// The view of a problem that has `insertions()`.
struct PricesInsertions : Extensible {
  static constexpr auto id = "prices-insertions/1";
  /// A new object.
  [[nodiscard]] virtual Insertions* insertions() const = 0;

 protected:
  ~PricesInsertions() = default;
};

}  // namespace metaopt::abi
