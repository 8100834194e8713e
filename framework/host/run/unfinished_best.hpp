#pragma once

#include <metaopt/genome.hpp>

#include "base/copy_genome.hpp"
#include "base/sections.hpp"
#include "host/run/engine.hpp"

namespace metaopt::host {

/// A best that an earlier job has shown, but found after the point from which the run resumes: in an iteration that was
/// cut short, or before a failure. It is shown until the search has caught up, so that resuming never reports worse.
class UnfinishedBest {
 public:
  void keep(const abi::Problem& problem, const void* genome, Score score) {
    genome_ = base::copy_genome(problem.encoding(), genome);
    score_ = score;
  }
  void note_failure() { after_failure_ = true; }

  [[nodiscard]] const void* genome() const { return genome_.data(); }
  [[nodiscard]] Score score() const { return score_; }
  [[nodiscard]] bool after_failure() const { return after_failure_; }
  [[nodiscard]] bool beats(const abi::Ledger& ledger) const {
    return !genome_.empty() && (ledger.has_best == 0 || score_ < ledger.best);
  }
  /// A run that has ended by itself does not show where it was once stopped, since it must equal one that never was.
  [[nodiscard]] bool is_shown_for(const Engine& engine) const {
    return beats(engine.totals()) && (after_failure_ || !engine.finished());
  }

  void drop_if_matched(const abi::Ledger& ledger) {
    if (!beats(ledger)) genome_ = Genome();
  }

  void archive(base::SectionArchive& archive) {
    archive.fields("unfinished-best", genome_, score_);
    archive.optional_fields("after-failure", after_failure_);
  }

 private:
  Genome genome_;
  Score score_;
  bool after_failure_ = false;
};

}  // namespace metaopt::host
