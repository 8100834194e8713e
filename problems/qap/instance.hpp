#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace qap {

/// The location of each facility.
using Assignment = std::span<const std::uint32_t>;

inline constexpr std::size_t most_facilities = 2000;
inline constexpr double largest_entry = 1e15;

/// Square.
class Matrix {
 public:
  explicit Matrix(std::size_t size = 0) : size_(size), cells_(size * size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  double* operator[](std::size_t row) { return cells_.data() + row * size_; }
  const double* operator[](std::size_t row) const { return cells_.data() + row * size_; }
  [[nodiscard]] std::span<double> cells() { return cells_; }
  [[nodiscard]] std::span<const double> cells() const { return cells_; }

  friend bool operator==(const Matrix&, const Matrix&) = default;

 private:
  std::size_t size_;
  std::vector<double> cells_;
};

struct Instance {
  Matrix flow;      ///< between facilities: QAPLIB's first matrix
  Matrix distance;  ///< between locations: its second

  [[nodiscard]] std::size_t size() const { return flow.size(); }
  [[nodiscard]] double cost(Assignment locations) const;
  /// Whether every sum that a search forms is a whole number that a double holds exactly.
  [[nodiscard]] bool exact() const;
};

/// Locations at random points of a grid, with Manhattan distances; half of the pairs of facilities have a flow.
Instance generate(std::size_t size, std::uint64_t seed);

}  // namespace qap
