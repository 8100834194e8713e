#pragma once

#include <cstdint>
#include <metaopt/genome.hpp>
#include <metaopt/score.hpp>
#include <string>
#include <vector>

#include "base/bytes.hpp"

namespace metaopt::host {

/// One evaluation, with its retries.
struct CallRecord {
  [[nodiscard]] bool failed() const { return !failure.empty(); }

  void archive(Archive& archive) {
    archive(genome, seed, score, outputs, seconds);
    base::archive_text(archive, failure);
  }

  Genome genome;
  std::uint64_t seed = 0;
  Score score = Score::worst();
  std::vector<double> outputs = {};  ///< see Outputs
  double seconds = 0;
  std::string failure = {};  ///< what the problem said of it; the first line is the cause
};

}  // namespace metaopt::host
