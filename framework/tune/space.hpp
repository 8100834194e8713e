#pragma once

#include <functional>
#include <string>
#include <vector>

namespace metaopt::tune {

/// One thing that is tuned: a range of numbers, or a choice.
struct Dimension {
  /// A logarithmic scale gives each factor of ten the same attention. It is taken where the range spans one.
  static Dimension range(std::string name, double low, double high, bool is_whole);

  [[nodiscard]] bool is_range() const { return choices.empty(); }
  /// Of a range, for a place from 0 to 1. It is rounded to the digits that matter.
  [[nodiscard]] double value_at(double place) const;
  /// The number, or the choice as it was typed.
  [[nodiscard]] std::string text_at(double place) const;

  std::string name;
  std::vector<std::string> choices = {};
  double low = 0;
  double high = 0;
  bool is_whole = false;
  bool is_logarithmic = false;
};

/// For each dimension, a place from 0 to 1 or the number of a choice.
using Point = std::vector<double>;
/// The place of a parameter of something that is not chosen.
inline constexpr double unused = -1;

struct Setting {
  std::string spec;
  Point point;
};

/// The settings that a SPEC with ranges and choices stands for.
struct Space {
  /// Gives the text for `wanted`, and copies the places that it uses into `used`.
  using Writer = std::function<std::string(const Point& wanted, Point& used)>;

  [[nodiscard]] Setting setting_at(const Point& wanted) const {
    Setting setting{"", Point(dimensions.size(), unused)};
    setting.spec = write(wanted, setting.point);
    return setting;
  }

  std::vector<Dimension> dimensions;
  Writer write;
  std::string defaults;  ///< the SPEC without what is tuned
};

}  // namespace metaopt::tune
