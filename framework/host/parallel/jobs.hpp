#pragma once

#include <cstdint>
#include <functional>
#include <metaopt/tree.hpp>
#include <optional>
#include <string>

#include "base/bytes.hpp"
#include "host/settings/options.hpp"

// Independent jobs, handed to threads and to MPI ranks as they come free. Counting tasks, islands and the runs of a
// comparison all travel this way.

namespace metaopt::host {

/// The seconds from which a job pays for its way to another rank, which looks for messages every millisecond.
inline constexpr double worth_sending = 5e-3;

/// Gives the next job's number, or nothing when there are no more.
using NextJob = std::function<std::optional<std::uint64_t>()>;

/// 0, 1, 2 and so on.
inline NextJob jobs_below(std::uint64_t count) {
  return [count, next = std::uint64_t{0}]() mutable { return next < count ? std::optional(next++) : std::nullopt; };
}

/// How another rank does one kind of job. Called from several threads at once.
using JobHandler = std::function<base::Bytes(const base::Bytes& job, const StopFlag& stop)>;

struct Work {
  /// Calls never overlap.
  NextJob next;
  /// Does a job in this process. Calls overlap.
  std::function<void(std::uint64_t job)> run_here;

  // For other ranks, if there are any:
  std::string kind;  ///< names their handler; without one, all is done here
  Options context;   ///< from which each rank builds its handler, once
  std::function<base::Bytes(std::uint64_t job)> pack;
  /// Takes the handler's reply. May overlap with `run_here`.
  std::function<void(std::uint64_t job, const base::Bytes& reply)> unpack;
  std::size_t threads_on_ranks = 0;  ///< 0 for each one's usual number
  bool short_jobs = false;           ///< keep one waiting for each thread of a rank, to hide the latency
};

/// Returns when there are no more jobs or `stop` is set, and those under way have ended. If a job throws, on any rank,
/// sets `stop` and throws that exception.
void run_jobs(const Work& work, std::size_t threads, StopFlag& stop);

/// The other processes of a cluster, as `run_jobs` sees them.
class OtherRanks {
 public:
  /// Has them do jobs until `next` gives none, and returns when all have replied.
  virtual void deal(const Work& work, const NextJob& next, StopFlag& stop) = 0;
  [[nodiscard]] virtual std::size_t count() const = 0;

 protected:
  ~OtherRanks() = default;
};

/// From now on `run_jobs` shares its work with these, or with none if null. Call it while no jobs run.
void share_jobs_with(OtherRanks* ranks);
bool has_other_ranks();
/// This process and the others.
std::size_t rank_count();

}  // namespace metaopt::host
