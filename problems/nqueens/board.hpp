#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

/// The squares that a queen may stand on. Columns and rows count from 0.
class Board {
 public:
  static constexpr std::size_t largest_with_restrictions = 10'000;

  explicit Board(std::size_t size = 0) : size_(size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool restricted() const { return !forbidden_.empty(); }
  [[nodiscard]] bool forbidden(std::size_t column, std::size_t row) const {
    return restricted() && forbidden_[column * size_ + row];
  }
  /// Forbidden as such, not only because its column has a given queen.
  [[nodiscard]] bool blocked(std::size_t column, std::size_t row) const {
    return restricted() && blocked_[column * size_ + row];
  }

  void block(std::size_t column, std::size_t row) {
    forbid(column, row);
    blocked_[column * size_ + row] = true;
  }

  /// A given queen forbids the rest of her column.
  void give(std::size_t column, std::size_t row) {
    for (std::size_t other = 0; other < size_; ++other) {
      if (other != row) forbid(column, other);
    }
  }

 private:
  void forbid(std::size_t column, std::size_t row) {
    forbidden_.resize(size_ * size_);
    blocked_.resize(size_ * size_);
    forbidden_[column * size_ + row] = true;
  }

  std::size_t size_;
  std::vector<bool> forbidden_;
  std::vector<bool> blocked_;
};

/// Reads CSPLib's layout or a typed board. Throws an InputError that starts with `source` and the line.
Board read_board(std::string_view text, const std::string& source);

}  // namespace nqueens
