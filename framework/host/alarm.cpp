#include "host/alarm.hpp"

#include <algorithm>

#include "host/threads.hpp"

namespace metaopt::host {
namespace {
StopFlag interrupt_flag = false;
}

void interrupt() { interrupt_flag = true; }
bool interrupted() { return interrupt_flag; }

Alarm::Alarm(Signals& signals, double time_left, double tick, const StopFlag* outer_stop) {
  thread_ = std::thread([this, &signals, time_left, tick, outer_stop, start = Clock::now()] {
    constexpr double poll = 0.02;  // a signal handler cannot wake a thread
    std::unique_lock lock(mutex_);
    for (double next_tick = tick; !over_;) {
      const double now = seconds_since(start);
      expired_ = now >= time_left;
      if (expired_ || interrupted() || (outer_stop != nullptr && *outer_stop)) {
        signals.request_stop();
        return;
      }
      if (now >= next_tick) {
        signals.pause = true;
        next_tick = now + tick;
      }
      wake_.wait_for(lock, std::chrono::duration<double>(std::min({poll, time_left - now, next_tick - now})));
    }
  });
}

Alarm::~Alarm() {
  {
    const std::scoped_lock lock(mutex_);
    over_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

}  // namespace metaopt::host
