#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <metaopt/abi/variables.hpp>
#include <metaopt/plugin.hpp>

// Moves on a few neighbouring genes at once, such as a stretch of days in a roster.

namespace metaopt::neighborhood {

template <class Number>
Move run_move(MoveKind kind, std::size_t first, std::size_t second, std::size_t third, Number value) {
  return {kind, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(second),
          static_cast<std::uint32_t>(third), static_cast<double>(value)};
}

/// Only such positions exchange their genes, since a move must stay valid when the genome has changed.
template <class Bounded>
bool same_bounds(const Bounded& encoding, std::size_t one, std::size_t other) {
  return encoding.lower(one) == encoding.lower(other) && encoding.upper(one) == encoding.upper(other);
}

/// What they share. Genes are often a table that is stored row by row, and a run then lies along a row or down a
/// column. A model that is one table tells its width. Otherwise every divisor of the genome's length is tried as one.
template <class Bounded>
class Runs {
 public:
  using Encoding = Bounded;
  using Gene = typename Encoding::Gene;
  using Genes = std::span<const Gene>;

  void declare(Parameters& parameters) {
    parameters.number("length", longest_, {1, 1000}, "The most genes in a run; slide-run takes up to twice as many");
  }

  void prepare(const abi::Problem& problem) {
    const std::size_t size = problem.encoding().length();
    const abi::Variables* model = problem.view<abi::Variables>();
    if (model != nullptr && model->variable_count == 1 && model->variables->shape.rows > 1) {
      widths_ = {model->variables->shape.columns};
      return;
    }
    for (std::size_t width = 3; width * width <= size; ++width) {
      if (size % width == 0) widths_.insert(widths_.end(), {width, size / width});
    }
  }

 protected:
  static constexpr int most_draws = 16;  // for a move that is legal and changes something

  std::size_t draw_width(Rng& rng) const { return widths_.empty() ? 1 : widths_[rng.below(widths_.size())]; }
  /// Mostly along a row.
  std::size_t draw_stride(Rng& rng) const { return rng.chance(0.2) ? draw_width(rng) : 1; }

  std::size_t longest_ = 6;

 private:
  std::vector<std::size_t> widths_;
};

/// A move gives `second` genes, from position `first` on and `third` apart, the value `value`.
template <class Bounded>
struct FillRun : Runs<Bounded> {
  static constexpr auto name = "fill-run";
  static constexpr auto summary = "Gives a short run of genes one value";
  static constexpr auto kind = move_kind("fill-run");
  using typename Runs<Bounded>::Gene;
  using typename Runs<Bounded>::Genes;

  Move propose(Genes genes, Rng& rng, const Context<Bounded>& context) const {
    for (int draw = 0; draw < this->most_draws; ++draw) {
      const std::size_t stride = this->draw_stride(rng);
      const std::size_t first = rng.below(genes.size());
      const std::size_t wanted = std::min<std::size_t>(2, this->longest_) + rng.below(this->longest_ - 1);
      const Gene value = context.encoding().random_gene(first, rng);
      std::size_t count = 0;
      bool changes = false;
      for (std::size_t at = first; count < wanted && at < genes.size(); at += stride, ++count) {
        if (value < context.encoding().lower(at) || value > context.encoding().upper(at)) break;
        changes = changes || genes[at] != value;
      }
      if (changes) return run_move(kind, first, count, stride, value);
    }
    return {kind};
  }

  void apply(std::span<Gene> genes, const Move& move) const {
    for (std::size_t i = 0; i < move.second; ++i) genes[move.first + i * move.third] = static_cast<Gene>(move.value);
  }

  /// As an assignment to the first gene that changes, so that one tabu list serves all moves.
  Touched touches(Genes genes, const Move& move) const {
    std::size_t at = move.first;
    for (std::size_t i = 1; i < move.second && genes[at] == move.value; ++i) at += move.third;
    return touched_by(genes, Move::assign(at, move.second > 0 ? move.value : genes[at]));
  }
};

/// A move exchanges the `third` genes from position `first` on with those from `second` on; a run's genes are `value`
/// apart.
template <class Bounded>
struct SwapRuns : Runs<Bounded> {
  static constexpr auto name = "swap-runs";
  static constexpr auto summary = "Exchanges two short runs of genes, often the same columns of two rows";
  static constexpr auto kind = move_kind("swap-runs");
  using typename Runs<Bounded>::Gene;
  using typename Runs<Bounded>::Genes;

  Move propose(Genes genes, Rng& rng, const Context<Bounded>& context) const {
    const Bounded& bounds = context.encoding();
    for (int draw = 0; draw < this->most_draws; ++draw) {
      const std::size_t first = rng.below(genes.size());
      const auto [second, stride] = draw_partner(first, genes.size(), rng);
      const std::size_t wanted = 1 + rng.below(this->longest_);
      const std::size_t apart = std::max(first, second) - std::min(first, second);
      std::size_t count = 0;
      bool changes = false;
      for (std::size_t one = first, other = second; count < wanted; one += stride, other += stride, ++count) {
        if (std::max(one, other) >= genes.size() || count * stride == apart) break;
        if (!same_bounds(bounds, one, other)) break;
        changes = changes || genes[one] != genes[other];
      }
      if (changes) return run_move(kind, first, second, count, stride);
    }
    return {kind};
  }

  void apply(std::span<Gene> genes, const Move& move) const {
    const auto stride = static_cast<std::size_t>(move.value);
    for (std::size_t i = 0; i < move.third; ++i)
      std::swap(genes[move.first + i * stride], genes[move.second + i * stride]);
  }

  /// As a swap of the first two genes that differ.
  Touched touches(Genes genes, const Move& move) const {
    std::size_t along = 0;
    for (std::size_t i = 1; i < move.third && genes[move.first + along] == genes[move.second + along]; ++i) {
      along += static_cast<std::size_t>(move.value);
    }
    return touched_by(genes, Move::swap(move.first + along, move.second + along));
  }

 private:
  /// Where the other run begins, and the stride of both.
  std::pair<std::size_t, std::size_t> draw_partner(std::size_t first, std::size_t size, Rng& rng) const {
    const std::size_t width = this->draw_width(rng);
    const double draw = rng.uniform();
    if (draw < 0.2) {  // nearby
      const std::size_t reach = 2 * this->longest_;
      return {first - std::min(first, reach) + rng.below(2 * reach + 1), 1};
    }
    if (draw < 0.4) return {first - first % width + rng.below(width), width};  // two columns
    return {first % width + width * rng.below(size / width), 1};               // two rows
  }
};

/// A move rotates `second` genes, from position `first` on and `third` apart: forwards if `value` is 1, else backwards.
template <class Bounded>
struct SlideRun : Runs<Bounded> {
  static constexpr auto name = "slide-run";
  static constexpr auto summary = "Slides a run of genes one place along; the gene in its way goes to the other end";
  static constexpr auto kind = move_kind("slide-run");
  using typename Runs<Bounded>::Gene;
  using typename Runs<Bounded>::Genes;

  Move propose(Genes genes, Rng& rng, const Context<Bounded>& context) const {
    for (int draw = 0; draw < this->most_draws; ++draw) {
      const std::size_t stride = this->draw_stride(rng);
      const std::size_t first = rng.below(genes.size());
      const std::size_t wanted = 2 + rng.below(2 * this->longest_);
      std::size_t count = 0;
      bool changes = false;
      for (std::size_t at = first; count < wanted && at < genes.size(); at += stride, ++count) {
        if (!same_bounds(context.encoding(), first, at)) break;
        changes = changes || genes[at] != genes[first];
      }
      if (changes) return run_move(kind, first, count, stride, rng.below(2));
    }
    return {kind};
  }

  void apply(std::span<Gene> genes, const Move& move) const {
    for (std::size_t i = 1; i < move.second; ++i) {
      const std::size_t at = move.first + (move.value == 1 ? move.second - i : i) * move.third;
      std::swap(genes[at - move.third], genes[at]);
    }
  }

  /// As a swap of its two ends.
  Touched touches(Genes genes, const Move& move) const {
    return touched_by(genes, Move::swap(move.first, move.first + (std::max(move.second, 1U) - 1) * move.third));
  }
};

/// A mutation that makes one of a neighbourhood's moves.
template <class Moves>
struct OneMove {
  static constexpr auto name = Moves::name;
  static constexpr auto summary = Moves::summary;
  using Encoding = typename Moves::Encoding;

  void declare(Parameters& parameters) { moves.declare(parameters); }
  void prepare(const abi::Problem& problem) { moves.prepare(problem); }
  void mutate(std::span<typename Encoding::Gene> genes, Rng& rng, const Context<Encoding>& context) const {
    moves.apply(genes, moves.propose(genes, rng, context));
  }

  Moves moves;
};

}  // namespace metaopt::neighborhood
