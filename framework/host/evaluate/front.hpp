#pragma once

#include <cstdint>
#include <metaopt/abi/problem.hpp>
#include <metaopt/fronts/points.hpp>
#include <metaopt/genome.hpp>
#include <vector>

namespace metaopt::host {

/// Genomes with finite costs, of which none dominates another, in lexicographic order. Of equals it keeps the first.
class Front {
 public:
  /// The problem has several objectives. The front has room for many more than the `shown` points that it is to
  /// yield, and drops half of its points when that is full.
  Front(const abi::Problem& problem, std::size_t shown);

  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  [[nodiscard]] fronts::Point costs(std::size_t index) const { return {&costs_[index * objectives_], objectives_}; }
  [[nodiscard]] const void* genome(std::size_t index) const { return &genomes_[slots_[index] * genome_size_]; }
  [[nodiscard]] fronts::Points points() const;
  /// Whether it still has every undominated point that it was given.
  [[nodiscard]] bool is_whole() const { return is_whole_; }

  [[nodiscard]] bool covers(fronts::Point point) const;
  /// Whether it has a point that this one dominates. It does not cover this one.
  [[nodiscard]] bool is_beaten_by(fronts::Point point) const;
  /// Returns whether it was taken.
  bool add(const void* genes, fronts::Point point);
  void merge(const Front& other);
  void clear();
  /// Keeps so many, spread over the whole and with the best in each objective.
  void thin_to(std::size_t count);

  void archive(Archive& archive);

 private:
  /// The number of points that come before it in lexicographic order, or equal it.
  [[nodiscard]] std::size_t place_of(fronts::Point point) const;
  [[nodiscard]] bool is_covered_before(std::size_t place, fronts::Point point) const;
  void remove_covered_from(std::size_t place, fronts::Point point);
  void keep_only(const fronts::Indices& kept);

  std::size_t objectives_;
  std::size_t genome_size_;
  std::size_t capacity_;
  std::vector<double> costs_;
  std::vector<std::uint32_t> slots_;  ///< of each point's genome, which stays where it is
  std::vector<std::uint32_t> free_slots_;
  Genome genomes_;
  bool is_whole_ = true;
};

}  // namespace metaopt::host
