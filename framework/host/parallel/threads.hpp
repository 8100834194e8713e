#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <metaopt/abi/algorithm.hpp>
#include <mutex>

#include "host/parallel/thread_pool.hpp"

namespace metaopt::host {

/// Calls body(thread) for each thread below `threads`, on as many threads, and throws the first exception again.
template <class Body>
void on_threads(std::size_t threads, const Body& body) {
  if (threads == 1) {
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
  const auto run = [](void* closure, std::size_t thread) {
    auto& own = *static_cast<Shared*>(closure);
    std::exception_ptr thrown;
    try {
      (*own.work.load())(thread);
    } catch (...) {
      thrown = std::current_exception();
    }
    const std::scoped_lock lock(own.mutex);
    if (!own.failure) own.failure = thrown;
    thrown = nullptr;
  };
  run_on_threads(threads, run, &shared);
  const std::scoped_lock lock(shared.mutex);
  if (shared.failure) std::rethrow_exception(shared.failure);
}

/// Runs an algorithm's loops, on several threads once they have shown themselves long enough for that to pay.
/// The clock decides only who does the work, never what is done.
class LoopRunner {
 public:
  /// The last two are for tests. They share every loop, however short: each worker gets a fixed part and a thread that
  /// is not the caller's, and a loop of one index goes to the highest worker.
  enum class Sharing {
    when_it_pays,
    always_in_turn,  ///< the last part first, and never two at once, so that nothing depends on chance
    always_together,
  };
  /// For all runs of this process, while none is at work.
  static void share(Sharing sharing) { sharing_ = sharing; }
  static bool shares_everything() { return sharing_ == Sharing::always_together; }

  /// A loop that is known to be `heavy` gets its threads from the first index on.
  explicit LoopRunner(bool heavy = false) : heavy_(heavy) {}

  void for_each(std::size_t count, std::size_t workers, abi::Run::Body body, void* closure);
  /// Calls body(begin, end, worker).
  template <class Body>
  void for_ranges(std::size_t count, std::size_t workers, Body body) {
    const auto cover = [](void* closure, std::size_t begin, std::size_t end, std::size_t worker) {
      (*static_cast<Body*>(closure))(begin, end, worker);
    };
    for_each(count, workers, cover, &body);
  }

 private:
  static void in_fixed_parts(std::size_t count, std::size_t workers, abi::Run::Body body, void* closure);

  static inline Sharing sharing_ = Sharing::when_it_pays;
  double seconds_alone_ = 0;
  bool heavy_;
};

}  // namespace metaopt::host
