#pragma once

#include <atomic>
#include <span>

#include "host/evaluate/calls.hpp"
#include "host/parallel/threads.hpp"
#include "host/settings/options.hpp"

namespace metaopt::host {

/// The one road of a batch: look up, dispatch, record. Who evaluates a row never changes its answer.
class Pipeline {
 public:
  /// Each such job is a CallRecord that comes back with its answer.
  static constexpr auto job_kind = "call";

  /// `rank_settings` set the run up on other ranks. While they are empty, all is done here.
  Pipeline(const abi::Problem& problem, Calls& calls, const Options& rank_settings)
      : problem_(problem), calls_(calls), rank_settings_(rank_settings) {}

  /// Rows that have their seeds. Once `stop` is set, only answers that are stored or under way are still given. If it
  /// throws, the rows that have a status are still good.
  void evaluate(std::span<abi::Evaluation> rows, std::size_t workers, StopFlag& stop, const Origin& origin);

 private:
  struct Batch {
    std::span<abi::Evaluation> rows;
    std::size_t workers;
    StopFlag& stop;
    const Origin& origin;
  };

  void dispatch(Batch batch);
  void hand_out(const Batch& batch, bool has_ranks);
  void evaluate_here(const Batch& batch, std::size_t begin, std::size_t end);
  void evaluate_timed(const Batch& batch, std::size_t row);

  const abi::Problem& problem_;
  Calls& calls_;
  const Options& rank_settings_;
  LoopRunner loop_;
  std::atomic<double> seconds_each_ = 0;  ///< of the last evaluation that was timed
};

}  // namespace metaopt::host
