#include "base/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <tuple>

#include "base/clock.hpp"

namespace metaopt::base {
namespace {

void die_plainly_of_signals() {
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

}  // namespace

struct ChildProcess::FarEnds {
  Channel channel;
  FileDescriptor output;
};

ChildProcess::FarEnds ChildProcess::connect() {
  FarEnds far;
  std::tie(channel_.socket, far.channel.socket) = new_socket_pair();
  std::tie(output_, far.output) = new_pipe();
  fcntl(output_.number(), F_SETFL, O_NONBLOCK);
  return far;
}

ChildProcess::ChildProcess(const std::function<int(const Channel& parent)>& body, Capture capture) {
  const FarEnds far = connect();
  if (!group_.fork()) return;

  for (FileDescriptor* near_end : {&channel_.socket, &output_}) near_end->close();
  die_plainly_of_signals();
  const int nothing = open("/dev/null", O_RDWR);
  dup2(nothing, STDIN_FILENO);
  dup2(capture == Capture::errors_and_output ? far.output.number() : nothing, STDOUT_FILENO);
  dup2(far.output.number(), STDERR_FILENO);
  try {
    _exit(body(far.channel));
  } catch (...) {
    _exit(1);  // the callers' frames are the parent's business
  }
}

ChildProcess::ChildProcess(Program program) {
  const FarEnds far = connect();
  group_.spawn(std::move(program),
               {{STDIN_FILENO, &far.channel.socket}, {STDOUT_FILENO, &far.output}, {STDERR_FILENO, &far.output}});
}

std::optional<Bytes> ChildProcess::await_message(const GiveUp& give_up) {
  constexpr int interval_milliseconds = 20;
  constexpr double longest_interval = 0.25;  // seconds; after a longer one, this process has been suspended
  for (Clock::time_point asked = Clock::now();;) {
    // Before looking, so that nothing is missed that the child wrote last.
    const bool ended = group_.has_ended();
    std::array<pollfd, 2> sources{{{channel_.socket.number(), POLLIN, 0}, {output_.number(), POLLIN, 0}}};
    // A child whose channel has closed is about to end.
    poll(sources.data(), sources.size(), ended ? 0 : channel_.socket ? interval_milliseconds : 1);
    read_printed();
    if (sources[0].revents != 0) {
      if (std::optional<Bytes> message = channel_.receive()) return message;
      channel_.socket.close();
    }
    if (ended) return std::nullopt;
    const double waited = seconds_since(asked);
    if (waited < 1e-3 * interval_milliseconds) continue;
    asked = Clock::now();
    if (give_up(std::min(waited, longest_interval))) return std::nullopt;
  }
}

void ChildProcess::read_printed() {
  if (!output_) return;
  std::array<char, 1 << 16> block;  // as much as a pipe holds
  const ssize_t size = read(output_.number(), block.data(), block.size());
  if (size == 0) output_.close();
  if (size <= 0) return;
  const std::string_view text(block.data(), size);
  first_printed_ += text.substr(0, kept_bytes - first_printed_.size());
  last_printed_ += text;
  if (last_printed_.size() > kept_bytes) last_printed_.erase(0, last_printed_.size() - kept_bytes);
}

double ChildProcess::processor_seconds() const {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(group_.id(), &clock) == 0) clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

bool ChildProcess::asleep() const {
  std::error_code gone;
  for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", group_.id()), gone), none;
       thread != none; thread.increment(gone)) {
    std::string status;
    std::ifstream file(thread->path() / "stat");
    std::getline(file, status);
    if (status.find(") R ") != std::string::npos || status.find(") D ") != std::string::npos) return false;
  }
  return true;
}

}  // namespace metaopt::base
