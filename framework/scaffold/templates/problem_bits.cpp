#include <metaopt/plugin.hpp>

struct MyNameProblem {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Lights as many lamps in a row as possible, no two of them side by side";
  static constexpr bool maximize = true;     // without this, less is better
  static constexpr bool thread_safe = true;  // the const functions may run on several threads at once
  using Encoding = metaopt::Bits;

  std::size_t lamps = 15;

  // Optional. Each parameter becomes a flag: --n 40
  void declare(metaopt::Parameters& parameters) { parameters.number("n", lamps, {1, 1e6}, "How many lamps"); }

  // Asked once, after the parameters are set. To read a file first, add `void prepare()`.
  Encoding encoding() const { return Encoding(lamps); }

  // The objective. It must depend on nothing but the genes and the parameters.
  double evaluate(std::span<const Encoding::Gene> lit) const { return static_cast<double>(std::ranges::count(lit, 1)); }

  // Optional: how far the genes are from feasible. It is compared before the objective, so no penalty needs tuning.
  double violation(std::span<const Encoding::Gene> lit) const {
    double pairs = 0;
    for (std::size_t i = 1; i < lit.size(); ++i) pairs += lit[i] * lit[i - 1];
    return pairs;
  }
};

METAOPT_PLUGIN(MyNameProblem)
