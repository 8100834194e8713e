#pragma once

#include <algorithm>
#include <span>
#include <string>

#include <metaopt/abi/variables.hpp>

#include "network.hpp"

namespace declared {

struct OutputNames {
  using Output = metaopt::abi::Variables::Output;

  /// Of one number among all the outputs, such as "hours[3]", counted from 1. Empty for `none`.
  [[nodiscard]] std::string name_of(Index number) const {
    if (number == none) return "";
    const Output& output = *(std::ranges::upper_bound(outputs, number, {}, &Output::first) - 1);
    if (output.shape.dimensions == 0) return output.name;
    const std::size_t item = number - output.first;
    const std::size_t columns = output.shape.columns;
    const std::string row = output.shape.dimensions == 2 ? std::to_string(item / columns + 1) + "," : "";
    return std::string(output.name) + "[" + row + std::to_string(item % columns + 1) + "]";
  }

  std::span<const Output> outputs;
};

}  // namespace declared
