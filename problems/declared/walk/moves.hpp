#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "proposal.hpp"

// The moves that a declared model offers. Each begins at one decision. None knows whether it suits the model: the
// search finds that out by trying.

namespace declared::moves {

inline void assign(Proposal& move, Index at) { move.set(at, move.other_value(at)); }

/// Up or down, and of any order of size.
inline double draw_step(Proposal& move, Index at) {
  const double width = move[at].range.width();
  const double depth = move.rng.uniform();
  const double size =
      move[at].is_whole ? std::floor(std::pow(width / 2, depth * depth)) : width * std::pow(1e-7, depth * depth);
  return move.rng.chance(0.5) ? size : -size;
}

inline void step(Proposal& move, Index at) {
  move.set(at, std::clamp(move.value_of(at) + draw_step(move, at), move[at].range.low, move[at].range.high));
}

/// One gains what another loses.
inline void transfer(Proposal& move, Index at) {
  const Index other = move.relative_of(at);
  const double amount = draw_step(move, at);
  if (other == at || !move.set(at, move.value_of(at) + amount) || !move.set(other, move.value_of(other) - amount))
    move.give_up();
}

inline void swap_with_peer(Proposal& move, Index at) { move.exchange(at, move.peer_of(at)); }
inline void swap_with_relative(Proposal& move, Index at) { move.exchange(at, move.relative_of(at)); }

/// One takes another's value, and that makes way.
inline void eject(Proposal& move, Index at) {
  const Index other = move.peer_of(at);
  if (other == at || !move.set(at, move.value_of(other)) || !move.set(other, move.other_value(other))) move.give_up();
}

/// All that have one value get another, and perhaps the other way round too.
inline void relabel(Proposal& move, Index at) {
  const double one = move.value_of(at);
  const double other = move.other_value(at);
  const bool is_mutual = move.rng.chance(0.5);
  const Decisions::Block& block = move.block_of(at);
  for (Index decision = block.first; decision < block.first + block.size; ++decision, ++move.aim.work) {
    const double value = move.value_of(decision);
    if (value == one || (is_mutual && value == other)) move.set(decision, value == one ? other : one);
  }
}

/// Kempe's chain: exchanges two values among all that would otherwise clash.
inline void chain(Proposal& move, Index at) {
  const double one = move.value_of(at);
  const double other = move.other_value(at);
  std::vector<Index> linked{at};
  for (std::size_t next = 0; next < linked.size(); ++next) {
    const double value = move.value_of(linked[next]) == one ? other : one;
    if (linked.size() > 256 || !move.set(linked[next], value)) return move.give_up();
    const Index variable = move.variable_for(linked[next], value);
    if (variable == none) continue;
    for (const Index clique : move.decisions.cliques[variable]) {
      for (const Term& term : move.network.terms_of(clique)) {
        const Index rival = move.decisions.decision_of[term.node];
        const bool clashes = move.value_of(rival) == value && move[rival].is(Decisions::plain);
        if (clashes && std::ranges::find(linked, rival) == linked.end()) linked.push_back(rival);
        ++move.aim.work;
      }
    }
  }
}

/// A few decisions in a row, or in a column, that include a given one.
struct Run {
  Run(Proposal& move, Index at, bool is_down, Index least) {
    const Decisions::Block& block = move.block_of(at);
    const Index rows = block.size / block.columns;
    const Index row = (at - block.first) / block.columns;
    const Index column = at - block.first - row * block.columns;
    stride = is_down ? block.columns : 1;
    side_stride = is_down ? 1 : block.columns;
    line_length = is_down ? rows : block.columns;
    lines = is_down ? block.columns : rows;
    line = is_down ? column : row;
    const Index place = is_down ? row : column;
    length = std::min(static_cast<Index>(least + move.rng.below(2 + move.rng.below(8 - least))), line_length);
    start = std::min(place - std::min(static_cast<Index>(move.rng.below(length)), place), line_length - length);
    first = at - (place - start) * stride;
  }

  Index operator[](Index step) const { return first + step * stride; }

  Index stride, side_stride;  ///< to the next decision of the line, and to the next line
  Index line_length, lines;
  Index line, start;  ///< its place in the block
  Index length, first;
};

template <bool IsDown>
void fill_run(Proposal& move, Index at) {
  const Run run(move, at, IsDown, 2);
  const double value = move.other_value(at);
  for (Index step = 0; step < std::min<Index>(run.length, 4); ++step) move.set(run[step], value);
}

/// With the run beside it in another line. Where no lines are declared, a relative shows where one is.
template <bool IsDown>
void swap_runs_across(Proposal& move, Index at) {
  const Run run(move, at, IsDown, 1);
  const Decisions::Block& block = move.block_of(at);
  const auto other_line = static_cast<Index>(move.rng.below(run.lines - 1));
  const Index shift = run.lines > 1 ? (other_line + (other_line >= run.line ? 1 : 0) - run.line) * run.side_stride
                                    : move.relative_of(at) - at;
  for (Index step = 0; step < run.length; ++step) {
    if (run[step] + shift - block.first < block.size) move.exchange(run[step], run[step] + shift);
  }
}

/// With another run of its own line.
template <bool IsDown>
void swap_runs_along(Proposal& move, Index at) {
  const Run run(move, at, IsDown, 1);
  const auto other = static_cast<Index>(move.rng.below(run.line_length - run.length + 1));
  const Index apart = std::max(other, run.start) - std::min(other, run.start);
  for (Index step = 0; step < std::min(run.length, apart); ++step)
    move.exchange(run[step], run[step] + (other - run.start) * run.stride);
}

/// Each of the decisions from `first` on takes the value that lies at `source(step)` from there.
template <class Source>
void rearrange(Proposal& move, Index first, Index stride, Index length, const Source& source) {
  for (Index step = 0; step < length; ++step) {
    const double value = move.value_of(first + source(step) * stride);
    if (value != move.value_of(first + step * stride) && !move.set(first + step * stride, value)) return move.give_up();
  }
}

template <bool IsDown>
void slide_run(Proposal& move, Index at) {
  const Run run(move, at, IsDown, 3);
  const Index turn = move.rng.chance(0.5) ? 1 : run.length - 1;
  rearrange(move, run.first, run.stride, run.length, [&](Index step) { return (step + turn) % run.length; });
}

/// The first and the length of a stretch from here to any other place of the block.
inline std::pair<Index, Index> stretch_from(Proposal& move, Index at) {
  const auto other = static_cast<Index>(move.block_of(at).first + move.rng.below(move.block_of(at).size));
  return {std::min(at, other), std::max(at, other) - std::min(at, other) + 1};
}

inline void reverse(Proposal& move, Index at) {
  const auto [first, length] = stretch_from(move, at);
  rearrange(move, first, 1, length, [last = length - 1](Index step) { return last - step; });
}

/// Up to three go elsewhere, and those between close up.
inline void shift(Proposal& move, Index at) {
  const auto [first, length] = stretch_from(move, at);
  const Index taken = std::min(static_cast<Index>(1 + move.rng.below(1 + move.rng.below(3))), length);
  const Index turn = first == at ? taken : length - taken;
  rearrange(move, first, 1, length, [turn, size = length](Index step) { return (step + turn) % size; });
}

inline Index successor_of(const Proposal& move, Index at) {
  return move.block_of(at).first + static_cast<Index>(move.value_of(at) - move.block_of(at).ordering->least);
}

/// Up to three stops of a circuit go elsewhere.
inline void relocate_stops(Proposal& move, Index at) {
  const Index place = move.peer_of(at);
  Index last = at;
  for (std::size_t stops = 1 + move.rng.below(3); stops > 0; --stops) {
    last = successor_of(move, last);
    if (last == at || last == place || place == at) return;
  }
  if (!move.set(at, move.value_of(last)) || !move.set(last, move.value_of(place)) ||
      !move.set(place, move.value_of(at)))
    move.give_up();
}

/// A part of a circuit is gone through backwards.
inline void reverse_stops(Proposal& move, Index at) {
  const Decisions::Block& block = move.block_of(at);
  const double shift = block.ordering->least - block.first;  // from a stop to its value
  const Index first = successor_of(move, at);
  Index last = first;
  bool is_allowed = first != at;
  for (std::size_t stops = 1 + move.rng.below(1 + move.rng.below(block.size));
       stops > 0 && successor_of(move, last) != at; --stops) {
    is_allowed = is_allowed && move.set(successor_of(move, last), last + shift);
    last = successor_of(move, last);
  }
  if (!is_allowed || !move.set(at, last + shift) || !move.set(first, move.value_of(last))) move.give_up();
}

struct Sort {
  void (*make)(Proposal& move, Index at);
  Decisions::Trait needs;
};

inline constexpr std::array all = std::to_array<Sort>({
    {assign, Decisions::plain},
    {step, Decisions::number},
    {transfer, Decisions::number},
    {swap_with_peer, Decisions::with_peers},
    {swap_with_relative, Decisions::with_peers},
    {eject, Decisions::in_row},
    {relabel, Decisions::in_row},
    {chain, Decisions::with_rivals},
    {fill_run<false>, Decisions::in_row},
    {fill_run<true>, Decisions::in_grid},
    {swap_runs_across<false>, Decisions::in_row},
    {swap_runs_across<true>, Decisions::in_grid},
    {swap_runs_along<false>, Decisions::in_row},
    {swap_runs_along<true>, Decisions::in_grid},
    {slide_run<false>, Decisions::in_row},
    {slide_run<true>, Decisions::in_grid},
    {reverse, Decisions::ordered},
    {shift, Decisions::ordered},
    {relocate_stops, Decisions::in_circuit},
    {reverse_stops, Decisions::in_circuit},
});

}  // namespace declared::moves
