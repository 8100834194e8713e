#pragma once

#include <cstddef>

#include <metaopt/abi/extensible.hpp>
#include <metaopt/archive.hpp>
#include <metaopt/tree.hpp>

// Work that an algorithm gives to other threads and ranks. The clock decides how far each task gets, so the result
// must not depend on that.

namespace metaopt::abi {

/// Found on a Run once it has started, if it has more than one thread or rank to give. Use it on the step's thread.
struct Tasks : Extensible {
  static constexpr auto id = "tasks/1";

  /// Its calls never overlap. They may come from any thread, and must not call the problem.
  struct Round : Extensible {
    virtual void write_request(std::size_t task, Archive& request) = 0;
    /// Returns whether the round is worth going on with.
    virtual bool read_reply(std::size_t task, Archive& reply) = 0;

   protected:
    ~Round() = default;
  };

  /// The threads here, and one for each other rank.
  [[nodiscard]] virtual std::size_t workers() const = 0;
  /// Whether the algorithm has worked alone for so long that a round would pay.
  [[nodiscard]] virtual bool is_due() const = 0;
  /// Hands out tasks 0, 1, 2 and so on for a fraction of a second, and then pauses those under way. Every task that has
  /// begun gets a reply.
  virtual void run(std::size_t count, Round& round) = 0;

 protected:
  ~Tasks() = default;
};

/// Found on an algorithm that has tasks.
struct TaskWorker : Extensible {
  static constexpr auto id = "task-worker/1";

  /// Makes some progress, and returns soon after `pause` is set. Calls overlap if the problem is thread-safe. On
  /// another rank the algorithm is prepared, but not started.
  virtual void work(Archive& request, const StopFlag& pause, Archive& reply) = 0;

 protected:
  ~TaskWorker() = default;
};

}  // namespace metaopt::abi
