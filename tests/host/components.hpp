#pragma once

#include <functional>
#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>

#include "host/run/session.hpp"

// Components whose behaviour a test of the host supplies.

namespace components {

using namespace metaopt;

/// One gene, which is its own cost.
struct Identity {
  static constexpr auto name = "identity";
  static constexpr auto summary = "";
  using Encoding = Reals;
  static inline std::function<void(double gene)> on_call;

  void recommend(Recommendations& recommendations) const {
    recommendations.add("first", "plain");
    recommendations.add("level", "1");
  }
  [[nodiscard]] Encoding encoding() const { return {1, 0, 100}; }
  [[nodiscard]] double evaluate(std::span<const double> genes) const {
    if (on_call) on_call(genes[0]);
    return genes[0];
  }
};

struct Plain {
  static constexpr auto name = "plain";
  static constexpr auto summary = "";
  static constexpr bool is_default = true;
  using Encoding = Reals;
  void mutate(std::span<double> /*genes*/, Rng& /*rng*/) const {}
};

struct Demanding : Plain {
  static constexpr auto name = "demanding";
  static constexpr bool is_default = false;
  void recommend(Recommendations& recommendations) const {
    recommendations.add("scripted.second", "demanding");
    recommendations.add("level", "2");
  }
};

struct Scripted {
  static constexpr auto name = "scripted";
  static constexpr auto summary = "";
  static inline std::function<void(Search&)> on_step;
  static inline std::function<void()> on_arrival;

  void declare(Parameters& parameters) {
    parameters.slot("first", first, "");
    parameters.slot("second", second, "");
    parameters.number("level", level, {0, 9}, "");
    layout.declare(parameters);
  }
  void prepare(Search& search) { own = Population(search, 2); }
  void start(Search& search) {
    own.initialize(search.start_rng());
    if (!on_step) own.evaluate();
  }
  void step(Search& search) {
    if (on_step) return on_step(search);
    search.count_iterations();
  }
  void archive(Archive& archive) { archive(own, arrivals); }
  void report(const Search& /*search*/, Figures& figures) const { figures.number("arrivals", arrivals); }

  [[nodiscard]] Islands islands() const { return layout; }
  void emigrate(const Search& /*search*/, std::span<Score> scores, void* genomes) { own.emigrate(scores, genomes); }
  void immigrate(const Search& /*search*/, std::span<const Score> scores, const void* genomes) {
    own.immigrate(scores, genomes);
    arrivals = arrivals / 2 + scores[0].cost;  // depends on who came, and in which order
    if (on_arrival) on_arrival();
  }

  Slot<metaopt::abi::Mutation> first;
  Slot<metaopt::abi::Mutation> second;
  int level = 0;
  Islands layout;
  Population own;
  double arrivals = 0;
};

/// Sets up runs of `scripted` on `identity`.
class Runs {
 public:
  Runs() { registry_.add(*detail::describe<Identity, Plain, Demanding, Scripted>(), ""); }
  ~Runs() {
    Identity::on_call = nullptr;
    Scripted::on_step = nullptr;
    Scripted::on_arrival = nullptr;
  }
  Runs(const Runs&) = delete;
  Runs& operator=(const Runs&) = delete;

  [[nodiscard]] std::unique_ptr<host::Session> open(host::Options options) const {
    options.insert(options.begin(), {{"problem", "identity"}, {"algo", "scripted"}, {"seed", "1"}, {"threads", "1"}});
    return std::make_unique<host::Session>(registry_, options);
  }

 private:
  host::Registry registry_{{}};
};

}  // namespace components
