#pragma once

#include "exhibit.hpp"

namespace gallery {

/// A sound algorithm, which carries its stream from step to step.
struct Sampler : AnyEncoding {
  static constexpr auto name = "sampler";

  void start(Search& search) { rng = search.start_rng(); }
  void step(Search& search) {
    search.evaluate(draw(search).data());
    search.count_iterations();
  }
  void archive(Archive& archive) { archive(rng); }

  Genome draw(const Search& search) {
    Genome genome = search.new_genome();
    search.initialize(genome.data(), rng, Start::random, false);
    return genome;
  }

  Rng rng{0};
};

}  // namespace gallery
