#include <atomic>
#include <latch>

#include "host/parallel/jobs.hpp"
#include "host/parallel/threads.hpp"
#include "support/support.hpp"

namespace parallel_test {

namespace host = metaopt::host;

TEST(ThreadPool, FourHundredThreadsRunAtOnce) {
  constexpr std::size_t threads = 400;
  std::latch all_started(threads);
  std::atomic<std::size_t> sum = 0;
  // With fewer threads this waits until CTest ends it.
  host::on_threads(threads, [&](std::size_t thread) {
    all_started.arrive_and_wait();
    sum += thread;
  });
  EXPECT_EQ(sum, threads * (threads - 1) / 2);
}

TEST(ThreadPool, NoAllowedCountPrintsAWarning) {
  for (const std::string threads : {"400", "4096"}) {
    const support::Outcome outcome =
        support::metaopt("--problem nqueens --n 13 --algo backtracking --count --json --threads " + threads);
    EXPECT_EQ(support::Json::parse(outcome.out)["count"], 73712);
    EXPECT_EQ(outcome.err, "");
  }
}

/// Counts the works that it is offered, and takes no job.
struct IdleRanks final : host::OtherRanks {
  IdleRanks() { host::share_jobs_with(this); }
  ~IdleRanks() { host::share_jobs_with(nullptr); }
  [[nodiscard]] std::size_t count() const override { return 1; }
  void deal(const host::Work& /*work*/, const host::NextJob& /*next*/, metaopt::StopFlag& /*stop*/) override {
    ++offers;
  }
  std::atomic<int> offers = 0;
};

void run_one_job(const std::function<void()>& job) {
  bool given = false;
  host::Work work;
  work.kind = "any";
  work.next = [&] { return std::exchange(given, true) ? std::nullopt : std::optional<std::uint64_t>(0); };
  work.run_here = [&](std::uint64_t /*number*/) { job(); };
  metaopt::StopFlag stop = false;
  host::run_jobs(work, 1, stop);
}

TEST(Jobs, OnlyTheOutermostWorkIsOfferedToOtherRanks) {
  IdleRanks ranks;
  run_one_job([] { run_one_job([] {}); });
  EXPECT_EQ(ranks.offers, 1);
}

TEST(Jobs, TheRanksAreFreeAgainAfterAFailure) {
  IdleRanks ranks;
  EXPECT_THROW(run_one_job([] { throw std::range_error("out of luck"); }), std::range_error);
  run_one_job([] {});
  EXPECT_EQ(ranks.offers, 2);
}

}  // namespace parallel_test
