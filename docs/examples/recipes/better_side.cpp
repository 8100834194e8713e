#include <metaopt/plugin.hpp>

struct BetterSide {
  static constexpr auto name = "better-side";
  static constexpr auto summary = "Starts from a random point or from its opposite, whichever is better";
  using Encoding = metaopt::Reals;
  const metaopt::abi::Problem* problem = nullptr;

  void prepare(const metaopt::abi::Problem& given) { problem = &given; }
  void initialize(std::span<double> genes, metaopt::Rng& rng, const metaopt::Context<Encoding>& context) const {
    const Encoding& box = context.encoding();
    const std::span<double> opposite = context.scratch<double>(genes.size());
    box.randomize(genes, rng);
    for (std::size_t i = 0; i < genes.size(); ++i)
      opposite[i] = std::min(box.lower(i) + (box.upper(i) - genes[i]), box.upper(i));
    const metaopt::Score own = problem->evaluate(genes.data());
    if (problem->evaluate(opposite.data()) < own) std::ranges::copy(opposite, genes.begin());
  }
};

METAOPT_PLUGIN(BetterSide)
