#pragma once

#include "sampler.hpp"

namespace gallery {

struct OverrunsEvaluations : Sampler {
  static constexpr auto name = "overruns-evals";
  void step(Search& search) {
    search.evaluate(draw(search).data());
    Sampler::step(search);
  }
};

struct OverrunsIterations : Sampler {
  static constexpr auto name = "overruns-iterations";
  void step(Search& search) {
    for (int i = 0; i < 4 && search.evaluations_left() > 0; ++i) Sampler::step(search);
  }
};

struct EvaluatesFreely : Sampler {
  static constexpr auto name = "evaluates-freely";
  void step(Search& search) {
    const Genome genome = draw(search);
    search.offer(genome.data(), search.problem().evaluate(genome.data()));
    Sampler::step(search);
  }
};

struct NeverEnds : Sampler {
  static constexpr auto name = "never-ends";
  void step(Search& search) { search.evaluate(draw(search).data()); }
};

struct FalseProof : Sampler {
  static constexpr auto name = "false-proof";
  void step(Search& search) {
    Sampler::step(search);
    if (search.iterations() == 3) search.finish(Ending::exhausted);
  }
};

/// The field that it does not save matters only every 300 steps.
struct ForgetsField : Sampler {
  static constexpr auto name = "forgets-field";
  void step(Search& search) {
    if (++steps % 300 == 0) rng = search.rng();
    Sampler::step(search);
  }
  int steps = 0;
};

}  // namespace gallery
