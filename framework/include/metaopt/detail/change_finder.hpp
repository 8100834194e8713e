#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include <metaopt/abi/changes.hpp>
#include <metaopt/abi/operators.hpp>
#include <metaopt/detail/gene_places.hpp>
#include <metaopt/genome.hpp>

namespace metaopt::detail {

/// Finds the genes that a move changes, by making it on a copy of the genome.
class ChangeFinder {
 public:
  explicit ChangeFinder(const abi::Encoding& encoding) : places_(encoding) {}

  [[nodiscard]] const GenePlaces& places() const { return places_; }

  void reset(const Genome& genome) { copy_ = genome; }
  /// The genome has changed at these positions.
  void follow(const Genome& genome, abi::Positions changed) {
    for (const std::uint32_t position : std::span(changed.data, changed.size)) {
      places_.at(position).copy(copy_.data(), genome.data());
    }
  }

  std::span<const abi::Changes::Change> find(const Genome& genome, const abi::Neighborhood& neighborhood,
                                             const Move& move, const abi::Context& context) {
    changes_.clear();
    neighborhood.apply(copy_.data(), move, context);
    const std::span<const GenePlaces::Stretch> stretches = places_.stretches();
    // On a mixed genome, a move's kind is raised by the index of its segment.
    const auto is = [&](MoveKind kind) { return move.kind - kind < stretches.size(); };
    if (is(moves::assign)) {
      compare(genome, stretches[move.kind - moves::assign], move.first, move.first + 1);
    } else if (is(moves::swap)) {
      for (const std::size_t at : {move.first, move.second})
        compare(genome, stretches[move.kind - moves::swap], at, at + 1);
    } else if (is(moves::reverse)) {
      compare(genome, stretches[move.kind - moves::reverse], move.first, move.second);
    } else if (is(moves::shift)) {
      compare(genome, stretches[move.kind - moves::shift], move.first, move.third);
    } else {
      for (const GenePlaces::Stretch& stretch : stretches) compare_all(genome, stretch);
    }
    return changes_;
  }

 private:
  /// Notes the genes that differ, and puts them back.
  void compare(const Genome& genome, const GenePlaces::Stretch& stretch, std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      const GenePlace place = stretch.at(index);
      const double gene = place.read(copy_.data());
      if (gene == place.read(genome.data())) continue;
      changes_.push_back({static_cast<std::uint32_t>(stretch.first + index), gene});
      place.copy(copy_.data(), genome.data());
    }
  }

  /// Halves the stretch, and skips each half whose bytes are the same.
  void compare_all(const Genome& genome, const GenePlaces::Stretch& stretch, std::size_t begin = 0,
                   std::size_t size = 0) {
    constexpr std::size_t few_genes = 16;
    if (size == 0) size = stretch.length;
    const GenePlace start = stretch.at(begin);
    if (std::memcmp(&copy_[start.offset], &genome[start.offset], size * start.size()) == 0) return;
    if (size <= few_genes) return compare(genome, stretch, begin, begin + size);
    compare_all(genome, stretch, begin, size / 2);
    compare_all(genome, stretch, begin + size / 2, size - size / 2);
  }

  GenePlaces places_;
  Genome copy_;
  std::vector<abi::Changes::Change> changes_;
};

}  // namespace metaopt::detail
