#pragma once

#include <fmt/format.h>

#include <metaopt/abi/variables.hpp>
#include <string>

namespace metaopt::host {

/// "wire", "offsets[2]" or "shift[3,14]", counted from 1.
inline std::string item_name(const char* name, const abi::Variables::Shape& shape, std::size_t index) {
  if (shape.dimensions == 0) return name;
  if (shape.dimensions == 1) return fmt::format("{}[{}]", name, index + 1);
  return fmt::format("{}[{},{}]", name, index / shape.columns + 1, index % shape.columns + 1);
}

}  // namespace metaopt::host
