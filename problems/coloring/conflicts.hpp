#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <metaopt/archive.hpp>
#include <metaopt/move.hpp>

#include "graph.hpp"

namespace coloring {

/// The incremental state: how many neighbours of each colour each vertex has, and which vertices are in conflict.
class Conflicts {
 public:
  Conflicts(const Graph& graph, std::size_t colors) : graph_(graph), colors_(colors) {}

  [[nodiscard]] bool knows(metaopt::MoveKind kind) const { return kind == metaopt::moves::assign; }

  void reset(Colors colors) {
    counts_.assign(graph_.size() * colors_, 0);
    places_.assign(graph_.size(), 0);
    in_conflict_.clear();
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      for (const Vertex neighbor : graph_.neighbors(vertex)) ++count(vertex, colors[neighbor]);
      if (count(vertex, colors[vertex]) > 0) enlist(vertex);
    }
  }

  double delta(Colors colors, const metaopt::Move& assign) {
    return count(assign.first, static_cast<std::int32_t>(assign.value)) - count(assign.first, colors[assign.first]);
  }

  void apply(Colors colors, const metaopt::Move& assign) {
    const Vertex vertex = assign.first;
    const std::int32_t from = colors[vertex];
    const auto to = static_cast<std::int32_t>(assign.value);
    if (from == to) return;
    for (const Vertex neighbor : graph_.neighbors(vertex)) {
      const bool freed = --count(neighbor, from) == 0;
      const bool caught = ++count(neighbor, to) == 1;
      if (colors[neighbor] == from && freed) dismiss(neighbor);
      if (colors[neighbor] == to && caught) enlist(neighbor);
    }
    if (count(vertex, from) > 0 && count(vertex, to) == 0) dismiss(vertex);
    if (count(vertex, from) == 0 && count(vertex, to) > 0) enlist(vertex);
  }

  [[nodiscard]] std::span<const Vertex> focus(Colors /*colors*/) const { return in_conflict_; }

  /// The order of the focus depends on past moves.
  void archive(metaopt::Archive& archive) {
    archive(in_conflict_);
    for (std::uint32_t place = 0; place < in_conflict_.size(); ++place) places_.at(in_conflict_[place]) = place;
  }

 private:
  std::int32_t& count(std::size_t vertex, std::int32_t color) { return counts_[vertex * colors_ + color]; }

  void enlist(Vertex vertex) {
    places_[vertex] = static_cast<std::uint32_t>(in_conflict_.size());
    in_conflict_.push_back(vertex);
  }

  void dismiss(Vertex vertex) {
    in_conflict_[places_[vertex]] = in_conflict_.back();
    places_[in_conflict_.back()] = places_[vertex];
    in_conflict_.pop_back();
  }

  const Graph& graph_;
  std::size_t colors_;
  std::vector<std::int32_t> counts_;
  std::vector<Vertex> in_conflict_;
  std::vector<std::uint32_t> places_;  ///< of each vertex in that list
};

}  // namespace coloring
