#include "base/piped_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <metaopt/text_reader.hpp>
#include <tuple>

#include "base/clock.hpp"

namespace metaopt::base {
namespace {

constexpr std::size_t kept_of_stream = 2000;
constexpr std::size_t longest_line = 1 << 20;

}  // namespace

std::size_t room_for_processes(std::size_t wanted) {
  constexpr rlim_t files_each = 9;  // while it starts
  constexpr rlim_t other_files = 128;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::clamp(other_files + files_each * wanted, files.rlim_cur, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
  return std::min(wanted, (std::max(files.rlim_cur, other_files + files_each) - other_files) / files_each);
}

PipedProcess::PipedProcess(Program program, abi::Programs::Printing printing) {
  FileDescriptor far_output;
  FileDescriptor far_errors;
  std::tie(far_input_, input_) = new_pipe();
  std::tie(output_.pipe, far_output) = new_pipe();
  std::tie(errors_.pipe, far_errors) = new_pipe();
  for (const FileDescriptor* own : {&input_, &output_.pipe, &errors_.pipe}) fcntl(own->number(), F_SETFL, O_NONBLOCK);
  if (printing == abi::Programs::Printing::shared) {
    group_.spawn(std::move(program), {{STDIN_FILENO, &far_input_}, {3, &far_output}});
  } else {
    group_.spawn(std::move(program),
                 {{STDIN_FILENO, &far_input_}, {STDOUT_FILENO, &far_output}, {STDERR_FILENO, &far_errors}});
  }
}

void PipedProcess::send(const char* text, std::size_t size) {
  output_.last_printed.clear();
  errors_.last_printed.clear();
  outgoing_.append(text, size);
  write_input();
}

bool PipedProcess::has_read_all() const {
  int unread = 0;
  ioctl(far_input_.number(), FIONREAD, &unread);
  return unread == 0 && outgoing_.empty();
}

void PipedProcess::close_input() {
  closes_input_ = true;
  write_input();
}

void PipedProcess::write_input() {
  if (!outgoing_.empty())
    sent_ += std::max<ssize_t>(write(input_.number(), &outgoing_[sent_], outgoing_.size() - sent_), 0);
  if (sent_ < outgoing_.size()) return;
  std::string().swap(outgoing_);
  sent_ = 0;
  if (closes_input_) input_.close();
}

std::string_view PipedProcess::Incoming::read() {
  thread_local std::vector<char> block(1 << 16);  // as much as a pipe holds
  const ssize_t size = pipe ? ::read(pipe.number(), block.data(), block.size()) : -1;
  if (size == 0) pipe.close();
  const std::string_view text(block.data(), std::max<ssize_t>(size, 0));
  last_printed += text.substr(text.size() - std::min(text.size(), kept_of_stream));
  last_printed.erase(0, last_printed.size() - std::min(last_printed.size(), kept_of_stream));
  return text;
}

bool PipedProcess::read_output() {
  const std::string_view text = output_.read();
  lines_.erase(0, std::exchange(taken_, 0));
  // No part of such a line may pass for an answer.
  if (lines_.size() > longest_line) lines_ = "(a line of over 1 MB) ";
  lines_ += text;
  return !text.empty();
}

bool PipedProcess::take_line(abi::TextSink& sink) {
  while (true) {
    const auto begin = lines_.begin() + static_cast<std::ptrdiff_t>(taken_);
    const auto end = std::find_if(begin, lines_.end(), [](char letter) { return letter == '\n' || letter == '\r'; });
    if (end == lines_.end()) return false;
    taken_ = end - lines_.begin() + 1;
    const std::string_view line = trimmed({begin, end});
    if (line.empty()) continue;
    sink.write(line.data(), line.size());
    return true;
  }
}

/// Waits until a stream is ready, and moves what it can.
void PipedProcess::exchange(double seconds) {
  std::array<pollfd, 3> streams{{{output_.pipe.number(), POLLIN, 0},
                                 {errors_.pipe.number(), POLLIN, 0},
                                 {outgoing_.empty() ? -1 : input_.number(), POLLOUT, 0}}};
  const timespec longest{0, static_cast<long>(1e9 * seconds)};
  ppoll(streams.data(), streams.size(), &longest, nullptr);
  if (streams[0].revents != 0) read_output();
  if (streams[1].revents != 0) errors_.read();
  if (streams[2].revents != 0) write_input();
}

abi::Process::Event PipedProcess::wait(double seconds, const StopFlag* stop, abi::TextSink& line) {
  constexpr double longest_nap = 0.02;
  const Clock::time_point start = Clock::now();
  double short_nap = 10e-6;  // for a program whose streams have closed, and which is most likely about to end
  for (bool is_first = true;; is_first = false) {
    if (take_line(line)) return Event::line;
    if (ended_) {
      if (read_output()) continue;
      if (taken_ == lines_.size()) return Event::end;
      lines_ += '\n';
      continue;
    }
    // Its own children may hold the pipes open, so their closing is not awaited.
    if (!is_first && group_.has_ended()) {
      end();
      continue;
    }
    if (stop != nullptr && *stop) return Event::stop;
    const double left = seconds - seconds_since(start);
    if (left <= 0 && !is_first) return Event::time_out;
    const bool is_open = output_.pipe || errors_.pipe;
    if (!is_open) short_nap = std::min(1.5 * short_nap, longest_nap);
    exchange(std::clamp(left, 0.0, is_open ? longest_nap : short_nap));
  }
}

void PipedProcess::last_printed(Stream stream, abi::TextSink& sink) const {
  const std::string& text = (stream == Stream::output ? output_ : errors_).last_printed;
  sink.write(text.data(), text.size());
}

abi::Process::Ending PipedProcess::end() {
  const ProcessEnding ending = group_.end();
  if (!std::exchange(ended_, true)) errors_.read();
  return {ending.signal, ending.exit_status};
}

}  // namespace metaopt::base
