#pragma once

#include <cstddef>
#include <cstdint>

#include <metaopt/abi/algorithm.hpp>

namespace metaopt::abi {

/// Scores many genomes at once. An algorithm finds it on its Run, and calls it on the step's own thread.
/// It keeps the budget, spreads the work over threads and ranks, counts the evaluations and keeps the best genome.
struct Evaluator {
  static constexpr auto id = "evaluator/1";

  enum class Status : std::uint8_t {
    skipped,  ///< the run ended before its turn; it has the worst score
    known,    ///< it has kept the score that it came with
    scored,
    failed,  ///< it has the worst score
  };

  /// Each array has an item for each row. Those with a comment may be null.
  struct Batch {
    std::size_t size = 0;
    void* const* genomes = nullptr;
    Score* scores = nullptr;
    Status* statuses = nullptr;
    const std::uint8_t* known = nullptr;  ///< not 0 where `scores` is right already, as for an unchanged copy
    double* costs = nullptr;              ///< gets `objective_count()` costs for each row that is scored
    double* outputs = nullptr;            ///< of a model: gets Variables::output_size() numbers likewise
    Subsearch* local_search = nullptr;    ///< improves each row in place, and so scores it
    const Rng* streams = nullptr;         ///< needed with a local search
    bool continues = false;               ///< the last batch belongs to the same iteration
  };

  /// More than 1 if the result is a front. Every feasible row is then offered to that.
  [[nodiscard]] virtual std::size_t objective_count() const = 0;
  /// How many rows keep a problem's workers busy, on all ranks. It is 1 unless the problem states its workers.
  [[nodiscard]] virtual std::size_t calls_at_once() const = 0;
  /// False if a stop or the budget cut the batch short. It has then called `abandon`. If the problem throws, this
  /// counts and keeps what was scored, and throws the exception on. After a stop it reads no row, but for the very
  /// first of a run, so the others may be unwritten.
  virtual bool evaluate(const Batch& batch) = 0;
  /// As Problem::evaluate, but offers the genome to the front, if there is one. It counts nothing and keeps no best.
  virtual Score score(const void* genome) = 0;
  /// As Run::abandon, but for all the batches of this iteration: a resumed run does them again.
  virtual void abandon() = 0;

 protected:
  ~Evaluator() = default;
};

/// Found on a Run during `start`, if the user gave several solutions. The host has evaluated, counted and offered them.
struct GivenSolutions {
  static constexpr auto id = "given-solutions/1";

  Population population;            ///< the best first
  const double* outputs = nullptr;  ///< a row of Variables::output_size() numbers for each
};

}  // namespace metaopt::abi
