#pragma once

#include <memory>
#include <string>

#include "base/file_descriptor.hpp"
#include "base/files.hpp"
#include "host/checkpoint/checkpoint_file.hpp"
#include "host/run/session.hpp"

namespace metaopt::host {

/// The saved setting that names a built-in which a user's component was hiding.
inline constexpr auto hidden_setting = "hidden";

/// The files that a session reads, each under the name of its setting.
Options input_files(const Session& session);

/// Keeps other jobs from saving to this checkpoint. Take it before reading the file, or looking whether it exists.
/// Throws an InputError if another job has it, or if the path cannot be written. Null for a device.
std::unique_ptr<base::FileLock> lock_checkpoint(const std::string& path);

/// Saves a session as it goes.
class Checkpointer {
 public:
  /// Create it before the session's first step.
  Checkpointer(Session& session, std::string path, double interval);
  Checkpointer(const Checkpointer&) = delete;
  Checkpointer& operator=(const Checkpointer&) = delete;

  /// Between steps. A failure to write is a warning, so that the search can go on.
  void save_or_warn();
  void save_if_due();
  /// After a failure, when the algorithm's state cannot be trusted: adds the run's best to the last save.
  void add_best_or_warn(const Assessment& best);
  /// Whether the last save succeeded.
  [[nodiscard]] bool up_to_date() const { return up_to_date_; }

 private:
  void write_or_warn(base::Sections state);
  void add_to_journal(const CallRecord& record);

  Session& session_;
  std::string path_;
  Checkpoint setup_;              ///< without any state
  base::FileDescriptor journal_;  ///< the checkpoint, for adding to its end
  base::Clock::time_point last_save_ = base::Clock::now();
  bool has_saved_ = false;
  bool up_to_date_ = false;
};

}  // namespace metaopt::host
