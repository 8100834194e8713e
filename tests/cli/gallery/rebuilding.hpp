#pragma once

#include <metaopt/draft.hpp>

#include "exhibit.hpp"

namespace gallery {

struct WantsTwo : AnyEncoding {
  static constexpr auto name = "wants-two";
  void ruin(Draft& draft, std::size_t /*count*/, Rng& /*rng*/) const { draft.remove(1); }
};

struct RemovesNothing : AnyEncoding {
  static constexpr auto name = "removes-nothing";
  void ruin(Draft& /*draft*/, std::size_t /*count*/, Rng& /*rng*/) const {}
};

/// The list of removed items shrinks as it goes.
struct SkipsItems : AnyEncoding {
  static constexpr auto name = "skips-items";
  void recreate(Draft& draft, Rng& /*rng*/) const {
    for (std::size_t i = 0; i < draft.removed().size(); ++i) draft.insert(draft.removed()[i], {});
  }
};

/// The objective is the first item.
struct Leader : Exhibit<Permutation> {
  [[nodiscard]] Encoding encoding() const { return Encoding(5); }
  [[nodiscard]] double evaluate(ConstGenes genes) const { return genes.empty() ? 0 : genes[0]; }
};

struct OtherScore : Leader {
  static constexpr auto name = "other-score";
  [[nodiscard]] OtherScore insertions() const { return *this; }
  [[nodiscard]] double score(std::size_t /*list*/, ConstGenes items) const { return evaluate(items) + 1; }
};

struct WrongPrice : Leader {
  static constexpr auto name = "wrong-price";
  [[nodiscard]] WrongPrice insertions() const { return *this; }
  [[nodiscard]] double score(std::size_t /*list*/, ConstGenes items) const { return evaluate(items); }
  void price(std::size_t /*list*/, ConstGenes /*items*/, std::uint32_t /*item*/, std::span<Change> added) const {
    std::ranges::fill(added, Change());
  }
};

}  // namespace gallery
