#pragma once

#include <metaopt/plugin.hpp>
#include <utility>

#include "piece.hpp"

namespace backtracking {

/// Searches pieces for the run's own search, with the same steps. It has its own tree, counters and best solution.
template <class Textbook>
class Helper final : private Textbook, private abi::Run {
 public:
  Helper(const Search& leader, const Settings& settings) : search_(leader.problem(), *this) {
    stop = leader.run().stop;
    best = best_.data();
    this->settings_ = settings;
    this->prepare_tree(search_);
  }

  /// Moves `stack` on: to the end, to a better solution, to the limits, or until the time is up.
  [[gnu::flatten]] Findings search(Stack& stack, End end, const Terms& terms, const StopFlag& time_is_up) {
    constexpr std::size_t most_listed_bytes = 1 << 18;
    Path& path = this->path_;
    path.jump(stack);
    const Path::Arrival arrival = path.catch_up(stop);
    if (arrival != Path::Arrival::there) return {.failed = arrival == Path::Arrival::lost};

    ledger = {.best = terms.best, .has_best = static_cast<std::uint16_t>(terms.has_best)};
    bool improved = false;
    while (!end.is_reached_by(path.stack())) {
      const std::uint64_t iterations = ledger.iterations;
      Textbook::step(search_);
      improved = ledger.iterations > iterations && ledger.stalled == 0;
      if (improved || ledger.evaluations >= terms.evaluations || ledger.iterations >= terms.iterations) break;
      if (listed_.size() > most_listed_bytes || time_is_up.load(std::memory_order_relaxed)) break;
    }
    stack = path.stack();
    return {.evaluations = ledger.evaluations,
            .iterations = ledger.iterations,
            .counts = std::exchange(this->solutions_->counts, {}),
            .listed = std::exchange(listed_, {}),
            .better = improved ? best_ : Genome(),
            .score = ledger.best,
            .ending = ledger.ending};
  }

 private:
  void emit(const void* genome) override {
    const auto* genes = static_cast<const std::byte*>(genome);
    listed_.insert(listed_.end(), genes, genes + best_.size());
  }

  // A step asks for none of these.
  void for_each(std::size_t count, Body body, void* closure) override { body(closure, 0, count, 0); }
  void abandon() override {}
  void note_best() override {}
  void trace(const Event& /*event*/) override {}
  void delegate(const abi::Counter& /*counter*/) override {}
  [[nodiscard]] Tally tally() const override { return {}; }

  Search search_;
  Genome best_ = search_.new_genome();
  Genome listed_;
};

}  // namespace backtracking
