#pragma once

#include <metaopt/abi/programs.hpp>
#include <string>

#include "base/process_group.hpp"

namespace metaopt::base {

/// How many PipedProcesses can live at once. Raises the limit on open files as far as `wanted` need, if it may.
std::size_t room_for_processes(std::size_t wanted);

/// A user's program, which is spoken to in lines of text.
class PipedProcess final : public abi::Process {
 public:
  PipedProcess(Program program, abi::Programs::Printing printing);

  void send(const char* text, std::size_t size) override;
  [[nodiscard]] bool has_read_all() const override;
  void close_input() override;
  Event wait(double seconds, const StopFlag* stop, abi::TextSink& line) override;
  void last_printed(Stream stream, abi::TextSink& sink) const override;
  Ending end() override;

 private:
  struct Incoming {
    /// What has arrived, without waiting. Valid until the thread's next read.
    std::string_view read();

    FileDescriptor pipe;
    std::string last_printed;
  };

  void write_input();
  /// False if nothing had arrived.
  bool read_output();
  bool take_line(abi::TextSink& sink);
  void exchange(double seconds);

  ProcessGroup group_;
  FileDescriptor input_;
  FileDescriptor far_input_;  ///< kept open, so that writing to a program that has gone raises no SIGPIPE
  std::string outgoing_;
  std::size_t sent_ = 0;  ///< of `outgoing_`, which is emptied when that is all
  bool closes_input_ = false;
  Incoming output_;
  Incoming errors_;
  std::string lines_;      ///< of the output
  std::size_t taken_ = 0;  ///< of `lines_`
  bool ended_ = false;
};

}  // namespace metaopt::base
