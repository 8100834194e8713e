#include "compare/workers/worker_pool.hpp"

#include <stdexcept>

#include "compare/workers/job.hpp"
#include "compare/workers/worker.hpp"

namespace metaopt::compare {

WorkerPool::WorkerPool(host::Options context)
    : program_{"/proc/self/exe",
               {"metaopt", "compare", std::string("--") + worker_option},
               *host::value_of(context, "folder"),
               true} {
  for (const std::string& plugin : host::take_all(context, "plugin"))
    program_.arguments.push_back("--plugin=" + plugin);
}

void WorkerPool::copy_process(const host::Registry& registry, std::size_t workers) {
  const auto serve = [&](const base::Channel& pool) {
    serve_jobs(pool, [known = &registry]() -> const host::Registry& { return *known; });
    return 0;
  };
  program_.path.clear();  // this process is not the metaopt program
  while (idle_.size() < workers)
    idle_.push_back(std::make_unique<base::ChildProcess>(serve, base::ChildProcess::Capture::errors));
}

std::unique_ptr<base::ChildProcess> WorkerPool::take_worker() {
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    std::unique_ptr<base::ChildProcess> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
  }
  return std::make_unique<base::ChildProcess>(program_);
}

base::Bytes WorkerPool::ask(const base::Bytes& job, const StopFlag& stop) {
  std::unique_ptr<base::ChildProcess> worker = take_worker();
  static_cast<void>(worker->send(job));  // if it has gone, its ending tells why
  if (std::optional<base::Bytes> answer = worker->await_message([&](double /*seconds*/) { return stop.load(); })) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(worker));
    return std::move(*answer);
  }
  // A batch scheduler sends its signal to every process of a job.
  if (Answer abandoned; stop || worker->end().interrupted()) return base::saved(abandoned);
  throw std::runtime_error("a process that starts the runs has died; the same command goes on from here");
}

}  // namespace metaopt::compare
