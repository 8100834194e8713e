#pragma once

#include <cstdint>
#include <exception>
#include <metaopt/abi/problem.hpp>
#include <metaopt/genome.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.hpp"

// Making calls, with their retries. Nothing here remembers one.

namespace metaopt::host {

/// One evaluation, with its retries.
struct CallRecord {
  /// Without an answer yet.
  static CallRecord of(const abi::Problem& problem, const void* genome, std::uint64_t seed);

  [[nodiscard]] bool failed() const { return !failure.empty(); }
  /// Whether it has the problem's size and outputs.
  [[nodiscard]] bool fits(const abi::Problem& problem) const {
    return genome.size() == problem.encoding().genome_size() && outputs.size() == problem.traits().outputs;
  }
  void write_to(abi::Evaluation& row) const;

  void archive(Archive& archive) {
    archive(genome, seed, score, outputs, seconds);
    base::archive_text(archive, failure);
  }

  Genome genome;
  std::uint64_t seed = 0;
  Score score = Score::worst();
  std::vector<double> outputs = {};
  double seconds = 0;
  std::string failure = {};  ///< what the problem said of it; the first line is the cause
};

/// Leaves an algorithm whose run was stopped in the middle of a call. It is a PluginError to pass through adapters.
struct CallStopped : PluginError {
  CallStopped() : PluginError("the run was stopped during an evaluation") {}
};

struct Answers {
  /// One for each row, unless a stop or the fault came first, or the user has told only some.
  std::vector<CallRecord> records;
  std::exception_ptr fault = nullptr;  ///< what the problem threw
};

/// Calls the problem with all the rows at once, and again with those that fail. Each row gets its final answer.
Answers make_calls(const abi::Problem& problem, std::span<abi::Evaluation> rows, const StopFlag* stop);
/// The same for one genome. Throws the fault.
std::optional<CallRecord> make_call(const abi::Problem& problem, const void* genome, std::uint64_t seed,
                                    const StopFlag* stop = nullptr);

/// Whether the problem still gives this answer. That takes one call, or more under noise that does not follow the seed.
/// The best of such a search is a lucky draw, so a `typical` one is then checked in its place.
/// Throws an abi::CallFailure if the calls fail.
bool answers_alike(const abi::Problem& problem, const CallRecord& stored, const CallRecord* typical = nullptr);

}  // namespace metaopt::host
