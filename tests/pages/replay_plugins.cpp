#include <algorithm>
#include <array>
#include <metaopt/objectives.hpp>
#include <metaopt/plugin.hpp>

// Plugins that give a replay little to work with, or text that looks like markup.

namespace {

struct Plain {
  static constexpr auto name = "plain";
  static constexpr auto summary = "Has no picture";
  using Encoding = metaopt::Bits;

  [[nodiscard]] Encoding encoding() const { return Encoding{3}; }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> genes) const {
    return static_cast<double>(std::ranges::count(genes, 0));
  }
};

struct Marked : Plain {
  static constexpr auto name = "marked";
  static constexpr auto summary = "Has markup in a setting, a figure's name and its picture";

  void declare(metaopt::Parameters& parameters) { parameters.text("comment", comment, "Any text"); }
  void measure(std::span<const Encoding::Gene> /*genes*/, metaopt::Measures& measures) const {
    measures.add(comment.c_str(), 1);
  }
  [[nodiscard]] std::string draw_svg(std::span<const Encoding::Gene> /*genes*/) const {
    return R"(<svg viewBox="0 0 9 9"><!-- <script> --><script>window.ran = true</script><image href="absent.png"/></svg>)";
  }

  std::string comment;
};

struct Lettered : Plain {
  static constexpr auto name = "lettered";
  static constexpr auto summary = "Draws only text";

  [[nodiscard]] std::string draw_text(std::span<const Encoding::Gene> genes) const {
    return "<" + std::to_string(std::ranges::count(genes, 1)) + " set>";
  }
};

struct Wordy {
  static constexpr auto name = "wordy";
  static constexpr auto summary = "Has objectives with long names";
  using Encoding = metaopt::Bits;

  void declare(metaopt::Parameters& parameters) { parameters.number("objectives", count, {2, 9}, "How many"); }
  [[nodiscard]] Encoding encoding() const { return Encoding{count}; }
  void objectives(metaopt::Objectives& objectives) const {
    for (std::size_t i = 0; i < count; ++i)
      objectives.minimize("embodied_carbon_of_the_whole_building_in_kilograms of plan " + std::to_string(i));
  }
  [[nodiscard]] std::vector<double> evaluate(std::span<const Encoding::Gene> genes) const {
    std::vector<double> costs(count);
    for (std::size_t i = 0; i < count; ++i) costs[i] = genes[i] - genes[(i + 1) % count];
    return costs;
  }

  std::size_t count = 3;
};

struct Silent {
  static constexpr auto name = "silent";
  static constexpr auto summary = "Reports no events";

  void start(metaopt::Search& /*search*/) {}
  void step(metaopt::Search& search) {
    metaopt::Genome genome = search.new_genome();
    metaopt::Rng rng = search.rng();
    search.problem().encoding().randomize(genome.data(), rng);
    search.evaluate(genome.data());
    search.count_iterations();
  }
  void archive(metaopt::Archive& /*archive*/) {}
};

struct OneMating : Silent {
  static constexpr auto name = "one-mating";
  static constexpr auto summary = "Reports one mating as an event, without a narration";
  using Kind = metaopt::Event::Kind;

  void step(metaopt::Search& search) {
    const std::array<std::uint8_t, 3> zeros{0, 0, 0};
    const std::array<std::uint8_t, 3> ones{1, 1, 1};
    const std::array<std::uint8_t, 3> mutant{0, 1, 0};
    const void* only = mutant.data();
    const metaopt::Score score = search.evaluate(only);
    search.trace({.kind = Kind::mated,
                  .mating = {{zeros.data(), ones.data()}, {zeros.data(), ones.data()}, {mutant.data(), ones.data()}}});
    search.trace({.kind = Kind::generation, .population = {.size = 1, .genomes = &only, .scores = &score}});
    search.count_iterations();
  }
};

}  // namespace

METAOPT_PLUGIN(Plain, Marked, Lettered, Wordy, Silent, OneMating)
