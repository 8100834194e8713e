#include "compare/workers/worker.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "base/clock.hpp"
#include "base/process.hpp"
#include "compare/workers/job.hpp"

namespace metaopt::compare {
namespace {

/// Reading an instance is no part of the time limit, and gets so many times the grace.
constexpr double graces_for_setup = 20;

/// Sends an empty message when the search starts, and then the job's JSON. Returns the exit status.
int be_job_process(const host::Registry& registry, const Job& job, const base::Channel& worker) {
  const std::string text = dumped(job.perform(registry, [&] { static_cast<void>(worker.send({})); }));
  std::fflush(nullptr);
  return worker.send({text.begin(), text.end()}) ? 0 : 1;
}

std::string ending_text(base::ProcessEnding ending) {
  return ending.signal != 0 ? fmt::format("it crashed ({})", strsignal(ending.signal))
                            : fmt::format("it ended its process with exit status {}", ending.exit_status);
}

/// Waits until the job answers, dies or overruns its time.
Answer in_own_process(const host::Registry& registry, const Job& job) {
  base::ChildProcess child([&](const base::Channel& worker) { return be_job_process(registry, job, worker); },
                           base::ChildProcess::Capture::errors_and_output);
  double waited = 0;
  bool overran = false;
  base::Clock::time_point start;
  const auto await_message = [&](double graces) {
    waited = 0;
    start = base::Clock::now();
    return child.await_message([&](double seconds) {
      waited += seconds;
      overran = waited >= job.time_limit + graces * job.grace;
      return overran;
    });
  };
  std::optional<base::Bytes> message = await_message(graces_for_setup);
  const bool searched = message && message->empty();
  if (searched) message = await_message(1);

  Answer answer{.kind = Answer::Kind::broken, .printed = child.first_printed(), .seconds = base::seconds_since(start)};
  if (message) {
    answer.kind = Answer::Kind::done;
    answer.text.assign(message->begin(), message->end());
  } else if (overran && searched) {
    answer.text = fmt::format("it was killed {:g} s after its time limit; --grace allows longer", job.grace);
  } else if (overran) {
    answer.text = "it was killed because setting it up took too long; --grace allows longer";
  } else if (child.end().interrupted()) {
    answer.kind = Answer::Kind::abandoned;
  } else {
    answer.text = ending_text(child.end());
  }
  return answer;
}

}  // namespace

void serve_as_worker(const std::vector<std::string>& plugins) {
  std::optional<host::Registry> registry;
  serve_jobs({base::FileDescriptor(STDIN_FILENO)},
             [&]() -> const host::Registry& { return registry ? *registry : registry.emplace(plugins); });
}

void serve_jobs(const base::Channel& pool, const std::function<const host::Registry&()>& registry) {
  while (const std::optional<base::Bytes> message = pool.receive()) {
    Answer answer;
    try {
      Job job;
      base::load(*message, job);
      answer = in_own_process(registry(), job);
    } catch (const std::exception& error) {
      answer = {Answer::Kind::unable, error.what()};
    }
    if (!pool.send(base::saved(answer))) return;
  }
}

}  // namespace metaopt::compare
