#pragma once

#include <functional>
#include <string>

#include "base/bytes.hpp"
#include "compare/json.hpp"
#include "host/plugins/registry.hpp"

namespace metaopt::compare {

/// Work that calls into plugins, and so gets a process of its own.
struct Job {
  enum class Task : std::uint32_t {
    inspect,  ///< sets the run up and describes it
    probe,    ///< gives {"probes": ...}, or {"passes": ...} for those in `row`
    run,      ///< gives a Run
    score,    ///< the same, without earlier fronts
    record,   ///< gives {"trace": ...}, for the player
  };

  /// In that process. Calls `searching` when the run is set up. An exception gives {"error": ..., "refused": ...}.
  [[nodiscard]] Json perform(const host::Registry& registry, const std::function<void()>& searching) const;

  void archive(Archive& archive) {
    archive(task, time_limit, grace);
    host::archive_options(archive, options);
    base::archive_text(archive, row);
  }

  Task task = Task::run;
  host::Options options;
  std::string row = {};  ///< the JSON of the Run to record, or of stored probes
  double time_limit = infinity;
  double grace = 0;  ///< seconds beyond the time limit, after which the process is killed
};

/// What became of a job.
struct Answer {
  enum class Kind : std::uint32_t {
    done,       ///< `text` is its JSON
    broken,     ///< `text` says how its process ended
    abandoned,  ///< somebody asked it to stop
    unable,     ///< `text` says why no job can be done
  };

  /// The job's JSON, or {"error": ...} if it is broken.
  [[nodiscard]] Json json() const { return kind == Kind::done ? Json::parse(text) : Json::object({{"error", text}}); }

  void archive(Archive& archive) {
    archive(kind, seconds);
    base::archive_text(archive, text);
    base::archive_text(archive, printed);
  }

  Kind kind = Kind::abandoned;
  std::string text = {};
  std::string printed = {};  ///< the start of what it wrote to standard output and error
  double seconds = 0;
};

}  // namespace metaopt::compare
