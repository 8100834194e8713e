#include "cluster/job_handlers.hpp"

#include <algorithm>
#include <mutex>

#include "compare/workers/job_runner.hpp"
#include "host/run/archipelago.hpp"
#include "host/run/session.hpp"

namespace metaopt::cluster {
namespace {

/// A run's Setup or its Session, made again on another rank from its settings.
template <class Part>
struct Remote {
  explicit Remote(host::Options settings)
      : registry(host::take_all(settings, "plugin")), part(made_from(std::move(settings))) {}

  Part made_from(host::Options settings) {
    settings.push_back({"threads", "1"});
    if constexpr (std::is_same_v<Part, host::Setup>) {
      return host::Setup::from(registry, std::move(settings));
    } else {
      return host::Session(registry, std::move(settings));
    }
  }

  host::Registry registry;
  Part part;
  std::mutex exclusive;  ///< for a problem that is not thread-safe
};

/// Another rank starts the same algorithm, which hands it the same counter.
host::JobHandler counting_handler(const host::Options& settings) {
  const auto remote = std::make_shared<Remote<host::Session>>(settings);
  const abi::Counter& counter = remote->part.engine().run(0).start_counter();
  return [remote, &counter](const base::Bytes& job, const StopFlag& stop) {
    std::uint64_t task = 0;
    std::uint64_t tasks = 0;
    base::load(job, task, tasks);
    if (tasks != counter.tasks()) throw InputError("the problem splits into other tasks than on rank 0");
    Tally found;
    return counter.count(task, stop, found) ? base::saved(found) : base::Bytes();
  };
}

/// Another rank prepares the same algorithm, or the same stages, and starts none.
host::JobHandler task_handler(const host::Options& settings) {
  return [remote = std::make_shared<Remote<host::Session>>(settings)](const base::Bytes& job, const StopFlag& pause) {
    std::uint64_t stage = 0;
    base::Bytes request;
    base::load(job, stage, request);
    const host::Engine::Runs runs = remote->part.engine().runs();
    const auto run = std::ranges::find(runs, stage, &host::SingleRun::index);
    abi::TaskWorker* worker = run != runs.end() ? (*run)->algorithm().as<abi::TaskWorker>() : nullptr;
    if (worker == nullptr) throw InputError("the algorithm has no tasks, though it has some on rank 0");
    return host::TaskRounds::reply_to(request, *worker, pause);
  };
}

/// An island travels whole: another rank loads it, runs it to the next meeting and sends it back.
host::JobHandler island_handler(const host::Options& settings) {
  return [remote = std::make_shared<Remote<host::Setup>>(settings)](const base::Bytes& request, const StopFlag& stop) {
    const host::Setup& setup = remote->part;
    host::IslandJob job;
    base::load(request, job);
    host::Signals signals;
    signals.share_of_time = [&] { return job.share_of_time; };
    std::unique_lock lock(remote->exclusive);
    const host::AlgorithmSpec spec =
        job.stage.empty() ? setup.algorithm
                          : host::AlgorithmSpec::parse(setup.registry, job.stage, setup.problem->encoding().name());
    host::SingleRun island(setup, signals, spec, setup.run.given_budget(), job.index);
    if (setup.problem->traits().thread_safe) lock.unlock();
    island.budget = job.share;
    base::load_sections(base::SectionArchive::loading_from(job.state), island);
    const host::Alarm alarm(signals, infinity, infinity, &stop);
    if (job.share.evaluations > 0) island.advance(job.until);
    job.state = base::saved_sections(island);
    return base::saved(job.state);
  };
}

host::JobHandler call_handler(const host::Options& settings) {
  return [remote = std::make_shared<Remote<host::Setup>>(settings)](const base::Bytes& job, const StopFlag& stop) {
    const abi::Problem& problem = *remote->part.problem;
    host::CallRecord request;
    base::load(job, request);
    if (!request.fits(problem)) throw InputError("the problem has another size than on rank 0");
    std::unique_lock lock(remote->exclusive, std::defer_lock);
    if (!problem.traits().thread_safe) lock.lock();
    std::optional<host::CallRecord> record = host::make_call(problem, request.genome.data(), request.seed, &stop);
    return record ? base::saved(*record) : base::Bytes();
  };
}

host::JobHandler comparison_handler(const host::Options& context) {
  return [pool = std::make_shared<compare::WorkerPool>(context)](const base::Bytes& job, const StopFlag& stop) {
    return pool->ask(job, stop);
  };
}

}  // namespace

host::JobHandler handler_for(const std::string& kind, const host::Options& context) {
  if (kind == host::Pipeline::job_kind) return call_handler(context);
  if (kind == host::Counting::job_kind) return counting_handler(context);
  if (kind == host::TaskRounds::job_kind) return task_handler(context);
  if (kind == host::IslandJob::kind) return island_handler(context);
  if (kind == compare::JobRunner::job_kind) return comparison_handler(context);
  throw std::runtime_error("the ranks run different versions of metaopt");
}

}  // namespace metaopt::cluster
