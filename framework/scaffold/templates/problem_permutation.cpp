#include <cmath>
#include <metaopt/plugin.hpp>

struct MyNameProblem {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Orders the numbers 1 to n so that neighbours differ as much as possible";
  static constexpr bool maximize = true;     // without this, less is better
  static constexpr bool thread_safe = true;  // `evaluate` may run on several threads at once
  using Encoding = metaopt::Permutation;     // the genes count from 0; people see them counted from 1

  std::size_t size = 9;

  // Optional. Each parameter becomes a flag: --n 20
  void declare(metaopt::Parameters& parameters) { parameters.number("n", size, {1, 1e6}, "How many numbers"); }

  // Asked once, after the parameters are set. To read a file first, add `void prepare()`.
  Encoding encoding() const { return Encoding(size); }

  // The objective, which every algorithm can work with. It must depend on nothing but the genes and the parameters.
  double evaluate(std::span<const Encoding::Gene> order) const {
    double total = 0;
    for (std::size_t i = 1; i < order.size(); ++i) total += std::abs(static_cast<double>(order[i]) - order[i - 1]);
    return total;
  }
};

METAOPT_PLUGIN(MyNameProblem)
