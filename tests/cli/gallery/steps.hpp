#pragma once

#include "exhibit.hpp"

namespace gallery {

struct SkipsLastGenome : Exhibit<Bits> {
  static constexpr auto name = "skips-last";
  void initialize(std::span<const Genes> genomes, Rng& /*rng*/) const {
    for (std::size_t i = 0; i + 1 < genomes.size(); ++i) std::ranges::fill(genomes[i], 1);
  }
};

struct Unsorts : Exhibit<Permutation> {
  static constexpr auto name = "unsorts";
  void repair(Genes genes, Rng& /*rng*/) const { genes.back() = 0; }
};

struct ForgetsLevel : AnyEncoding {
  static constexpr auto name = "forgets-level";
  bool accepts(const AcceptanceStep& /*step*/, Rng& /*rng*/) { return ++steps % 3 == 0; }
  int steps = 0;
};

struct RefusesAll : AnyEncoding {
  static constexpr auto name = "refuses-all";
  bool accepts(const AcceptanceStep& /*step*/, double /*temperature*/, Rng& /*rng*/) const { return false; }
};

struct DividesByGap : AnyEncoding {
  static constexpr auto name = "divides-by-gap";
  void make_mutant(const Donors& donors, std::span<double> mutant, Rng& /*rng*/) const {
    for (std::size_t i = 0; i < mutant.size(); ++i) mutant[i] = 1 / (donors[0][i] - donors[1][i]);
  }
};

struct ForgetsChildren : Exhibit<Bits> {
  static constexpr auto name = "forgets-children";
  void mutate(Genes genes, Rng& /*rng*/) const { genes[seen % genes.size()] ^= 1; }
  void observe(std::span<const ScoredChild<Bits>> children) { seen += children.size(); }
  std::size_t seen = 0;
};

}  // namespace gallery
