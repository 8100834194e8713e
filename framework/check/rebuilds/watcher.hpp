#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "runner/opened_run.hpp"

namespace metaopt::check {

/// --watch: gives a run the operators of each new build of the user's plugins.
class Watcher {
 public:
  /// It does nothing unless the run asks for it. Throws an InputError if there is nothing that it could watch.
  explicit Watcher(const runner::OpenedRun& run);

  /// How often `look` wants to be called.
  [[nodiscard]] double seconds_between() const { return files_.empty() ? infinity : seconds_between_looks; }
  /// Between steps. Returns what to tell the user of each new build.
  std::vector<std::string> look();

 private:
  static constexpr double seconds_between_looks = 0.1;

  /// What any write to a file changes.
  struct Stamp {
    static std::optional<Stamp> of(const std::string& path);
    friend bool operator==(const Stamp&, const Stamp&) = default;

    ino_t inode = 0;
    off_t size = 0;
    std::int64_t changed_at = 0;  ///< in nanoseconds
  };

  struct File {
    std::string path;
    std::optional<Stamp> tried;  ///< taken up or refused
    std::optional<Stamp> seen;   ///< at the last look
  };

  /// Returns what has come of it.
  std::string take_up(const std::string& library);

  host::Registry& registry_;
  const host::Session& session_;
  bool is_saved_;
  std::vector<File> files_;
  base::Clock::time_point last_look_ = base::Clock::now();
};

}  // namespace metaopt::check
