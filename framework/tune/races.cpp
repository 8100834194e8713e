#include "tune/races.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tune/drawing.hpp"

namespace metaopt::tune {

Races::Races(const Space& space, std::size_t instances, std::uint64_t budget, std::uint64_t seed, Referee referee)
    : space_(space),
      referee_(std::move(referee)),
      rng_(seed),
      board_(space.dimensions),
      instance_order_(instances),
      rounds_(std::clamp<std::size_t>(static_cast<std::size_t>(std::sqrt(static_cast<double>(budget)) / 3), 2, 20)),
      left_(budget) {
  constexpr std::size_t survivors = 5;
  constexpr std::uint64_t runs_for_each_draw = 3;
  std::iota(instance_order_.begin(), instance_order_.end(), 0);
  rng_.shuffle(instance_order_);
  for (std::size_t round = 0; round < rounds_ && !is_stopped_; ++round) {
    // The first round has to find where to look, and the last to be sure.
    const bool is_last = round + 1 == rounds_;
    const std::uint64_t allowance = is_last ? left_ : left_ * (round == 0 ? 3 : 2) / (2 * (rounds_ - round) + 2);
    std::vector<std::size_t> field = leaders(is_last ? 2 * survivors : survivors);
    if (!is_last) draw(field, allowance / runs_for_each_draw, round);
    race(std::move(field), allowance);
  }
  while (!board_.candidates.empty() && board_.candidates.back().runs == 0) board_.candidates.pop_back();
}

std::vector<std::size_t> Races::leaders(std::size_t most) const {
  std::vector<std::size_t> all(board_.have_all_failed() ? 0 : board_.candidates.size());
  std::iota(all.begin(), all.end(), 0);
  board_.sort(all);
  all.resize(std::min(most, all.size()));
  return all;
}

/// A small space may have fewer than `count` left.
void Races::draw(std::vector<std::size_t>& field, std::size_t count, std::size_t round) {
  const std::vector<std::size_t> parents = field;
  for (std::size_t tries = 0; tries < 10 * count && field.size() < parents.size() + count; ++tries) {
    Setting setting =
        parents.empty() ? space_.setting_at(random_point(space_.dimensions, rng_)) : promising_setting(parents, round);
    if (!drawn_.insert(setting.spec).second) continue;
    field.push_back(board_.candidates.size());
    board_.candidates.push_back({std::move(setting), round});
  }
}

/// Of a few draws, the one that the forest thinks best. Some take their chance as they come, since it may be wrong.
Setting Races::promising_setting(const std::vector<std::size_t>& parents, std::size_t round) {
  const double spread = 0.3 * std::pow(0.5, static_cast<double>(round) / static_cast<double>(rounds_));
  const std::size_t parent = parents[std::min(rng_.below(parents.size()), rng_.below(parents.size()))];
  Setting best;
  double best_guess = infinity;
  for (std::size_t draws = std::size_t{1} << rng_.below(5); draws > 0; --draws) {
    Setting setting =
        space_.setting_at(point_near(board_.candidates[parent].setting.point, spread, space_.dimensions, rng_));
    const double guess = board_.forest().guess(setting.point);
    if (guess >= best_guess) continue;
    best = std::move(setting);
    best_guess = guess;
  }
  return best;
}

void Races::race(std::vector<std::size_t> field, std::uint64_t allowance) {
  for (std::size_t level = 1; !is_stopped_ && (level == 1 || field.size() > 1); level += (level + 1) / 2) {
    // No step may take so much that the best cannot be told apart afterwards.
    while (level > 1 && field.size() > 2 && 2 * runs_missing(field, level) > allowance) field.pop_back();
    const std::size_t wanted = level;
    while (runs_missing(field, level) > allowance) --level;
    const std::uint64_t cost = runs_missing(field, level);
    if (cost == 0 && level < wanted) return;
    if (cost == 0) continue;
    allowance -= cost;
    left_ -= cost;
    run_up_to(field, level);
    if (is_stopped_) return;
    board_.sort(field);
    std::erase_if(field, [&, leader = field.front()](std::size_t own) { return board_.is_clearly_worse(own, leader); });
  }
}

std::uint64_t Races::runs_missing(const std::vector<std::size_t>& field, std::size_t level) const {
  std::uint64_t missing = 0;
  for (const std::size_t index : field) missing += level - std::min(level, board_.candidates[index].runs);
  return missing;
}

/// Settings of one round meet the same instances and seeds. Each round begins further on, so that none is favoured.
void Races::run_up_to(const std::vector<std::size_t>& field, std::size_t level) {
  std::vector<Trial> trials;
  for (const std::size_t index : field) {
    const Candidate& candidate = board_.candidates[index];
    for (std::size_t turn = candidate.round + candidate.runs; turn < candidate.round + level; ++turn) {
      trials.push_back({index, &candidate.setting.spec, instance_order_[turn % instance_order_.size()],
                        turn / instance_order_.size()});
    }
  }
  const std::optional<std::vector<compare::Merit>> merits = referee_(trials);
  is_stopped_ = !merits;
  if (is_stopped_) return;
  for (std::size_t i = 0; i < trials.size(); ++i) board_.add_run(trials[i].candidate, trials[i].instance, (*merits)[i]);
  board_.update(Rng(rng_.bits()));
  is_stopped_ = board_.have_all_failed() && level >= instance_order_.size();
}

}  // namespace metaopt::tune
