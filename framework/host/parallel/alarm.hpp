#pragma once

#include <condition_variable>
#include <functional>
#include <metaopt/score.hpp>
#include <metaopt/tree.hpp>
#include <mutex>
#include <thread>

#include "base/clock.hpp"

namespace metaopt::host {

/// The flags that algorithms poll, so that none of them reads a clock.
struct Signals {
  void request_stop() {
    stop = true;
    pause = true;
  }

  StopFlag pause = false;
  StopFlag stop = false;
  std::function<double()> share_of_time;                        ///< of a time limit, for the operators that ask
  std::function<void(Score, std::uint64_t uncounted)> on_best;  ///< as HostedRun::pass_on_best
};

/// Ends every run of this process. Safe in a signal handler.
void interrupt();
bool interrupted();

/// While it lives, stops the run after `time_left` seconds or on an interrupt, and pauses it after `tick` seconds.
/// It also passes on `outer_stop`, if there is one.
class Alarm {
 public:
  Alarm(Signals& signals, double time_left, double tick, const StopFlag* outer_stop = nullptr);
  ~Alarm();
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;

  /// Ends a pause. The next comes a whole tick later, however long this one took.
  void go_on();
  /// Counts down anew, from `time_left`.
  void reset(double time_left);
  /// Whether the time ran out.
  [[nodiscard]] bool expired() const { return expired_; }

 private:
  Signals& signals_;
  double tick_;
  double time_left_;
  base::Clock::time_point counted_from_ = base::Clock::now();
  base::Clock::time_point working_since_ = base::Clock::now();
  StopFlag expired_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool over_ = false;
  std::thread thread_;
};

}  // namespace metaopt::host
