#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <metaopt/detail/model/variables.hpp>

namespace metaopt::detail {

/// A variable with its place in the genome, and the way between its genes and its true values.
class PlacedVariable : public VariableDeclaration {
 public:
  using Kind = abi::Variables::Variable::Kind;
  /// The SDK encoding of its genes. A genome has its segments in this order.
  enum class Storage { reals, integers, bits, permutation };

  /// Steps are counted in whole tenths, hundredths and so on, so that three steps of 0.1 are exactly 0.3.
  struct Units {
    double per_one = 1;
    double at_minimum = 0;
    double per_step = 0;
  };

  static Units units_of(double minimum, double step) {
    double unit = 1;
    for (int digits = 0; digits <= 15; ++digits, unit *= 10) {
      const auto whole = [&](double number) { return std::round(number * unit) / unit == number; };
      if (whole(minimum) && whole(step)) return {unit, std::round(minimum * unit), std::round(step * unit)};
    }
    return {1, minimum, step};
  }

  explicit PlacedVariable(VariableDeclaration declared) : VariableDeclaration(std::move(declared)) {
    if (scale.step) units_ = units_of(minimum, *scale.step);
  }

  [[nodiscard]] Storage storage() const {
    if (kind == Kind::permutation) return Storage::permutation;
    if (kind == Kind::boolean) return Storage::bits;
    return scale.log || (kind == Kind::real && !scale.step) ? Storage::reals : Storage::integers;
  }

  /// An integer whose value is not its gene.
  [[nodiscard]] bool is_scaled_integer() const { return kind == Kind::integer && (scale.step || scale.log); }

  /// With a step, a gene counts the steps. On a log scale it is the logarithm, for an integer before rounding.
  [[nodiscard]] std::pair<double, double> gene_bounds(std::size_t item = 0) const {
    if (kind == Kind::choice) return {0, static_cast<double>(alternatives.size() - 1)};
    if (kind == Kind::permutation) return {0, static_cast<double>(permutation_size - 1)};
    if (kind == Kind::boolean) return {0, 1};
    const auto [low, high] = bounds(item);
    if (scale.step) {
      return {std::round((low - minimum) / *scale.step),
              std::floor((high - minimum) / *scale.step * (1 + 1e-12) + 1e-9)};
    }
    if (!scale.log) return {low, high};
    if (kind == Kind::integer) return {std::log(low - 0.49), std::log(high + 0.49)};
    // Only the variable's own ends are clamped to, so an item's must not be rounded outwards.
    const double lowest = std::log(low) + (number_of(std::log(low)) < low ? 1e-11 : 0);
    return {lowest, std::max(lowest, std::log(high) - (number_of(std::log(high)) > high ? 1e-11 : 0))};
  }

  /// Of a real or an integer.
  [[nodiscard]] double number_of(double gene) const {
    if (scale.step) return std::min((units_.at_minimum + gene * units_.per_step) / units_.per_one, maximum);
    if (!scale.log) return gene;
    return std::clamp(kind == Kind::integer ? std::round(std::exp(gene)) : shortened(std::exp(gene)), minimum, maximum);
  }

  /// The gene whose number is nearest.
  [[nodiscard]] double gene_of(double number, std::size_t item) const {
    const auto [lowest, highest] = gene_bounds(item);
    if (scale.step) return std::clamp(std::round((number - minimum) / *scale.step), lowest, highest);
    return scale.log ? std::clamp(std::log(number), lowest, highest) : number;
  }

  /// For where it does not exist: the middle of a range, the first of a choice, and a permutation in order.
  void reset(void* genome) const {
    for (std::size_t item = 0; item < shape.size(); ++item) {
      const auto [lowest, highest] = gene_bounds(item);
      const double middle = kind == Kind::real || kind == Kind::integer ? lowest + (highest - lowest) / 2 : 0;
      set_gene(genome, item, kind == Kind::permutation ? static_cast<double>(item % permutation_size) : middle);
    }
  }

  [[nodiscard]] double gene(const void* genome, std::size_t item) const {
    double found = 0;
    visit_gene(static_cast<const std::byte*>(genome), item,
               [&]<class Gene>(const std::byte* address, Gene) { found = *reinterpret_cast<const Gene*>(address); });
    return found;
  }

  void set_gene(void* genome, std::size_t item, double gene) const {
    visit_gene(static_cast<std::byte*>(genome), item, [&]<class Gene>(std::byte* address, Gene) {
      *reinterpret_cast<Gene*>(address) = static_cast<Gene>(gene);
    });
  }

  std::size_t first = 0;         ///< the position of its first gene
  std::size_t offset = 0;        ///< of that gene, in bytes
  std::size_t row_bytes = 0;     ///< from one permutation of an array to the next
  std::size_t first_number = 0;  ///< for a real or a scaled integer: the place of its true values in a Trial
  /// Its conditions: a variable's index, and for each of its genes whether this one exists.
  std::vector<std::pair<std::size_t, std::vector<bool>>> needs;

 private:
  template <class Byte, class Visit>
  void visit_gene(Byte* genome, std::size_t item, const Visit& visit) const {
    Byte* start = genome + offset;
    switch (storage()) {
      case Storage::reals:
        return visit(start + item * sizeof(double), double{});
      case Storage::integers:
        return visit(start + item * sizeof(std::int32_t), std::int32_t{});
      case Storage::bits:
        return visit(start + item, std::uint8_t{});
      case Storage::permutation:
        return visit(start + item / permutation_size * row_bytes + item % permutation_size * sizeof(std::uint32_t),
                     std::uint32_t{});
    }
  }

  /// To 12 digits, which survive a logarithm and its inverse. So a value reads back exactly as it was written.
  static double shortened(double number) {
    char digits[32];
    const char* end = std::to_chars(digits, digits + sizeof digits, number, std::chars_format::scientific, 11).ptr;
    std::from_chars(digits, end, number);
    return number;
  }

  Units units_;
};

}  // namespace metaopt::detail
