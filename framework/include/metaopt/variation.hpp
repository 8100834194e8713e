#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <metaopt/detail/branchless.hpp>
#include <metaopt/detail/child_records.hpp>
#include <metaopt/detail/distinct_mates.hpp>
#include <metaopt/detail/mating_notes.hpp>
#include <metaopt/detail/mutation_origins.hpp>
#include <metaopt/fronts/points.hpp>
#include <metaopt/population.hpp>
#include <metaopt/slot.hpp>

namespace metaopt {

/// Makes children with the user's crossovers and mutations. It credits a crossover with the children that beat both
/// their parents, or with several objectives dominate one, and a mutation with those that beat the genome that it
/// changed. A generation is `begin`, `cross`, `mutate`, `evaluate` and `finish`.
///
/// Neighbours in the mating pool are a pair, and child i takes after pool[i]. Each pair has a random stream of its own,
/// so the children are the same on any number of threads.
class Variation {
 public:
  /// The slots and the parents must outlive it. A slot may be empty.
  Variation(Search& search, Slot<abi::Crossover>& crossover, Slot<abi::Mutation>& mutation, const Population& parents)
      : search_(search),
        crossover_(crossover),
        mutation_(mutation),
        parents_(parents),
        workspaces_(search.run().workers, Workspace(search.problem())) {
    if (parents.size() > 0) detail::needs_distinct_mates(crossover, parents);  // refuses too few at once
  }

  /// For operators that run on the step's own thread, such as a selection. From `evaluate` to `finish` it has the
  /// children too.
  const abi::Context& context() {
    abi::Context& own = context_of(0);
    if (children_ != nullptr) own.children = children_->view();
    return own;
  }

  /// The pool must last until `finish`. If it is one longer than the children, its last pair has only one child.
  /// With `keeps_children`, `children()` will have them, for operators in other slots.
  void begin(std::span<const std::uint32_t> pool, const Rng& rng, bool keeps_children = false) {
    pool_ = pool;
    streams_.resize((pool.size() + 1) / 2);
    for (std::size_t pair = 0; pair < streams_.size(); ++pair) streams_[pair] = rng.fork(pair);
    crossed_by_.assign(pool.size(), nobody);
    mutated_by_.assign(pool.size(), nobody);
    crossover_credit_.assign(crossover_.size() + 1, {});
    mutation_credit_.assign(mutation_.size() + 1, {});
    evaluations_before_ = search_.evaluations();
    validating_ = operators_are_new();
    needs_distinct_ = detail::needs_distinct_mates(crossover_, parents_);
    if (needs_distinct_) pool_ = distinct_pool_ = detail::with_distinct_pairs(parents_, pool, streams_);
    origins_.begin(pool.size(), effort_for_origins());
    keeps_children_ = keeps_children || crossover_.observes() || mutation_.observes();
    records_.clear();
    children_ = nullptr;
    const abi::Narration* narration = search_.narration();
    notes_.begin(narration != nullptr ? std::min(narration->matings_wanted(), streams_.size()) : 0);
  }

  /// Crosses each pair with the chance `rate`, and copies the others. It needs a pool of even length.
  void cross(Population& children, double rate) {
    if (children.size() < pool_.size()) spare_child_.resize(search_.genome_size());
    for_blocks_of_pairs([&](std::size_t begin, std::size_t end, const abi::Context& context) {
      Shortlist crossed;
      Shortlist copied;
      for (std::size_t pair = begin; pair < end; ++pair) {
        const bool chosen = !crossover_.empty() && streams_[pair].chance(rate);
        crossed.add_if(chosen, pair);
        copied.add_if(!chosen, pair);
      }
      for (const std::size_t pair : copied) {
        for (const std::size_t child : {2 * pair, 2 * pair + 1}) search_.copy(row(children, child), parent_of(child));
      }
      for (const std::size_t pair : crossed) {
        if (!search_.stopping()) apply_crossover(children, pair, streams_[pair], context, validating_);
      }
    });
  }

  /// Mutates each child with the chance `rate`, and lets the problem repair it. A child that then equals one of its
  /// parents, as most do in a settled population, keeps that parent's score.
  /// With `twins` false, each pair's second child is thrown away instead.
  void mutate(Population& children, double rate, bool twins = true) {
    const bool repairs = search_.problem().traits().repair;
    for_blocks_of_pairs([&](std::size_t begin, std::size_t end, const abi::Context& context) {
      const std::size_t children_end = std::min(2 * end, children.size());
      for (std::size_t first = 2 * begin; first < 2 * begin + (twins ? 2 : 1); ++first) {
        Shortlist mutated;
        for (std::size_t child = first; child < children_end; child += 2) {
          mutated.add_if(!mutation_.empty() && streams_[child / 2].chance(rate), child);
        }
        for (const std::size_t child : mutated) {
          if (!search_.stopping()) apply_mutation(children, child, streams_[child / 2], context, validating_);
        }
        for (std::size_t child = first; repairs && child < children_end && !search_.stopping(); child += 2) {
          search_.problem().repair(children.genome(child), streams_[child / 2]);
        }
      }
      if (!idle_ && !search_.stopping()) inherit_scores(children, 2 * begin, children_end);
    });
    for (std::size_t child = 1; !twins && child < children.size(); child += 2) {
      children.keep_score(child, Score::worst());
      crossed_by_[child] = nobody;
    }
  }

  /// For an algorithm that draws for itself who is crossed and mutated. On the step's own thread.
  void cross_pair(Population& children, std::size_t pair, Rng& rng) {
    if (children.size() < pool_.size()) spare_child_.resize(search_.genome_size());
    if (!crossover_.empty()) apply_crossover(children, pair, rng, context_of(0), true);
  }
  void mutate_child(Population& children, std::size_t child, Rng& rng) {
    if (!mutation_.empty()) apply_mutation(children, child, rng, context_of(0), true);
  }

  /// Scores the children, after the local search if one is given. False if the run ended first.
  /// More children of the same pairs may follow, by `cross`, `mutate` and `evaluate` again.
  bool evaluate(Population& children, const LocalSearch& local_search = LocalSearch()) {
    const std::size_t count = std::min(children.size(), pool_.size());
    if (children_ == nullptr) children_ = &children;
    notes_.close();
    for (std::size_t child = 0; local_search && child < count; ++child) {
      const bool is_searched = !children.keeps_score(child) || search_.is_noisy();
      children.set_stream(child, is_searched ? Rng(streams_[child / 2].bits()) : Rng());
    }
    if (!children.improve(local_search)) return false;
    if (local_search) origins_.drop_sample();  // a child that is searched would beat any that is not
    if (!origins_.score_sample()) return false;
    if (keeps_children_) record(children, count);
    credit(children, count);
    origins_.drop_sample();
    return true;
  }

  /// Once the generation is whole, and before the parents change: lets the operators' shares follow their success.
  void finish() {
    idle_ = search_.evaluations() == evaluations_before_;
    teach(crossover_, crossover_credit_);
    teach(mutation_, mutation_credit_);
    const Population* children = std::exchange(children_, nullptr);
    abi::Narration* narration = search_.narration();
    if (narration == nullptr || children == nullptr) return;
    narration->bred({parents_.view(), children->view(), pool_.data(), pool_.size(), &crossover_.portfolio(),
                     &mutation_.portfolio(), notes_.matings().data(), notes_.matings().size()});
  }

  /// For Slot::show, until the parents change.
  [[nodiscard]] std::span<const abi::Child> children() const { return records_.all(); }

  /// Call when the parents are new ones, not bred from the last.
  void restart() { idle_ = false; }
  /// Needed where `mutate` is used.
  void archive(Archive& archive) { archive(idle_); }

 private:
  /// An operator's place in its slot, counted from 1.
  enum Member : std::uint8_t { nobody };

  struct Credit {
    void add(bool is_measured, bool improved) {
      ++outcomes[static_cast<std::size_t>(is_measured) << static_cast<std::size_t>(improved)];
    }
    std::array<std::uint64_t, 3> outcomes{};  ///< unknown, no better, and better
  };

  static constexpr std::size_t block_size = 64;  // pairs
  using Shortlist = detail::Shortlist<std::size_t, 2 * block_size>;

  abi::Context& context_of(std::size_t worker) {
    abi::Context& context = workspaces_[worker].context;
    context.iteration = search_.iterations();
    context.population = parents_.view();
    context.children = {};
    return context;
  }

  template <class Body>
  void for_blocks_of_pairs(const Body& body) {
    search_.for_ranges(pool_.size() / 2, [&](std::size_t begin, std::size_t end, std::size_t worker) {
      const abi::Context& context = context_of(worker);
      for (; begin < end && !search_.stopping(); begin += block_size)
        body(begin, std::min(end, begin + block_size), context);
    });
  }

  [[nodiscard]] std::size_t twin_of(std::size_t child) const { return std::min(child ^ 1, pool_.size() - 1); }
  [[nodiscard]] const void* parent_of(std::size_t child) const { return parents_.genome(pool_[child]); }
  void* row(Population& children, std::size_t child) {
    return child < children.size() ? children.genome(child) : spare_child_.data();
  }

  [[gnu::always_inline]] void apply_crossover(Population& children, std::size_t pair, Rng& rng,
                                              const abi::Context& context, bool validate) {
    const std::size_t member = crossover_.choose(rng);
    std::array<const void*, abi::Crossover::most_parents> mates;
    for (std::size_t i = 0; i < 2; ++i) mates[i] = parent_of(2 * pair + i);
    for (std::size_t i = 2; i < parent_counts_[member]; ++i) {
      mates[i] = needs_distinct_
                     ? parents_.genome(detail::draw_other_mate(parents_, pool_, std::span(mates).first(i), rng))
                     : parent_of(rng.below(pool_.size()));
    }
    if (notes_.follows(pair)) notes_.note_crossover(pair, member, rng);
    crossover_[member].cross(mates.data(), row(children, 2 * pair), row(children, 2 * pair + 1), rng, context);
    for (const std::size_t child : {2 * pair, 2 * pair + 1}) {
      if (validate) search_.require_valid(row(children, child), crossover_.name(member));
      crossed_by_[child] = static_cast<Member>(member + 1);
      if (notes_.follows(pair)) notes_.note_crossed(child, row(children, child));
    }
  }

  void apply_mutation(Population& children, std::size_t child, Rng& rng, const abi::Context& context, bool validate) {
    const std::size_t member = mutation_.choose(rng);
    if (origins_.is_in_use()) origins_.note(child, children.genome(child), {pool_[child], pool_[twin_of(child)]}, rng);
    mutation_[member].mutate(children.genome(child), rng, context);
    if (validate) search_.require_valid(children.genome(child), mutation_.name(member));
    mutated_by_[child] = static_cast<Member>(member + 1);
    if (notes_.follows(child / 2)) notes_.note_mutated(child, member, children.genome(child));
  }

  /// Only what adapts to the successes is worth any work, and no paid call.
  [[nodiscard]] detail::MutationOrigins::Effort effort_for_origins() const {
    using Effort = detail::MutationOrigins::Effort;
    const bool learns = mutation_.portfolio().learns;
    if (learns && !crossover_.empty() && !search_.problem().traits().makes_calls) return Effort::samples;
    return learns || mutation_.size() > 1 || needs_distinct_ ? Effort::compares : Effort::none;
  }

  /// With several objectives, it must dominate.
  [[nodiscard]] static bool beats(const Population& children, std::size_t child, const Population& rivals,
                                  std::size_t rival, bool has_front) {
    const Score own = children.score(child);
    const Score other = rivals.score(rival);
    if (!has_front) return own < other;
    if (own.violation > 0 || other.violation > 0) return own.violation < other.violation;
    return fronts::dominates(children.costs(child), rivals.costs(rival));
  }

  void credit(const Population& children, std::size_t count) {
    const bool has_front = search_.objective_count() > 1;
    const bool has_origins = origins_.is_in_use();
    for (std::size_t child = 0; child < count; ++child) {
      const bool beats_own = beats(children, child, parents_, pool_[child], has_front);
      const bool improved = has_front ? beats_own || beats(children, child, parents_, pool_[twin_of(child)], true)
                                      : beats_own && children.score(child) < parents_.score(pool_[twin_of(child)]);
      bool is_measured = crossed_by_[child] == nobody;  // so its mutation has changed a copy of its own parent
      bool beats_origin = beats_own;
      if (has_origins) {
        const auto [rivals, rival] = origins_.take(child);
        is_measured = rivals != nullptr;
        beats_origin = is_measured && beats(children, child, *rivals, rival, has_front);
      }
      crossover_credit_[std::exchange(crossed_by_[child], nobody)].add(true, improved);
      mutation_credit_[std::exchange(mutated_by_[child], nobody)].add(is_measured, beats_origin);
    }
  }

  void record(const Population& children, std::size_t count) {
    for (std::size_t child = 0; child < count; ++child) {
      if (children.score(child) == Score::worst()) continue;  // it was thrown away, or its call has failed
      const std::uint32_t own = pool_[child];
      const std::uint32_t other = crossed_by_[child] != nobody ? pool_[twin_of(child)] : own;
      records_.add({children.genome(child),
                    children.score(child),
                    {parents_.genome(own), parents_.genome(other)},
                    {parents_.score(own), parents_.score(other)}},
                   search_.genome_size(), crossed_by_[child], mutated_by_[child]);
    }
  }

  void inherit_scores(Population& children, std::size_t begin, std::size_t end) {
    const std::size_t size = search_.genome_size();
    const abi::Population parents = parents_.view();
    const void* const* const genomes = children.view().genomes;
    const std::uint32_t* const pool = pool_.data();
    Shortlist changed;
    Shortlist heirs;
    std::array<std::uint32_t, 2 * block_size> equal_parent;  // of each heir
    const auto inherits = [&](std::size_t child, std::size_t side) {
      const bool same = detail::same_bytes(genomes[child], parents.genomes[pool[side]], size);
      equal_parent[child - begin] = pool[side];
      heirs.add_if(same, child);
      return same;
    };
    for (std::size_t child = begin; child < end; ++child) changed.add_if(!inherits(child, child), child);
    for (const std::size_t child : changed) {
      children.set_score(child, Score::worst());  // it may have been an heir before this change
      inherits(child, child ^ 1);
    }
    for (const std::size_t child : heirs) {
      children.keep_score(child, parents.scores[equal_parent[child - begin]]);
      children.keep_costs(child, parents_, equal_parent[child - begin]);
    }
  }

  /// A broken operator is best caught in its first generation, before its output can crash the problem.
  bool operators_are_new() {
    operator_names_.swap(earlier_operator_names_);
    operator_names_.clear();
    parent_counts_.clear();
    for (std::size_t member = 0; member < crossover_.size(); ++member) {
      operator_names_.push_back(crossover_.name(member));
      parent_counts_.push_back(crossover_[member].parents());
    }
    for (std::size_t member = 0; member < mutation_.size(); ++member) operator_names_.push_back(mutation_.name(member));
    return operator_names_ != earlier_operator_names_;
  }

  template <class Interface>
  void teach(Slot<Interface>& slot, const std::vector<Credit>& credit) const {
    for (std::size_t member = 0; member < slot.size(); ++member) {
      const auto [unknown, failures, improvements] = credit[member + 1].outcomes;
      slot.credit(member, failures + improvements, improvements);
      slot.count_unmeasured(member, unknown);
    }
    records_.show(slot);
    slot.learn();
  }

  Search& search_;
  Slot<abi::Crossover>& crossover_;
  Slot<abi::Mutation>& mutation_;
  const Population& parents_;
  std::vector<Workspace> workspaces_;
  /// The last generation had nothing new. The next evaluates its copies, so that a budget of evaluations runs out.
  bool idle_ = false;

  // Of the generation under way.
  std::span<const std::uint32_t> pool_;
  std::vector<std::uint32_t> distinct_pool_;
  bool needs_distinct_ = false;
  std::vector<Rng> streams_;
  std::vector<Member> crossed_by_;
  std::vector<Member> mutated_by_;
  std::vector<Credit> crossover_credit_;
  std::vector<Credit> mutation_credit_;
  std::vector<std::size_t> parent_counts_;
  std::vector<const char*> operator_names_;
  std::vector<const char*> earlier_operator_names_;
  std::uint64_t evaluations_before_ = 0;
  bool validating_ = false;
  Genome spare_child_;
  const Population* children_ = nullptr;  ///< the first that were evaluated
  detail::MatingNotes notes_{search_};
  detail::MutationOrigins origins_{search_, parents_};
  bool keeps_children_ = false;
  detail::ChildRecords records_;
};

}  // namespace metaopt
