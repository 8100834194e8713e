#include <metaopt/plugin.hpp>

struct OneFifth {
  static constexpr auto name = "one-fifth";
  static constexpr auto summary = "Gaussian steps that grow while over a fifth of them succeed";
  using Encoding = metaopt::Reals;
  double sigma = 0.1;

  void mutate(std::span<double> genes, metaopt::Rng& rng, const metaopt::Context<Encoding>& context) const {
    for (std::size_t i = 0; i < genes.size(); ++i) {
      const double lower = context.encoding().lower(i), upper = context.encoding().upper(i);
      genes[i] = std::clamp(genes[i] + sigma * (upper - lower) * rng.normal(), lower, upper);
    }
  }
  void learn(std::uint64_t uses, std::uint64_t improvements) {
    sigma = std::min(sigma * std::exp(static_cast<double>(improvements) / static_cast<double>(uses) - 0.2), 1.0);
  }
  void archive(metaopt::Archive& archive) { archive(sigma); }
};

METAOPT_PLUGIN(OneFifth)
