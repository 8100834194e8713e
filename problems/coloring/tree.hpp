#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <metaopt/tree.hpp>

#include "partial.hpp"

namespace coloring {

/// Colours one vertex a level. Unused colours are interchangeable, so it tries only one of them unless every colouring
/// is wanted.
class Tree {
 public:
  Tree(const Graph& graph, std::size_t colors, metaopt::TreeOptions options)
      : graph_(graph),
        palette_(static_cast<std::int32_t>(colors)),
        partial_(graph, colors),
        looks_ahead_(options.pruning == metaopt::Pruning::automatic || options.pruning == metaopt::Pruning::forward),
        levels_{{.used = options.exhaustive ? palette_ : 0}} {}

  [[nodiscard]] bool complete() const { return levels_.size() > graph_.size(); }

  [[nodiscard]] bool looks_ahead() const { return looks_ahead_; }

  std::size_t branch() {
    Level& level = levels_.back();
    level.vertex = looks_ahead_ ? partial_.most_constrained() : static_cast<Vertex>(levels_.size() - 1);
    return looks_ahead_ && partial_.cornered(level.vertex) ? 0 : std::min(level.used + 1, palette_);
  }

  [[nodiscard]] metaopt::Choice choice(std::size_t index) const {
    return {levels_.back().vertex, static_cast<std::int32_t>(index)};
  }

  [[nodiscard]] bool allows(metaopt::Choice choice) const {
    return partial_.around(choice.position)[choice.value] == 0;
  }

  [[nodiscard]] std::optional<std::size_t> blame(metaopt::Choice choice) const {
    for (const Vertex neighbor : graph_.neighbors(choice.position)) {
      if (partial_.colors()[neighbor] == choice.value) return neighbor;
    }
    return std::nullopt;
  }

  void push(metaopt::Choice choice) {
    partial_.paint(choice.position, choice.value);
    levels_.push_back({.used = std::max(levels_.back().used, choice.value + 1)});
  }

  void pop(metaopt::Choice choice) {
    partial_.erase(choice.position);
    levels_.pop_back();
  }

  void write(std::span<std::int32_t> colors) const { std::ranges::copy(partial_.colors(), colors.begin()); }

 private:
  struct Level {
    Vertex vertex = 0;
    std::int32_t used = 0;  ///< colours, by the levels above
  };

  const Graph& graph_;
  std::int32_t palette_;
  Partial partial_;
  bool looks_ahead_;
  std::vector<Level> levels_;
};

}  // namespace coloring
