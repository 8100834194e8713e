#pragma once

#include <array>
#include <span>
#include <vector>

#include <metaopt/abi/narration.hpp>
#include <metaopt/concepts.hpp>
#include <metaopt/detail/component_adapter.hpp>

namespace metaopt::detail {

template <class T, class Kind>
class OperatorAdapter : public ComponentAdapter<T>, public Kind, private abi::Learner {
 public:
  using Interface = Kind;

  void* find(const char* wanted) override {
    if (names<abi::Learner>(wanted)) return static_cast<abi::Learner*>(this);
    return names<Kind>(wanted) ? static_cast<Kind*>(this) : this->find_optional(wanted);
  }
  void prepare(const abi::Problem* problem, abi::Run* /*run*/) override {
    const bool has_genes = !std::is_void_v<typename EncodingOf<T>::Type>;
    items_ = has_genes ? problem->encoding().length() : problem->encoding().genome_size();
    this->prepare_with(*problem);
  }

 protected:
  template <class Member, class... Arguments>
  decltype(auto) invoke(Member function, const abi::Context& context, Arguments&&... arguments) const {
    return guarded<T>([&] { return call(function, this->self_, context, arguments...); });
  }

  static auto genes(void* genome, const abi::Context& context) {
    return Genes<T>(static_cast<typename T::Encoding::Gene*>(genome), context.length);
  }
  static auto genes(const void* genome, const abi::Context& context) {
    return ConstGenes<T>(static_cast<const typename T::Encoding::Gene*>(genome), context.length);
  }

 private:
  // A struct that wraps a function, as Python's do, knows these only at run time.
  [[nodiscard]] bool learns() const final {
    if constexpr (requires { this->self_.wraps_learner(); }) return this->self_.wraps_learner();
    return Learns<T>;
  }
  [[nodiscard]] bool observes() const final {
    if constexpr (requires { this->self_.wraps_observer(); }) return this->self_.wraps_observer();
    return Observes<T>;
  }

  void observe([[maybe_unused]] const abi::Child* children, [[maybe_unused]] std::size_t count) final {
    if constexpr (Observes<T>) {
      using Row = typename ScoredChildOf<T>::Genes;
      const auto row = [&](const void* genome) { return Row(static_cast<typename Row::pointer>(genome), items_); };
      std::vector<ScoredChildOf<T>> typed;
      typed.reserve(count);
      for (const auto& [genome, score, parents, scores, is_own] : std::span(children, count))
        typed.push_back({row(genome), score, {row(parents[0]), row(parents[1])}, {scores[0], scores[1]}, is_own});
      guarded<T>([&] { this->self_.observe(std::span<const ScoredChildOf<T>>(typed)); });
    }
  }

  std::size_t items_ = 0;  ///< of a genome: genes, or bytes if the operator names no encoding
};

template <class T>
struct SelectionAdapter final : OperatorAdapter<T, abi::Selection>, abi::ShowsContests {
  static constexpr bool shows = requires(const T own, std::span<const double> fitness, Rng rng,
                                         abi::Contests& contests) { own.show_contests(fitness, 0, rng, contests); };

  void* find(const char* wanted) override {
    if (shows && names<abi::ShowsContests>(wanted)) return static_cast<abi::ShowsContests*>(this);
    return OperatorAdapter<T, abi::Selection>::find(wanted);
  }

  void show([[maybe_unused]] const double* fitness, [[maybe_unused]] std::size_t size,
            [[maybe_unused]] std::size_t pool_size, [[maybe_unused]] Rng rng,
            [[maybe_unused]] abi::Contests& contests) const override {
    if constexpr (shows) {
      guarded<T>([&] { this->self_.show_contests(std::span(fitness, size), pool_size, rng, contests); });
    }
  }

  void select(const double* fitness, std::size_t size, std::uint32_t* pool, std::size_t pool_size, Rng& rng,
              const abi::Context& context) const override {
    this->invoke(member::select, context, std::span(fitness, size), std::span(pool, pool_size), rng);
  }
};

template <class T>
struct MutationAdapter final : OperatorAdapter<T, abi::Mutation> {
  void mutate(void* genome, Rng& rng, const abi::Context& context) const override {
    this->invoke(member::mutate, context, this->genes(genome, context), rng);
  }
};

template <class T>
struct RuinAdapter final : OperatorAdapter<T, abi::Ruin> {
  void ruin(abi::Draft& draft, std::size_t count, Rng& rng) const override {
    guarded<T>([&] { this->self_.ruin(draft, count, rng); });
  }
};

template <class T>
struct RecreateAdapter final : OperatorAdapter<T, abi::Recreate> {
  void recreate(abi::Draft& draft, Rng& rng) const override {
    guarded<T>([&] { this->self_.recreate(draft, rng); });
  }
};

template <class T>
struct ReplacementAdapter final : OperatorAdapter<T, abi::Replacement> {
  void replace(const Score* scores, const std::uint32_t* parent_of, std::size_t size, std::uint32_t* survivors,
               Rng& rng, const abi::Context& context) const override {
    const Generation generation{{scores, size}, {scores + size, size}, {parent_of, size}};
    this->invoke(member::replace, context, generation, std::span(survivors, size), rng);
  }
};

/// A crossover that makes one child is called twice, with the first two parents exchanged.
template <class T>
struct CrossoverAdapter final : OperatorAdapter<T, abi::Crossover>, abi::ShowsCuts {
  static constexpr bool shows = requires(const T own, Rng rng, abi::Cuts& cuts) { own.show_cuts(0, rng, cuts); };

  void* find(const char* wanted) override {
    if (shows && names<abi::ShowsCuts>(wanted)) return static_cast<abi::ShowsCuts*>(this);
    return OperatorAdapter<T, abi::Crossover>::find(wanted);
  }

  void show([[maybe_unused]] std::size_t length, [[maybe_unused]] Rng rng,
            [[maybe_unused]] abi::Cuts& cuts) const override {
    if constexpr (shows) guarded<T>([&] { this->self_.show_cuts(length, rng, cuts); });
  }

  static constexpr std::size_t parent_count() {
    if constexpr (CrossesMany<T>) {
      return T::parents;
    } else {
      return 2;
    }
  }

  [[nodiscard]] std::size_t parents() const override { return parent_count(); }
  [[nodiscard]] bool needs_distinct_parents() const override {
    return requires { requires T::distinct_parents; };
  }

  void cross(const void* const* genomes, void* first_child, void* second_child, Rng& rng,
             const abi::Context& context) const override {
    std::array<ConstGenes<T>, parent_count()> rows;
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = this->genes(genomes[i], context);
    const std::array children{this->genes(first_child, context), this->genes(second_child, context)};
    if constexpr (CrossesTwo<T>) {
      this->invoke(member::cross, context, rows[0], rows[1], children[0], children[1], rng);
    } else {
      for (const auto& child : children) {
        if constexpr (CrossesMany<T>) {
          this->invoke(member::cross, context, std::span<const ConstGenes<T>>(rows), child, rng);
        } else {
          this->invoke(member::cross, context, rows[0], rows[1], child, rng);
        }
        std::swap(rows[0], rows[1]);
      }
    }
  }
};

template <class T>
struct NeighborhoodAdapter final : OperatorAdapter<T, abi::Neighborhood> {
  static constexpr bool lists =
      Has<T, member::degree, std::size_t> && Has<T, member::move, ConstGenes<T>, std::size_t, std::size_t>;
  static constexpr std::uint64_t samples_per_position = 16;

  [[nodiscard]] MoveKind kind() const override { return this->self_.kind; }

  void propose(const void* genome, Move* moves, std::size_t count, Rng& rng,
               const abi::Context& context) const override {
    const auto row = this->genes(genome, context);
    Rng local = rng;  // stays in a register
    for (std::size_t i = 0; i < count; ++i) moves[i] = this->invoke(member::propose, context, row, local);
    rng = local;
  }

  [[nodiscard]] abi::Neighborhood::Degree degree([[maybe_unused]] std::size_t position,
                                                 [[maybe_unused]] const abi::Context& context) const override {
    abi::Neighborhood::Degree counts{samples_per_position, samples_per_position};
    if constexpr (lists) counts.all = counts.own = this->invoke(member::degree, context, position);
    if constexpr (lists && Has<T, member::own_degree, std::size_t>) {
      counts.own = this->invoke(member::own_degree, context, position);
    }
    return counts;
  }

  void list(const void* genome, [[maybe_unused]] std::size_t position, [[maybe_unused]] std::uint64_t first,
            Move* moves, std::size_t count, [[maybe_unused]] Rng& rng, const abi::Context& context) const override {
    if constexpr (lists) {
      const auto row = this->genes(genome, context);
      for (std::size_t i = 0; i < count; ++i) moves[i] = this->invoke(member::move, context, row, position, first + i);
    } else {
      propose(genome, moves, count, rng, context);
    }
  }

  std::size_t filter([[maybe_unused]] Move* moves, std::size_t count) const override {
    if constexpr (requires { this->self_.contains(*moves); }) {
      const auto outside = [&](const Move& move) { return guarded<T>([&] { return !this->self_.contains(move); }); };
      count = static_cast<std::size_t>(std::remove_if(moves, moves + count, outside) - moves);
    }
    return count;
  }

  void apply(void* genome, const Move& move, const abi::Context& context) const override {
    guarded<T>([&, row = this->genes(genome, context)] {
      if constexpr (requires { this->self_.apply(row, move); }) {
        this->self_.apply(row, move);
      } else if (!apply_move(row, move)) {
        throw std::logic_error("a neighborhood with its own kind of move needs `apply`");
      }
    });
  }

  [[nodiscard]] Touched touches(const void* genome, const Move& move, const abi::Context& context) const override {
    const auto row = this->genes(genome, context);
    if constexpr (requires { this->self_.touches(row, move); }) {
      return guarded<T>([&] { return this->self_.touches(row, move); });
    } else {
      return touched_by(row, move);
    }
  }
};

template <class T>
struct CustomAdapter final : ComponentAdapter<T> {
  using Interface = typename T::Interface;

  void* find(const char* wanted) override {
    return names<Interface>(wanted) ? static_cast<Interface*>(&this->self_) : this->find_optional(wanted);
  }
  void prepare(const abi::Problem* problem, abi::Run* /*run*/) override { this->prepare_with(*problem); }
};

}  // namespace metaopt::detail
