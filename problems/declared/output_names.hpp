#pragma once

#include <algorithm>
#include <span>
#include <string>

#include <metaopt/abi/variables.hpp>

#include "network.hpp"

namespace declared {

/// Such as "hours[3]", counted from 1.
inline std::string item_name(const std::string& name, metaopt::abi::Variables::Shape shape, std::size_t item) {
  if (shape.dimensions == 0) return name;
  const std::string row = shape.dimensions == 2 ? std::to_string(item / shape.columns + 1) + "," : "";
  return name + "[" + row + std::to_string(item % shape.columns + 1) + "]";
}

struct OutputNames {
  using Output = metaopt::abi::Variables::Output;

  /// Of one number among all the outputs. Empty for `none`.
  [[nodiscard]] std::string name_of(Index number) const {
    if (number == none) return "";
    const Output& output = *(std::ranges::upper_bound(outputs, number, {}, &Output::first) - 1);
    return item_name(output.name, output.shape, number - output.first);
  }

  std::span<const Output> outputs;
};

}  // namespace declared
