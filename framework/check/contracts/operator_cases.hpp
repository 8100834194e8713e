#pragma once

#include <memory>
#include <vector>

#include "check/cases/test_call.hpp"

namespace metaopt::check {

/// What an operator finds around it: a problem and a population.
struct OperatorFixture {
  OperatorFixture(const abi::Problem& of, std::size_t population, Rng& rng);

  [[nodiscard]] abi::Context context(Rng& rng) const;
  /// Made of the population's own genomes.
  [[nodiscard]] std::vector<abi::Child> children(Rng& rng) const;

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
  /// Whether its fixture's population grows in place of the genomes.
  [[nodiscard]] virtual bool chooses_individuals() const { return false; }
  /// For an operator that names no encoding: those to try it on, if not permutations.
  [[nodiscard]] virtual std::vector<const char*> encodings() const { return {}; }
  /// Whether threads may call it at once.
  [[nodiscard]] virtual bool is_shared() const { return true; }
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
std::unique_ptr<OperatorCases> initializer_cases();
std::unique_ptr<OperatorCases> repair_cases();
std::unique_ptr<OperatorCases> acceptance_cases();
std::unique_ptr<OperatorCases> strategy_cases();

/// Null for a kind that an algorithm defines. `kind` is an interface id.
std::unique_ptr<OperatorCases> cases_for(std::string_view kind);

}  // namespace metaopt::check
