#include "host/evaluate/front.hpp"

#include <algorithm>
#include <cstring>
#include <metaopt/abi/objectives.hpp>
#include <metaopt/fronts/thinning.hpp>
#include <numeric>

namespace metaopt::host {
namespace {

constexpr std::size_t usual_capacity = 2000;
constexpr std::size_t usual_bytes = 256 << 20;
/// Beyond this many points of three objectives, thinning by hypervolume takes too long.
constexpr std::size_t most_weighed = 1000;

}  // namespace

Front::Front(const abi::Problem& problem, std::size_t shown)
    : objectives_(problem.view<abi::Objectives>()->objective_count),
      genome_size_(problem.encoding().genome_size()),
      capacity_(std::max(4 * shown, std::min(usual_capacity, usual_bytes / genome_size_))) {}

fronts::Points Front::points() const {
  fronts::Points all(objectives_);
  for (std::size_t index = 0; index < size(); ++index) all.add(costs(index));
  return all;
}

std::size_t Front::place_of(fronts::Point point) const {
  std::size_t place = 0;
  // Without a branch, since which way the bisection goes is a matter of chance.
  for (std::size_t left = size(); left > 1; left -= left / 2) {
    place += left / 2 * static_cast<std::size_t>(costs_[(place + left / 2 - 1) * objectives_] < point[0]);
  }
  while (place < size() && !std::ranges::lexicographical_compare(point, costs(place))) ++place;
  return place;
}

/// With two objectives the second falls as the first rises, so only the nearest point matters.
bool Front::is_covered_before(std::size_t place, fronts::Point point) const {
  if (objectives_ == 2) return place > 0 && costs(place - 1)[1] <= point[1];
  while (place-- > 0) {
    const double* other = &costs_[place * objectives_];
    if (std::max(other[1] - point[1], other[2] - point[2]) <= 0 && fronts::covers(costs(place), point)) return true;
  }
  return false;
}

bool Front::covers(fronts::Point point) const { return is_covered_before(place_of(point), point); }

bool Front::is_beaten_by(fronts::Point point) const {
  const std::size_t place = place_of(point);
  const std::size_t end = objectives_ == 2 ? std::min(place + 1, size()) : size();
  for (std::size_t index = place; index < end; ++index) {
    if (fronts::covers(point, costs(index))) return true;
  }
  return false;
}

void Front::remove_covered_from(std::size_t place, fronts::Point point) {
  const auto is_covered = [&](std::size_t index) {
    const double* other = &costs_[index * objectives_];
    return std::max(point[1] - other[1], point.back() - other[objectives_ - 1]) <= 0 &&
           fronts::covers(point, costs(index));
  };
  for (std::size_t first = place; first < size(); ++first) {
    std::size_t end = first;
    while (end < size() && is_covered(end)) free_slots_.push_back(slots_[end++]);
    if (end > first) {
      slots_.erase(slots_.begin() + std::ptrdiff_t(first), slots_.begin() + std::ptrdiff_t(end));
      costs_.erase(costs_.begin() + std::ptrdiff_t(first * objectives_),
                   costs_.begin() + std::ptrdiff_t(end * objectives_));
    }
    if (objectives_ == 2) return;
  }
}

bool Front::add(const void* genes, fronts::Point point) {
  const std::size_t place = place_of(point);
  if (is_covered_before(place, point)) return false;
  if (place < size() && fronts::covers(point, costs(place))) {  // as a rule, and then nothing need move
    std::ranges::copy(point, &costs_[place * objectives_]);
    std::memcpy(&genomes_[slots_[place] * genome_size_], genes, genome_size_);
    remove_covered_from(place + 1, point);
    return true;
  }
  remove_covered_from(place, point);
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(size()));
    genomes_.resize((size() + 1) * genome_size_);
  }
  std::memcpy(&genomes_[free_slots_.back() * genome_size_], genes, genome_size_);
  slots_.insert(slots_.begin() + std::ptrdiff_t(place), free_slots_.back());
  free_slots_.pop_back();
  costs_.insert(costs_.begin() + std::ptrdiff_t(place * objectives_), point.begin(), point.end());
  if (size() > capacity_) thin_to(capacity_ / 2);
  return true;
}

void Front::merge(const Front& other) {
  for (std::size_t index = 0; index < other.size(); ++index) add(other.genome(index), other.costs(index));
  is_whole_ = is_whole_ && other.is_whole_;
}

void Front::clear() {
  keep_only({});
  is_whole_ = true;
}

void Front::thin_to(std::size_t count) {
  if (size() <= count) return;
  is_whole_ = false;
  const bool by_volume = objectives_ == 2 || (objectives_ == 3 && count < most_weighed);
  const std::size_t spread = by_volume ? most_weighed : count;
  if (objectives_ > 2 && size() > spread) keep_only(fronts::thin_by_distance(points(), spread));
  if (by_volume) keep_only(fronts::thin_by_hypervolume(points(), count));
}

void Front::keep_only(const fronts::Indices& kept) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < size(); ++index) {
    if (count == kept.size() || kept[count] != index) {
      free_slots_.push_back(slots_[index]);
      continue;
    }
    std::memmove(&costs_[count * objectives_], costs(index).data(), objectives_ * sizeof(double));
    slots_[count++] = slots_[index];
  }
  slots_.resize(count);
  costs_.resize(count * objectives_);
}

void Front::archive(Archive& archive) {
  archive(is_whole_, costs_);
  if (archive.loading()) {
    slots_.resize(costs_.size() / objectives_);
    if (size() > archive.remaining() / genome_size_) throw InputError("the saved state ends too early");
    std::iota(slots_.begin(), slots_.end(), 0);
    free_slots_.clear();
    genomes_.resize(size() * genome_size_);
  }
  for (const std::uint32_t slot : slots_) archive.bytes(&genomes_[slot * genome_size_], genome_size_);
}

}  // namespace metaopt::host
