// What another rank does with each kind of job that a run sends out.

#include <mutex>

#include "host/evaluate/call_batch.hpp"
#include "host/parallel/jobs.hpp"
#include "host/run/archipelago.hpp"
#include "host/run/sequence.hpp"

namespace metaopt::host {
namespace {

/// A run set up again on another rank, from its Session::settings().
struct RemoteSetup {
  explicit RemoteSetup(Options settings)
      : registry(take_all(settings, "plugin")), setup(Setup::from(registry, settings)) {}

  /// Refuses a genome of another size. Hold what it returns while the genome is evaluated.
  std::unique_lock<std::mutex> admit(std::size_t genome_size) {
    if (genome_size != setup.problem->encoding().genome_size())
      throw InputError("the problem has another size than on rank 0");
    return setup.problem->traits().thread_safe ? std::unique_lock<std::mutex>() : std::unique_lock(exclusive);
  }

  Registry registry;
  Setup setup;
  std::mutex exclusive;  ///< for a problem that is not thread-safe
};

/// Another rank starts the same algorithm, which hands it the same counter.
RemoteKind::Handler counting_handler(const Options& settings) {
  struct Remote : RemoteSetup {
    explicit Remote(const Options& options) : RemoteSetup(options), run(setup, signals, 1) {}
    Signals signals;
    SingleRun run;
  };
  const auto remote = std::make_shared<Remote>(settings);
  const abi::Counter& counter = remote->run.start_counter();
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
RemoteKind::Handler task_handler(const Options& settings) {
  struct Remote : RemoteSetup {
    explicit Remote(const Options& options) : RemoteSetup(options) {
      if (setup.saved_stages.empty()) {
        single.emplace(setup, signals, 1);
      } else {
        stages.emplace(setup, signals, setup.saved_stages);
      }
    }
    Signals signals;
    std::optional<SingleRun> single;
    std::optional<Sequence> stages;
  };
  return [remote = std::make_shared<Remote>(settings)](const base::Bytes& job, const StopFlag& pause) {
    std::uint64_t stage = 0;
    base::Bytes request;
    base::load(job, stage, request);
    const SingleRun& run = remote->single ? *remote->single : remote->stages->run_of(stage);
    abi::TaskWorker* worker = run.algorithm().object().as<abi::TaskWorker>();
    if (worker == nullptr) throw InputError("the algorithm has no tasks, though it has some on rank 0");
    return TaskRounds::reply_to(request, *worker, pause);
  };
}

/// An island travels whole: another rank loads it, runs it to the next meeting and sends it back.
RemoteKind::Handler island_handler(const Options& settings) {
  return [remote = std::make_shared<RemoteSetup>(settings)](const base::Bytes& job, const StopFlag& stop) {
    std::uint64_t index = 0;
    std::uint64_t until = 0;
    Budget share;
    base::Sections state;
    base::load(job, index, until, share, state);
    Signals signals;
    std::unique_lock lock(remote->exclusive);
    SingleRun island(remote->setup, signals, 1, index);
    if (remote->setup.problem->traits().thread_safe) lock.unlock();
    island.keep_resumable();
    island.limit(share);
    base::load_sections(base::SectionArchive::loading_from(state), island);
    const Alarm alarm(signals, infinity, infinity, &stop);
    island.advance(until);
    state = base::saved_sections(island);
    return base::saved(state);
  };
}

RemoteKind::Handler evaluation_handler(const Options& settings) {
  return [remote = std::make_shared<RemoteSetup>(settings)](const base::Bytes& genome, const StopFlag& /*stop*/) {
    const auto lock = remote->admit(genome.size());
    const Outputs outputs(*remote->setup.problem);
    std::vector<double> numbers(outputs.size());
    Score score = outputs.evaluate(genome.data(), numbers.data());
    return base::saved(score, numbers);
  };
}

RemoteKind::Handler call_handler(const Options& settings) {
  return [remote = std::make_shared<RemoteSetup>(settings)](const base::Bytes& job, const StopFlag& stop) {
    CallRecord request;
    base::load(job, request);
    const auto lock = remote->admit(request.genome.size());
    std::optional<CallRecord> record =
        remote->setup.problem.recorder().make_call(request.genome.data(), {request.seed, &stop});
    return record ? base::saved(*record) : base::Bytes();
  };
}

const RemoteKind call_kind(CallBatch::job_kind, call_handler);
const RemoteKind counting_kind(Counting::job_kind, counting_handler);
const RemoteKind task_kind(TaskRounds::job_kind, task_handler);
const RemoteKind island_kind(Archipelago::job_kind, island_handler);
const RemoteKind evaluation_kind(Evaluator::job_kind, evaluation_handler);

}  // namespace
}  // namespace metaopt::host
