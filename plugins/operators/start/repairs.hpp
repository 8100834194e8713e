#pragma once

#include <metaopt/plugin.hpp>

namespace metaopt::start {

struct ProblemRepair final : abi::Repair {
  static constexpr auto name = "problem";
  static constexpr auto summary = "The problem's own repair, if it has one";
  using Interface = abi::Repair;

  void repair(void* genome, Rng& rng, const abi::Context& context) const override {
    context.problem->repair(genome, rng);
  }
};

struct NoRepair final : abi::Repair {
  static constexpr auto name = "none";
  static constexpr auto summary = "Leaves every genome as it is";
  using Interface = abi::Repair;

  void repair(void* /*genome*/, Rng& /*rng*/, const abi::Context& /*context*/) const override {}
};

}  // namespace metaopt::start
