#pragma once

#include <cstddef>
#include <cstdint>

#include <metaopt/abi/problem.hpp>

// The binary boundary, part 3 of 4: operators. Every function here may be called from many threads at once.

namespace metaopt::abi {

/// Memory that lasts for one call of an operator. Belongs to one thread.
struct Scratch : Extensible {
  /// Buffer number `index`, of at least `size` bytes, with any contents.
  virtual void* buffer(std::size_t index, std::size_t size) = 0;

 protected:
  ~Scratch() = default;
};

struct Population {
  std::size_t size = 0;
  const void* const* genomes = nullptr;
  const Score* scores = nullptr;
};

struct Context {
  const Problem* problem = nullptr;
  const void* encoding = nullptr;  ///< Encoding::typed()
  std::size_t length = 0;
  Scratch* scratch = nullptr;
  std::uint64_t iteration = 0;
  Population population;     ///< empty where the algorithm has none
  Population children = {};  ///< for a replacement
};

struct Selection : Extensible {
  static constexpr auto id = "selection/1";
  /// Fills `pool` with indices into `fitness`, which is finite, of any sign, and better when greater.
  virtual void select(const double* fitness, std::size_t size, std::uint32_t* pool, std::size_t pool_size, Rng& rng,
                      const Context& context) const = 0;

 protected:
  ~Selection() = default;
};

struct Crossover : Extensible {
  static constexpr auto id = "crossover/1";
  static constexpr std::size_t most_parents = 16;
  [[nodiscard]] virtual std::size_t parents() const = 0;
  /// Whether no individual may be among them twice.
  [[nodiscard]] virtual bool needs_distinct_parents() const = 0;
  /// Writes two children. The first takes after the first parent, the second after the second.
  virtual void cross(const void* const* parents, void* first_child, void* second_child, Rng& rng,
                     const Context& context) const = 0;

 protected:
  ~Crossover() = default;
};

struct Mutation : Extensible {
  static constexpr auto id = "mutation/1";
  virtual void mutate(void* genome, Rng& rng, const Context& context) const = 0;

 protected:
  ~Mutation() = default;
};

struct Replacement : Extensible {
  static constexpr auto id = "replacement/1";
  /// `scores` holds `size` parents and then `size` children, of which child i takes after parent parent_of[i].
  /// Writes `size` indices into `scores`.
  virtual void replace(const Score* scores, const std::uint32_t* parent_of, std::size_t size, std::uint32_t* survivors,
                       Rng& rng, const Context& context) const = 0;

 protected:
  ~Replacement() = default;
};

struct Neighborhood : Extensible {
  static constexpr auto id = "neighborhood/1";

  struct Degree {
    std::uint64_t all = 0;  ///< the moves at a position
    std::uint64_t own = 0;  ///< the first so many of them, which no other position counts among its own
  };

  /// The kind of all its moves.
  [[nodiscard]] virtual MoveKind kind() const = 0;
  /// Random moves. They stay legal, if not uniformly drawn, after other moves have changed the genome.
  virtual void propose(const void* genome, Move* moves, std::size_t count, Rng& rng, const Context& context) const = 0;
  /// A neighbourhood that cannot list its moves answers with a few, and `list` draws them.
  [[nodiscard]] virtual Degree degree(std::size_t position, const Context& context) const = 0;
  /// The moves numbered `first` to first + count - 1 at a position.
  virtual void list(const void* genome, std::size_t position, std::uint64_t first, Move* moves, std::size_t count,
                    Rng& rng, const Context& context) const = 0;
  /// Keeps those of a problem's suggested moves that belong to this neighbourhood; returns how many.
  virtual std::size_t filter(Move* moves, std::size_t count) const = 0;
  virtual void apply(void* genome, const Move& move, const Context& context) const = 0;
  /// Before the move is made.
  [[nodiscard]] virtual Touched touches(const void* genome, const Move& move, const Context& context) const = 0;

 protected:
  ~Neighborhood() = default;
};

}  // namespace metaopt::abi
