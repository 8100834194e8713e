#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <metaopt/abi/operators.hpp>
#include <metaopt/abi/steps.hpp>

// The binary boundary, part 4 of 4: algorithms, and what the host does for them. Only `Subsearch::improve` and the
// body of `for_each` run on other threads than the step's.

namespace metaopt {

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

struct Budget {
  std::uint64_t evaluations = unlimited;
  std::uint64_t iterations = unlimited;
  std::uint64_t stall = unlimited;  ///< iterations without improvement

  friend constexpr bool operator==(const Budget&, const Budget&) = default;
};

/// Why an algorithm has nothing more to do.
enum class Ending : std::uint32_t {
  none,
  solved,         ///< it has what was asked for
  exhausted,      ///< it has ruled out everything else: the best is optimal, or there is no solution
  local_optimum,  ///< it is stuck
};

enum class Start : std::uint32_t { automatic, random, greedy };

/// One thing that an algorithm did, for logs and replays. Pointers hold only during the call.
struct Event {
  enum class Kind : std::uint32_t {
    rejected,       ///< `choice` is not allowed, because of position `cause` (or -1)
    placed,         ///< `choice`
    undone,         ///< `choice`
    bounded,        ///< the node just placed cannot beat the best: its bound is `score`
    dead_end,       ///< the node just placed has no choices
    completed,      ///< the node just placed is `genome`, with `score`; it may be infeasible
    started,        ///< a walk starts or restarts at `genome`, with `score`
    moved,          ///< `move` (of kind 0 for a jump) led to `genome`, with `score`
    local_optimum,  ///< `genome`, with `score`
    generation,     ///< `population`; the first is the initial one
    mated,          ///< `mating`; one sample, before its generation. A Narration tells more
  };

  /// Two parents, their children after crossover, and the same children after mutation.
  struct Mating {
    const void* parents[2] = {};
    const void* crossed[2] = {};
    const void* mutated[2] = {};
  };

  Kind kind = Kind::rejected;
  Choice choice = {};
  std::int64_t cause = -1;
  Move move = {};
  const void* genome = nullptr;
  Score score = {};
  abi::Population population = {};
  Mating mating = {};
  const char* reason = nullptr;  ///< the name of the constraint that has rejected a choice, if it has one
  abi::Tree* tree = nullptr;     ///< at the node that the search is at, so that a replay can ask for its candidates
};

namespace abi {

/// The operators that fill one of an algorithm's parameters. The host may change them between steps.
struct Portfolio : Object {
  struct Member {
    const void* interface = nullptr;
    const char* name = nullptr;
    double cumulative_share = 1;
    std::uint64_t uses = 0;  ///< since the last `learn`
    std::uint64_t improvements = 0;
    std::uint64_t unmeasured = 0;  ///< further uses, whose success is unknown
  };

  Member* members = nullptr;
  std::size_t size = 0;
  bool learns = false;    ///< some member does, from its uses and improvements
  bool observes = false;  ///< some member wants to be shown the children

  /// The member to use next, by the shares learned so far. Draws nothing if there is only one.
  std::size_t choose(Rng& rng) const {
    if (size == 1) return 0;
    const double draw = rng.uniform();
    std::size_t member = 0;
    while (member + 1 < size && draw >= members[member].cumulative_share) ++member;
    return member;
  }

  /// Between iterations. `makers` has the member that made each child, counted from 1; null stands for all of them.
  virtual void show(const Child* children, const std::uint8_t* makers, std::size_t count) = 0;
  /// Between iterations: turns the members' uses and improvements into new shares, and lets the operators learn.
  virtual void learn() = 0;
};

/// Another algorithm, run on one genome. It remembers nothing from call to call.
struct Subsearch : Object {
  struct Outcome {
    Score score;
    std::uint64_t evaluations = 0;
    bool whole = false;  ///< false if a stop or `most_evaluations` cut it short
  };

  /// The most evaluations that one call can make.
  [[nodiscard]] virtual std::uint64_t cost() const = 0;
  /// Replaces the genome with the best found from it. `settled` as in State::reset. Calls with different `worker`
  /// numbers may overlap.
  virtual Outcome improve(std::size_t worker, void* genome, const void* settled, Rng rng,
                          std::uint64_t most_evaluations) = 0;
};

/// The counters of a run. The host saves them.
struct Ledger {
  std::uint64_t evaluations = 0;
  std::uint64_t iterations = 0;
  std::uint64_t stalled = 0;
  Score best = Score::worst();
  Ending ending = Ending::none;
  std::uint16_t has_best = 0;
  std::uint16_t just_improved = 0;
};

struct Evaluator;

struct Run : Object {
  /// What has to be taken back if the iteration under way is abandoned. The host sets it, and the algorithm clears it
  /// once that work is part of its saved state.
  struct Pending {
    std::uint64_t evaluations_by_operators = 0;
    bool has_batches = false;
  };

  Ledger ledger;
  Pending pending;
  Evaluator* evaluator = nullptr;
  Budget budget;                            ///< of the whole run
  std::uint64_t step_end = unlimited;       ///< the iteration at which this step must return
  double target = -infinity;                ///< a cost; a best without violation that reaches it ends the run
  const StopFlag* pause = nullptr;          ///< return at the next convenient point; set whenever `stop` is
  const StopFlag* stop = nullptr;           ///< return after this evaluation
  Rng stream;                               ///< keyed by seed and island
  void* best = nullptr;                     ///< the genome with the ledger's best score
  const void* initial = nullptr;            ///< a genome to start from, if given
  const void* settled = nullptr;            ///< as in State::reset, for `initial`
  const Portfolio* initializers = nullptr;  ///< those of --init; empty if the algorithm's preference holds
  std::size_t workers = 1;
  bool nested = false;  ///< it runs as a Subsearch
  bool tracing = false;

  using Body = void (*)(void* closure, std::size_t begin, std::size_t end, std::size_t worker);
  /// Covers 0 to count - 1 with calls of `body`, on several threads where that pays and the problem allows it.
  virtual void for_each(std::size_t count, Body body, void* closure) = 0;
  /// What is `pending`, and what is counted or offered from now on, is reported but done again by a resumed run. This
  /// step is the run's last.
  virtual void abandon() = 0;
  /// The ledger has a new best. Its genome may not have been copied out yet.
  virtual void note_best() = 0;
  virtual void trace(const Event& event) = 0;
  /// One of the many solutions that the user asked to see.
  virtual void emit(const void* genome) = 0;
  /// In `start`: the host runs the counter's tasks in place of steps. The counter must outlive the run.
  virtual void delegate(const Counter& counter) = 0;
  /// The sum of the delegated tasks done so far.
  [[nodiscard]] virtual Tally tally() const = 0;
};

/// An algorithm's own figures in the result.
struct Figures : Extensible {
  virtual void count(const char* name, std::uint64_t value) = 0;
  virtual void number(const char* name, double value) = 0;
  virtual void text(const char* name, const char* value) = 0;

 protected:
  ~Figures() = default;
};

struct Algorithm : Extensible {
  static constexpr auto id = "algorithm/1";

  struct Plan {
    Budget default_budget;  ///< applies if the user gives none
    bool ignores_target = false;
    bool emits_solutions = false;
    bool counts_generations = false;  ///< an iteration is a generation, and the result calls it so
  };

  /// After `prepare`.
  [[nodiscard]] virtual Plan plan() const = 0;
  /// Begins afresh; a Subsearch calls it again for every genome.
  virtual void start() = 0;
  /// Iterates until the run's budget, step_end, target or pause says otherwise.
  virtual void step() = 0;
  virtual void report(Figures& figures) const = 0;

 protected:
  ~Algorithm() = default;
};

/// Found on an algorithm that can run as islands, which the host keeps in step and migrates between.
struct Islands : Extensible {
  static constexpr auto id = "islands/1";

  enum class Topology : std::uint32_t { ring, complete };

  struct Layout {
    std::uint64_t islands = 1;
    std::uint64_t interval = 1;  ///< iterations between migrations
    std::uint64_t migrants = 1;  ///< sent to each neighbour
    Topology topology = Topology::ring;
    /// Nobody emigrates. The host offers the best of all to each island that is behind, and then has it immigrate
    /// there. `interval` is only the least.
    bool walks = false;
  };

  [[nodiscard]] virtual Layout layout() const = 0;
  /// Between steps: copies out its `count` best genomes, as adjacent rows, and their scores.
  virtual void emigrate(std::size_t count, void* genomes, Score* scores) = 0;
  virtual void immigrate(std::size_t count, const void* genomes, const Score* scores) = 0;

 protected:
  ~Islands() = default;
};

}  // namespace abi
}  // namespace metaopt
