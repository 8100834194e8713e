#pragma once

#include <cmath>
#include <cstddef>

namespace declared {

/// A sum of reals whose terms come and go without drift. Each term is cut into two parts on fixed grids, and parts on
/// a grid add up exactly. So the sum does not depend on the moves that have led to it.
class ExactSum {
 public:
  ExactSum() = default;
  /// For so many terms, whose magnitudes add up to `size` at most.
  ExactSum(double size, std::size_t terms)
      : coarse_grid_(std::ldexp(1.5, std::ilogb(std::fmax(size, 0x1p-900)) + 3)),
        fine_grid_(std::ldexp(coarse_grid_, std::ilogb(static_cast<double>(terms + 1)) - 50)) {}

  [[nodiscard]] double value() const { return coarse_ + fine_; }
  void clear() { coarse_ = fine_ = 0; }

  void replace(double old_term, double new_term) {
    const double old_part = rounded(old_term, coarse_grid_);
    const double new_part = rounded(new_term, coarse_grid_);
    coarse_ += new_part - old_part;
    fine_ += rounded(new_term - new_part, fine_grid_) - rounded(old_term - old_part, fine_grid_);
  }

 private:
  static double rounded(double number, double grid) { return (number + grid) - grid; }

  double coarse_grid_ = 0;
  double fine_grid_ = 0;
  double coarse_ = 0;
  double fine_ = 0;
};

}  // namespace declared
