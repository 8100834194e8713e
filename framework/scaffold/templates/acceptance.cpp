#include <metaopt/plugin.hpp>

struct MyNameAcceptance {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Takes a worse step only after many refusals in a row";

  std::uint64_t patience = 1000;
  std::uint64_t refusals = 0;

  // Optional. Users set it with --acceptance my-name:patience=50
  void declare(metaopt::Parameters& parameters) {
    parameters.number("patience", patience, {0, 1e9}, "The refusals before a worse step");
  }

  // Says whether the walk moves from the cost step.now to step.after. Less is better. Each walk has its own copy of
  // this struct, so it may change its fields. To get the algorithm's temperature, add `double temperature` after
  // `step`.
  bool accepts(const metaopt::AcceptanceStep& step, metaopt::Rng& /*rng*/) {
    const bool is_taken = step.after <= step.now || refusals >= patience;
    refusals = is_taken ? 0 : refusals + 1;
    return is_taken;
  }

  // Lists the fields that `accepts` changes, for checkpoints.
  void archive(metaopt::Archive& archive) { archive(refusals); }
};

METAOPT_PLUGIN(MyNameAcceptance)
