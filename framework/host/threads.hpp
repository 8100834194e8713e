#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <metaopt/abi/algorithm.hpp>
#include <mutex>

#include "host/lanes.hpp"

namespace metaopt::host {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Calls body(lane) for each lane below `lanes`, on as many threads, and throws the first exception again.
template <class Body>
void in_lanes(std::size_t lanes, const Body& body) {
  if (lanes == 1) {
    body(0);
    return;
  }
  struct Shared {
    // Also shows ThreadSanitizer the order that oneTBB keeps inside its uninstrumented library.
    std::atomic<const Body*> work;
    std::mutex mutex;
    std::exception_ptr failure;
  } shared{nullptr, {}, nullptr};
  shared.work.store(&body);
  const auto run = [](void* closure, std::size_t lane) {
    auto& own = *static_cast<Shared*>(closure);
    std::exception_ptr thrown;
    try {
      (*own.work.load())(lane);
    } catch (...) {
      thrown = std::current_exception();
    }
    const std::scoped_lock lock(own.mutex);
    if (!own.failure) own.failure = thrown;
    thrown = nullptr;
  };
  run_lanes(lanes, run, &shared);
  const std::scoped_lock lock(shared.mutex);
  if (shared.failure) std::rethrow_exception(shared.failure);
}

/// Runs an algorithm's loops, on several threads once they have shown themselves long enough for that to pay.
/// The clock decides only who does the work, never what is done.
class LoopRunner {
 public:
  explicit LoopRunner(std::size_t threads) : threads_(threads) {}

  void for_each(std::size_t count, abi::Run::Body body, void* closure);

 private:
  std::size_t threads_;
  double seconds_alone_ = 0;
  bool heavy_ = false;
};

}  // namespace metaopt::host
