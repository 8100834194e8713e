// Times a random sample of the N-Queens counter's tasks, and says how well they would fill a cluster.
// Usage: task_spread N SAMPLES CORES SEED
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <exception>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "nqueens/counting/counter.hpp"

namespace {

std::vector<double> sorted_seconds(const nqueens::Counter& counter, std::size_t samples, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::atomic<bool> never{false};
  std::vector<double> seconds(samples);
  for (double& taken : seconds) {
    const std::clock_t start = std::clock();
    counter.count(random() % counter.tasks(), never);
    taken = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
  std::ranges::sort(seconds);
  return seconds;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5 || std::stoi(argv[2]) < 1 || std::stoi(argv[3]) < 1) {
    std::fputs("usage: task_spread N SAMPLES CORES SEED, with at least one sample and one core\n", stderr);
    return 2;
  }
  const nqueens::Counter counter(std::stoul(argv[1]), false);
  const std::vector<double> seconds = sorted_seconds(counter, std::stoul(argv[2]), std::stoull(argv[4]));
  const auto tasks = static_cast<double>(counter.tasks());
  const double mean = std::accumulate(seconds.begin(), seconds.end(), 0.0) / static_cast<double>(seconds.size());
  const double per_core = mean * tasks / std::stoi(argv[3]);
  // Handed out as cores come free, the last task starts within the even share of the work, and may be the longest.
  std::printf("tasks=%.0f shortest=%.3f median=%.3f mean=%.3f longest=%.3f seconds_per_core=%.1f efficiency=%.3f\n",
              tasks, seconds.front(), seconds[seconds.size() / 2], mean, seconds.back(), per_core,
              per_core / (per_core + seconds.back()));
} catch (const std::exception& error) {
  std::fprintf(stderr, "task_spread: %s\n", error.what());
  return 2;
}
