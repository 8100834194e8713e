#pragma once

#include <string>
#include <vector>

namespace metaopt::report {

/// A chart's scale, and its marks.
class Axis {
 public:
  enum class Unit { value, linear_value, seconds, count, size, share };

  struct Tick {
    double value;
    std::string label;
  };

  /// Spans the finite values. Seconds, counts and sizes are logarithmic; a `value` only if it spans many
  /// magnitudes.
  Axis(std::string name, Unit unit, std::vector<double> values);

  /// From 0 to 1; what lies beyond is at the end.
  [[nodiscard]] double place(double value) const;

  std::string title;
  std::vector<Tick> ticks;

 private:
  [[nodiscard]] double scaled(double value) const;
  void mark_evenly();
  void mark_magnitudes(Unit unit);
  void mark_values(const std::vector<double>& sorted);

  bool logarithmic_ = false;
  double low_ = 0;  ///< scaled, as is `high_`
  double high_ = 1;
};

}  // namespace metaopt::report
