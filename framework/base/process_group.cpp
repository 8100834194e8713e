#include "base/process_group.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <tuple>

#include "base/launcher.hpp"

namespace metaopt::base {
namespace {

constexpr auto cannot_start = "cannot start a child process";

/// Owns both ends of a new pipe or socket pair, under numbers above those of the standard streams: if one of those
/// was closed, redirecting it in the child would otherwise replace an end.
std::pair<FileDescriptor, FileDescriptor> own_ends(const std::array<int, 2>& numbers) {
  std::array ends{FileDescriptor(numbers[0]), FileDescriptor(numbers[1])};
  for (FileDescriptor& end : ends) {
    if (end.number() > STDERR_FILENO) continue;
    end = FileDescriptor(checked(fcntl(end.number(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1), cannot_start));
  }
  return {std::move(ends[0]), std::move(ends[1])};
}

/// Has the kernel kill the group as soon as the pipe's other end closes. PR_SET_PDEATHSIG would miss the child's own
/// children, and would strike when the thread that started the child ends.
void kill_group_on_close(const FileDescriptor& end, pid_t group) {
  fcntl(end.number(), F_SETOWN, -group);
  fcntl(end.number(), F_SETSIG, SIGKILL);
  fcntl(end.number(), F_SETFL, O_ASYNC);
}

/// If SIGCHLD is ignored, which a program inherits, the kernel keeps no exit status.
void keep_exit_statuses() {
  struct sigaction present{};
  sigaction(SIGCHLD, nullptr, &present);
  if (present.sa_handler == SIG_IGN) std::signal(SIGCHLD, SIG_DFL);
}

/// Ends with a null.
std::vector<char*> variables_for_child() {
  const bool is_launched = started_by_mpirun();
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!is_launched || !is_from_mpirun(*variable)) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

}  // namespace

bool ProcessEnding::interrupted() const { return signal == SIGINT || signal == SIGTERM || signal == SIGHUP; }

std::pair<FileDescriptor, FileDescriptor> new_pipe() {
  std::array<int, 2> numbers{};
  checked(pipe2(numbers.data(), O_CLOEXEC), cannot_start);
  return own_ends(numbers);
}

std::pair<FileDescriptor, FileDescriptor> new_socket_pair() {
  std::array<int, 2> numbers{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, numbers.data()), cannot_start);
  return own_ends(numbers);
}

ProcessGroup::ProcessGroup() {
  keep_exit_statuses();
  std::tie(watched_, held_open_) = new_pipe();
}

void ProcessGroup::spawn(Program program, std::initializer_list<std::pair<int, const FileDescriptor*>> files) {
  std::vector<char*> arguments(program.arguments.size() + 1);
  std::ranges::transform(program.arguments, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [number, file] : files) posix_spawn_file_actions_adddup2(&actions, file->number(), number);
  posix_spawn_file_actions_addchdir_np(&actions, program.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  if (program.shares_nohup) sigdelset(&signals, SIGHUP);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  const std::vector<char*> variables = variables_for_child();
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, program.path.c_str(), &actions, &attributes, arguments.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(),
                            fmt::format("cannot start {} in {}", program.path, program.folder));
  }
  id_ = child;
  // A program may close what it inherits, so both ends stay here, and either may be the first to close.
  for (const FileDescriptor* end : {&watched_, &held_open_}) kill_group_on_close(*end, id_);
}

bool ProcessGroup::fork() {
  std::fflush(nullptr);  // or a child that calls exit() would print our buffers again
  id_ = checked(::fork(), cannot_start);
  setpgid(id_, id_);  // in both processes, since either may run first
  if (id_ == 0) kill_group_on_close(watched_, getpid());
  (id_ == 0 ? held_open_ : watched_).close();
  return id_ == 0;
}

/// Leaves the child unreaped, so that no other group can take its id before `end` has used it.
bool ProcessGroup::has_ended() const {
  siginfo_t information{};
  return ending_ || waitid(P_PID, id_, &information, WEXITED | WNOHANG | WNOWAIT) != 0 || information.si_pid != 0;
}

ProcessEnding ProcessGroup::end() {
  if (ending_ || id_ <= 0) return ending_.value_or(ProcessEnding());
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // it may have left its group
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
  ending_ = WIFSIGNALED(status) ? ProcessEnding{WTERMSIG(status), 0} : ProcessEnding{0, WEXITSTATUS(status)};
  return *ending_;
}

}  // namespace metaopt::base
