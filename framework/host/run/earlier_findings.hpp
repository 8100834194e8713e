#pragma once

#include "base/copy_genome.hpp"
#include "host/evaluate/incumbent.hpp"

namespace metaopt::host {

/// What an earlier job has shown, but found after the point from which the run resumes: in an iteration that was cut
/// short, or since the last save before a failure. The result includes it, so that resuming never reports worse.
struct EarlierFindings {
  void add_to(Findings& findings) const {
    if (!genome.empty()) findings.offer(genome.data(), score);
    if (findings.front && front) findings.front->merge(*front);
  }

  /// Keeps what `shown` has and `own`, from which the run goes on, lacks.
  void keep(const abi::Problem& problem, const Findings& shown, const Findings& own) {
    const bool is_better = shown.genome != nullptr && (own.genome == nullptr || shown.score < own.score);
    genome = is_better ? base::copy_genome(problem.encoding(), shown.genome) : Genome();
    score = shown.score;
    if (!front) return;
    front->clear();
    for (std::size_t i = 0; i < shown.front->size(); ++i) {
      if (!own.front->covers(shown.front->costs(i))) front->add(shown.front->genome(i), shown.front->costs(i));
    }
  }

  void archive(base::SectionArchive& archive, const abi::Problem& problem) {
    archive.fields("unfinished-best", genome, score);
    if (!genome.empty() && genome.size() != problem.encoding().genome_size())
      throw InputError("the saved genomes have another size than the problem's");
    if (front) archive.optional_fields("unfinished-front", *front);
    archive.optional_fields("after-failure", is_unverified);
  }

  std::optional<Front> front;
  Genome genome = {};
  Score score = {};
  bool is_unverified = false;  ///< the problem did not confirm the result even then
};

}  // namespace metaopt::host
