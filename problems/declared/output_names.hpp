#pragma once

#include <algorithm>
#include <span>
#include <string>

#include <metaopt/abi/variables.hpp>

#include "network.hpp"

namespace declared {

struct OutputNames {
  using Output = metaopt::abi::Variables::Output;

  /// Of one number among all the outputs, such as "hours[3]". Empty for `none`.
  [[nodiscard]] std::string name_of(Index number) const {
    if (number == none) return "";
    const Output& output = *(std::ranges::upper_bound(outputs, number, {}, &Output::first) - 1);
    if (output.shape.dimensions == 0) return output.name;
    return std::string(output.name) + "[" + std::to_string(number - output.first) + "]";
  }

  std::span<const Output> outputs;
};

}  // namespace declared
