#pragma once

#include <metaopt/abi/narration.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/record.hpp"
#include "base/sections.hpp"
#include "host/configure/portfolio.hpp"
#include "host/evaluate/front.hpp"

namespace metaopt::host {

enum class Stop { solved, exhausted, target, time, evaluations, iterations, stall, local_optimum, interrupted, error };

/// Hears what a run does, on the thread that steps it.
struct Listener {
  virtual ~Listener() = default;
  /// Only if the run was asked to trace.
  virtual void on_event(const Event& /*event*/, const abi::Ledger& /*ledger*/) {}
  /// Null unless it wants more than events.
  virtual abi::Narration* narration() { return nullptr; }
  virtual void on_solution(const void* /*genome*/) {}
  /// With several objectives, these take the place of events.
  virtual void on_front_point(const void* /*genome*/, fronts::Point /*costs*/, const abi::Ledger& /*ledger*/) {}
};

/// What a session steps: one algorithm, several copies of it as islands, or several algorithms in turn.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Before the first step. Of several islands or stages, the first is heard.
  virtual void listen(Listener* listener, bool trace_events) = 0;
  /// Before the first step: keeps what `rewind` needs, at the price of one more genome when an iteration is abandoned.
  virtual void keep_resumable() = 0;

  /// Works until iteration `until`, a pause or the end. The first call starts the algorithm.
  virtual void advance(std::uint64_t until) = 0;
  /// Why it is over, if it is; the clock and interrupts are the session's concern.
  [[nodiscard]] virtual std::optional<Stop> finished() const = 0;
  /// After an exception has left `advance`: gathers the best that anything had found. It can then only be read.
  virtual void salvage() = 0;

  [[nodiscard]] virtual abi::Ledger totals() const = 0;
  [[nodiscard]] virtual const void* best_genome() const = 0;
  /// With several objectives: adds what it has found. `has_ended` as for a FrontKeeper.
  virtual void add_to_front(Front& front, bool has_ended) const = 0;
  [[nodiscard]] virtual base::Record figures() const = 0;
  [[nodiscard]] virtual std::vector<OperatorUse> uses() const = 0;
  /// The SPECs of the stages that have begun, if it has stages.
  [[nodiscard]] virtual std::vector<std::string> chosen() const { return {}; }
  /// What a problem's counter has found so far.
  [[nodiscard]] virtual Tally counted() const { return {}; }
  /// How far a search that ends by itself has come, if it can tell.
  [[nodiscard]] virtual std::optional<double> share_done() const { return std::nullopt; }

  /// Changes the operators of one slot from now on.
  virtual void swap(const std::string& slot, const std::string& operators) = 0;
  /// Before loading: this slot keeps its present operators.
  virtual void pin(const std::string& slot) = 0;
  virtual void archive(base::SectionArchive& archive) = 0;
  /// After loading: forgets the work of an abandoned iteration.
  virtual void rewind() = 0;
};

}  // namespace metaopt::host
