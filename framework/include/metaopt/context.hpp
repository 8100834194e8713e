#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <metaopt/abi/operators.hpp>
#include <metaopt/views.hpp>

namespace metaopt {
namespace detail {

template <class Encoding>
struct GeneOf {
  using Type = typename Encoding::Gene;
};
template <>
struct GeneOf<void> {
  using Type = std::byte;
};

/// The share of one closed tour's edges that the other lacks. `next` is memory for as many genes.
inline double tour_distance(const std::uint32_t* one, const std::uint32_t* other, std::span<std::uint32_t> next) {
  const std::size_t length = next.size();
  for (std::size_t i = 0; i < length; ++i) next[one[i]] = one[i + 1 < length ? i + 1 : 0];
  std::size_t lacking = 0;
  for (std::size_t i = 0; i < length; ++i) {
    const std::uint32_t to = other[i + 1 < length ? i + 1 : 0];
    lacking += next[other[i]] != to && next[to] != other[i] ? 1 : 0;
  }
  return static_cast<double>(lacking) / static_cast<double>(length);
}

}  // namespace detail

/// The optional last argument of an operator. Selection and replacement, which fit any encoding, take `Context<>`.
template <class Encoding = void>
class Context {
 public:
  explicit Context(const abi::Context& context) : context_(context) {}

  /// The problem's encoding, with its bounds.
  [[nodiscard]] const auto& encoding() const { return *static_cast<const Encoding*>(context_.encoding); }

  /// Memory with any contents, valid until the operator returns. Once it has grown, nothing is allocated.
  template <class Item>
  [[nodiscard]] std::span<Item> scratch(std::size_t count) const {
    static_assert(std::is_trivially_copyable_v<Item>, "metaopt: scratch memory holds trivially copyable items");
    return {static_cast<Item*>(context_.scratch->buffer(buffers_++, count * sizeof(Item))), count};
  }

  [[nodiscard]] std::uint64_t iteration() const { return context_.iteration; }
  /// The share of the run's budget that is spent, from 0 to 1.
  [[nodiscard]] double budget_spent() const { return context_.problem->budget_spent(); }

  /// The scores of the population; empty if the algorithm has none.
  [[nodiscard]] std::span<const Score> scores() const { return {context_.population.scores, context_.population.size}; }

  /// The genes of the individual with that index in `scores()`. For a replacement, the children follow the parents.
  [[nodiscard]] auto individual(std::size_t index) const {
    using Gene = typename Encoding::Gene;
    return std::span<const Gene>(static_cast<const Gene*>(genome(index)), context_.length);
  }

  /// The same as a row of bytes, for an operator that names no encoding.
  [[nodiscard]] const void* genome(std::size_t index) const {
    const std::size_t parents = context_.population.size;
    if (index >= parents + context_.children.size) refuse_individual(index);
    return index < parents ? context_.population.genomes[index] : context_.children.genomes[index - parents];
  }

  /// How much two individuals differ, from 0 to 1.
  [[nodiscard]] double distance(std::size_t one, std::size_t other) const {
    if (!knows_tour_ && view<Distances>() != nullptr) tour_ = scratch<std::uint32_t>(context_.length);
    knows_tour_ = true;
    if (tour_.empty()) return context_.problem->encoding().distance(genome(one), genome(other));
    return detail::tour_distance(static_cast<const std::uint32_t*>(genome(one)),
                                 static_cast<const std::uint32_t*>(genome(other)), tour_);
  }

  /// Null if the problem does not offer it.
  template <class View>
  [[nodiscard]] const View* view() const {
    return context_.problem->view<View>();
  }

 private:
  [[noreturn]] void refuse_individual(std::size_t index) const {
    throw std::out_of_range("it asks for individual " + std::to_string(index) + ", but the algorithm shows it only " +
                            std::to_string(context_.population.size + context_.children.size));
  }

  const abi::Context& context_;
  mutable std::size_t buffers_ = 0;
  mutable bool knows_tour_ = false;
  mutable std::span<std::uint32_t> tour_;  ///< working memory, if the problem is a round trip
};

/// What an operator's `observe` is shown of a child. With one parent, both are that one.
template <class Encoding = void>
struct ScoredChild {
  using Genes = std::span<const typename detail::GeneOf<Encoding>::Type>;

  Genes genes;
  Score score;
  std::array<Genes, 2> parents;  ///< it takes after the first
  std::array<Score, 2> parent_scores;
  bool is_own = false;  ///< this operator has helped to make it
};

/// What a replacement chooses from. Survivor i is parent i; survivor parents.size() + i is child i.
struct Generation {
  std::span<const Score> parents;
  std::span<const Score> children;
  /// Child i takes after parent parent_of[i].
  std::span<const std::uint32_t> parent_of;

  [[nodiscard]] std::uint32_t child(std::size_t index) const {
    return static_cast<std::uint32_t>(parents.size() + index);
  }
  [[nodiscard]] Score score(std::size_t survivor) const {
    return survivor < parents.size() ? parents[survivor] : children[survivor - parents.size()];
  }
};

}  // namespace metaopt
