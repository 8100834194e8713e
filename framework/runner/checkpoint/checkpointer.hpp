#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/file_descriptor.hpp"
#include "base/files.hpp"
#include "host/run/session.hpp"
#include "runner/checkpoint/checkpoint_file.hpp"

namespace metaopt::runner {

/// Keeps other jobs from saving to this checkpoint. Take it before reading the file, or looking whether it exists.
/// Throws an InputError if another job has it, or if the path cannot be written. Null for a device.
std::unique_ptr<base::FileLock> lock_checkpoint(const std::string& path);

/// Saves a session as it goes. A failure to write is a warning, so that the search can go on.
class Checkpointer {
 public:
  /// Adds to a save how far the run's other files have been written.
  using AddMarks = std::function<void(base::SectionArchive& saving)>;

  /// Create it before the session's first step.
  Checkpointer(host::Session& session, std::string path, double interval, AddMarks add_marks);
  Checkpointer(const Checkpointer&) = delete;
  Checkpointer& operator=(const Checkpointer&) = delete;

  /// Between steps, if the session can be saved.
  void save();
  void save_if_due();
  /// Otherwise: adds the calls and this result to the last save.
  void amend(const host::Result& shown);
  /// Whether the last save succeeded.
  [[nodiscard]] bool up_to_date() const { return up_to_date_; }

 private:
  void write(const std::function<base::Sections()>& state);
  void add_to_journal(const std::vector<host::CallRecord>& records);

  host::Session& session_;
  std::string path_;
  AddMarks add_marks_;
  Checkpoint setup_;              ///< without any state
  base::FileDescriptor journal_;  ///< the checkpoint, for adding to its end
  base::Clock::time_point last_save_ = base::Clock::now();
  bool has_saved_ = false;
  bool up_to_date_ = false;
};

}  // namespace metaopt::runner
