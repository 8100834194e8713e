#include "replay/breeding.hpp"

#include <algorithm>

#include "base/copy_genome.hpp"
#include "host/configure/portfolio.hpp"

namespace metaopt::replay {
namespace {

constexpr std::size_t most_listed_genes = 5000;      // of a population
constexpr std::size_t most_mating_genes = 400;       // of one parent of each mating, together
constexpr std::size_t most_watched_genes = 100'000;  // likewise, of those among which the best child is sought
constexpr std::size_t most_contestants = 20;

template <class Interface>
const Interface* ability_of(const abi::Portfolio& portfolio, std::size_t member) {
  const auto* own = dynamic_cast<const host::Portfolio*>(&portfolio);
  return own != nullptr ? own->member_as<Interface>(member) : nullptr;
}

Comparison compared(Score child, Score one, Score other) {
  if (child == one || child == other) return Comparison::level;
  if (child < one && child < other) return Comparison::better;
  return one < child && other < child ? Comparison::worse : Comparison::between;
}

/// Those that a page lists, in rising order and each once.
std::vector<std::uint32_t> listed_of(std::span<const std::uint32_t> individuals) {
  std::vector<std::uint32_t> listed;
  for (std::uint32_t index = 0; index < BreedingRecorder::most_listed; ++index) {
    if (std::ranges::find(individuals, index) != individuals.end()) listed.push_back(index);
  }
  return listed;
}

std::vector<std::size_t> cuts_of(const abi::ShowsCuts& crossover, std::size_t length, const Rng& rng) {
  struct List final : abi::Cuts {
    void add(std::size_t position) override { all.push_back(position); }
    std::vector<std::size_t> all;
  } cuts;
  crossover.show(length, rng, cuts);
  std::erase_if(cuts.all, [&](std::size_t cut) { return cut > length; });
  std::ranges::sort(cuts.all);
  return cuts.all;
}

/// The first that has both a crossover and a mutation, or the most of that.
std::size_t richest_of(const std::vector<Breeding::Mating>& matings) {
  const auto richness = [](const Breeding::Mating& mating) {
    const auto is_mutated = [](const Breeding::Side& side) { return !side.mutation.empty(); };
    return (mating.crossover.empty() ? 0 : 1) + (std::ranges::any_of(mating.sides, is_mutated) ? 2 : 0);
  };
  return matings.empty() ? 0 : std::ranges::max_element(matings, {}, richness) - matings.begin();
}

/// The pair whose child beats all parents and the other children, if there is one.
std::optional<std::size_t> winning_pair(const abi::Narration::Breeding& told) {
  const std::span children(told.children.scores, std::min(told.children.size, told.pool_size));
  const auto best = std::ranges::min_element(children, std::less());
  if (best == children.end() ||
      !(*best < std::ranges::min(std::span(told.parents.scores, told.parents.size), std::less())))
    return std::nullopt;
  return static_cast<std::size_t>(best - children.begin()) / 2;
}

}  // namespace

std::size_t BreedingRecorder::matings_wanted() const {
  return keeps_genomes_ ? std::max(matings_kept(), most_watched_genes / encoding_.length()) : 0;
}

std::size_t BreedingRecorder::matings_kept() const {
  return keeps_genomes_ ? std::clamp<std::size_t>(most_mating_genes / encoding_.length(), 1, most_listed / 2) : 0;
}

bool BreedingRecorder::lists_genes(const abi::Population& population) const {
  return std::min(population.size, most_listed) * encoding_.length() <= most_listed_genes;
}

Individuals BreedingRecorder::list(const abi::Population& population) const {
  Individuals listed;
  for (std::uint32_t index = 0; index < std::min(population.size, most_listed); ++index) {
    listed[index] = {population.scores[index], lists_genes(population) ? copy_of(population.genomes[index]) : Genome()};
  }
  return listed;
}

std::size_t BreedingRecorder::bytes_for(const abi::Population& population) const {
  constexpr std::size_t overhead = 100;
  const std::size_t row = encoding_.genome_size() + overhead;
  return 2 * std::min(population.size, most_listed) * (lists_genes(population) ? row : overhead) +
         8 * std::min(matings_kept() + 1, population.size) * row;
}

void BreedingRecorder::selecting(const abi::Portfolio& selections, std::size_t member, std::span<const double> fitness,
                                 std::size_t pool_size, const Rng& rng) {
  struct List final : abi::Contests {
    explicit List(std::vector<std::vector<std::uint32_t>>& to) : places(to) {}
    void add(std::size_t place, std::uint32_t contestant) override {
      if (place < places.size() && places[place].size() <= most_contestants) places[place].push_back(contestant);
    }
    std::vector<std::vector<std::uint32_t>>& places;
  } list(contests_);
  record_.selection = selections.members[member].name;
  contests_.assign(std::min(pool_size, 2 * matings_wanted()), {});
  if (const auto* selection = ability_of<abi::ShowsContests>(selections, member)) {
    selection->show(fitness.data(), fitness.size(), pool_size, rng, list);
  }
}

void BreedingRecorder::culled(std::span<const std::uint32_t> individuals) { record_.culled = listed_of(individuals); }

void BreedingRecorder::refilled(std::span<const std::uint32_t> individuals) {
  for (const std::uint32_t individual : individuals) {
    if (individual >= most_listed) continue;
    record_.refills.resize(std::max<std::size_t>(record_.refills.size(), individual + 1));
    ++record_.refills[individual];
  }
}

void BreedingRecorder::elite(std::span<const std::uint32_t> individuals) { record_.elite = listed_of(individuals); }

void BreedingRecorder::bred(const abi::Narration::Breeding& told) {
  record_.size = told.parents.size;
  record_.parents = list(told.parents);
  record_.picks.assign(record_.parents.size(), 0);
  record_.comparisons = {};
  for (std::size_t place = 0; place < told.pool_size; ++place) {
    if (told.pool[place] < record_.picks.size()) ++record_.picks[told.pool[place]];
    if (place >= told.children.size) continue;
    const Score other = told.parents.scores[told.pool[std::min(place ^ 1, told.pool_size - 1)]];
    const Comparison comparison = compared(told.children.scores[place], told.parents.scores[told.pool[place]], other);
    ++record_.comparisons.at(static_cast<std::size_t>(comparison));
  }
  record_.pairs = (told.pool_size + 1) / 2;
  record_.matings.clear();
  const std::optional<std::size_t> winner = winning_pair(told);
  for (std::size_t pair = 0; pair < told.mating_count; ++pair) {
    if (pair < matings_kept() || pair == winner) record_.matings.push_back(mating_of(told, pair));
  }
  const auto won = std::ranges::find(record_.matings, winner,
                                     [](const Breeding::Mating& mating) { return std::optional(mating.pair); });
  record_.opening = won != record_.matings.end() ? won - record_.matings.begin() : richest_of(record_.matings);
  complete_ = true;
}

/// Also adds those who take part to the record's parents.
Breeding::Mating BreedingRecorder::mating_of(const abi::Narration::Breeding& told, std::size_t pair) {
  using Told = abi::Narration::Mating;
  const Told& made = told.matings[pair];
  Breeding::Mating mating{.pair = pair};
  if (made.crossover != Told::nobody) {
    const auto member = static_cast<std::size_t>(made.crossover);
    mating.crossover = told.crossovers->members[member].name;
    const auto* crossover = ability_of<abi::ShowsCuts>(*told.crossovers, member);
    if (crossover != nullptr) mating.cuts = cuts_of(*crossover, encoding_.length(), made.rng);
  }
  for (std::size_t place = 2 * pair; place < std::min(2 * pair + 2, told.pool_size); ++place) {
    Breeding::Side& side = mating.sides.emplace_back(Breeding::Side{.parent = told.pool[place]});
    record_.parents[side.parent] = {told.parents.scores[side.parent], copy_of(told.parents.genomes[side.parent])};
    // A contest that is too large, or that its winner is missing from, is not shown.
    if (place < contests_.size() && contests_[place].size() <= most_contestants &&
        std::ranges::count(contests_[place], side.parent) > 0 && std::ranges::max(contests_[place]) < record_.size) {
      side.contestants = contests_[place];
    }
    for (const std::uint32_t rival : side.contestants) {
      record_.parents.try_emplace(rival, Individual{told.parents.scores[rival]});
    }
    if (place >= told.children.size) continue;
    side.crossed = copy_of(made.crossed[place % 2]);
    side.mutated = copy_of(made.mutated[place % 2]);
    const std::int64_t mutation = made.mutations[place % 2];
    if (mutation != Told::nobody) side.mutation = told.mutations->members[mutation].name;
    side.child = {told.children.scores[place], copy_of(told.children.genomes[place])};
    side.comparison = compared(side.child->score, told.parents.scores[side.parent],
                               told.parents.scores[told.pool[std::min(place ^ 1, told.pool_size - 1)]]);
  }
  return mating;
}

void BreedingRecorder::survivors(std::span<const std::uint32_t> survivors) {
  const auto listed = survivors.first(std::min(survivors.size(), most_listed));
  record_.origins.assign(listed.begin(), listed.end());
  for (Breeding::Mating& mating : record_.matings) {
    for (std::size_t twin = 0; twin < mating.sides.size(); ++twin)
      mating.sides[twin].is_lost =
          std::ranges::find(survivors, record_.size + 2 * mating.pair + twin) == survivors.end();
  }
}

void BreedingRecorder::mated(const Event::Mating& sample) {
  clear();
  Breeding::Mating& mating = record_.matings.emplace_back();
  for (std::uint32_t twin = 0; twin < 2; ++twin) {
    if (!keeps_genomes_ || !sample.parents[twin] || !sample.crossed[twin] || !sample.mutated[twin]) return;
    record_.parents[twin].genome = copy_of(sample.parents[twin]);
    mating.sides.push_back(
        {.parent = twin, .crossed = copy_of(sample.crossed[twin]), .mutated = copy_of(sample.mutated[twin])});
  }
  complete_ = true;
}

void BreedingRecorder::clear() {
  record_ = {};
  contests_.clear();
  complete_ = false;
}

Genome BreedingRecorder::copy_of(const void* genome) const {
  if (genome == nullptr || !keeps_genomes_) return {};
  return base::copy_genome(encoding_, genome);
}

}  // namespace metaopt::replay
