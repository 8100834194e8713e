#pragma once

#include "tune/scoreboard.hpp"

namespace metaopt::tune {

struct Influence {
  std::size_t dimension;
  /// How far the score falls behind if it alone goes from its best value to its worst. None if it was hardly used.
  std::optional<double> effect;
};

/// By the forest's guesses, as a mean over the settings that were tried. The greatest is first.
std::vector<Influence> influences(const Space& space, const Scoreboard& board);

}  // namespace metaopt::tune
