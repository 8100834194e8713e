#include <metaopt/plugin.hpp>

#include "picture.hpp"
#include "state.hpp"

namespace function {

class Problem {
 public:
  static constexpr auto name = "function";
  static constexpr auto summary = "Minimises a continuous test function: sphere, Rastrigin, Rosenbrock or Ackley";
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Reals;

  void declare(metaopt::Parameters& parameters) {
    parameters.choice("function", kind_, {"sphere", "rastrigin", "rosenbrock", "ackley"}, "The function to minimise");
    parameters.number("n", size_, {1, 1'000'000}, "The number of dimensions");
  }

  void prepare() const {
    if (kind_ == Kind::rosenbrock && size_ < 2) throw metaopt::InputError("rosenbrock needs --n 2 or more");
  }

  [[nodiscard]] Encoding encoding() const { return {size_, -reach(kind_), reach(kind_)}; }
  [[nodiscard]] double evaluate(Vector vector) const { return value(kind_, vector); }
  [[nodiscard]] double best_possible() const { return 0; }
  [[nodiscard]] State state() const { return State(kind_); }

  [[nodiscard]] std::string draw_text(Vector vector) const { return function::draw_text(kind_, vector); }
  [[nodiscard]] std::string draw_svg(Vector vector, std::span<const std::uint8_t> placed) const {
    return function::draw_svg(kind_, vector, placed);
  }

 private:
  Kind kind_ = Kind::rastrigin;
  std::size_t size_ = 10;
};

}  // namespace function

METAOPT_PLUGIN(function::Problem)
