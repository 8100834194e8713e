#include <algorithm>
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

}  // namespace

METAOPT_PLUGIN(Plain, Marked, Silent)
