#include <cmath>
#include <iostream>
#include <metaopt/solver.hpp>

struct Box {
  static constexpr auto name = "box";
  static constexpr auto summary = "Finds three whole sides whose product is 1001";
  using Encoding = metaopt::Integers;

  Encoding encoding() const { return Encoding(3, 2, 20); }
  double evaluate(std::span<const int> sides) const { return std::abs(sides[0] * sides[1] * sides[2] - 1001); }
};

int main() {
  metaopt::Solver solver({"--problem", "box", "--algo", "ga", "--target", "0", "--seed", "1"},
                         metaopt::components<Box>());
  const metaopt::Result result =
      solver.solve([](const metaopt::Progress& now) { std::cout << now.evaluations << " evaluations so far\n"; });
  const std::vector<int> sides = result.genes<Box::Encoding>();
  std::cout << "volume " << sides[0] * sides[1] * sides[2] << ", stopped by " << result.stop << '\n';
}
