#pragma once

#include <cstdlib>
#include <sstream>

#include "line.hpp"

namespace gallery {

struct Fractions : AnyEncoding {
  using Gene = double;

  [[nodiscard]] std::size_t length() const { return 3; }
  void randomize(std::span<Gene> genes, Rng& rng) const {
    for (Gene& gene : genes) gene = rng.uniform();
  }
  [[nodiscard]] bool valid(std::span<const Gene> /*genes*/) const { return true; }
  [[nodiscard]] std::string write(std::span<const Gene> genes) const {
    std::string text;
    for (const Gene gene : genes) text += std::to_string(gene) + " ";
    return text;
  }
  void read(std::string_view text, std::span<Gene> genes) const {
    std::istringstream numbers{std::string(text)};
    for (Gene& gene : genes) numbers >> gene;
  }
};

/// Six decimals do not hold a double.
struct LossyText : Fractions {
  static constexpr auto name = "lossy-text";
};

struct InvalidDraw : Fractions {
  static constexpr auto name = "invalid-draw";
  [[nodiscard]] bool valid(std::span<const Gene> genes) const { return genes[0] < 0.5; }
};

struct Noisy : Line {
  static constexpr auto name = "noisy";
  [[nodiscard]] double evaluate(Order genes) const { return Line::evaluate(genes) + (std::rand() % 500 == 0 ? 1 : 0); }
};

struct NanObjective : Line {
  static constexpr auto name = "not-a-number";
  [[nodiscard]] double evaluate(Order genes) const { return std::sqrt(2.0 - genes[0]); }
};

struct FalseBest : Line {
  static constexpr auto name = "false-best";
  [[nodiscard]] double best_possible() const { return 0.3; }
};

struct BadGreedy : Line {
  static constexpr auto name = "bad-greedy";
  void greedy(Genes genes, Rng& /*rng*/) const { std::ranges::fill(genes, 0); }
};

struct AdjacentDelta : Line {
  static constexpr auto name = "adjacent-delta";
  struct State : LineState {
    [[nodiscard]] double delta(Order genes, const Move& move) const {
      return LineState::delta(genes, move) + (move.first == move.second + 1 ? 0.01 : 0);
    }
  };
  [[nodiscard]] State state() const { return {}; }
};

struct StaleState : Line {
  static constexpr auto name = "stale-state";
  struct State : LineState {
    void reset(Order genes) {
      LineState::reset(genes);
      applied = 0;
    }
    void apply(Order genes, const Move& move) {
      if (++applied < 50) LineState::apply(genes, move);
    }
    int applied = 0;
  };
  [[nodiscard]] State state() const { return {}; }
};

struct BadSuggestion : Line {
  static constexpr auto name = "bad-suggestion";
  struct State : LineState {
    std::optional<std::size_t> suggest(Order /*genes*/, std::size_t position, MoveKind /*kind*/, std::span<Move> out) {
      out[0] = Move::swap(position, position + 1);
      return 1;
    }
  };
  [[nodiscard]] State state() const { return {}; }
};

struct LosesSolutions : Line {
  static constexpr auto name = "loses-solutions";
  struct Tree : LineTree {
    using LineTree::LineTree;
    [[nodiscard]] bool allows(Choice next) const { return next != Choice{1, 2}; }
  };
  [[nodiscard]] Tree tree(TreeOptions /*options*/) const { return Tree(size); }
};

/// Its bound only gets weaker, so it loses nothing.
struct BadUndo : Line {
  static constexpr auto name = "bad-undo";
  struct Tree : LineTree {
    using LineTree::LineTree;
    void pop(Choice last) {
      LineTree::pop(last);
      cost -= 1;
    }
  };
  [[nodiscard]] Tree tree(TreeOptions /*options*/) const { return Tree(size); }
};

struct CuttingBound : Line {
  static constexpr auto name = "cutting-bound";
  struct Tree : LineTree {
    using LineTree::LineTree;
    [[nodiscard]] double bound() const { return cost + 0.25 * static_cast<double>(branch()); }
  };
  [[nodiscard]] Tree tree(TreeOptions /*options*/) const { return Tree(size); }
};

struct Miscounts : Line {
  static constexpr auto name = "miscounts";
  [[nodiscard]] std::optional<LineCounter> counter(bool /*unique*/) const {
    return LineCounter{size, std::min<std::size_t>(size, 3)};
  }
};

}  // namespace gallery
