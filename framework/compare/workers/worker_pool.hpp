#pragma once

#include <memory>
#include <metaopt/tree.hpp>
#include <mutex>
#include <vector>

#include "base/process.hpp"
#include "host/plugins/registry.hpp"
#include "host/settings/options.hpp"

namespace metaopt::compare {

/// One rank's workers: as many as it has jobs under way at once.
class WorkerPool {
 public:
  /// A worker is the metaopt program started again, or a copy of a process that has components of its own.
  enum class Start { program, copy };

  /// `context` has the working `folder` and every `plugin`.
  explicit WorkerPool(host::Options context);

  /// Makes all the workers that will be needed, as copies of this process, while none of the pool's threads is at work.
  void copy_process(const host::Registry& registry, std::size_t workers);

  /// Turns a saved Job into a saved Answer. From any thread.
  base::Bytes ask(const base::Bytes& job, const StopFlag& stop);

 private:
  /// An idle one, or else a new one.
  std::unique_ptr<base::ChildProcess> take_worker();

  base::ChildProcess::Program program_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<base::ChildProcess>> idle_;
};

}  // namespace metaopt::compare
