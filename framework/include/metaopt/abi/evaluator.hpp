#pragma once

#include <cstddef>
#include <cstdint>

#include <metaopt/abi/algorithm.hpp>

namespace metaopt::abi {

/// Scores many genomes at once. An algorithm calls it on the step's own thread.
/// It keeps the budget, spreads the work over threads and ranks, counts the evaluations and keeps the best genome.
struct Evaluator : Extensible {
  using Status = Evaluation::Status;

  /// Each array has an item for each row. Those with a comment may be null.
  struct Batch {
    std::size_t size = 0;
    void* const* genomes = nullptr;
    Score* scores = nullptr;
    Status* statuses = nullptr;
    const std::uint8_t* known = nullptr;  ///< not 0 where `scores` is right already, as for an unchanged copy
    double* costs = nullptr;              ///< gets a cost for each objective, in each row that is scored
    double* outputs = nullptr;            ///< gets the problem's outputs likewise
    Subsearch* local_search = nullptr;    ///< improves each row in place, and so scores it
    const Rng* streams = nullptr;         ///< needed with a local search
  };

  /// False if a stop or the budget cut the batch short. The iteration is then abandoned. If the problem throws, this
  /// counts and keeps what was scored, and throws the exception on. After a stop it reads no row, but for the very
  /// first of a run, so the others may be unwritten.
  virtual bool evaluate(const Batch& batch) = 0;
  /// As Problem::evaluate, but offers the genome to the front, if there is one. It counts nothing and keeps no best.
  virtual Score score(const void* genome) = 0;

 protected:
  ~Evaluator() = default;
};

/// Found on a Run during `start`, if the user gave several solutions. The host has evaluated, counted and offered them.
struct GivenSolutions {
  static constexpr auto id = "given-solutions/1";

  Population population;            ///< the best first
  const double* outputs = nullptr;  ///< a row of the problem's outputs for each
};

}  // namespace metaopt::abi
