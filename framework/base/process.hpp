#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/process_channel.hpp"
#include "base/process_group.hpp"

namespace metaopt::base {

/// A ProcessGroup that is spoken to in messages.
/// Any thread may use it, one at a time. Both constructors throw a std::system_error if the child cannot start.
class ChildProcess {
 public:
  enum class Capture { errors, errors_and_output };

  /// Runs `body` in a copy of this process, whose other threads must hold no lock that it needs. The copy reads no
  /// input, leaves no core file and has no signal handlers for crashes or interrupts. It exits with what `body`
  /// returns, or 1 if that throws.
  ChildProcess(const std::function<int(const Channel& parent)>& body, Capture capture);

  using Program = base::Program;
  /// Starts a program, whose standard input is its end of the channel. Its output is captured with its errors.
  explicit ChildProcess(Program program);

  /// False if the child has gone.
  [[nodiscard]] bool send(const Bytes& message) const { return channel_.send(message); }

  /// Is asked many times a second whether to wait no longer. It gets the seconds since it was last asked, without any
  /// time for which this process was suspended.
  using GiveUp = std::function<bool(double seconds)>;
  /// Waits for the child's next message, and reads what it prints meanwhile. Nothing if the child ends first, or if
  /// `give_up` says so.
  std::optional<Bytes> await_message(const GiveUp& give_up);

  /// Kills whatever is left of the group, and tells how the child ended. May be called again.
  ProcessEnding end() { return group_.end(); }

  /// What it has printed is kept only in part, so that it may print without end.
  static constexpr std::size_t kept_bytes = 4096;
  [[nodiscard]] const std::string& first_printed() const { return first_printed_; }
  [[nodiscard]] const std::string& last_printed() const { return last_printed_; }

  /// Before `end`: what all its threads have computed so far.
  [[nodiscard]] double processor_seconds() const;
  /// Before `end`: whether none of its threads is computing, or waiting for a processor or a disk.
  [[nodiscard]] bool asleep() const;

 private:
  /// The child's ends of the connections.
  struct FarEnds;

  FarEnds connect();
  void read_printed();

  Channel channel_;
  FileDescriptor output_;
  std::string first_printed_;
  std::string last_printed_;
  ProcessGroup group_;
};

}  // namespace metaopt::base
