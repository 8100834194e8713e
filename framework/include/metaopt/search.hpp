#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include <metaopt/abi/algorithm.hpp>
#include <metaopt/abi/choosing.hpp>
#include <metaopt/abi/evaluator.hpp>
#include <metaopt/abi/narration.hpp>
#include <metaopt/abi/objectives.hpp>
#include <metaopt/genome.hpp>

namespace metaopt {
namespace detail {

inline void require_valid(const abi::Encoding& encoding, const void* genome, const char* operator_name) {
  if (encoding.valid(genome)) return;
  throw PluginError(std::string("the operator '") + operator_name + "' made an invalid " + encoding.name() +
                    " genome; `metaopt check` on its library shows a small case");
}

}  // namespace detail

using Plan = abi::Algorithm::Plan;
using Figures = abi::Figures;

/// An algorithm's handle on its run: the problem, random streams, counters, budgets and the best so far.
/// Use it on the step's own thread; inside `for_each`, only its const functions.
class Search {
 public:
  /// Holds a best genome that it has not yet copied out.
  struct Holder {
    virtual void hand_over() = 0;

   protected:
    ~Holder() = default;
  };

  Search(const abi::Problem& problem, abi::Run& run)
      : problem_(problem), run_(run), genome_size_(problem.encoding().genome_size()) {}

  [[nodiscard]] const abi::Problem& problem() const { return problem_; }
  [[nodiscard]] abi::Run& run() const { return run_; }
  [[nodiscard]] std::size_t length() const { return problem_.encoding().length(); }
  [[nodiscard]] std::size_t genome_size() const { return genome_size_; }
  [[nodiscard]] Genome new_genome() const { return Genome(genome_size_); }
  void copy(void* to, const void* from) const { std::memcpy(to, from, genome_size_); }

  /// More than 1 if the result is a front. The host keeps that, of all that is evaluated through this class.
  [[nodiscard]] std::size_t objective_count() const { return front_ != nullptr ? front_->objective_count : 1; }
  /// Whether the same genome may get another score. An algorithm should then evaluate again what it keeps for long.
  [[nodiscard]] bool is_noisy() const { return is_noisy_; }
  /// How many genomes a batch needs to keep the problem's workers busy.
  [[nodiscard]] std::size_t calls_at_once() const {
    return run_.nested ? 1 : std::max<std::size_t>(problem_.traits().calls.workers, 1);
  }
  /// During `start`: the rows of an --init-file that has several, with their scores. The best is first.
  [[nodiscard]] abi::GivenSolutions given_solutions() const {
    const abi::GivenSolutions* given = run_.as<abi::GivenSolutions>();
    return given != nullptr ? *given : abi::GivenSolutions();
  }

  /// The problem's encoding, with its bounds. Throws an InputError if it is of another type.
  template <class Encoding>
  [[nodiscard]] const Encoding& encoding() const {
    if (std::strcmp(encoding_name_, Encoding::name) != 0) refuse_encoding(Encoding::name);
    return *static_cast<const Encoding*>(typed_encoding_);
  }
  /// A genome's genes, likewise checked.
  template <class Encoding>
  [[nodiscard]] std::span<typename Encoding::Gene> genes(void* genome) const {
    return {static_cast<typename Encoding::Gene*>(genome), encoding<Encoding>().length()};
  }
  template <class Encoding>
  [[nodiscard]] std::span<const typename Encoding::Gene> genes(const void* genome) const {
    return {static_cast<const typename Encoding::Gene*>(genome), encoding<Encoding>().length()};
  }

  /// The stream of this iteration. It starts afresh on every call: fork it to give each piece of work its own.
  [[nodiscard]] Rng rng() const { return run_.stream.fork(iterations()); }
  /// The stream for `start`, which differs from every iteration's.
  [[nodiscard]] Rng start_rng() const { return run_.stream.fork(unlimited); }

  /// A starting genome as --init and --init-file ask, or else as the algorithm prefers. The file gives the `first`
  /// only.
  void initialize(void* genome, Rng& rng, Start preferred, bool first) const {
    if (first && run_.initial != nullptr) {
      copy(genome, run_.initial);
    } else if (initializers().size > 0) {
      return initialize_with(initializers().choose(rng), {&genome, 1}, rng);
    } else if (preferred == Start::greedy && problem_.traits().greedy) {
      problem_.greedy(genome, rng);
    } else {
      problem_.encoding().randomize(genome, rng);
    }
    if (problem_.traits().repair) problem_.repair(genome, rng);
  }

  /// Whether --init asks for anything but random genomes.
  [[nodiscard]] bool has_chosen_start() const {
    return std::ranges::any_of(
        std::span(initializers().members, initializers().size),
        [](const abi::Portfolio::Member& member) { return std::strcmp(member.name, "random") != 0; });
  }
  /// Whether --init wants to make a population's genomes together, which `initialize_all` does.
  [[nodiscard]] bool initializes_together() const {
    return initializers().size > 1 || (initializers().size == 1 && initializer(0).works_on_all());
  }
  /// The members of --init get equal parts of the genomes. There must be one.
  void initialize_all(std::span<void* const> genomes, Rng& rng) const {
    const std::size_t members = initializers().size;
    for (std::size_t member = 0; member < members && !genomes.empty(); ++member) {
      const std::size_t part = (genomes.size() + members - member - 1) / (members - member);
      initialize_with(member, genomes.first(part), rng);
      genomes = genomes.subspan(part);
    }
  }

  /// Ends the run with an error that names the operator if the genome that it made is not valid.
  void require_valid(const void* genome, const char* operator_name) const {
    detail::require_valid(problem_.encoding(), genome, operator_name);
  }

  [[nodiscard]] std::uint64_t iterations() const { return run_.ledger.iterations; }
  [[nodiscard]] std::uint64_t evaluations() const { return run_.ledger.evaluations; }
  [[nodiscard]] bool has_best() const { return run_.ledger.has_best != 0; }
  [[nodiscard]] Score best() const { return run_.ledger.best; }
  [[nodiscard]] bool beats_best(Score score) const { return score < best() || !has_best(); }
  [[nodiscard]] bool reaches_target(Score score) const { return score.violation == 0 && score.cost <= run_.target; }

  [[nodiscard]] std::uint64_t evaluations_left() const { return left(run_.budget.evaluations, evaluations()); }
  /// How many iterations this step may still make if none of them improves.
  [[nodiscard]] std::uint64_t iterations_left() const {
    return std::min(left(run_.step_end, iterations()), left(run_.budget.stall, run_.ledger.stalled));
  }
  /// The run is to end now. Ask between evaluations.
  [[nodiscard]] bool stopping() const { return run_.stop->load(std::memory_order_relaxed); }
  /// For a step that makes many iterations and cannot pause: the run is stopping, or a count has reached its budget.
  [[nodiscard]] bool out_of_budget() const {
    return stopping() || evaluations_left() == 0 || iterations() >= run_.budget.iterations ||
           run_.ledger.stalled >= run_.budget.stall;
  }
  /// Whether to begin another iteration.
  [[nodiscard]] bool proceed() const {
    return run_.ledger.ending == Ending::none && iterations_left() > 0 && evaluations_left() > 0 &&
           !reaches_target(best()) && !run_.pause->load(std::memory_order_relaxed);
  }

  /// Evaluates a genome, and leaves counting and offering to the caller.
  Score evaluate_uncounted(const void* genome) {
    return front_ != nullptr ? run_.evaluator->score(genome) : problem_.evaluate(genome);
  }

  /// Evaluates, counts and offers a genome.
  Score evaluate(const void* genome) {
    const Score score = evaluate_uncounted(genome);
    count_evaluations(1);
    offer(genome, score);
    return score;
  }

  /// Evaluates, counts and offers many genomes, on threads and ranks; Population::evaluate is the easy way to call it.
  /// False if the run ended first. The iteration is then abandoned, so return from `step` and change no saved state.
  bool evaluate_all(const abi::Evaluator::Batch& batch) {
    collect();
    return run_.evaluator->evaluate(batch);
  }

  void count_evaluations(std::uint64_t count) { run_.ledger.evaluations += count; }

  /// Call when iterations are complete, after offering what they found.
  void count_iterations(std::uint64_t count = 1) {
    abi::Ledger& ledger = run_.ledger;
    ledger.iterations += count;
    ledger.stalled = ledger.just_improved != 0 ? 0 : ledger.stalled + count;
    ledger.just_improved = 0;
    keep_batches();
  }

  /// The batches evaluated so far stay counted, even if what follows is abandoned. It is called for you whenever an
  /// iteration is counted or `step` returns.
  void keep_batches() { run_.pending = {}; }

  /// Keeps the genome if it is the best so far.
  void offer(const void* genome, Score score) {
    if (!beats_best(score)) return;
    collect();
    copy(run_.best, genome);
    record(score);
  }

  /// As `offer`, for a better genome that `holder` will copy to run().best when asked.
  void promise(Holder& holder, Score score) {
    if (holder_ != &holder) collect();
    holder_ = &holder;
    record(score);
  }

  /// Has a promised genome copied out.
  void collect() {
    if (holder_ != nullptr) holder_->hand_over();
    holder_ = nullptr;
  }

  void finish(Ending ending) { run_.ledger.ending = ending; }

  /// Gives up an iteration that a stop or the budget cut short, and that has changed no saved state. Count and offer
  /// its work after this call: it shows in the result, and a resumed run does the iteration again.
  void abandon() {
    collect();
    run_.abandon();
  }

  /// Calls body(index, worker) for each index below `count`, perhaps on several threads. Calls with the same `worker`,
  /// a number below run().workers, never overlap.
  template <class Body>
  void for_each(std::size_t count, Body body) {
    for_ranges(count, [&](std::size_t begin, std::size_t end, std::size_t worker) {
      for (std::size_t index = begin; index < end; ++index) body(index, worker);
    });
  }

  /// As `for_each`, but calls body(begin, end, worker). The result must not depend on where the ranges are cut.
  template <class Body>
  void for_ranges(std::size_t count, Body body) {
    const auto cover = [](void* closure, std::size_t begin, std::size_t end, std::size_t worker) {
      (*static_cast<Body*>(closure))(begin, end, worker);
    };
    run_.for_each(count, cover, &body);
  }

  [[nodiscard]] bool tracing() const { return run_.tracing; }
  void trace(const Event& event) {
    if (tracing()) run_.trace(event);
  }
  /// Takes what a replay shows beyond events. Null unless one is being recorded.
  [[nodiscard]] abi::Narration* narration() const { return tracing() ? run_.as<abi::Narration>() : nullptr; }
  /// Adds a few words to the next step of a replay.
  void remark(const char* text) const {
    if (abi::Narration* listener = narration()) listener->remark(text);
  }

 private:
  /// Starting genomes from one member of --init.
  void initialize_with(std::size_t member, std::span<void* const> genomes, Rng& rng) const {
    const Workspace workspace(problem_);
    initializer(member).initialize(genomes.data(), genomes.size(), rng, workspace.context);
    for (void* genome : genomes) {
      require_valid(genome, initializers().members[member].name);
      if (problem_.traits().repair) problem_.repair(genome, rng);
    }
  }

  /// Those of --init; empty if the algorithm's preference holds.
  [[nodiscard]] const abi::Portfolio& initializers() const { return *run_.initializers; }
  [[nodiscard]] const abi::Initializer& initializer(std::size_t member) const {
    return *static_cast<const abi::Initializer*>(initializers().members[member].interface);
  }

  static std::uint64_t left(std::uint64_t limit, std::uint64_t used) { return limit - std::min(limit, used); }

  [[noreturn]] void refuse_encoding(const std::string& wanted) const {
    throw InputError("this algorithm needs the " + wanted + " encoding, but the problem's is " + encoding_name_);
  }

  void record(Score score) {
    run_.ledger.best = score;
    run_.ledger.stalled = 0;
    run_.ledger.has_best = run_.ledger.just_improved = 1;
    run_.note_best();
  }

  const abi::Problem& problem_;
  abi::Run& run_;
  std::size_t genome_size_;
  Holder* holder_ = nullptr;
  const abi::Objectives* front_ = abi::front_objectives(problem_);
  bool is_noisy_ = problem_.traits().calls.noisy;
  const void* typed_encoding_ = problem_.encoding().typed();
  const char* encoding_name_ = problem_.encoding().name();
};

}  // namespace metaopt
