#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <metaopt/tree.hpp>

#include "instance.hpp"

namespace qap {

/// Places the facilities in order of their total flow, each at the cheapest free location first.
class Tree {
 public:
  explicit Tree(const Instance& instance);

  [[nodiscard]] bool complete() const { return depth() == instance_.size(); }
  std::size_t branch();
  [[nodiscard]] metaopt::Choice choice(std::size_t index) const;
  void push(metaopt::Choice choice);
  void pop(metaopt::Choice choice);
  void write(std::span<std::uint32_t> locations) const;
  /// Gilmore's (1962) and Lawler's (1963).
  [[nodiscard]] double bound() const;

 private:
  [[nodiscard]] std::size_t depth() const { return costs_.size() - 1; }
  /// What a facility at a location costs by itself and with those already placed.
  [[nodiscard]] double added_cost(std::size_t facility, std::size_t location) const;
  [[nodiscard]] std::vector<std::uint32_t> free_locations() const;

  const Instance& instance_;
  bool exact_;
  std::vector<std::uint32_t> order_;                 ///< the facility of each depth
  std::vector<std::uint32_t> locations_;             ///< by facility
  std::vector<bool> taken_;                          ///< by location
  std::vector<double> costs_{0};                     ///< among the placed facilities, at each depth so far
  std::vector<std::vector<std::uint32_t>> choices_;  ///< at each depth
};

}  // namespace qap
