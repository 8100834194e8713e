#pragma once

#include <sys/types.h>

#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/file_descriptor.hpp"

// The one place that starts and ends other processes.

namespace metaopt::base {

struct ProcessEnding {
  /// By a signal that asks a program to stop, which says nothing against the program.
  [[nodiscard]] bool interrupted() const;

  int signal = 0;       ///< that ended it, or 0
  int exit_status = 0;  ///< if no signal did
};

struct Program {
  std::string path;                    ///< looked for on the PATH if it has no slash
  std::vector<std::string> arguments;  ///< from its own name on
  std::string folder;                  ///< to work in
  bool shares_nohup = false;           ///< it ignores SIGHUP if this process does
};

/// The end to read from, and the end to write to.
std::pair<FileDescriptor, FileDescriptor> new_pipe();
std::pair<FileDescriptor, FileDescriptor> new_socket_pair();

/// A child that leads a process group of its own, so a terminal's Ctrl-C reaches only the parent. The whole group is
/// killed when this object is destroyed, or when the parent ends in any way, `kill -9` included.
/// Call `spawn` or `fork` once. Both throw a std::system_error if the child cannot start.
class ProcessGroup {
 public:
  ProcessGroup();
  ~ProcessGroup() { end(); }
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;

  /// `files` are by the numbers that they are to have in the child. It has no signal ignored or blocked, and knows of
  /// no `mpirun` that has started this process.
  void spawn(Program program, std::initializer_list<std::pair<int, const FileDescriptor*>> files);
  /// Copies this process, whose other threads must hold no lock that the copy needs. True in the copy.
  bool fork();

  [[nodiscard]] pid_t id() const { return id_; }
  /// Of the child itself.
  [[nodiscard]] bool has_ended() const;
  /// Kills whatever is left of the group, and tells how the child ended. May be called again.
  ProcessEnding end();

 private:
  pid_t id_ = 0;
  // When one end of this pipe closes, the kernel kills the group.
  FileDescriptor watched_;
  FileDescriptor held_open_;
  std::optional<ProcessEnding> ending_;
};

}  // namespace metaopt::base
