#pragma once

#include <memory>

#include <metaopt/abi/problem.hpp>

namespace metaopt::detail {

/// How many choices it takes to list every genome; infinite if they are over 10^15, or cannot be listed.
/// It follows the first branch, since in the SDK's encodings all nodes of a level have as many choices.
inline double choices_to_list(const abi::Encoding& encoding) {
  constexpr double too_many = 1e15;
  const std::unique_ptr<abi::Tree> tree(encoding.length() <= 10'000 ? encoding.enumerate() : nullptr);
  if (!tree) return infinity;
  double level = 1;
  double total = 0;
  while (!tree->complete() && level > 0 && total < too_many) {
    level *= static_cast<double>(tree->branch());
    total += level;
    if (level > 0) tree->push(tree->choice(0));
  }
  return total < too_many ? total : infinity;
}

}  // namespace metaopt::detail
