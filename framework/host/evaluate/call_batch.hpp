#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "host/evaluate/call_recorder.hpp"
#include "host/settings/options.hpp"

namespace metaopt::host {

/// Spreads many calls over a problem's workers, or over threads, and over ranks.
struct CallBatch {
  /// The RemoteKind of its jobs, each of which is a genome with a seed, and is answered with its record.
  static constexpr auto job_kind = "call";

  /// In this thread's CallScope. Hands `take` each record with its index, on any thread; after a stop, only some.
  void make(std::span<const void* const> genomes,
            const std::function<void(std::size_t index, const CallRecord& record)>& take) const;

  CallRecorder& recorder;
  std::size_t threads;
  const std::optional<Options>& rank_settings;  ///< from which other ranks set the run up, if they may help
};

}  // namespace metaopt::host
