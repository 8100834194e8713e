#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

namespace metaopt::neighborhood {

/// Or (1976). A move exchanges two adjacent blocks. A position owns the moves whose blocks meet just before it, and
/// also lists those that meet just after it.
struct OrOpt {
  static constexpr auto name = "or-opt";
  static constexpr auto summary = "Moves a short block of genes to another position";
  static constexpr auto kind = moves::shift;
  using Encoding = Permutation;
  using Genes = std::span<const Encoding::Gene>;

  std::size_t length = 3;

  void declare(Parameters& parameters) {
    parameters.number("length", length, {1, infinity}, "The most genes in the shorter of the two blocks exchanged");
  }

  Move propose(Genes genes, Rng& rng) const {
    const std::size_t size = 1 + rng.below(std::min(length, genes.size() / 2));
    const auto [from, to] = rng.two_below(genes.size() - size + 1);
    return from < to ? Move::shift(from, from + size, to + size) : Move::shift(to, from, from + size);
  }

  bool contains(const Move& shift) const {
    return std::min(shift.second - shift.first, shift.third - shift.second) <= length;
  }

  std::size_t own_degree(std::size_t position, const Context<Encoding>& context) const {
    return meeting_at(position, context.encoding().length());
  }

  std::size_t degree(std::size_t position, const Context<Encoding>& context) const {
    return own_degree(position, context) + own_degree(position + 1, context);
  }

  Move move(Genes genes, std::size_t position, std::size_t index) const {
    std::size_t middle = position;
    if (const std::size_t own = meeting_at(position, genes.size()); index >= own) {
      index -= own;
      ++middle;
    }
    // First a short left block with any right one, then a long left block with a short right one.
    const std::size_t short_lefts = std::min(length, middle);
    std::size_t rights = genes.size() - middle;
    std::size_t begin = middle - 1;
    if (index >= short_lefts * rights) {
      index -= short_lefts * rights;
      begin -= short_lefts;
      rights = std::min(length, rights);
    }
    return Move::shift(begin - index / rights, middle, middle + 1 + index % rights);
  }

 private:
  [[nodiscard]] std::size_t meeting_at(std::size_t middle, std::size_t size) const {
    const std::size_t short_lefts = std::min(length, middle);
    return short_lefts * (size - middle) + (middle - short_lefts) * std::min(length, size - middle);
  }
};

}  // namespace metaopt::neighborhood
