#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>

#include "base/sections.hpp"
#include "host/parallel/alarm.hpp"
#include "host/run/description.hpp"
#include "host/run/result.hpp"
#include "host/run/unfinished_best.hpp"
#include "host/run/verification.hpp"

namespace metaopt::host {

struct Progress {
  std::uint64_t iterations = 0;
  std::uint64_t evaluations = 0;
  double seconds = 0;
  std::optional<double> objective;  ///< of the best so far
  double violation = 0;             ///< of the best so far
};

/// The saved section that holds the CallRecorder.
inline constexpr auto calls_section = "calls";

/// One run: it steps an engine by the clock, and gives the checked result. The registry must outlive it.
class Session {
 public:
  /// Throws an InputError for anything wrong with the options, before any search. `others` as in `route`.
  Session(const Registry& registry, Options options, std::vector<std::string> others = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const abi::Problem& problem() const { return *setup_.problem; }
  [[nodiscard]] const abi::Algorithm::Plan& plan() const { return description_->plan(); }
  [[nodiscard]] bool has_stages() const { return !engine_->chosen().empty(); }
  [[nodiscard]] bool has_tasks() const { return description_->has_tasks(); }
  [[nodiscard]] bool emits_solutions() const { return plan().emits_solutions; }
  [[nodiscard]] Options settings() const { return description_->settings(); }
  [[nodiscard]] base::Record config() const { return description_->config(); }
  [[nodiscard]] const std::vector<OperatorSettings>& set_by_operators() const {
    return description_->set_by_operators();
  }
  [[nodiscard]] const Paths& inner_files() const { return description_->inner_files(); }

  [[nodiscard]] CallRecorder& recorder() const { return setup_.problem.recorder(); }

  /// Before the first step.
  void listen(Listener* listener, bool trace_events) { engine_->listen(listener, trace_events); }
  /// Before the first step, if the state is to be saved after a stop.
  void keep_resumable() { engine_->keep_resumable(); }

  /// Works for at most so many iterations, and returns whether there is more to do.
  /// An exception that leaves this or `run` ends the run. Its result can still be had, but it cannot be saved.
  bool step(std::uint64_t iterations);
  /// Works to the end. Between steps, about every `tick` seconds, calls `between_steps`. `outer_stop` interrupts.
  void run(double tick = infinity, const std::function<void()>& between_steps = {},
           const StopFlag* outer_stop = nullptr);
  /// From any thread: the run ends as interrupted.
  void request_stop() {
    stop_requested_ = true;
    signals_.request_stop();
  }
  /// Between steps.
  void swap(const std::string& slot, const std::string& operators) { engine_->swap(slot, operators); }

  [[nodiscard]] Progress progress() const;
  /// Between steps: of the nearest budget, or of a search that ends by itself. It is 0 if nobody knows.
  [[nodiscard]] double share_done() const;
  /// Evaluates the best afresh, and throws rather than give a wrong answer.
  [[nodiscard]] Result result() const;
  /// The same whatever has gone wrong: Result::failure says what, and the best says whether it is verified.
  [[nodiscard]] Result best_so_far() const;
  /// Whether the problem gives a restored best the score that it was saved with, or was known not to even then.
  [[nodiscard]] bool agrees_with_saved_best() const;

  /// Between steps.
  [[nodiscard]] base::Sections save();
  /// Whether a stop during a call has left the algorithm in the middle of a step.
  [[nodiscard]] bool is_mid_step() const { return stopped_in_call_; }
  /// In place of `save` then: brings an earlier save up to date in all but the algorithm's state.
  void amend(base::Sections& earlier);
  /// In place of a start. The `pinned` slots keep the operators that this session was given.
  void restore(const base::Sections& state, const std::vector<std::string>& pinned = {}) {
    restore(base::SectionArchive::loading_from(state), pinned);
  }
  void restore(base::SectionArchive state, const std::vector<std::string>& pinned);

 private:
  [[nodiscard]] bool over() const { return engine_->finished() || signals_.stop; }
  /// For the search.
  [[nodiscard]] double time_left() const;
  void stop_if_out_of_time();
  /// Calls `steps`. If that throws, ends the run and keeps what it had found.
  void work(const std::function<void()>& steps);
  /// Once the search is over.
  void conclude();
  void sample_noisy_result();
  void archive_beside_engine(base::SectionArchive& archive);
  void archive(base::SectionArchive& archive);
  [[nodiscard]] std::optional<Verification> verified_best() const;
  [[nodiscard]] bool has_front() const { return abi::front_objectives(problem()) != nullptr; }
  /// Of all that the search has evaluated.
  [[nodiscard]] Front front_so_far() const;
  void add_best(Result& result) const;
  void add_front(Result& result) const;
  /// With the faults that it meets itself, but not `failure_`.
  [[nodiscard]] Result assemble_result() const;

  Setup setup_;
  Signals signals_;
  std::optional<RunDescription> description_;
  std::unique_ptr<Engine> engine_;
  UnfinishedBest unfinished_;
  double seconds_ = 0;
  bool is_working_ = false;
  bool out_of_time_ = false;
  bool stopped_in_call_ = false;
  bool samples_interrupted_ = false;
  StopFlag stop_requested_ = false;
  std::optional<SampledResult> sampled_;
  mutable Estimate luckiest_;  ///< stands in for that while there are no samples
  std::exception_ptr failure_;
  std::optional<Alarm> step_alarm_;  ///< kept, since starting a thread costs far more than a short step
};

}  // namespace metaopt::host
