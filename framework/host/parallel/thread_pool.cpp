#include "host/parallel/thread_pool.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace metaopt::host {

std::size_t all_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : tbb::this_task_arena::max_concurrency();
}

void run_on_threads(std::size_t count, void (*body)(void* closure, std::size_t index), void* closure) {
  // A copy made by fork has none of oneTBB's threads, and oneTBB does not notice.
  static const pid_t owner = getpid();
  if (getpid() != owner) {
    std::vector<std::jthread> others;
    for (std::size_t index = 1; index < count; ++index) others.emplace_back(body, closure, index);
    return count > 0 ? body(closure, 0) : void();
  }
  // Without this, oneTBB gives no more threads than cores, which is wrong for evaluations that wait. It fixes its
  // ceiling on first use, so the allowance is the most that --threads takes. Threads start only when they are needed.
  constexpr std::size_t most_threads = 4096;
  constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
  static const tbb::global_control allowance(parallelism, most_threads);
  // A program that embeds metaopt may allow fewer, and oneTBB prints a warning when it is asked for more.
  const std::size_t threads = std::min(count, tbb::global_control::active_value(parallelism));
  static std::mutex mutex;
  static std::map<std::size_t, tbb::task_arena> arenas;
  std::unique_lock lock(mutex);
  tbb::task_arena& arena = arenas.try_emplace(threads, static_cast<int>(threads)).first->second;
  lock.unlock();
  arena.execute([&] {
    tbb::parallel_for(
        std::size_t{0}, count, [&](std::size_t index) { body(closure, index); }, tbb::simple_partitioner());
  });
}

}  // namespace metaopt::host
