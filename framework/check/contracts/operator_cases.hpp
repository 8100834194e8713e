#pragma once

#include <memory>
#include <vector>

#include "check/cases/test_call.hpp"

namespace metaopt::check {

/// What an operator finds around it: a problem and a population.
struct OperatorFixture {
  OperatorFixture(const abi::Problem& of, std::size_t population, Rng& rng);

  [[nodiscard]] abi::Context context(Rng& rng) const;

  const abi::Problem& problem;
  const abi::Encoding& encoding;
  std::vector<Genome> genomes;
  std::vector<const void*> rows;
  std::vector<Score> scores;
};

/// What is particular to the tests of one kind of operator.
struct OperatorCases {
  virtual ~OperatorCases() = default;
  /// A case, which depends on the fixture and the stream alone.
  virtual TestCall draw(abi::Component& component, const OperatorFixture& fixture, Rng& rng) = 0;
  /// Whether an operator that names no encoding meets different things in each.
  [[nodiscard]] virtual bool works_on_items() const { return false; }
  /// After all cases: fails if the operator never did its job.
  virtual void sum_up() const = 0;
};

std::unique_ptr<OperatorCases> mutation_cases();
std::unique_ptr<OperatorCases> crossover_cases();
std::unique_ptr<OperatorCases> neighborhood_cases();
std::unique_ptr<OperatorCases> selection_cases();
std::unique_ptr<OperatorCases> replacement_cases();
std::unique_ptr<OperatorCases> ruin_cases();
std::unique_ptr<OperatorCases> recreate_cases();

}  // namespace metaopt::check
