#include "compare/workers/job_runner.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <future>

#include "base/services.hpp"
#include "compare/workers/rerun.hpp"
#include "host/parallel/jobs.hpp"

namespace metaopt::compare {
namespace {

std::string batch_progress(const JobRunner::Batch& batch, std::size_t done, double seconds) {
  std::string text = fmt::format("{} of {} {}", report::grouped(batch.earlier + done),
                                 report::grouped(batch.earlier + batch.size + batch.later), batch.what);
  if (done == 0) return text;
  const double left = seconds / static_cast<double>(done) * static_cast<double>(batch.size + batch.later - done);
  return fmt::format("{}, about {} left", text, report::duration_text(std::max(left, 1.0)));
}

}  // namespace

JobRunner::JobRunner(const host::Registry& registry, const Settings& settings)
    : context_(host::as_options(
          {{"folder", std::filesystem::current_path().string()}, {"plugin", registry.user_libraries()}})),
      pool_(std::make_shared<WorkerPool>(context_)),
      settings_(settings) {
  if (settings.start == WorkerPool::Start::copy) pool_->copy_process(registry, settings.threads);
}

bool JobRunner::interrupted() const {
  return host::interrupted() || is_abandoned_ || (settings_.stop != nullptr && *settings_.stop);
}

void JobRunner::pass_on(const std::string& printed) {
  constexpr std::size_t most_lines = 100;
  for (const std::string& text : host::split(printed, '\n')) {
    if (text.empty() || shown_.size() > most_lines || !shown_.insert(text).second) continue;
    line_.wipe();
    if (text.starts_with(base::warning_prefix)) {
      base::warn(text.substr(base::warning_prefix.size()));
      continue;
    }
    std::fprintf(stderr, "%s\n", shown_.size() > most_lines ? "metaopt: more output is not shown" : text.c_str());
  }
}

void JobRunner::run(const Batch& batch) {
  if (batch.size == 0 || interrupted()) return;
  StopFlag stop = false;
  std::mutex mutex;
  std::size_t handed_out = 0;
  std::size_t done = 0;
  const auto pack = [&](std::uint64_t index) {
    Job job = batch.job(index);
    job.time_limit = settings_.time_limit + (job.task == Job::Task::record ? rerun_seconds : 0);
    job.grace = settings_.grace;
    return base::saved(job);
  };
  const auto unpack = [&](std::uint64_t index, const base::Bytes& reply) {
    Answer answer;
    base::load(reply, answer);
    const std::scoped_lock lock(mutex);
    if (stop || interrupted()) return;  // the signal may be what ended the job
    if (answer.kind == Answer::Kind::unable) throw std::runtime_error(answer.text);
    if (answer.kind == Answer::Kind::abandoned) return is_abandoned_.store(true);
    pass_on(answer.printed);
    batch.take(index, answer);
    ++done;
  };
  const host::Work work{.next = [&] { return handed_out < batch.size ? std::optional(handed_out++) : std::nullopt; },
                        .run_here = [&](std::uint64_t index) { unpack(index, pool_->ask(pack(index), stop)); },
                        .kind = job_kind,
                        .context = context_,
                        .pack = pack,
                        .unpack = unpack};

  const base::Clock::time_point start = base::Clock::now();
  auto jobs =
      std::async(std::launch::async, [&] { host::run_jobs(work, std::min(settings_.threads, batch.size), stop); });
  while (jobs.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    if (interrupted()) stop = true;
    const std::scoped_lock lock(mutex);
    line_.show(batch_progress(batch, done, base::seconds_since(start)));
  }
  line_.wipe();
  jobs.get();
}

}  // namespace metaopt::compare
