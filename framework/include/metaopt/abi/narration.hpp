#pragma once

#include <cstddef>
#include <cstdint>

#include <metaopt/abi/algorithm.hpp>

// What a replay shows beyond an Event. None of it is called unless a page is being recorded.

namespace metaopt::abi {

/// Found on a Run that is recorded for a page. Pointers hold only during the call.
struct Narration : Extensible {
  static constexpr auto id = "narration/1";

  /// A move that was weighed and not made.
  struct Refusal {
    const void* genome = nullptr;  ///< where the walk stays
    Move move = {};
    const Neighborhood* neighborhood = nullptr;
    const Context* context = nullptr;
    const Score* after = nullptr;   ///< if null, the host evaluates the moves that it shows
    std::uint64_t evaluations = 0;  ///< counted so far, with or without this one
  };

  /// What became of two neighbours in the mating pool. Operators are given by their place in their portfolio.
  struct Mating {
    static constexpr std::int64_t nobody = -1;

    std::int64_t crossover = nobody;
    Rng rng;                      ///< as the crossover got it
    const void* crossed[2] = {};  ///< null if the parents were copied
    std::int64_t mutations[2] = {nobody, nobody};
    const void* mutated[2] = {};  ///< null if it was not mutated
  };

  struct Breeding {
    Population parents;
    Population children;  ///< child i takes after pool[i]
    const std::uint32_t* pool = nullptr;
    std::size_t pool_size = 0;
    const Portfolio* crossovers = nullptr;
    const Portfolio* mutations = nullptr;
    const Mating* matings = nullptr;  ///< of the first pairs
    std::size_t mating_count = 0;
  };

  /// A few words on the next step.
  virtual void remark(const char* text) = 0;

  /// The next step has set the genes at these positions anew, though some may be as they were.
  virtual void rebuilt(const std::uint32_t* positions, std::size_t count) = 0;

  /// A tree search goes on from a checkpoint, below these choices.
  virtual void resumed(const Choice* path, std::size_t depth) = 0;

  /// A step of its own.
  virtual void refused(const Refusal& refusal) = 0;
  /// From now on, a move that is worse by d is made with the chance exp(-d / temperature).
  virtual void temperature(double temperature) = 0;
  /// The next move may not be undone by the `tenure` moves after it.
  virtual void tabu(std::uint64_t tenure) = 0;
  virtual void tabu_cleared() = 0;

  // The making of a generation, before its event.

  /// `rng` is as the selection gets it.
  virtual void selecting(const Portfolio& selections, std::size_t member, const double* fitness, std::size_t size,
                         std::size_t pool_size, Rng rng) = 0;
  /// These individuals may not mate.
  virtual void culled(const std::uint32_t* individuals, std::size_t count) = 0;
  /// A copy of each takes the place of one that was culled.
  virtual void refilled(const std::uint32_t* individuals, std::size_t count) = 0;
  /// These are sure to survive.
  virtual void elite(const std::uint32_t* individuals, std::size_t count) = 0;
  /// How many matings `bred` can show.
  [[nodiscard]] virtual std::size_t matings_wanted() const = 0;
  virtual void bred(const Breeding& breeding) = 0;
  /// The next population, as a Replacement writes it.
  virtual void survivors(const std::uint32_t* survivors, std::size_t count) = 0;

 protected:
  ~Narration() = default;
};

/// Takes the individuals that competed for each place of a mating pool, in the pool's order.
struct Contests : Extensible {
  virtual void add(std::size_t place, std::uint32_t contestant) = 0;

 protected:
  ~Contests() = default;
};

/// Found on a selection that can tell who competed, given the random numbers that it had.
struct ShowsContests : Extensible {
  static constexpr auto id = "shows-contests/1";

  virtual void show(const double* fitness, std::size_t size, std::size_t pool_size, Rng rng,
                    Contests& contests) const = 0;

 protected:
  ~ShowsContests() = default;
};

/// Takes the places at which a crossover cut. A cut at 3 lies between positions 2 and 3.
struct Cuts : Extensible {
  virtual void add(std::size_t position) = 0;

 protected:
  ~Cuts() = default;
};

/// Found on a crossover that can tell where it cut, given the random numbers that it had.
struct ShowsCuts : Extensible {
  static constexpr auto id = "shows-cuts/1";

  virtual void show(std::size_t length, Rng rng, Cuts& cuts) const = 0;

 protected:
  ~ShowsCuts() = default;
};

/// A view that tells of genes in the problem's own words. Each function writes nothing if the problem has none for it.
struct Words : Extensible {
  static constexpr auto id = "words/1";

  /// "attacking pairs"
  virtual void objective(TextSink& sink) const = 0;
  /// "column 3"
  virtual void position(std::size_t position, TextSink& sink) const = 0;
  /// "row 5", of the gene at a position or of a choice
  virtual void value(const void* genome, std::size_t position, TextSink& sink) const = 0;
  virtual void choice(Choice choice, TextSink& sink) const = 0;
  /// Whether a change is more than its genes. If so, `change` writes nothing for two genomes of the same solution.
  [[nodiscard]] virtual bool describes_changes() const = 0;
  virtual void change(const void* before, const void* after, TextSink& sink) const = 0;
  /// An SVG picture.
  virtual void draw_change(const void* before, const void* after, TextSink& sink) const = 0;

 protected:
  ~Words() = default;
};

}  // namespace metaopt::abi
