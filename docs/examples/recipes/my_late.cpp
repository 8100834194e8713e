#include <metaopt/plugin.hpp>

struct MyLate {
  static constexpr auto name = "my-late";
  static constexpr auto summary = "Takes a worse step if it beats the cost of 500 steps ago";
  std::vector<double> costs;
  std::size_t steps = 0;

  bool accepts(const metaopt::AcceptanceStep& step, metaopt::Rng& /*rng*/) {
    if (costs.empty()) costs.assign(500, step.now);
    double& earlier = costs[steps++ % costs.size()];
    const bool is_taken = step.after <= step.now || step.after < earlier;
    earlier = is_taken ? step.after : step.now;
    return is_taken;
  }
  void archive(metaopt::Archive& archive) { archive(costs, steps); }
};

METAOPT_PLUGIN(MyLate)
