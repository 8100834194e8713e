#pragma once

#include <span>
#include <vector>

#include "places.hpp"

namespace shared {

/// Finds the nearest of a set of cities that have coordinates. Splitting at the median keeps it balanced however the
/// cities cluster or coincide.
class KdTree {
 public:
  struct Found {
    double remoteness;  ///< grows with the distance
    City city;
  };

  static constexpr int anywhere = -1;

  KdTree(const Places& places, std::span<const City> cities);

  /// Replaces `found` with up to `count` other cities, nearest first; all from one quadrant, 0 to 3, or from anywhere.
  void find_nearest(City from, std::size_t count, int quadrant, std::vector<Found>& found) const;
  /// The quadrant around `from` in which `to` lies; `anywhere` if they coincide.
  [[nodiscard]] int quadrant_of(City from, City to) const;
  void remove(City city);
  /// The cities in an order that keeps near ones together.
  [[nodiscard]] City city_at(std::size_t slot) const { return items_[slot].city; }

 private:
  struct Item {
    Point point;
    City city;
    bool present;
  };

  /// The children of node i are 2i + 1 and 2i + 2, and hold the halves of its items.
  struct Node {
    Point low;
    Point high;
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t present;

    [[nodiscard]] bool is_leaf() const { return end - begin <= 12; }
  };

  struct Query {
    const Item& from;
    std::size_t count;
    int quadrant;
    std::vector<Found>& found;

    [[nodiscard]] bool wants(double remoteness) const {
      return found.size() < count || remoteness < found.back().remoteness;
    }
  };

  void build(std::size_t index, std::uint32_t begin, std::uint32_t end);
  void search(std::size_t index, const Query& query) const;
  [[nodiscard]] double remoteness(const Point& from, const Point& low, const Point& high) const;

  Metric metric_;
  std::vector<Item> items_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> slots_;  ///< by city
};

}  // namespace shared
