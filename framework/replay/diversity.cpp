#include "replay/diversity.hpp"

#include <cmath>
#include <cstring>
#include <metaopt/encodings.hpp>
#include <metaopt/segments.hpp>

namespace metaopt::replay {
namespace {

/// The number of genes that differ. Real genes nearly always do, so each counts by the share of its range.
double distance_between(const void* one, const void* other, const Segment& segment) {
  double total = 0;
  if (const Reals* bounds = segment.as<Reals>()) {
    for (std::size_t i = 0; i < segment.length(); ++i) {
      const double apart = std::abs(static_cast<const double*>(one)[i] - static_cast<const double*>(other)[i]);
      if (apart > 0) total += apart / (bounds->upper(i) - bounds->lower(i));
    }
  } else {
    const std::size_t width = segment.encoding->gene_size();
    for (std::size_t at = 0; at < segment.length() * width; at += width) {
      total +=
          std::memcmp(static_cast<const char*>(one) + at, static_cast<const char*>(other) + at, width) != 0 ? 1 : 0;
    }
  }
  return total;
}

}  // namespace

double diversity_of(const abi::Population& population, const void* best, const abi::Encoding& encoding) {
  double total = 0;
  for (const Segment& segment : segments_of(encoding)) {
    for (std::size_t i = 0; i < population.size; ++i) {
      total += distance_between(segment.in(population.genomes[i]), segment.in(best), segment);
    }
  }
  return total / static_cast<double>(encoding.length()) / static_cast<double>(population.size);
}

}  // namespace metaopt::replay
