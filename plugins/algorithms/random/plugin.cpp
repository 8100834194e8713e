#include <algorithm>
#include <cstdint>
#include <optional>

#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>

class RandomSearch {
 public:
  static constexpr auto name = "random";
  static constexpr auto summary = "Draws genomes at random and keeps the best: the yardstick that any search must beat";
  static constexpr bool finds_fronts = true;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("batch", batch_, {1, 4096}, "Evaluations at once; by default the problem's workers");
    parameters.number(
        "sample-size", sample_size_, {1, 1'000'000},
        "Genomes that an --init such as latin-hypercube makes together; by default --max-evals, up to 1000");
  }

  void prepare(metaopt::Search& search) {
    genome_ = search.new_genome();
    at_once_ = batch_.value_or(search.calls_at_once());
    if (!sample_size_ && search.initializes_together()) sample_size_ = usual_sample_size(search);
  }

  /// A draw takes time in proportion to the genome's length.
  [[nodiscard]] metaopt::Plan plan(const metaopt::Search& search) const {
    const std::uint64_t draws = 30'000'000 / (search.length() + 30);
    return {.default_budget = {.evaluations = std::max<std::uint64_t>(draws, 10)}};
  }

  void start(metaopt::Search& search) {
    design_number_.reset();
    if (at_once_ > 1) return draw_several(search, true);
    draw(search, 0);
  }

  void step(metaopt::Search& search) {
    if (at_once_ > 1) return draw_several(search, false);
    draw(search, search.iterations() + 1);
    search.count_iterations();
  }

  /// Each draw depends only on the iteration, and the host saves that and the best genome.
  void archive(metaopt::Archive& /*archive*/) {}

 private:
  static std::size_t usual_sample_size(const metaopt::Search& search) {
    const std::size_t affordable = std::clamp<std::size_t>(100'000'000 / search.genome_size(), 2, 1000);
    return std::min<std::uint64_t>(search.run().budget.evaluations, affordable);
  }

  /// The run's draw with this number, counted from 0.
  void write_draw(metaopt::Search& search, std::uint64_t number, void* genome) {
    const auto stream_of = [&](std::uint64_t draw) {
      return draw == 0 ? search.start_rng() : search.run().stream.fork(draw - 1);
    };
    if (!search.initializes_together() || (number == 0 && search.run().initial != nullptr)) {
      metaopt::Rng rng = stream_of(number);
      return search.initialize(genome, rng, metaopt::Start::random, number == 0);
    }
    const std::size_t size = sample_size_.value_or(usual_sample_size(search));
    if (design_.size() != size) design_ = metaopt::Population(search, size);
    if (std::exchange(design_number_, number / size) != number / size)
      design_.initialize(stream_of(number / size), false);
    search.copy(genome, design_.genome(number % size));
  }

  void draw(metaopt::Search& search, std::uint64_t number) {
    using Kind = metaopt::Event::Kind;
    const bool first = number == 0;
    write_draw(search, number, genome_.data());
    const metaopt::Score score = search.evaluate(genome_.data());
    search.trace({.kind = first ? Kind::started : Kind::moved, .genome = genome_.data(), .score = score});
  }

  /// The same draws as one after the other, but enough of them that no worker waits long for the rest.
  void draw_several(metaopt::Search& search, bool starts) {
    using Kind = metaopt::Event::Kind;
    const std::uint64_t first = starts ? 1 : 0;
    const std::uint64_t rounds = search.run().target > -metaopt::infinity ? 1 : 32;  // a target is met between batches
    const std::uint64_t iterations =
        std::min({search.iterations_left(), search.run().budget.iterations, rounds * at_once_ - first});
    metaopt::Population draws(search, std::min(first + iterations, search.evaluations_left()));
    for (std::uint64_t i = 0; i < draws.size(); ++i)
      write_draw(search, search.iterations() + 1 + i - first, draws.genome(i));
    if (!draws.evaluate()) return;
    for (std::uint64_t i = 0; i < draws.size(); ++i) {
      search.trace(
          {.kind = i < first ? Kind::started : Kind::moved, .genome = draws.genome(i), .score = draws.score(i)});
    }
    search.count_iterations(draws.size() - first);
  }

  std::optional<std::uint64_t> batch_;
  std::optional<std::size_t> sample_size_;
  metaopt::Population design_;
  std::optional<std::uint64_t> design_number_;
  metaopt::Genome genome_;
  std::uint64_t at_once_ = 1;
};

METAOPT_PLUGIN(RandomSearch)
