#pragma once

#include <array>
#include <metaopt/plugin.hpp>
#include <span>
#include <vector>

#include "breeder.hpp"

namespace ga {

/// Fills the population's rows of children: on several threads, within the budget, and the same however it is shared
/// out. Each function returns false, having abandoned the iteration, if the run ended first.
class Nursery {
 public:
  Nursery(Search& search, Settings& settings, Population& population)
      : search_(search), settings_(settings), population_(population) {
    breeders_.reserve(search.run().workers);
    for (std::size_t worker = 0; worker < search.run().workers; ++worker) {
      breeders_.emplace_back(search, settings, population, worker);
    }
  }

  /// For operators that run on the step's own thread.
  const abi::Context& context() {
    breeders_.front().begin({});
    return breeders_.front().context();
  }

  bool create(const Rng& rng, bool is_first) {
    if (is_first) idle_ = false;
    std::vector<std::uint8_t> scored(population_.size());
    for (std::size_t i = 0; i < scored.size(); ++i) population_.score(population_.child(i)) = Score::worst();
    const bool whole = share_out(scored.size(), 1, static_cast<bool>(settings_.local_search),
                                 [&](Breeder& breeder, std::size_t begin, std::size_t end) {
                                   for (std::size_t i = begin; i < end; ++i)
                                     scored[i] = breeder.create(i, rng.fork(i), is_first && i == 0) ? 1 : 0;
                                 });
    for (std::size_t i = 0; i < scored.size(); ++i) {
      if (scored[i] != 0) offer(population_.child(i));
    }
    return whole;
  }

  bool breed(std::span<const std::uint32_t> pool, const Rng& rng) {
    const std::size_t pairs = pool.size() / 2;
    const std::size_t sampled = search_.tracing() ? search_.iterations() % (population_.size() / 2) : pairs;
    if (search_.tracing()) sample_.fill(search_.new_genome());
    const bool whole = share_out(pairs, std::max<std::size_t>(settings_.brood, 2), settings_.improves_children(),
                                 [&](Breeder& breeder, std::size_t begin, std::size_t end) {
                                   const std::size_t cut = begin <= sampled && sampled < end ? sampled : end;
                                   breeder.breed(begin, cut, pool, rng, nullptr);
                                   breeder.breed(cut, end, pool, rng, sample_.data());
                                 });
    offer(population_.best_from(population_.child(0)));
    if (!whole) return false;
    for (const Breeder& breeder : breeders_) breeder.credit(settings_);
    if (search_.tracing()) {
      search_.trace({.kind = Event::Kind::mated,
                     .mating = {{population_.genome(pool[2 * sampled]), population_.genome(pool[2 * sampled + 1])},
                                {sample_[0].data(), sample_[1].data()},
                                {sample_[2].data(), sample_[3].data()}}});
    }
    return true;
  }

  void archive(Archive& archive) { archive(idle_); }

 private:
  template <class Job>
  bool share_out(std::size_t jobs, std::size_t children_each, bool improved, const Job& job) {
    const double most_evaluations = static_cast<double>(jobs) * static_cast<double>(children_each) *
                                    (improved ? static_cast<double>(settings_.local_search->cost()) : 1);
    // Where the budget might run out, the jobs go in order, so that it always runs out at the same child.
    const bool in_order = search_.run().budget.evaluations != unlimited &&
                          most_evaluations > static_cast<double>(search_.evaluations_left());
    const Breeder::Orders orders{in_order ? search_.evaluations_left() : unlimited, operators_are_new(), idle_};
    for (Breeder& breeder : breeders_) breeder.begin(orders);
    if (in_order) {
      job(breeders_.front(), 0, jobs);
    } else {
      search_.for_ranges(
          jobs, [&](std::size_t begin, std::size_t end, std::size_t worker) { job(breeders_[worker], begin, end); });
    }

    const bool whole = std::ranges::none_of(breeders_, &Breeder::cut_short);
    std::uint64_t evaluations = 0;
    for (const Breeder& breeder : breeders_) evaluations += breeder.evaluations();
    if (whole) idle_ = evaluations == 0;
    if (!whole) search_.abandon();
    search_.count_evaluations(evaluations);
    return whole;
  }

  /// A broken operator is best caught in its first generation, before its output can crash the problem.
  bool operators_are_new() {
    if (!search_.has_best()) return false;
    std::uintptr_t names = 0;
    for (std::size_t i = 0; i < settings_.crossover.size(); ++i)
      names += reinterpret_cast<std::uintptr_t>(settings_.crossover.name(i));
    for (std::size_t i = 0; i < settings_.mutation.size(); ++i)
      names += reinterpret_cast<std::uintptr_t>(settings_.mutation.name(i));
    return std::exchange(validated_, names) != names;
  }

  void offer(std::size_t individual) { search_.offer(population_.genome(individual), population_.score(individual)); }

  Search& search_;
  Settings& settings_;
  Population& population_;
  std::vector<Breeder> breeders_;
  std::array<Genome, 4> sample_;
  std::uintptr_t validated_ = 0;
  /// The last generation had nothing new. The next evaluates its copies, so that a budget of evaluations runs out.
  bool idle_ = false;
};

}  // namespace ga
