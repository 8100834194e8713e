#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <metaopt/coordinates.hpp>
#include <metaopt/population.hpp>

namespace de {

/// A population as a strategy sees it: a row of doubles for each individual.
class Numbers {
 public:
  /// The rows hold until the population changes.
  std::span<const double* const> read(const metaopt::Population& population, const metaopt::abi::Encoding& encoding,
                                      std::span<const metaopt::Coordinate> genes) {
    const std::size_t length = genes.size();
    const metaopt::Segment whole{{.encoding = &encoding}};
    const bool has_all = length == encoding.length();
    const bool is_real = has_all && whole.as<metaopt::Reals>() != nullptr;
    const bool is_integer = has_all && whole.as<metaopt::Integers>() != nullptr;
    const bool is_bits = has_all && whole.as<metaopt::Bits>() != nullptr;
    rows_.resize(population.size());
    copies_.resize(is_real ? 0 : population.size() * length);
    for (std::size_t individual = 0; individual < rows_.size(); ++individual) {
      const void* genome = population.genome(individual);
      if (is_real) {
        rows_[individual] = static_cast<const double*>(genome);
        continue;
      }
      double* const row = copies_.data() + individual * length;
      rows_[individual] = row;
      if (is_integer) {
        std::copy_n(static_cast<const metaopt::Integers::Gene*>(genome), length, row);
      } else if (is_bits) {
        std::copy_n(static_cast<const metaopt::Bits::Gene*>(genome), length, row);
      } else {
        for (std::size_t i = 0; i < length; ++i) row[i] = genes[i].read(genome);
      }
    }
    return rows_;
  }

 private:
  std::vector<const double*> rows_;
  std::vector<double> copies_;
};

}  // namespace de
