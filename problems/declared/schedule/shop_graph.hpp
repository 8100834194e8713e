#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "shop.hpp"

namespace declared {

/// A shop's modes and the sequence on each machine, with the longest path to and from each event.
///
/// A path ends in an event's lateness: past its deadline, or with its delivery past the makespan that is aimed at.
class ShopGraph {
 public:
  struct Event {
    double head = 0;  ///< its time
    double tail = 0;
    double own_head = 0;  ///< these two leave out its machine
    double own_tail = 0;
    double duration = 0;
    double release = 0;
    double lateness = 0;   ///< at the time 0
    double least_lag = 0;  ///< to any event that follows it
    Index before = none;   ///< on its machine
    Index after = none;
    Index machine = none;
    Index mode = 0;
    Index index = 0;  ///< in its machine's sequence
    Index place = 0;  ///< in the order of all
  };

  ShopGraph(const Project& project, const Shop& shop)
      : project_(project),
        shop_(shop),
        sorter_(project),
        events_(project.events()),
        sequences_(project.capacities.size()),
        lags_(project.numbers.size()) {}

  const Event& operator[](Index event) const { return events_[event]; }
  [[nodiscard]] std::span<const Index> sequence(Index machine) const { return sequences_[machine]; }
  [[nodiscard]] double lag(Project::Link link) const { return lags_[link.lag]; }
  [[nodiscard]] const std::vector<Index>& order() const { return order_; }
  [[nodiscard]] double end_of(Index event) const {
    return event == none ? -infinity : events_[event].head + events_[event].duration;
  }
  [[nodiscard]] double tail_of(Index event) const { return event == none ? -infinity : events_[event].tail; }
  /// The greatest of any event.
  [[nodiscard]] double lateness() const { return lateness_; }
  [[nodiscard]] double lateness_of(const Shop::Mode& mode) const {
    return std::max(mode.delivery - aim_, -mode.deadline);
  }

  /// The machines take their events in this order.
  void load(std::vector<Index> order, std::span<const Index> modes, double aim) {
    order_ = std::move(order);
    aim_ = aim;
    for (std::vector<Index>& sequence : sequences_) sequence.clear();
    for (Index place = 0; place < order_.size(); ++place) {
      const Index event = order_[place];
      set_mode(event, modes[event]);
      events_[event].place = place;
      if (events_[event].machine != none) sequences_[events_[event].machine].push_back(event);
    }
    for (Index machine = 0; machine < sequences_.size(); ++machine) link(machine, 0);
    find_paths(0, order_.size() - 1);
  }

  /// Gives the event this mode, and this index on its machine. No path may then go round in a circle.
  void move(Index event, Index mode, std::size_t index) {
    Event& own = events_[event];
    std::size_t first = own.place;
    std::size_t last = own.place;
    if (own.machine != none) {
      sequences_[own.machine].erase(sequences_[own.machine].begin() + own.index);
      link(own.machine, own.index);
    }
    set_mode(event, mode);
    if (own.machine != none) {
      sequences_[own.machine].insert(sequences_[own.machine].begin() + static_cast<std::ptrdiff_t>(index), event);
      link(own.machine, index);
    }
    if (own.before != none && events_[own.before].place > own.place) {
      sorter_.drag(order_, first, last = events_[own.before].place, [&](Index other) { return events_[other].before; });
    } else if (own.after != none && events_[own.after].place < own.place) {
      sorter_.drag(order_, last, first = events_[own.after].place, [&](Index other) { return events_[other].after; });
    }
    for (std::size_t place = first; place <= last; ++place) events_[order_[place]].place = static_cast<Index>(place);
    find_paths(first, last);
  }

  /// False if a path may lead from one to the other.
  [[nodiscard]] bool has_no_path(Index from, Index to) const {
    if (from == none || to == none) return true;
    const Event& one = events_[from];
    const Event& other = events_[to];
    return from != to && (other.place < one.place || other.head < one.head + one.least_lag ||
                          other.tail + one.least_lag > one.tail + 1e-6);
  }

 private:
  void set_mode(Index event, Index index) {
    const Shop::Mode& mode = shop_.modes[event][index];
    Event& own = events_[event];
    own = {.duration = mode.duration,
           .release = mode.release,
           .lateness = lateness_of(mode),
           .least_lag = mode.machine == none ? infinity : mode.duration,
           .machine = mode.machine,
           .mode = index,
           .place = own.place};
    for (std::size_t at = 0; at < mode.lags.size(); ++at) {
      lags_[project_.later[event][at].lag] = mode.lags[at];
      own.least_lag = std::min(own.least_lag, mode.lags[at]);
    }
  }

  void link(Index machine, std::size_t first) {
    const std::vector<Index>& sequence = sequences_[machine];
    for (std::size_t index = std::max<std::size_t>(first, 1) - 1; index < sequence.size(); ++index) {
      Event& event = events_[sequence[index]];
      event.index = static_cast<Index>(index);
      event.before = index > 0 ? sequence[index - 1] : none;
      event.after = index + 1 < sequence.size() ? sequence[index + 1] : none;
    }
  }

  /// Nothing has changed for the heads before the `first` place, and for the tails behind the `last`.
  void find_paths(std::size_t first, std::size_t last) {
    for (std::size_t place = first; place < order_.size(); ++place) {
      Event& event = events_[order_[place]];
      double head = event.release;
      for (const Project::Link link : project_.earlier[order_[place]])
        head = std::max(head, events_[link.event].head + lags_[link.lag]);
      event.own_head = head;
      event.head = std::max(head, end_of(event.before));
    }
    for (std::size_t place = last + 1; place-- > 0;) {
      Event& event = events_[order_[place]];
      double tail = event.lateness;
      for (const Project::Link link : project_.later[order_[place]])
        tail = std::max(tail, lags_[link.lag] + events_[link.event].tail);
      event.own_tail = tail;
      event.tail = std::max(tail, event.duration + tail_of(event.after));
    }
    lateness_ = -infinity;
    for (const Event& event : events_) lateness_ = std::max(lateness_, event.release + event.tail);
  }

  const Project& project_;
  const Shop& shop_;
  Sorter sorter_;
  std::vector<Event> events_;
  std::vector<Index> order_;
  std::vector<std::vector<Index>> sequences_;
  std::vector<double> lags_;  ///< as the project's numbers
  double aim_ = infinity;
  double lateness_ = 0;
};

}  // namespace declared
