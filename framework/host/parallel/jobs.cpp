#include "host/parallel/jobs.hpp"

#include <atomic>
#include <future>
#include <mutex>
#include <utility>

#include "host/parallel/threads.hpp"

namespace metaopt::host {
namespace {

OtherRanks* other_ranks = nullptr;
std::atomic<bool> other_ranks_busy = false;

/// Only the outermost work gets the ranks: a job that runs jobs of its own keeps them in its process.
class RankClaim {
 public:
  explicit RankClaim(bool wanted) : granted_(wanted && has_other_ranks() && !other_ranks_busy.exchange(true)) {}
  ~RankClaim() {
    if (granted_) other_ranks_busy = false;
  }
  RankClaim(const RankClaim&) = delete;
  RankClaim& operator=(const RankClaim&) = delete;

  [[nodiscard]] bool granted() const { return granted_; }

 private:
  bool granted_;
};

template <class Call>
void stopping_on_failure(StopFlag& stop, const Call& call) {
  try {
    call();
  } catch (...) {
    stop = true;
    throw;
  }
}

}  // namespace

void share_jobs_with(OtherRanks* ranks) { other_ranks = ranks; }

bool has_other_ranks() { return other_ranks != nullptr; }

std::size_t rank_count() { return 1 + (has_other_ranks() ? other_ranks->count() : 0); }

void run_jobs(const Work& work, std::size_t threads, StopFlag& stop) {
  std::mutex mutex;
  const auto next = [&]() -> std::optional<std::uint64_t> {
    const std::scoped_lock lock(mutex);
    return stop ? std::nullopt : work.next();
  };
  // This process takes its first job before any rank can, so that a lone job never travels.
  std::optional<std::uint64_t> first = next();
  const auto deal = [&] { other_ranks->deal(work, next, stop); };
  const RankClaim claim(!work.kind.empty());
  std::future<void> remote;
  if (claim.granted()) remote = std::async(std::launch::async, [&] { stopping_on_failure(stop, deal); });
  on_threads(threads, [&](std::size_t thread) {
    stopping_on_failure(stop, [&] {
      for (auto job = thread == 0 ? first : next(); job; job = next()) work.run_here(*job);
    });
  });
  if (remote.valid()) remote.get();
}

}  // namespace metaopt::host
