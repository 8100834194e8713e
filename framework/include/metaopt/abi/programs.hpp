#pragma once

#include <cstddef>
#include <cstdint>

#include <metaopt/abi/component.hpp>
#include <metaopt/tree.hpp>

// Running other programs, under the host's supervision.

namespace metaopt::abi {

/// A running program, with pipes for its three streams. It leads a process group, all of which is killed when this
/// object is destroyed or when metaopt ends in any way. However much it prints, little is kept.
struct Process : Object {
  enum class Event : std::uint32_t { line, end, time_out, stop };
  enum class Stream : std::uint32_t { output, errors };

  struct Ending {
    int signal = 0;       ///< that ended it, or 0
    int exit_status = 0;  ///< if no signal did
  };

  /// Does not block: the text is written while `wait` waits.
  virtual void send(const char* text, std::size_t size) = 0;
  /// Whether it has read all that was sent.
  [[nodiscard]] virtual bool has_read_all() const = 0;
  /// Ends its input, once all has been written.
  virtual void close_input() = 0;
  /// Waits for the next line of its output that is not blank. `end` comes after the last. `stop` may be null.
  virtual Event wait(double seconds, const StopFlag* stop, TextSink& line) = 0;
  /// Writes the end of what it has printed there since the last `send`.
  virtual void last_printed(Stream stream, TextSink& sink) const = 0;
  /// Kills whatever is left of its group. May be called again.
  virtual Ending end() = 0;
};

/// A service of the host's, which `Services::find` gives.
struct Programs : Extensible {
  static constexpr auto id = "programs/1";

  enum class Printing : std::uint32_t {
    piped,
    shared,  ///< it prints where metaopt does, and the lines that `wait` gives are those of its file descriptor 3
  };

  /// A new process that works in `folder`, with no shell. `arguments` begin with the program and end with a null.
  /// Throws a std::system_error if it cannot start.
  [[nodiscard]] virtual Process* start(const char* const* arguments, const char* folder, Printing printing) const = 0;

 protected:
  ~Programs() = default;
};

}  // namespace metaopt::abi
