#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "shop_graph.hpp"

namespace declared {

/// Tabu search on a shop's longest path. An event moves to an end of its run on a machine, or one at an end into the
/// run (Zhang, Li, Guan and Rao, 2007), or it moves to another machine (Mastrolilli and Gambardella, 2000).
class ShopTabu {
 public:
  ShopTabu(const Project& project, const Shop& shop)
      : graph(project, shop),
        project_(project),
        shop_(shop),
        ends_(std::bit_ceil(std::min<std::size_t>(64 * project.events(), 1 << 16))) {}

  void forget() { now_ += 1000; }

  /// Makes the best move that is not tabu, or that promises to beat `record`. False if there is none at all.
  bool step(double record, Rng& rng) {
    constexpr std::size_t tenure = 6;
    constexpr std::size_t mode_tenure = 10;
    ++now_;
    Choice choice{record, rng};
    find_path(rng);
    for (std::size_t first = 0, last = 0; first < path_.size(); first = ++last) {
      while (last + 1 < path_.size() && graph[path_[last]].after == path_[last + 1]) ++last;
      if (last > first)
        consider_run(graph[path_[first]].machine, graph[path_[first]].index, graph[path_[last]].index, choice);
    }
    for (const Index event : path_) {
      for (Index mode = 0; mode < shop_.modes[event].size(); ++mode) {
        if (mode != graph[event].mode) consider_mode(event, mode, choice);
      }
    }
    const Move move = choice.best.event != none ? choice.best : choice.any;
    if (move.event == none) return false;
    const ShopGraph::Event& own = graph[move.event];
    if (move.mode != own.mode) {
      end_of(move.event, ~own.mode) = now_ + mode_tenure + rng.below(mode_tenure);
    } else {
      const std::uint64_t end = now_ + tenure + rng.below(tenure);
      for_each_turned(move, [&](Index earlier, Index later) { end_of(later, earlier) = end; });
    }
    graph.move(move.event, move.mode, move.index);
    return true;
  }

  void archive(metaopt::Archive& archive) {
    const std::size_t size = ends_.size();
    archive(now_, ends_);
    ends_.resize(size);
  }

  ShopGraph graph;

 private:
  struct Move {
    Index event = none;
    Index mode = 0;
    std::size_t index = 0;
  };

  struct Choice {
    [[nodiscard]] bool is_worth(double estimate) const { return estimate <= least; }

    void consider(Move move, double estimate, bool is_tabu) {
      if (is_tabu && estimate >= record) {
        if (best.event == none && rng.below(++tabu_moves) == 0) any = move;
        return;
      }
      equals = estimate < least ? 1 : equals + 1;
      least = estimate;
      if (equals == 1 || rng.below(equals) == 0) best = move;
    }

    double record;
    Rng& rng;
    Move best = {};
    Move any = {};  ///< of those that are tabu
    double least = infinity;
    std::size_t equals = 0;
    std::size_t tabu_moves = 0;
  };

  /// Until when the one may not come before the other again, or not have a mode. Pairs share their entries by chance.
  std::uint64_t& end_of(Index one, Index other) {
    return ends_[((std::uint64_t{one} << 32 | other) * 0x9e3779b97f4a7c15 >> 40) & (ends_.size() - 1)];
  }

  /// The pairs whose order a move on one machine turns, in their new order.
  template <class Visit>
  void for_each_turned(Move move, const Visit& visit) const {
    const ShopGraph::Event& own = graph[move.event];
    const std::span<const Index> sequence = graph.sequence(own.machine);
    for (std::size_t at = own.index + 1; at <= move.index; ++at) visit(sequence[at], move.event);
    for (std::size_t at = move.index; at < own.index; ++at) visit(move.event, sequence[at]);
  }

  /// Any of the longest.
  void find_path(Rng& rng) {
    path_.clear();
    Index next = none;
    std::size_t count = 0;
    const auto offer = [&](Index event, double head) {
      if (head + graph.tail_of(event) <= graph.lateness() - 1e-6) return;
      ++count;
      if (count == 1 || rng.below(count) == 0) next = event;
    };
    for (Index event = 0; event < project_.events(); ++event) offer(event, graph[event].release);
    while (next != none) {
      const Index event = path_.emplace_back(std::exchange(next, none));
      count = 0;
      offer(graph[event].after, graph.end_of(event));
      for (const Project::Link link : project_.later[event]) offer(link.event, graph[event].head + graph.lag(link));
    }
  }

  [[nodiscard]] bool may_follow(Index event, Index other) const {
    return std::ranges::all_of(project_.later[event],
                               [&](Project::Link link) { return graph.has_no_path(link.event, other); });
  }
  [[nodiscard]] bool may_precede(Index event, Index other) const {
    return std::ranges::all_of(project_.earlier[event],
                               [&](Project::Link link) { return graph.has_no_path(other, link.event); });
  }

  void consider_run(Index machine, std::size_t first, std::size_t last, Choice& choice) {
    for (std::size_t at = first; at < last; ++at) consider_shift(machine, at, last, choice);
    for (std::size_t at = first + 1; at <= last && last > first + 1; ++at) consider_shift(machine, at, first, choice);
    for (std::size_t at = first + 2; at < last; ++at) consider_shift(machine, first, at, choice);
    for (std::size_t at = first + 1; at + 1 < last; ++at) consider_shift(machine, last, at, choice);
  }

  /// Estimates the longest path through the events that shift (Balas and Vazacopoulos, 1998).
  void consider_shift(Index machine, std::size_t from, std::size_t to, Choice& choice) {
    const std::span<const Index> sequence = graph.sequence(machine);
    const Index event = sequence[from];
    if (from < to ? !may_follow(event, sequence[to]) : !may_precede(event, sequence[to])) return;
    const auto [low, high] = std::minmax(from, to);
    double end = graph.end_of(graph[sequence[low]].before);
    double estimate = -infinity;
    for (std::size_t at = low; at <= high; ++at) {
      const ShopGraph::Event& next = graph[at == to ? event : sequence[from < to ? at + 1 : at - 1]];
      const double head = std::max(end, next.own_head);
      estimate = std::max(estimate, head + next.own_tail);
      end = head + next.duration;
    }
    estimate = std::max(estimate, end + graph.tail_of(graph[sequence[high]].after));
    if (!choice.is_worth(estimate)) return;
    const Move move{event, graph[event].mode, to};
    bool is_tabu = false;
    for_each_turned(move, [&](Index earlier, Index later) { is_tabu = is_tabu || end_of(earlier, later) > now_; });
    choice.consider(move, estimate, is_tabu);
  }

  void consider_mode(Index event, Index index, Choice& choice) {
    const Shop::Mode& mode = shop_.modes[event][index];
    const ShopGraph::Event& own = graph[event];
    double head = mode.release;
    double tail = graph.lateness_of(mode);
    for (const Project::Link link : project_.earlier[event])
      head = std::max(head, graph[link.event].head + graph.lag(link));
    for (std::size_t at = 0; at < mode.lags.size(); ++at)
      tail = std::max(tail, mode.lags[at] + graph[project_.later[event][at].event].tail);
    const double surcharge = 0.01 * (mode.duration - own.duration);  // among equals, the quicker machine
    if (!choice.is_worth(head + tail + surcharge)) return;
    const auto consider = [&](std::size_t place, Index before, Index after) {
      const double estimate =
          std::max(head, graph.end_of(before)) + std::max(tail, mode.duration + graph.tail_of(after)) + surcharge;
      if (choice.is_worth(estimate) &&
          (mode.machine == own.machine || (may_follow(event, before) && may_precede(event, after))))
        choice.consider({event, index, place}, estimate, end_of(event, ~index) > now_);
    };
    if (mode.machine == none) return consider(0, none, none);
    if (mode.machine == own.machine) return consider(own.index, own.before, own.after);
    // Nothing is gained ahead of a task that ends before the event can start, or behind one that leaves it time enough.
    const std::span<const Index> sequence = graph.sequence(mode.machine);
    std::size_t place =
        std::ranges::partition_point(
            sequence,
            [&](Index other) { return graph.end_of(other) <= head && mode.duration + graph[other].tail > tail; }) -
        sequence.begin();
    for (;; ++place) {
      const Index after = place < sequence.size() ? sequence[place] : none;
      consider(place, place > 0 ? sequence[place - 1] : none, after);
      if (after == none || (mode.duration + graph[after].tail <= tail && graph.end_of(after) > head)) break;
    }
  }

  const Project& project_;
  const Shop& shop_;
  std::vector<Index> path_;
  std::vector<std::uint64_t> ends_;
  std::uint64_t now_ = 0;
};

}  // namespace declared
