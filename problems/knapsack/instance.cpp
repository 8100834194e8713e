#include "instance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include <metaopt/rng.hpp>

namespace knapsack {
namespace {

__extension__ using Wide = __int128;

bool is_whole(double value) { return std::abs(value - std::round(value)) <= 4e-16 * value; }

/// The least power of ten that makes all the values whole, or else the greatest that their total allows.
double scale_for(const std::vector<double>& values) {
  const double total = std::accumulate(values.begin(), values.end(), 0.0);
  double scale = 1;
  const auto suffices = [&](double value) { return is_whole(value * scale); };
  while (scale < 1e300 && total * scale * 10 <= greatest_total && !std::ranges::all_of(values, suffices)) scale *= 10;
  return scale;
}

}  // namespace

Instance::Instance(const Listing& listing)
    : profit_scale_(scale_for(listing.profits)), weight_scale_(scale_for(listing.weights)) {
  for (std::size_t i = 0; i < listing.weights.size(); ++i) {
    items_.push_back(
        {std::llround(listing.profits[i] * profit_scale_), std::llround(listing.weights[i] * weight_scale_)});
  }
  const double capacity = std::min(*listing.capacity * weight_scale_, 2 * greatest_total);
  capacity_ = is_whole(capacity) ? std::llround(capacity) : static_cast<Units>(capacity);

  ranking_.resize(size());
  std::iota(ranking_.begin(), ranking_.end(), 0);
  std::sort(ranking_.begin(), ranking_.end(), [&](std::uint32_t left, std::uint32_t right) {
    const Item& one = items_[left];
    const Item& other = items_[right];
    const Wide lead = Wide{one.profit} * other.weight - Wide{other.profit} * one.weight;
    if (lead != 0) return lead > 0;
    return std::tie(one.weight, one.profit, left) < std::tie(other.weight, other.profit, right);
  });
  by_weight_ = ranking_;
  std::ranges::sort(by_weight_, {}, [&](std::uint32_t index) { return std::pair(-items_[index].weight, index); });
  sums_.emplace_back();
  for (const std::uint32_t index : ranking_) {
    sums_.push_back({sums_.back().profit + items_[index].profit, sums_.back().weight + items_[index].weight});
  }
}

std::span<const std::uint32_t> Instance::fitting(Units room) const {
  const auto too_heavy = [&](std::uint32_t index) { return items_[index].weight > room; };
  return {std::ranges::partition_point(by_weight_, too_heavy), by_weight_.end()};
}

Item Instance::total(Packing packing) const {
  Item sum;
  for (std::size_t i = 0; i < packing.size(); ++i) {
    sum.profit += packing[i] * items_[i].profit;
    sum.weight += packing[i] * items_[i].weight;
  }
  return sum;
}

// Dantzig's bound: take the items in order, and a fraction of the first that does not fit.
Units Instance::bound(std::size_t rank, Units room) const {
  const Units reach = sums_[rank].weight + room;
  // Deep in a search that item is close by, so the range is widened from here before it is halved.
  std::size_t width = 1;
  while (rank + width < sums_.size() && sums_[rank + width].weight <= reach) width *= 2;
  const auto range = std::span(sums_).subspan(rank, std::min(width, sums_.size() - rank));
  const std::size_t critical = rank + (std::ranges::upper_bound(range, reach, {}, &Item::weight) - range.begin()) - 1;
  const Units whole = sums_[critical].profit - sums_[rank].profit;
  if (critical == size()) return whole;
  const Item& split = items_[ranking_[critical]];
  return whole + static_cast<Units>(Wide{reach - sums_[critical].weight} * split.profit / split.weight);
}

Listing generate_listing(std::size_t size, std::uint64_t seed) {
  metaopt::Rng rng(seed);
  Listing listing;
  for (std::size_t i = 0; i < size; ++i) {
    const std::int64_t weight = rng.between(1, 1000);
    listing.weights.push_back(static_cast<double>(weight));
    listing.profits.push_back(static_cast<double>(rng.between(std::max<std::int64_t>(weight - 100, 1), weight + 100)));
  }
  listing.capacity = std::floor(std::accumulate(listing.weights.begin(), listing.weights.end(), 0.0) / 2);
  return listing;
}

}  // namespace knapsack
