#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <metaopt/abi/rules.hpp>
#include <metaopt/parameters.hpp>
#include <metaopt/penalty.hpp>
#include <metaopt/search.hpp>
#include <metaopt/services.hpp>

namespace metaopt {

/// Genomes and their scores. An individual is an index into it.
/// Threads may use different individuals at once; everything else belongs to the step's own thread.
class Population {
 public:
  Population() = default;
  /// The genomes are unwritten. Throws an InputError if the machine cannot hold them.
  Population(Search& search, std::size_t size) : Population() {
    require_memory(search, size, 1);
    search_ = &search;
    row_size_ = search.genome_size();
    if (search.objective_count() > 1) {
      costs_at_ = (row_size_ + sizeof(double) - 1) / sizeof(double);
      row_size_ = (costs_at_ + search.objective_count()) * sizeof(double);
    }
    scores_.assign(size, Score::worst());
    known_.assign(size, 0);
    statuses_.resize(size);
    rows_.reserve(size);
    while (rows_.size() < size) rows_.push_back(::operator new(row_size_, row_alignment));
    const std::size_t tail = row_size_ - search.genome_size();  // which is saved with the genome
    for (void* row : rows_) std::memset(static_cast<std::byte*>(row) + search.genome_size(), 0, tail);
  }
  ~Population() {
    for (void* row : rows_) ::operator delete(row, row_alignment);
  }
  Population(Population&& other) noexcept { swap(other); }
  Population& operator=(Population&& other) noexcept {
    swap(other);
    return *this;
  }

  /// Throws an InputError if the machine cannot hold `copies` populations of this size. Call it before making them.
  static void require_memory(const Search& search, std::size_t size, std::size_t copies) {
    metaopt::require_memory(
        static_cast<double>(size) * static_cast<double>(copies) *
            static_cast<double>(search.genome_size() + 32 * search.objective_count() + 160),
        "--population " + std::to_string(size) + " with genomes of " + std::to_string(search.length()) + " genes");
  }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] void* genome(std::size_t individual) { return rows_[individual]; }
  [[nodiscard]] const void* genome(std::size_t individual) const { return rows_[individual]; }
  /// Throws an InputError if the problem has another encoding.
  template <class Encoding>
  [[nodiscard]] auto genes(std::size_t individual) {
    return search_->genes<Encoding>(genome(individual));
  }
  template <class Encoding>
  [[nodiscard]] auto genes(std::size_t individual) const {
    return search_->genes<Encoding>(genome(individual));
  }
  [[nodiscard]] Score score(std::size_t individual) const { return scores_[individual]; }
  [[nodiscard]] std::span<const Score> scores() const { return scores_; }
  /// One for each objective. Less is better in all of them.
  [[nodiscard]] std::span<const double> costs(std::size_t individual) const {
    return {has_several_costs() ? costs_in(rows_[individual]) : &scores_[individual].cost, search_->objective_count()};
  }
  /// For an operator's context, and for events.
  [[nodiscard]] abi::Population view() const { return {size(), rows_.data(), scores_.data()}; }

  /// Writes starting genomes as --init asks, at random by default; but a model of routes or tasks has greedy ones that
  /// differ. With `from_file`, the first are those of
  /// --init-file.
  void initialize(const Rng& rng, bool from_file = true) {
    streams_.resize(size());
    const auto [given, outputs] = from_file ? search_->given_solutions() : abi::GivenSolutions();
    const bool has_first = from_file && search_->run().initial != nullptr;
    const std::size_t singly = search_->initializes_together()
                                   ? std::min(size(), std::max<std::size_t>(given.size, has_first ? 1 : 0))
                                   : size();
    const Start start = search_->problem().view<abi::Presolved>() != nullptr ? Start::greedy : Start::random;
    search_->for_each(size(), [&](std::size_t individual, std::size_t /*worker*/) {
      if (individual > 0 && search_->stopping()) return;
      Rng own = rng.fork(individual);
      if (individual < singly) search_->initialize(rows_[individual], own, start, from_file && individual == 0);
      streams_[individual] = Rng(own.bits());
    });
    if (Rng own = rng.fork(size()); singly < size()) search_->initialize_all(std::span(rows_).subspan(singly), own);
    for (std::size_t individual = 0; individual < std::min(given.size, size()); ++individual) {
      search_->copy(rows_[individual], given.genomes[individual]);
      keep_answer(individual, given.scores[individual], outputs + individual * search_->problem().traits().outputs);
    }
  }

  /// Scores everyone, within the budget and on all threads. False if the run ended first: see Search::evaluate_all.
  bool evaluate() { return evaluate_with(nullptr); }
  /// As `evaluate`, but each individual is first improved by the local search, if the user has chosen one.
  bool improve(const LocalSearch& local_search) {
    return evaluate_with(local_search ? local_search.operator->() : nullptr);
  }

  /// On a noisy problem, gives these individuals fresh scores, so that no lucky one is trusted for ever. An index
  /// beyond the population is passed over. False if the run ended first; nothing has then changed.
  bool resample(std::span<const std::uint32_t> individuals) {
    if (!search_->is_noisy()) return true;
    std::vector<std::uint32_t> chosen(individuals.begin(), individuals.end());
    std::ranges::sort(chosen);
    chosen.erase(std::unique(chosen.begin(), std::ranges::lower_bound(chosen, size())), chosen.end());
    std::vector<void*> rows(chosen.size());
    for (std::size_t i = 0; i < chosen.size(); ++i) rows[i] = rows_[chosen[i]];
    std::vector<Score> fresh(rows.size());
    if (!evaluate_rows(
            {.size = rows.size(), .genomes = rows.data(), .scores = fresh.data(), .statuses = statuses_.data()})) {
      return false;
    }
    for (std::size_t i = 0; i < chosen.size(); ++i) scores_[chosen[i]] = fresh[i];
    return true;
  }

  /// Gives an individual a score until its next evaluation.
  void set_score(std::size_t individual, Score score) {
    scores_[individual] = score;
    known_[individual] = 0;
  }
  /// Gives it a score that is known to be right, which spares it the next evaluation.
  void keep_score(std::size_t individual, Score score) {
    scores_[individual] = score;
    known_[individual] = 1;
  }
  /// With several objectives, a kept score needs its costs too.
  void keep_costs(std::size_t individual, const Population& source, std::size_t original) {
    if (has_several_costs()) std::ranges::copy(source.costs(original), costs_in(rows_[individual]));
  }
  /// Both at once, from an evaluation's score and outputs.
  void keep_answer(std::size_t individual, Score score, const double* outputs) {
    keep_score(individual, score);
    if (has_several_costs())
      abi::front_objectives(search_->problem())->write_costs(outputs, costs_in(rows_[individual]));
  }
  [[nodiscard]] bool keeps_score(std::size_t individual) const { return known_[individual] != 0; }
  /// The random numbers for an individual's next local search. `initialize` and Variation set them.
  void set_stream(std::size_t individual, const Rng& rng) {
    streams_.resize(size());
    streams_[individual] = rng;
  }

  /// Overwrites an individual with a copy of another, and its score.
  void replace(std::size_t individual, const Population& source, std::size_t original) {
    if (rows_[individual] != source.rows_[original]) std::memcpy(rows_[individual], source.rows_[original], row_size_);
    scores_[individual] = source.scores_[original];
  }

  /// Makes this the population of the survivors, in which `size() + i` stands for child i. The children, who are as
  /// many, are left unwritten. Only a genome that survives twice is copied.
  void advance(std::span<const std::uint32_t> survivors, Population& children) {
    const std::size_t count = size();
    all_rows_.resize(2 * count + 1);
    all_scores_.resize(2 * count);
    taken_.assign(2 * count, 0);
    // Plain pointers, since for all that the compiler knows a store could change a vector.
    void** const all_rows = all_rows_.data();
    Score* const all_scores = all_scores_.data();
    std::uint16_t* const taken = taken_.data();
    void** const rows = rows_.data();
    Score* const scores = scores_.data();
    std::ranges::copy(children.rows_, std::ranges::copy(rows_, all_rows).out);
    std::ranges::copy(children.scores_, std::ranges::copy(scores_, all_scores).out);

    for (std::size_t place = 0; place < count; ++place) {
      rows[place] = all_rows[survivors[place]];
      scores[place] = all_scores[survivors[place]];
      taken[survivors[place]] = 1;
    }
    std::size_t unused = 0;
    for (std::size_t row = 0; row < 2 * count; ++row) {
      all_rows[unused] = all_rows[row];
      unused += 1 - taken[row];
    }
    // The children need `count` rows. Each one beyond that goes to a survivor who shares its row with an earlier one.
    for (std::size_t place = 0; unused > count; ++place) {
      if (std::exchange(taken[survivors[place]], 0) == 1) continue;
      --unused;
      rows[place] = std::memcpy(all_rows[unused], rows[place], row_size_);
    }
    std::copy_n(all_rows, count, children.rows_.begin());
  }

  /// Of equals, the first.
  [[nodiscard]] std::size_t best() const {
    std::size_t best = 0;
    Score least = scores_[0];
    for (std::size_t individual = 1; individual < size(); ++individual) {
      if (scores_[individual] < least) [[unlikely]] {
        least = scores_[best = individual];
      }
    }
    return best;
  }
  /// The `count` best, best first; of equals, the first. Valid until the next ranking.
  std::span<const std::uint32_t> best(std::size_t count, const Penalty& penalty = {}) {
    return ranked(count, [&](std::uint32_t one, std::uint32_t other) { return before(one, other, penalty); });
  }
  /// The same from the other end.
  std::span<const std::uint32_t> worst(std::size_t count) {
    return ranked(count, [&](std::uint32_t one, std::uint32_t other) { return before(other, one, {}); });
  }

  /// What a selection sees: finite numbers that are greater for better scores. Each is the distance from the problem's
  /// worst possible objective, or else the negated cost. Violations and infinities have no such scale, so while anyone
  /// has one, it is the rank, under the penalty.
  std::span<const double> fitness(const Penalty& penalty = {}) {
    const double greatest = search_->problem().traits().greatest_cost;
    const double origin = std::isfinite(greatest) ? greatest : 0;
    fitness_.resize(size());
    bool on_scale = true;
    for (std::size_t individual = 0; individual < size(); ++individual) {
      fitness_[individual] = origin - scores_[individual].cost;
      if (scores_[individual].violation > 0 || !std::isfinite(fitness_[individual])) on_scale = false;
    }
    if (on_scale) return fitness_;
    const std::span<const std::uint32_t> best_first = best(size(), penalty);
    for (std::size_t rank = 0; rank < size(); ++rank) {
      const std::uint32_t own = best_first[size() - 1 - rank];
      const std::uint32_t below = rank > 0 ? best_first[size() - rank] : own;
      const bool tied = rank > 0 && penalty.weigh(scores_[own]) == penalty.weigh(scores_[below]);
      fitness_[own] = tied ? fitness_[below] : static_cast<double>(rank + 1);
    }
    return fitness_;
  }

  /// Shows it in logs and replays, as one generation.
  void trace() const {
    if (search_->tracing()) search_->trace({.kind = Event::Kind::generation, .population = view()});
  }

  /// Copies out its best, as adjacent rows.
  void emigrate(std::span<Score> scores, void* genomes) {
    const std::span<const std::uint32_t> leaving = best(scores.size());
    for (std::size_t i = 0; i < scores.size(); ++i) {
      search_->copy(static_cast<std::byte*>(genomes) + i * search_->genome_size(), rows_[leaving[i]]);
      scores[i] = scores_[leaving[i]];
    }
  }
  /// The best immigrant takes the place of the worst native if it is better, and so on.
  void immigrate(std::span<const Score> scores, const void* genomes) {
    if (has_several_costs()) throw PluginError("with several objectives, an algorithm needs its own `immigrate`");
    const std::span<const std::uint32_t> natives = worst(scores.size());
    for (std::size_t i = 0; i < scores.size() && scores[i] < scores_[natives[i]]; ++i) {
      search_->copy(rows_[natives[i]], static_cast<const std::byte*>(genomes) + i * search_->genome_size());
      scores_[natives[i]] = scores[i];
    }
  }

  void archive(Archive& archive) {
    for (std::size_t individual = 0; individual < size(); ++individual) {
      archive.bytes(rows_[individual], row_size_);
      archive(scores_[individual]);
    }
  }

  void swap(Population& other) noexcept {
    std::swap(search_, other.search_);
    std::swap(row_size_, other.row_size_);
    std::swap(costs_at_, other.costs_at_);
    rows_.swap(other.rows_);
    scores_.swap(other.scores_);
    known_.swap(other.known_);
    statuses_.swap(other.statuses_);
    streams_.swap(other.streams_);
  }

 private:
  /// A cache line, so that two threads never write to the same.
  static constexpr std::align_val_t row_alignment{64};

  [[nodiscard]] bool has_several_costs() const { return costs_at_ > 0; }
  [[nodiscard]] double* costs_in(void* row) const { return static_cast<double*>(row) + costs_at_; }

  bool evaluate_rows(abi::Evaluator::Batch batch) {
    if (!has_several_costs()) return search_->evaluate_all(batch);
    const std::size_t objectives = search_->objective_count();
    fresh_costs_.assign(batch.size * objectives, infinity);
    batch.costs = fresh_costs_.data();
    if (!search_->evaluate_all(batch)) return false;
    for (std::size_t row = 0; row < batch.size; ++row) {
      if (batch.statuses[row] == abi::Evaluator::Status::known) continue;
      std::copy_n(&fresh_costs_[row * objectives], objectives, costs_in(batch.genomes[row]));
    }
    return true;
  }

  bool evaluate_with(abi::Subsearch* local_search) {
    if (local_search != nullptr && streams_.size() != size()) {
      throw std::logic_error("a population needs `initialize` or `set_stream` before `improve`");
    }
    const bool whole = evaluate_rows({.size = size(),
                                      .genomes = rows_.data(),
                                      .scores = scores_.data(),
                                      .statuses = statuses_.data(),
                                      .known = known_.data(),
                                      .local_search = local_search,
                                      .streams = streams_.data()});
    std::ranges::fill(known_, 0);
    return whole;
  }

  [[nodiscard]] bool before(std::uint32_t one, std::uint32_t other, const Penalty& penalty) const {
    const Score first = penalty.weigh(scores_[one]);
    const Score second = penalty.weigh(scores_[other]);
    return first < second || (first == second && one < other);
  }

  template <class Before>
  std::span<const std::uint32_t> ranked(std::size_t count, Before comes_before) {
    if (count > size()) {
      throw std::out_of_range(std::to_string(count) + " individuals are wanted from a population of " +
                              std::to_string(size()));
    }
    order_.resize(size());
    std::iota(order_.begin(), order_.end(), 0);
    std::partial_sort(order_.begin(), order_.begin() + static_cast<std::ptrdiff_t>(count), order_.end(), comes_before);
    return std::span(order_).first(count);
  }

  Search* search_ = nullptr;
  std::size_t row_size_ = 0;
  std::size_t costs_at_ = 0;  ///< with several objectives, a row has their costs after its genome; counted in doubles
  std::vector<void*> rows_;   ///< each is allocated singly, so that populations can trade them
  std::vector<Score> scores_;
  std::vector<std::uint8_t> known_;
  std::vector<abi::Evaluator::Status> statuses_;
  std::vector<Rng> streams_;

  // Working memory, kept so that a generation allocates nothing.
  std::vector<std::uint32_t> order_;
  std::vector<double> fitness_;
  std::vector<double> fresh_costs_;
  std::vector<void*> all_rows_;
  std::vector<Score> all_scores_;
  std::vector<std::uint16_t> taken_;
};

namespace detail {

/// Ends the run with an error that names the operator, unless all that it chose are below `size`.
inline void require_individuals(std::span<const std::uint32_t> chosen, std::size_t size, const char* operator_name) {
  if (std::ranges::max(chosen) < size) return;
  throw PluginError(std::string("the operator '") + operator_name + "' chose an individual that does not exist");
}

/// A population for an expensive problem: small, and a multiple of its workers.
inline std::size_t small_population(std::size_t workers, std::size_t least = 16) {
  workers = std::max<std::size_t>(workers, 1);
  return (least + workers - 1) / workers * workers;
}

}  // namespace detail

/// The flags of an algorithm that can run as islands. Such an algorithm has `islands()`, which returns this, and
/// `population()`, which returns the Population that migrants leave and join.
struct Islands : abi::Islands::Layout {
  Islands() : Layout{.interval = 25, .migrants = 1} {}

  void declare(Parameters& parameters) {
    parameters.number("islands", islands, {1, 10'000}, "Populations that evolve apart and trade their best");
    parameters.number("migration-interval", interval, {1, infinity}, "Generations between migrations");
    parameters.number("migration-size", migrants, {0, infinity}, "Individuals sent to each neighbouring island");
    parameters.choice("topology", topology, {"ring", "complete"}, "An island's neighbours: the next one, or all");
  }

  /// Throws an InputError unless they suit islands that each hold `copies` populations of this size.
  void check(const Search& search, std::size_t size, std::size_t copies) const {
    if (islands > 1 && migrants > size) {
      throw InputError("--migration-size " + std::to_string(migrants) + " is more than --population " +
                       std::to_string(size));
    }
    Population::require_memory(search, size, copies * islands);
  }
};

}  // namespace metaopt
