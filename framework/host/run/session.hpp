#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>

#include "host/run/description.hpp"
#include "host/run/earlier_findings.hpp"
#include "host/run/sampler.hpp"

namespace metaopt::host {

struct Progress {
  std::uint64_t iterations = 0;
  std::uint64_t evaluations = 0;
  double seconds = 0;
  std::optional<double> objective;  ///< of the best so far
  double violation = 0;             ///< of the best so far
};

/// The saved section that holds the Calls.
inline constexpr auto calls_section = "calls";

/// One run: it steps an engine by the clock, and gives the checked result. The registry must outlive it.
class Session {
 public:
  /// Throws an InputError for anything wrong with the options, before any search. They are as for a Setup.
  Session(const Registry& registry, Options options, std::vector<std::string> others = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const abi::Problem& problem() const { return *setup_.problem; }
  [[nodiscard]] Calls& calls() const { return setup_.problem.calls(); }
  [[nodiscard]] const Engine& engine() const { return *engine_; }
  /// The one that the user has named.
  [[nodiscard]] const ConfiguredAlgorithm& algorithm() const { return engine_->named().algorithm(); }
  [[nodiscard]] bool emits_solutions() const { return plan_.emits_solutions; }
  [[nodiscard]] const RunDescription& description() const { return description_; }
  [[nodiscard]] Options settings() const { return description_.settings; }
  /// For another run of the same search: without budgets, threads and the like.
  [[nodiscard]] Options settings_of_search() const;

  /// Before the first step. Of several islands, the first is heard.
  void listen(Listener* listener, bool trace_events) { engine_->listen(listener, trace_events); }

  /// Before the first step of a run with `--threads 1` and one objective: tells of each new best as it is found.
  void watch_best(std::function<void(const Progress&)> watcher);

  /// Works for at most so many iterations, and returns whether there is more to do.
  /// An exception that leaves this or `run` ends the run. Its result can still be had, but it cannot be saved.
  bool step(std::uint64_t iterations);
  /// Works to the end. Between steps, about every `tick` seconds, calls `between_steps`.
  void run(double tick = infinity, const std::function<void()>& between_steps = {});
  /// From any thread: the run ends as interrupted.
  void request_stop() {
    sampling_signals_.request_stop();
    signals_.request_stop();
  }
  /// Between steps.
  void swap(const std::string& slot, const std::string& operators) { engine_->swap(slot, operators); }

  [[nodiscard]] Progress progress() const;
  /// Between steps, with several objectives: the front so far, unchecked.
  [[nodiscard]] Front front_so_far() const { return *own_findings().front; }
  /// Between steps: of the nearest budget, or of a search that ends by itself. It is 0 if nobody knows.
  [[nodiscard]] double share_done() const;
  /// Evaluates the best afresh, and throws rather than give a wrong answer.
  [[nodiscard]] Result result() const;
  /// The same whatever has gone wrong: Result::failure says what, and the best says whether it is verified.
  /// It may also be asked for while the search waits in a call.
  [[nodiscard]] Result best_so_far() const;

  /// Not if the algorithm was left in the middle of a step, or has learned from failures that are in doubt.
  [[nodiscard]] bool can_be_saved() const { return !is_in_step_ && !failure_ && calls().streak().in_doubt() == 0; }
  /// Between steps.
  [[nodiscard]] base::Sections save();
  /// Brings a save up to date in all but the algorithm's state. `shown` is the result that the user gets.
  void amend(base::Sections& saved, const Result& shown);
  /// In place of a start. The `pinned` slots keep the operators that this session was given.
  void restore(base::SectionArchive state, std::vector<CallRecord> journal = {},
               const std::vector<std::string>& pinned = {});
  /// After `restore`: whether the problem still gives the best its saved score, which takes an evaluation.
  [[nodiscard]] bool agrees_with_saved_best() const;

 private:
  [[nodiscard]] std::optional<Stop> finished() const;
  [[nodiscard]] bool over() const { return finished() || signals_.stop; }
  [[nodiscard]] double seconds() const {
    return seconds_ + (working_since_ ? base::seconds_since(*working_since_) : 0);
  }
  /// For the search.
  [[nodiscard]] double time_left() const;
  void stop_if_out_of_time();
  /// Calls `steps`, and counts the time. If that throws, ends the run and keeps what it had found.
  void work(const std::function<void()>& steps);
  void advance(std::uint64_t until);
  /// Takes what noisy samples need out of the search's budget.
  void reserve_samples();
  /// Once the search is over.
  void conclude();
  void sample_noisy_result();

  /// Of the engine alone.
  [[nodiscard]] Findings own_findings() const;
  /// Also of every call, and of earlier jobs.
  [[nodiscard]] Findings all_findings() const;
  /// With the faults that it meets itself, but not `failure_`.
  [[nodiscard]] Result assemble_result() const;
  [[nodiscard]] Result with_status(Result result) const;
  void archive_beside_engine(base::SectionArchive& archive);

  Setup setup_;
  Signals signals_;
  Signals sampling_signals_;
  std::unique_ptr<Sampler> sampler_;  ///< if the problem is noisy
  std::unique_ptr<Engine> engine_;
  RunDescription description_;
  abi::Algorithm::Plan plan_;
  EarlierFindings earlier_;

  double seconds_ = 0;
  std::optional<base::Clock::time_point> working_since_;
  bool is_in_step_ = false;
  bool is_concluded_ = false;
  bool out_of_time_ = false;
  bool samples_interrupted_ = false;
  std::exception_ptr failure_;
  std::optional<Alarm> step_alarm_;  ///< kept, since starting a thread costs far more than a short step
};

}  // namespace metaopt::host
