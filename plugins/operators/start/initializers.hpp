#pragma once

#include <cstring>
#include <span>
#include <string>
#include <vector>

#include <metaopt/coordinates.hpp>
#include <metaopt/plugin.hpp>

// These fit many encodings, so they take a genome as a row of bytes, and derive from the interface itself.

namespace metaopt::start {

struct Random final : abi::Initializer {
  static constexpr auto name = "random";
  static constexpr auto summary = "Draws each genome at random";
  using Interface = abi::Initializer;

  [[nodiscard]] bool works_on_all() const override { return false; }
  void initialize(void* const* genomes, std::size_t count, Rng& rng, const abi::Context& context) const override {
    for (void* genome : std::span(genomes, count)) context.problem->encoding().randomize(genome, rng);
  }
};

struct Greedy final : abi::Initializer {
  static constexpr auto name = "greedy";
  static constexpr auto summary = "The problem's own way to build a good genome";
  using Interface = abi::Initializer;

  void prepare(const abi::Problem& problem) const {
    if (!problem.traits().greedy) throw InputError("this problem has no greedy start; use --init random");
  }

  [[nodiscard]] bool works_on_all() const override { return false; }
  void initialize(void* const* genomes, std::size_t count, Rng& rng, const abi::Context& context) const override {
    for (void* genome : std::span(genomes, count)) context.problem->greedy(genome, rng);
  }
};

/// McKay, Beckman and Conover (1979).
struct LatinHypercube final : abi::Initializer {
  static constexpr auto name = "latin-hypercube";
  static constexpr auto summary =
      "Cuts each number's range into as many parts as there are genomes, and gives each one";
  using Interface = abi::Initializer;

  void prepare(const abi::Problem& problem) {
    if (std::ranges::none_of(segments_of(problem.encoding()), is_numeric)) {
      throw InputError(std::string("'latin-hypercube' spreads numbers, and the ") + problem.encoding().name() +
                       " encoding has none; use --init random");
    }
    coordinates = coordinates_of(problem.encoding());
  }

  [[nodiscard]] bool works_on_all() const override { return true; }
  void initialize(void* const* genomes, std::size_t count, Rng& rng, const abi::Context& context) const override {
    Random().initialize(genomes, count, rng, context);
    detail::spread_evenly(coordinates, {genomes, count}, rng);
  }

  std::vector<Coordinate> coordinates;
};

/// After Tizhoosh (2005). The algorithm scores both of a pair, and its selection then favours the better.
struct Opposition final : abi::Initializer {
  static constexpr auto name = "opposition";
  static constexpr auto summary =
      "Follows each random genome with its opposite, whose genes are mirrored in their ranges";
  using Interface = abi::Initializer;

  void prepare(const abi::Problem& problem) {
    for (const Segment& segment : segments_of(problem.encoding())) {
      if (segment.as<Permutation>() != nullptr) permutations.push_back(segment);
      if (segment.as<Permutation>() != nullptr || is_numeric(segment)) continue;
      throw InputError(std::string("a gene of the ") + segment.encoding->name() +
                       " encoding has no opposite; use --init random");
    }
    coordinates = coordinates_of(problem.encoding());
  }

  [[nodiscard]] bool works_on_all() const override { return true; }
  void initialize(void* const* genomes, std::size_t count, Rng& rng, const abi::Context& context) const override {
    const abi::Encoding& encoding = context.problem->encoding();
    for (std::size_t i = 0; i < count; i += 2) {
      encoding.randomize(genomes[i], rng);
      if (i + 1 < count) mirror(std::memcpy(genomes[i + 1], genomes[i], encoding.genome_size()));
    }
  }

  void mirror(void* genome) const {
    for (const Coordinate& gene : coordinates) gene.write(genome, gene.lower + (gene.upper - gene.read(genome)));
    for (const Segment& segment : permutations) {
      const std::span genes(static_cast<Permutation::Gene*>(segment.in(genome)), segment.length());
      for (Permutation::Gene& gene : genes) gene = static_cast<Permutation::Gene>(genes.size() - 1 - gene);
    }
  }

  std::vector<Coordinate> coordinates;
  std::vector<Segment> permutations;
};

}  // namespace metaopt::start
