#include <metaopt/objectives.hpp>
#include <optional>
#include <string>

#include "dtlz.hpp"
#include "zdt.hpp"

namespace multiobjective {

class Problem {
 public:
  static constexpr auto name = "multiobjective";
  static constexpr auto summary = "Minimises a continuous test function with several objectives: ZDT or DTLZ";
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Reals;

  void declare(metaopt::Parameters& parameters) {
    parameters.choice(
        "function", function_,
        {"zdt1", "zdt2", "zdt3", "zdt4", "zdt6", "dtlz1", "dtlz2", "dtlz3", "dtlz4", "dtlz5", "dtlz6", "dtlz7"},
        "The function to minimise");
    parameters.number("n", size_, {2, 1'000'000}, "The number of variables; by default as in the function's paper");
    parameters.number("objectives", objectives_, {2, 64},
                      "The number of objectives; 2 for ZDT, and by default 3 for DTLZ");
  }

  void prepare() {
    if (is_zdt() && objectives_.value_or(2) != 2) {
      throw metaopt::InputError("the ZDT functions have 2 objectives; for more, use --function dtlz1 to dtlz7");
    }
    objectives_ = objectives_.value_or(is_zdt() ? 2 : 3);
    const std::size_t for_distance = number() == 1 ? 5 : number() == 7 ? 20 : 10;
    size_ = size_.value_or(!is_zdt() ? *objectives_ - 1 + for_distance : number() <= 3 ? 30 : 10);
    if (*size_ < *objectives_) {
      throw metaopt::InputError("--objectives " + std::to_string(*objectives_) + " needs --n of at least as many");
    }
  }

  [[nodiscard]] Encoding encoding() const {
    if (!is_zdt() || number() != 4) return {*size_, 0, 1};
    std::vector<std::pair<double, double>> bounds(*size_, {-5, 5});
    bounds.front() = {0, 1};
    return Encoding(std::move(bounds));
  }

  void objectives(metaopt::Objectives& objectives) const {
    for (std::size_t i = 1; i <= *objectives_; ++i) objectives.minimize(std::to_string(i).insert(0, 1, 'f'));
  }

  [[nodiscard]] std::vector<double> evaluate(std::span<const double> x) const {
    return is_zdt() ? zdt(number(), x) : dtlz(number(), *objectives_, x);
  }

 private:
  static constexpr int zdt_functions = 5;

  [[nodiscard]] bool is_zdt() const { return function_ < zdt_functions; }
  /// The one in its name. ZDT5 is on bits, and is left out.
  [[nodiscard]] int number() const {
    return !is_zdt() ? function_ - zdt_functions + 1 : function_ == 4 ? 6 : function_ + 1;
  }

  int function_ = 0;
  std::optional<std::size_t> size_;
  std::optional<std::size_t> objectives_;
};

}  // namespace multiobjective

METAOPT_PLUGIN(multiobjective::Problem)
