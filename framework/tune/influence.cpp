#include "tune/influence.hpp"

#include <algorithm>

#include "tune/drawing.hpp"

namespace metaopt::tune {
namespace {

std::optional<double> effect_of(std::size_t index, const Space& space, const Scoreboard& board) {
  constexpr std::size_t samples = 200;
  constexpr std::size_t places_in_range = 9;
  std::vector<const Point*> users;
  for (const Candidate& candidate : board.candidates) {
    if (candidate.setting.point[index] != unused) users.push_back(&candidate.setting.point);
  }
  const Dimension& dimension = space.dimensions[index];
  if (users.size() < (dimension.is_range() ? 5 : 2)) return std::nullopt;

  std::vector<double> means(dimension.is_range() ? places_in_range : dimension.choices.size());
  Rng rng(index);
  for (std::size_t sample = 0; sample < samples; ++sample) {
    Point point = point_near(*users[sample * users.size() / samples], 0, space.dimensions, rng);
    for (std::size_t i = 0; i < means.size(); ++i) {
      point[index] = dimension.is_range() ? (static_cast<double>(i) + 0.5) / places_in_range : static_cast<double>(i);
      means[i] += board.forest().guess(space.setting_at(point).point) / samples;
    }
  }
  return std::ranges::max(means) - std::ranges::min(means);
}

}  // namespace

std::vector<Influence> influences(const Space& space, const Scoreboard& board) {
  std::vector<Influence> all;
  all.reserve(space.dimensions.size());
  for (std::size_t index = 0; index < space.dimensions.size(); ++index)
    all.push_back({index, effect_of(index, space, board)});
  std::ranges::stable_sort(all, std::greater(), &Influence::effect);
  return all;
}

}  // namespace metaopt::tune
