#include "cluster/ranks.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <metaopt/text_reader.hpp>

#include "base/launcher.hpp"
#include "cluster/message.hpp"
#include "host/parallel/thread_pool.hpp"
#include "host/plugins/loader.hpp"

namespace metaopt::cluster {
namespace {

Transport* open_transport() {
  const std::filesystem::path library = host::built_in_folder() / "mpi" / "transport.so";
  if (!std::filesystem::exists(library)) {
    throw InputError("this metaopt was built without MPI; install libopenmpi-dev and build it again");
  }
  try {
    return reinterpret_cast<Transport* (*)()>(host::load_symbol(library, Transport::entry_symbol))();
  } catch (const InputError& error) {
    throw std::runtime_error(fmt::format("cannot load MPI: {}", error.what()));
  }
}

/// For a process that MPI sees as alone. Refuses if srun started it as one of several tasks, each of which would then
/// do the whole run and write the same files.
void require_lone_task() {
  // Only srun sets this. SLURM_NTASKS is also set in a batch script, where one process is all that was asked for.
  const char* step_tasks = std::getenv("SLURM_STEP_NUM_TASKS");
  if (step_tasks == nullptr || base::started_by_mpirun()) return;
  const int tasks = parse_number<int>(step_tasks).value_or(1);
  if (tasks <= 1) return;
  throw InputError(fmt::format(
      "srun started {} tasks, but MPI sees each as a job of its own; use `srun --mpi=pmix`, or mpirun", tasks));
}

}  // namespace

Ranks::Ranks() : transport_(open_transport()) {
  if (transport_->ranks() == 1) require_lone_task();
  if (!leads()) {
    Message{Message::Type::hello, host::all_cores()}.send(*transport_, 0);
    return;
  }
  threads_.resize(transport_->ranks());
  for (std::size_t greeted = 1; greeted < threads_.size();) {
    int from = 0;
    const std::optional<Message> hello = Message::receive(*transport_, from);
    if (!hello) continue;
    threads_[from] = hello->number;
    ++greeted;
  }
  if (threads_.size() > 1) host::share_jobs_with(this);
}

Ranks::~Ranks() {
  host::share_jobs_with(nullptr);
  for (std::size_t rank = 1; rank < threads_.size(); ++rank) {
    Message{Message::Type::quit}.send(*transport_, static_cast<int>(rank));
  }
}

void Ranks::deal(const host::Work& work, const host::NextJob& next, StopFlag& stop) {
  const int ranks = transport_->ranks();
  std::size_t under_way = 0;
  std::exception_ptr failure;
  // After a failure the replies must still be collected, or a rank would wait for ever to be rid of its own.
  const auto attempt = [&](const auto& action) {
    try {
      action();
    } catch (...) {
      if (!failure) failure = std::current_exception();
      stop = true;
    }
  };
  const auto give_job = [&](int rank) {
    const std::optional<std::uint64_t> job = next();
    if (!job) return;
    Message{Message::Type::job, *job, work.pack(*job)}.send(*transport_, rank);
    ++under_way;
  };

  std::size_t most_seats = 0;
  const auto threads = [&](int rank) { return work.threads_on_ranks > 0 ? work.threads_on_ranks : threads_[rank]; };
  const auto seats = [&](int rank) { return threads(rank) * (work.short_jobs ? 2 : 1); };
  for (int rank = 1; rank < ranks; ++rank) {
    Message{Message::Type::context, threads(rank), {}, work.kind, work.context}.send(*transport_, rank);
    most_seats = std::max(most_seats, seats(rank));
  }
  for (std::size_t seat = 0; seat < most_seats; ++seat) {
    for (int rank = 1; rank < ranks; ++rank) {
      if (seat < seats(rank)) attempt([&] { give_job(rank); });
    }
  }
  for (bool told_to_stop = false; under_way > 0;) {
    if (stop && !std::exchange(told_to_stop, true)) {
      for (int rank = 1; rank < ranks; ++rank) Message{Message::Type::stop}.send(*transport_, rank);
    }
    int from = 0;
    const std::optional<Message> reply = Message::receive(*transport_, from);
    if (!reply) continue;
    --under_way;
    attempt([&] {
      if (reply->type == Message::Type::refusal) throw InputError(fmt::format("on rank {}: {}", from, reply->text));
      if (reply->type == Message::Type::failure) throw PluginError(fmt::format("on rank {}: {}", from, reply->text));
      work.unpack(reply->number, reply->bytes);
      give_job(from);
    });
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace metaopt::cluster
