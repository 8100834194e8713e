#pragma once

#include <algorithm>
#include <metaopt/score.hpp>
#include <vector>

#include "shop.hpp"

namespace flowshop {

/// Taillard's (1990) acceleration: with the heads and tails of an order, all places of a job cost as much as three
/// evaluations. Only the rows that a change has reached are worked out again.
class Insertions {
 public:
  explicit Insertions(const Shop& shop)
      : shop_(shop), heads_((shop.jobs() + 1) * shop.machines), tails_(heads_.size()) {}

  double score(std::size_t /*list*/, Order order) {
    const std::size_t machines = shop_.machines;
    for (std::size_t done = std::ranges::mismatch(order, order_).in1 - order.begin(); done < order.size(); ++done) {
      shop_.append(order[done], &heads_[done * machines], &heads_[(done + 1) * machines]);
    }
    const auto common_end =
        std::mismatch(order.rbegin(), order.rend(), order_.rbegin(), order_.rend()).first - order.rbegin();
    known_tails_ = std::min(known_tails_, static_cast<std::size_t>(common_end));
    order_.assign(order.begin(), order.end());
    return makespan();
  }

  void price(std::size_t /*list*/, Order order, Job job, std::span<metaopt::Change> added) {
    const std::size_t machines = shop_.machines;
    for (; known_tails_ < order.size(); ++known_tails_) {
      const std::span<const double> times = shop_.times_of(order[order.size() - 1 - known_tails_]);
      const double* later = &tails_[known_tails_ * machines];
      double* own = &tails_[(known_tails_ + 1) * machines];
      double rest = 0;
      for (std::size_t machine = machines; machine-- > 0;)
        own[machine] = rest = std::max(rest, later[machine]) + times[machine];
    }
    const std::span<const double> times = shop_.times_of(job);
    const double before = makespan();
    for (std::size_t place = 0; place < added.size(); ++place) {
      const double* head = &heads_[place * machines];
      const double* tail = &tails_[(order.size() - place) * machines];
      double ready = 0;
      double longest = 0;
      for (std::size_t machine = 0; machine < machines; ++machine) {
        ready = std::max(ready, head[machine]) + times[machine];
        longest = std::max(longest, ready + tail[machine]);
      }
      added[place] = {0, longest - before};
    }
  }

  [[nodiscard]] double bulk(std::size_t job) const { return shop_.total_time(static_cast<Job>(job)); }

 private:
  [[nodiscard]] double makespan() const { return heads_[(order_.size() + 1) * shop_.machines - 1]; }

  const Shop& shop_;
  std::vector<Job> order_;
  std::vector<double> heads_;  ///< row i: when each machine has finished the first i jobs
  std::vector<double> tails_;  ///< row i: how long the last i jobs take, from their start on each machine
  std::size_t known_tails_ = 0;
};

/// Nawaz, Enscore and Ham (1983): the longest of these jobs first, each in its best place.
inline void neh_order(const Shop& shop, Insertions& insertions, std::span<Job> order) {
  std::vector<std::pair<double, Job>> longest_first(order.size());
  std::ranges::transform(order, longest_first.begin(), [&](Job job) { return std::pair(-shop.total_time(job), job); });
  std::ranges::sort(longest_first);
  std::vector<metaopt::Change> added;
  for (std::size_t placed = 0; placed < order.size(); ++placed) {
    order[placed] = longest_first[placed].second;
    added.resize(placed + 1);
    insertions.score(0, order.first(placed));
    insertions.price(0, order.first(placed), order[placed], added);
    const auto best = std::ranges::min_element(added, {}, &metaopt::Change::objective) - added.begin();
    const auto last = order.begin() + static_cast<std::ptrdiff_t>(placed);
    std::rotate(order.begin() + best, last, last + 1);
  }
}

/// A start cannot be interrupted, so a huge shop is ordered in blocks, which takes under a second.
inline void starting_order(const Shop& shop, std::span<Job> order) {
  constexpr std::size_t most_work = 200'000'000;
  const std::size_t block = std::max<std::size_t>(most_work / shop.times.size(), 1);
  std::iota(order.begin(), order.end(), 0);
  Insertions insertions(shop);
  for (std::size_t first = 0; first < order.size(); first += block) {
    neh_order(shop, insertions, order.subspan(first, std::min(block, order.size() - first)));
  }
}

}  // namespace flowshop
