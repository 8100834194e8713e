#pragma once

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <functional>
#include <mutex>
#include <thread>

#include "python_code.hpp"

namespace metaopt::python {

/// While it lives, Ctrl-C calls `stop`, so that the run ends between two evaluations and can be saved. If that takes
/// long, a Python function is to blame, and gets the KeyboardInterrupt. Otherwise that is raised afterwards.
/// Only for the main thread, while SIGINT has Python's own handler.
class Interrupts {
 public:
  explicit Interrupts(const std::function<void()>& stop) {
    is_watched_ = true;
    struct sigaction own{};
    own.sa_handler = [](int /*signal*/) { is_pending_ = true; };
    own.sa_flags = SA_RESTART;
    sigaction(SIGINT, &own, &pythons_);
    watcher_ = std::thread([this, stop, main = pthread_self()] {
      using namespace std::chrono_literals;
      std::unique_lock lock(mutex_);
      const auto has_ended = [&] { return has_ended_; };
      while (!is_pending_) {
        if (wake_.wait_for(lock, 20ms, has_ended)) return;
      }
      stop();
      if (wake_.wait_for(lock, 300ms, has_ended)) return;
      sigaction(SIGINT, &pythons_, nullptr);
      is_passed_on_ = true;
      pthread_kill(main, SIGINT);
    });
  }

  ~Interrupts() {
    {
      const std::scoped_lock lock(mutex_);
      has_ended_ = true;
    }
    wake_.notify_one();
    watcher_.join();
    sigaction(SIGINT, &pythons_, nullptr);
    is_watched_ = false;
    const bool was_passed_on = is_passed_on_.exchange(false);
    if (is_pending_.exchange(false) && !was_passed_on) PyErr_SetInterrupt();
  }
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;

  /// A slow function has been interrupted on this thread, and must not be called again to check the result.
  static bool is_overdue() { return is_passed_on_ && is_watched_; }

 private:
  static inline std::atomic<bool> is_pending_ = false;
  static inline std::atomic<bool> is_passed_on_ = false;
  static inline thread_local bool is_watched_ = false;
  struct sigaction pythons_{};
  std::mutex mutex_;
  std::condition_variable wake_;
  bool has_ended_ = false;
  std::thread watcher_;
};

}  // namespace metaopt::python
