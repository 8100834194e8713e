#pragma once

#include <algorithm>
#include <cstdint>
#include <metaopt/rng.hpp>
#include <numeric>
#include <span>
#include <string>
#include <vector>

namespace flowshop {

using Job = std::uint32_t;
using Order = std::span<const Job>;

inline constexpr std::size_t most_jobs = 20'000;
inline constexpr std::size_t most_machines = 1000;
inline constexpr auto beyond_limits = "there should be 1 to 20,000 jobs and 1 to 1,000 machines";

/// Every job passes through the machines in the same order.
struct Shop {
  [[nodiscard]] std::size_t jobs() const { return times.size() / machines; }
  [[nodiscard]] std::span<const double> times_of(Job job) const { return {&times[job * machines], machines}; }
  [[nodiscard]] double total_time(Job job) const {
    return std::accumulate(times_of(job).begin(), times_of(job).end(), 0.0);
  }

  /// Given when each machine is free, writes when each has finished this job too. The two may be the same.
  void append(Job job, const double* free, double* finished) const {
    const double* own = &times[job * machines];
    double ready = 0;
    for (std::size_t machine = 0; machine < machines; ++machine) {
      finished[machine] = ready = std::max(ready, free[machine]) + own[machine];
    }
  }

  /// When the last of these jobs is done. They need not be all.
  [[nodiscard]] double makespan(Order order) const {
    std::vector<double> free(machines);
    for (const Job job : order) append(job, free.data(), free.data());
    return free.back();
  }

  [[nodiscard]] std::string job_name(Job job) const {
    return job_names.empty() ? std::to_string(job + 1) : job_names[job];
  }

  void describe(bool by_machine) {
    layout = std::to_string(jobs()) + " jobs on " + std::to_string(machines) + " machines; a row for each " +
             (by_machine ? "machine" : "job");
  }

  std::size_t machines = 1;
  std::vector<double> times;                ///< job by job
  std::string layout;                       ///< how the file was read
  std::vector<std::string> job_names = {};  ///< none if they have only numbers
  std::vector<std::string> machine_names = {};
};

/// Times from 1 to 99, as Taillard's are.
inline Shop generate_shop(std::size_t jobs, std::size_t machines, std::uint64_t seed) {
  metaopt::Rng rng(seed);
  Shop shop{machines, std::vector<double>(jobs * machines), ""};
  for (double& time : shop.times) time = static_cast<double>(1 + rng.below(99));
  return shop;
}

}  // namespace flowshop
