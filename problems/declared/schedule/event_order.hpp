#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "project.hpp"

namespace declared {

/// Changes an order of events, in which each stays behind those that it must follow.
class Sorter {
 public:
  explicit Sorter(const Project& project) : project_(project), is_moved_(project.events()), keys_(project.events()) {}

  /// By `key_of(event)`, as far as the arcs allow. If it `is_reversed`, each event comes behind its later ones.
  template <class KeyOf>
  void sort(std::vector<Index>& order, bool is_reversed, const KeyOf& key_of) {
    entries_.clear();
    for (const Index event : order) {
      double key = key_of(event);
      for (const Project::Link link : (is_reversed ? project_.later : project_.earlier)[event])
        key = std::max(key, keys_[link.event]);
      entries_.emplace_back(keys_[event] = key, std::uint64_t{entries_.size()} << 32 | event);
    }
    std::ranges::sort(entries_);
    for (std::size_t at = 0; at < order.size(); ++at) order[at] = static_cast<Index>(entries_[at].second);
  }

  /// Moves the event at `from` just past the place `to`, together with those on the way that must stay on its far side.
  /// Beside the arcs, `neighbor_of(event)` may name one more that it is tied to.
  template <class NeighborOf>
  void drag(std::vector<Index>& order, std::size_t from, std::size_t to, const NeighborOf& neighbor_of) {
    const std::size_t step = from < to ? 1 : -std::size_t{1};
    const Lists<Project::Link>& ties = from < to ? project_.earlier : project_.later;
    const auto is_moved = [&](Index event) { return event != none && is_moved_[event] != 0; };
    moved_.clear();
    std::size_t place = from;
    for (std::size_t at = from; at != to + step; at += step) {
      const Index event = order[at];
      if (at == from || is_moved(neighbor_of(event)) ||
          std::ranges::any_of(ties[event], is_moved, &Project::Link::event)) {
        is_moved_[moved_.emplace_back(event)] = 1;
      } else {
        order[std::exchange(place, place + step)] = event;
      }
    }
    for (const Index event : moved_) is_moved_[order[std::exchange(place, place + step)] = event] = 0;
  }

 private:
  const Project& project_;
  std::vector<std::uint8_t> is_moved_;
  std::vector<Index> moved_;
  std::vector<double> keys_;
  std::vector<std::pair<double, std::uint64_t>> entries_;  ///< a key, and the place so far above the event
};

}  // namespace declared
