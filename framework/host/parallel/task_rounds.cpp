#include "host/parallel/task_rounds.hpp"

#include <algorithm>
#include <mutex>

#include "host/parallel/alarm.hpp"
#include "host/parallel/jobs.hpp"
#include "host/parallel/threads.hpp"

namespace metaopt::host {

#ifdef METAOPT_SANITIZED
constexpr double test_round_seconds = 1e-3;  // about as much work as otherwise
#else
constexpr double test_round_seconds = 100e-6;
#endif

TaskRounds::TaskRounds(abi::TaskWorker& worker, Means means, const StopFlag& stop)
    : worker_(worker), means_(std::move(means)), stop_(stop), seconds_alone_(10e-3) {}

base::Bytes TaskRounds::reply_to(const base::Bytes& request, abi::TaskWorker& worker, const StopFlag& pause) {
  base::Restorer reading(request);
  base::Saver reply;
  worker.work(reading, pause, reply);
  return std::move(reply.saved);
}

bool TaskRounds::has_ranks() const { return has_other_ranks() && !means_.rank_settings.empty(); }

std::size_t TaskRounds::workers() const { return means_.threads + (has_ranks() ? rank_count() - 1 : 0); }

bool TaskRounds::is_due() const {
  return LoopRunner::shares_everything() || base::seconds_since(alone_since_) > seconds_alone_;
}

/// A long search can afford long rounds, whose beginnings and ends waste less.
double TaskRounds::round_seconds() const {
  if (LoopRunner::shares_everything()) return test_round_seconds;
  return std::clamp(base::seconds_since(begun_) / 10, has_ranks() ? 0.1 : 0.01, 0.2);
}

void TaskRounds::run(std::size_t count, Round& round) {
  const base::Clock::time_point start = base::Clock::now();
  const double seconds = round_seconds();
  Signals signals;
  Alarm alarm(signals, seconds, infinity, &stop_);
  std::mutex mutex;
  std::size_t handed_out = 0;
  double over_after = seconds;  // when the tasks were told to pause

  const auto request_for = [&](std::uint64_t task) {
    base::Saver request;
    const std::scoped_lock lock(mutex);
    round.write_request(task, request);
    return std::move(request.saved);
  };
  const auto take_reply = [&](std::uint64_t task, const base::Bytes& reply) {
    base::Restorer reading(reply);
    const std::scoped_lock lock(mutex);
    if (round.read_reply(task, reading)) return;
    over_after = std::min(over_after, base::seconds_since(start));
    signals.request_stop();
  };
  const auto next = [&]() -> std::optional<std::uint64_t> {
    if (handed_out < count) return handed_out++;
    // A worker is idle, so the algorithm should soon divide what is left.
    alarm.reset(seconds / 10 - base::seconds_since(start));
    return std::nullopt;
  };
  const auto run_here = [&](std::uint64_t task) {
    take_reply(task, reply_to(request_for(task), worker_, signals.stop));
  };
  const auto pack = [&](std::uint64_t task) {
    base::Bytes request = request_for(task);
    return base::saved(means_.stage, request);
  };
  run_jobs({.next = next,
            .run_here = run_here,
            .kind = has_ranks() ? job_kind : "",
            .context = means_.rank_settings,
            .pack = pack,
            .unpack = take_reply,
            .threads_on_ranks = means_.is_thread_safe ? 0U : 1U},
           means_.threads, signals.stop);

  // If rounds keep ending at once, what they waste stays a small part of the time.
  seconds_alone_ = std::max(1e-3, 4 * (base::seconds_since(start) - over_after));
  alone_since_ = base::Clock::now();
}

}  // namespace metaopt::host
