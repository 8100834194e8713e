#pragma once

#include <metaopt/abi/programs.hpp>
#include <string>

#include "base/process_group.hpp"

namespace metaopt::base {

/// A user's program, which is spoken to in lines of text.
class PipedProcess final : public abi::Process {
 public:
  explicit PipedProcess(Program program);

  void send(const char* text, std::size_t size) override;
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
  std::string unsent_;
  bool closes_input_ = false;
  Incoming output_;
  Incoming errors_;
  std::string lines_;      ///< of the output
  std::size_t taken_ = 0;  ///< of `lines_`
  bool ended_ = false;
};

}  // namespace metaopt::base
