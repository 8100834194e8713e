#pragma once

#include <memory>
#include <vector>

#include "check/trial.hpp"

namespace metaopt::check {

/// What an operator finds around it: a problem and a population.
struct Bench {
  Bench(const abi::Problem& of, std::size_t population, Rng& rng);

  [[nodiscard]] abi::Context context(Rng& rng) const;

  const abi::Problem& problem;
  const abi::Encoding& encoding;
  std::vector<Genome> genomes;
  std::vector<const void*> rows;
  std::vector<Score> scores;
};

/// What is particular to the tests of one kind of operator.
struct Exercise {
  virtual ~Exercise() = default;
  /// A case, which depends on the bench and the stream alone.
  virtual Trial draw(abi::Component& component, const Bench& bench, Rng& rng) = 0;
  /// After all cases: fails if the operator never did its job.
  virtual void sum_up() const = 0;
};

std::unique_ptr<Exercise> mutation_exercise();
std::unique_ptr<Exercise> crossover_exercise();
std::unique_ptr<Exercise> neighborhood_exercise();
std::unique_ptr<Exercise> selection_exercise();
std::unique_ptr<Exercise> replacement_exercise();

}  // namespace metaopt::check
