#include "host/parallel/threads.hpp"

#include <algorithm>
#include <future>
#include <vector>

#include "base/clock.hpp"

namespace metaopt::host {

namespace {

/// A thread begins with a part of its own, so that successive loops over one population find it in the same core's
/// cache. Then it helps the others.
void in_own_parts_first(std::size_t first, std::size_t last, std::size_t threads, abi::Run::Body body, void* closure) {
  struct alignas(64) Part {
    std::atomic<std::size_t> next;
    std::size_t end;
  };
  thread_local std::vector<Part> spare;  // so that a generation allocates nothing
  std::vector<Part> parts = spare.size() >= threads ? std::move(spare) : std::vector<Part>(threads);
  for (std::size_t thread = 0; thread < threads; ++thread) {
    parts[thread].next = first + (last - first) * thread / threads;
    parts[thread].end = first + (last - first) * (thread + 1) / threads;
  }
  const std::size_t chunk = std::max<std::size_t>(1, (last - first) / (32 * threads));
  on_threads(threads, [&](std::size_t thread) {
    try {
      for (std::size_t helped = 0; helped < threads; ++helped) {
        auto& [next, end] = parts[(thread + helped) % threads];
        for (std::size_t begin = 0; (begin = next.fetch_add(chunk, std::memory_order_relaxed)) < end;)
          body(closure, begin, std::min(end, begin + chunk), thread);
      }
    } catch (...) {
      for (Part& part : parts) part.next = last;
      throw;
    }
  });
  spare = std::move(parts);
}

}  // namespace

void LoopRunner::for_each(std::size_t count, std::size_t workers, abi::Run::Body body, void* closure) {
  constexpr double worth_sharing = 100e-6;  // seconds; waking a thread and moving data between caches costs tens
  constexpr double worth_starting = 5e-3;   // starting threads costs about a millisecond
  static std::atomic<bool> have_started = false;
  if (workers == 1) return body(closure, 0, count, 0);
  if (sharing_ != Sharing::when_it_pays) return in_fixed_parts(count, workers, body, closure);
  const base::Clock::time_point start = base::Clock::now();
  std::size_t done = 0;
  for (std::size_t chunk = 1; !heavy_ && done < count; chunk *= 4) {
    const std::size_t end = std::min(count, done + chunk);
    body(closure, done, end, 0);
    done = end;
    const double spent = base::seconds_since(start);
    heavy_ = spent > worth_sharing && (have_started || seconds_alone_ + spent > worth_starting);
    if (done == count) seconds_alone_ += spent;
  }
  if (done == count) return;

  const std::size_t threads = std::min(workers, count - done);
  in_own_parts_first(done, count, threads, body, closure);
  have_started = true;
  heavy_ = base::seconds_since(start) * static_cast<double>(threads) > worth_sharing;
}

/// Not on the pool, which may leave every part to the calling thread.
void LoopRunner::in_fixed_parts(std::size_t count, std::size_t workers, abi::Run::Body body, void* closure) {
  std::vector<std::future<void>> parts;
  for (std::size_t worker = workers; worker-- > 0;) {
    const std::size_t begin = count * worker / workers;
    const std::size_t end = count * (worker + 1) / workers;
    if (begin == end) continue;
    parts.push_back(std::async(std::launch::async, body, closure, begin, end, worker));
    if (sharing_ == Sharing::always_in_turn) parts.back().wait();
  }
  for (std::future<void>& part : parts) part.get();
}

}  // namespace metaopt::host
