#include <cmath>
#include <metaopt/plugin.hpp>

struct Squares {
  static constexpr auto name = "squares";
  static constexpr auto summary = "Splits the squares of 1 to 20 into two sets of equal sum";
  using Encoding = metaopt::Bits;

  Encoding encoding() const { return Encoding{20}; }

  double evaluate(std::span<const Encoding::Gene> genes) const {
    double difference = 0;
    for (std::size_t i = 0; i < genes.size(); ++i) {
      difference += (genes[i] ? 1.0 : -1.0) * double((i + 1) * (i + 1));
    }
    return std::abs(difference);
  }
};

METAOPT_PLUGIN(Squares)
