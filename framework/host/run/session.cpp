// How a session is set up and stepped. Its result is in session_result.cpp, and its state in session_state.cpp.

#include "host/run/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "base/services.hpp"
#include "host/parallel/jobs.hpp"
#include "host/run/chosen_stages.hpp"
#include "host/run/with_islands.hpp"

namespace metaopt::host {
namespace {

std::unique_ptr<Sampler> make_sampler(Setup& setup) {
  if (!setup.problem->traits().calls.noisy) return nullptr;
  auto sampler = std::make_unique<Sampler>(setup);
  if (setup.run.max_evaluations) setup.run.reserved_evaluations = sampler->reserve();
  return sampler;
}

/// Only a prepared algorithm knows whether it is to run as islands or in stages.
std::unique_ptr<Engine> make_engine(const Setup& setup, Signals& signals) {
  auto first = std::make_unique<SingleRun>(setup, signals, setup.algorithm, setup.run.given_budget());
  if (first->algorithm().as<abi::Chooser>() != nullptr) return chosen_stages(setup, signals, std::move(first));
  return with_islands(setup, signals, std::move(first), setup.algorithm, setup.run.given_budget());
}

void warn_of_idle_workers(const Calls& calls, std::uint64_t workers) {
  const std::uint64_t all = workers * rank_count();
  if (workers == 0 || calls.store().counts().calls <= 4 * workers || calls.most_at_once() >= all) return;
  if (has_other_ranks()) {
    base::warn(
        fmt::format("the ranks have {0} workers, but no more than {1} calls were wanted at once; use them all "
                    "with --batch {0} for surrogate and random, or --population {0} for ga, de and cmaes",
                    all, calls.most_at_once()));
  } else if (calls.most_at_once() == 1) {
    base::warn("the calls were made one at a time; surrogate, ga, de, cmaes and random can use all workers");
  }
}

}  // namespace

Session::Session(const Registry& registry, Options options, std::vector<std::string> others)
    : setup_(Setup::from(registry, std::move(options), std::move(others))),
      sampler_(make_sampler(setup_)),
      engine_(make_engine(setup_, signals_)),
      description_(setup_, *engine_),
      plan_(algorithm()->plan()),
      earlier_{own_findings().front} {
  setup_.settled = description_.settings;
  if (setup_.run.time_limit)
    signals_.share_of_time = [this] { return std::min(1.0, seconds() / std::max(seconds() + time_left(), 1e-9)); };
}

std::optional<Stop> Session::finished() const {
  return sampler_ && sampler_->has_reached_target() ? Stop::target : engine_->finished();
}

double Session::time_left() const {
  return setup_.run.time_limit.value_or(infinity) * (sampler_ ? Sampler::search_share : 1) - seconds();
}

void Session::stop_if_out_of_time() {
  out_of_time_ = (seconds() > 0 && time_left() <= 0) || (step_alarm_ && step_alarm_->expired());
  if (out_of_time_) signals_.request_stop();
}

void Session::work(const std::function<void()>& steps) {
  working_since_ = base::Clock::now();
  std::exception_ptr thrown;
  try {
    steps();
  } catch (const CallStopped&) {
    signals_.request_stop();
  } catch (...) {
    failure_ = thrown = std::current_exception();
    signals_.request_stop();
  }
  seconds_ = seconds();
  working_since_.reset();
  if (is_in_step_) engine_->salvage();
  if (thrown) std::rethrow_exception(thrown);
}

/// A noisy run looks for its target at fixed iterations, so that it does not matter where steps end.
void Session::advance(std::uint64_t until) {
  do {
    const std::uint64_t check = sampler_ ? sampler_->next_check() : unlimited;
    is_in_step_ = true;
    engine_->advance(std::min(until, check));
    is_in_step_ = false;
    if (over() || signals_.pause || engine_->totals().iterations < check) return;
    sampler_->check_target(engine_->totals(), signals_.stop);
    reserve_samples();
  } while (!over() && engine_->totals().iterations < until);
}

void Session::reserve_samples() {
  if (!sampler_ || !setup_.run.max_evaluations) return;
  setup_.run.reserved_evaluations = sampler_->reserve();
  engine_->limit(setup_.run.budget());
}

bool Session::step(std::uint64_t iterations) {
  if (!over()) {
    if (setup_.run.time_limit && !step_alarm_) step_alarm_.emplace(signals_, infinity, infinity);
    if (step_alarm_) step_alarm_->reset(time_left());
    const std::uint64_t now = engine_->totals().iterations;
    work([&] { advance(now + std::min(iterations, unlimited - now)); });
    if (step_alarm_) step_alarm_->reset(infinity);
    stop_if_out_of_time();
  }
  if (over()) conclude();
  return !over();
}

void Session::run(double tick, const std::function<void()>& between_steps) {
  if (!out_of_time_) {
    Alarm alarm(signals_, time_left(), tick);
    // Even a run with no time at all starts, so that it has something to show.
    work([&] {
      for (bool first = true; !finished() && (first || !signals_.stop); first = false) {
        advance(unlimited);
        if (between_steps && !over()) between_steps();
        alarm.go_on();
      }
    });
    out_of_time_ = alarm.expired();
  }
  conclude();
}

void Session::conclude() {
  if (!problem().traits().makes_calls || failure_ || std::exchange(is_concluded_, true)) return;
  if (!problem().traits().takes_batches) warn_of_idle_workers(calls(), problem().traits().calls.workers);
  if (!finished() && !out_of_time_) return;  // it was interrupted
  work([&] {
    calls().require_success();
    if (sampler_ && !sampler_->has_reached_target() && !calls().leaders().best.empty()) sample_noisy_result();
    if (!signals_.stop && calls().streak().in_doubt() > 0) calls().require_working(signals_.stop);
    if (const auto* auditor = problem().view<abi::AuditsCalls>()) auditor->audit_calls();
  });
}

void Session::sample_noisy_result() {
  const double time_for_samples = setup_.run.time_limit.value_or(infinity) - seconds();
  if (time_for_samples <= 0) sampling_signals_.request_stop();
  const Alarm alarm(sampling_signals_, time_for_samples, infinity);
  const abi::Ledger search = engine_->totals();
  const double calls_a_second =
      static_cast<double>(std::max<std::uint64_t>(search.evaluations, 1)) / std::max(seconds(), 1e-9);
  sampler_->sample_result(search, all_findings().front, time_for_samples * calls_a_second, sampling_signals_.stop);
  samples_interrupted_ = sampling_signals_.stop && time_for_samples > 0 && !alarm.expired();
}

Progress Session::progress() const {
  const abi::Ledger ledger = engine_->totals();
  Progress now{ledger.iterations, ledger.evaluations, seconds(), {}};
  if (ledger.has_best != 0 && !earlier_.front) {
    now.objective = problem().objective(ledger.best.cost);
    now.violation = ledger.best.violation;
  }
  return now;
}

void Session::watch_best(std::function<void(const Progress&)> watcher) {
  // Islands, stages and local searches each have a best of their own. The last run at once if the problem has workers.
  signals_.on_best = [this, watcher = std::move(watcher), best = std::optional<Score>(),
                      mutex = std::make_shared<std::mutex>()](Score score, std::uint64_t uncounted) mutable {
    const std::scoped_lock lock(*mutex);
    if (best && !(score < *best)) return;
    best = score;
    const abi::Ledger ledger = engine_->totals();
    watcher({ledger.iterations, ledger.evaluations + uncounted, seconds(), problem().objective(score.cost),
             score.violation});
  };
}

Options Session::settings_of_search() const {
  Options own = settings();
  using enum FlagRole;
  for (const std::string& name : host_flag_names({process, adjustable, count_limit})) take_all(own, name);
  return own;
}

double Session::share_done() const {
  return std::max({engine_->share_done().value_or(0), share_counted(engine_->totals(), engine_->budget()).value_or(0),
                   signals_.share_of_time ? signals_.share_of_time() : 0});
}

}  // namespace metaopt::host
