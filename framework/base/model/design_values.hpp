#pragma once

#include <bit>
#include <metaopt/abi/models.hpp>
#include <vector>

#include "base/model/layout.hpp"

namespace metaopt::base {

/// What an abi::Design points into.
class DesignValues {
 public:
  DesignValues(const ModelLayout& layout, const abi::Variables& model, const void* genome)
      : numbers_(layout.real_count + layout.output_count, std::bit_cast<double>(abi::Design::unset_output)),
        scaled_(layout.scaled_count),
        design_{genome,          &model,         layout.places.data(),
                numbers_.data(), scaled_.data(), numbers_.data() + layout.real_count} {
    for (const PlacedVariable& variable : layout.variables) {
      const bool is_real = variable.kind == PlacedVariable::Kind::real;
      if (!is_real && !variable.is_scaled_integer()) continue;
      for (std::size_t item = 0; item < variable.shape.size(); ++item) {
        const double number = variable.number_of(variable.gene(genome, item));
        if (is_real) {
          numbers_[variable.first_number + item] = number;
        } else {
          scaled_[variable.first_number + item] = static_cast<int>(number);
        }
      }
    }
  }
  DesignValues(DesignValues&&) = default;

  [[nodiscard]] const abi::Design& design() const { return design_; }

 private:
  std::vector<double> numbers_;  ///< the reals' true values, then the outputs
  std::vector<int> scaled_;
  abi::Design design_;
};

}  // namespace metaopt::base
