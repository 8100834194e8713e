#pragma once

#include <cstddef>
#include <metaopt/abi/problem.hpp>
#include <metaopt/genome.hpp>

namespace metaopt::base {

inline Genome copy_genome(const abi::Encoding& encoding, const void* genome) {
  const auto* bytes = static_cast<const std::byte*>(genome);
  return {bytes, bytes + encoding.genome_size()};
}

}  // namespace metaopt::base
