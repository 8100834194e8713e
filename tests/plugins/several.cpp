// Problems with several objectives, good and bad, for tests/fronts.

#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <metaopt/model.hpp>
#include <metaopt/objectives.hpp>
#include <thread>

namespace front_problems {

using namespace metaopt;

/// Item i adds 1 + (i + 2)^2 * (7k + 3) % 23 to objective k. The first is maximised. At most 2/3 of the items fit.
struct Items {
  static constexpr auto name = "items";
  static constexpr auto summary = "A knapsack with several objectives";
  static constexpr bool thread_safe = true;
  using Encoding = Bits;

  std::size_t size = 12;
  std::size_t count = 2;
  std::string fault;
  mutable std::atomic<int> calls = 0;

  void declare(Parameters& parameters) {
    parameters.number("n", size, {1, 1000}, "Items");
    parameters.number("objectives", count, {1, 100}, "Objectives");
    parameters.text("fault", fault, "What goes wrong");
  }
  [[nodiscard]] Encoding encoding() const { return Encoding(size); }

  void objectives(Objectives& objectives) const {
    objectives.maximize("value");
    for (std::size_t k = 1; k < count; ++k) objectives.minimize(k == 1 ? "mass" : std::to_string(k) + "<b>");
  }

  [[nodiscard]] std::vector<double> evaluate(std::span<const std::uint8_t> taken) const {
    std::vector<double> sums(count);
    for (std::size_t k = 0; k < count; ++k) {
      for (std::size_t i = 0; i < size; ++i)
        sums[k] += static_cast<double>(taken[i] * (1 + (i + 2) * (i + 2) * (7 * k + 3) % 23));
    }
    if (fault.empty()) return sums;
    const int call = ++calls;
    if (fault == "slow") std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (fault == "throws" && call == 250) throw std::runtime_error("it broke");
    if (fault == "drifts") sums[1] += call;
    if (fault == "short") sums.pop_back();
    if (fault == "nan") sums[1] = std::nan("");
    if (fault == "infinitely-good") sums[1] = -infinity;
    if (fault == "infinite" && taken[0] == 0) sums[1] = infinity;
    return sums;
  }

  [[nodiscard]] double violation(std::span<const std::uint8_t> taken) const {
    const auto packed = static_cast<double>(std::ranges::count(taken, 1));
    return fault == "impossible" ? packed + 1 : std::max(0.0, packed - std::floor(2 * static_cast<double>(size) / 3));
  }
};

/// It has parameters with the names of metaopt's flags, and the Rng makes it noisy.
struct Shaky {
  static constexpr auto name = "shaky";
  static constexpr auto summary = "Two noisy objectives, whose means are x and 1 - x";
  static constexpr bool thread_safe = true;
  using Encoding = Reals;

  double weights = 0;
  void declare(Parameters& parameters) { parameters.number("weights", weights, {0, 100}, "Is added to both"); }
  [[nodiscard]] Encoding encoding() const { return {1, 0, 1}; }
  void objectives(Objectives& objectives) const {
    objectives.minimize("x");
    objectives.minimize("rest");
  }
  [[nodiscard]] std::array<double, 2> evaluate(std::span<const double> x, Rng& rng) const {
    return {weights + x[0] + 0.1 * rng.normal(), weights + 1 - x[0] + 0.1 * rng.normal()};
  }
};

struct Tours {
  static constexpr auto name = "tours";
  static constexpr auto summary = "One round trip, measured on two random maps";
  using Encoding = Permutation;

  std::size_t size = 7;
  std::vector<std::array<double, 4>> places;

  void declare(Parameters& parameters) { parameters.number("n", size, {2, 1000}, "Places"); }
  void prepare() {
    Rng rng(size);
    places.resize(size);
    for (auto& place : places) std::ranges::generate(place, [&] { return rng.uniform(0, 1000); });
  }
  [[nodiscard]] Encoding encoding() const { return Encoding(size); }
  void objectives(Objectives& objectives) const {
    objectives.minimize("length");
    objectives.minimize("toll");
  }
  [[nodiscard]] std::array<long, 2> evaluate(std::span<const std::uint32_t> tour) const {
    std::array<long, 2> sums{};
    for (std::size_t i = 0; i < size; ++i) {
      const auto& from = places[tour[i]];
      const auto& to = places[tour[(i + 1) % size]];
      for (const std::size_t k : {0, 1})
        sums[k] += std::lround(std::hypot(from[2 * k] - to[2 * k], from[2 * k + 1] - to[2 * k + 1]));
    }
    return sums;
  }
};

/// Its constraint is declared first, so that the objectives are not the first outputs.
struct Plate {
  static constexpr auto name = "plate";
  static constexpr auto summary = "A model with mixed variables and two objectives";
  static constexpr bool thread_safe = true;

  Model model;
  RealVariable depth = model.real("depth", 1, 10);
  IntegerVariable ribs = model.integer("ribs", 0, 5);
  ChoiceVariable material = model.choice("material", {"=steel", "<b>oak</b>"});
  Output thin = model.constraint("thin");
  Output cost = model.minimize("cost");
  Output strength = model.maximize("strength");

  void evaluate(Trial& trial) const {
    const double grade = trial[material] == "=steel" ? 3 : 1;
    trial[thin] = 2 - trial[depth];
    trial[cost] = grade * trial[depth] + trial[ribs] * trial[ribs];
    trial[strength] = std::sqrt(grade * trial[depth]) * (2 + trial[ribs]);
  }

  [[nodiscard]] std::string draw_svg(const Trial& trial) const {
    return R"(<svg viewBox="0 0 10 10"><rect width="10" height=")" + std::to_string(trial[depth]) + R"("/></svg>)";
  }
};

/// All its solutions are on the front, and they are more than a run holds.
struct Line {
  static constexpr auto name = "line";
  static constexpr auto summary = "One number, which is to be both small and large";
  using Encoding = Integers;

  [[nodiscard]] Encoding encoding() const { return {1, 0, 4999}; }
  void objectives(Objectives& objectives) const {
    objectives.minimize("small");
    objectives.maximize("large");
  }
  [[nodiscard]] std::array<double, 2> evaluate(std::span<const Encoding::Gene> genes) const {
    return {1.0 * genes[0], 1.0 * genes[0]};
  }
};

}  // namespace front_problems

METAOPT_PLUGIN(front_problems::Items, front_problems::Shaky, front_problems::Tours, front_problems::Plate,
               front_problems::Line)
