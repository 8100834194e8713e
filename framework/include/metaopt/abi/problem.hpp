#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <metaopt/abi/calls.hpp>
#include <metaopt/abi/component.hpp>
#include <metaopt/abi/learning.hpp>
#include <metaopt/move.hpp>
#include <metaopt/score.hpp>
#include <metaopt/tree.hpp>

// The binary boundary, part 2 of 4: encodings and problems. A genome is a row of length() * gene_size() bytes.

namespace metaopt::abi {

/// A partial genome that grows and shrinks by one choice. Belongs to one thread.
struct Tree : Object {
  /// Once on arriving at a node that is not complete: decides what to branch on and returns the number of choices.
  virtual std::size_t branch() = 0;
  /// A choice of the current node, in the order to try them.
  virtual Choice choice(std::size_t index) = 0;
  virtual bool allows(Choice choice) = 0;
  /// The position whose gene rules out a choice that is not allowed, or -1.
  virtual std::int64_t blame(Choice choice) = 0;
  virtual void push(Choice choice) = 0;
  virtual void pop(Choice choice) = 0;
  virtual bool complete() = 0;
  /// No feasible genome below this node costs less; minus infinity if the tree has no bound.
  virtual double bound() = 0;
  /// At a complete node.
  virtual void write(void* genome) = 0;
};

struct Encoding : Object {
  static constexpr auto id = "encoding/1";

  [[nodiscard]] virtual const char* name() const = 0;
  [[nodiscard]] virtual std::size_t length() const = 0;
  [[nodiscard]] virtual std::size_t gene_size() const = 0;
  /// The author's own object, for operators compiled against the type of the same name.
  [[nodiscard]] virtual const void* typed() const = 0;
  virtual void randomize(void* genome, Rng& rng) const = 0;
  [[nodiscard]] virtual bool valid(const void* genome) const = 0;
  /// How much two genomes differ, from 0 to 1.
  [[nodiscard]] virtual double distance(const void* one, const void* other) const = 0;
  /// In one piece or several, which never split a word.
  virtual void write(const void* genome, TextSink& sink) const = 0;
  /// Throws an InputError with the cause.
  virtual void read(const char* text, std::size_t size, void* genome) const = 0;
  /// A new tree of all valid genomes, or null if they cannot be listed.
  [[nodiscard]] virtual Tree* enumerate() const = 0;

  [[nodiscard]] std::size_t genome_size() const { return length() * gene_size(); }
};

struct Positions {
  const std::uint32_t* data = nullptr;
  std::size_t size = 0;
};

/// Scores moves on one genome without evaluating it again. Belongs to one thread. Moves are of kinds that it knows.
struct State : Object {
  struct Abilities {
    bool focus = false;
    bool rest = false;
    bool suggest = false;
  };

  [[nodiscard]] virtual Abilities abilities() const = 0;
  [[nodiscard]] virtual bool knows(MoveKind kind) const = 0;
  /// `settled`, if not null, is a local optimum from which `genome` was made by a small change.
  virtual void reset(const void* genome, const void* settled) = 0;
  /// The score after each of the moves, where `now` is the genome's.
  virtual void score(const void* genome, Score now, const Move* moves, std::size_t count, Score* after) = 0;
  /// The index of the first move that lowers the violation, or keeps it and adds less than scale * thresholds[index] to
  /// the cost; `count` if none does. Later moves are not looked at.
  virtual std::size_t first_below(const void* genome, Score now, const Move* moves, std::size_t count,
                                  const double* thresholds, double scale, Score& after) = 0;
  /// Just before the move is made on the genome.
  virtual void apply(const void* genome, const Move& move) = 0;
  /// The positions worth changing, valid until the next apply, rest or reset.
  virtual Positions focus(const void* genome) = 0;
  /// No move at the last position of the focus improves: drops it until a move nearby wakes it.
  virtual void rest(const void* genome) = 0;
  /// Writes the moves of this kind that are worth trying at a position, and returns how many; -1 to say "all".
  virtual std::int64_t suggest(const void* genome, std::size_t position, MoveKind kind, Move* moves,
                               std::size_t capacity) = 0;
  /// Whatever depends on the moves made and not on the genome alone. Loading follows `reset`.
  virtual void archive(Archive& archive) = 0;
};

/// Counts the feasible genomes in independent tasks, whose numbering and results depend on the problem alone.
struct Counter : Object {
  [[nodiscard]] virtual std::uint64_t tasks() const = 0;
  /// False if it gave up because `stop` was set.
  virtual bool count(std::uint64_t task, const StopFlag& stop, Tally& tally) const = 0;
};

/// Named numbers, reported beside the objective.
struct Measures : Extensible {
  virtual void add(const char* name, double value) = 0;

 protected:
  ~Measures() = default;
};

enum class Picture : std::uint32_t { text, svg };

struct Problem : Object {
  static constexpr auto id = "problem/1";

  /// The solutions that no genome stands for: none, only some that are worse than all others, or any.
  enum class Omitted : std::uint8_t { nothing, worse, any };

  struct Traits {
    bool maximizes = false;
    bool satisfaction = false;  ///< feasible means objective 0
    bool thread_safe = false;   ///< if not, no two calls into the problem overlap
    bool greedy = false;
    bool repair = false;
    bool takes_batches = false;  ///< many genomes cost less together than one by one; never with `thread_safe`
    bool makes_calls = false;    ///< it is expensive, is noisy or may fail
    Omitted omitted = Omitted::nothing;
    CallPolicy calls;
    std::size_t outputs = 0;       ///< numbers beside the score: a model's outputs, or else each of several objectives
    std::uint32_t symmetries = 0;  ///< the size of the symmetry group; 0 if it has no `canonical`
    double least_cost = -infinity;
    double greatest_cost = infinity;
  };

  [[nodiscard]] virtual const Traits& traits() const = 0;
  [[nodiscard]] virtual const Encoding& encoding() const = 0;
  /// Gives each row its score and status. It begins the first row in any case, and no other once `stop` is set, which
  /// may be null. If it throws, the rows that have a status are still good.
  virtual void evaluate_all(std::span<Evaluation> rows, const StopFlag* stop) const = 0;
  virtual void greedy(void* genome, Rng& rng) const = 0;
  virtual void repair(void* genome, Rng& rng) const = 0;
  /// Whether this is the one genome that stands for its class under the problem's symmetries.
  [[nodiscard]] virtual bool canonical(const void* genome) const = 0;

  // Each returns a new object, or null if the problem has none. Its own tree goes before its encoding's.
  [[nodiscard]] virtual State* state() const = 0;
  [[nodiscard]] virtual Tree* tree(TreeOptions options) const = 0;
  [[nodiscard]] virtual Counter* counter(bool unique) const = 0;

  [[nodiscard]] virtual const void* find_view(const char* view_id) const = 0;

  // A solution file in the field's format, or else the encoding's text.
  virtual void write_solution(const void* genome, TextSink& sink) const = 0;
  virtual void read_solution(const char* text, std::size_t size, void* genome) const = 0;
  virtual void measure(const void* genome, Measures& measures) const = 0;
  /// Writes nothing if there is no picture. `placed`, if not null, has a byte per position: 0 where no gene is set yet.
  virtual void draw(Picture picture, const void* genome, const std::uint8_t* placed, TextSink& sink) const = 0;

  /// The worst score if the call fails.
  [[nodiscard]] Score evaluate(const void* genome, double* outputs = nullptr) const {
    Evaluation row{genome, outputs};
    evaluate_all({&row, 1}, nullptr);
    return row.score;
  }
  template <class View>
  [[nodiscard]] const View* view() const {
    return static_cast<const View*>(find_view(View::id));
  }
  /// The share of its run's budget that is spent, from 0 to 1.
  [[nodiscard]] double budget_spent() const {
    const BudgetSpent* spent = view<BudgetSpent>();
    return spent != nullptr ? spent->share() : 0;
  }
  [[nodiscard]] bool feasible(Score score) const {
    return score.violation == 0 && (!traits().satisfaction || score.cost == 0);
  }
  /// Turns a cost into the objective that people see, and back.
  [[nodiscard]] double objective(double cost) const { return traits().maximizes ? 0 - cost : cost; }
};

}  // namespace metaopt::abi
