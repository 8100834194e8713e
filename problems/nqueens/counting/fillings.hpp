#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "nqueens/counting/board.hpp"

namespace nqueens::counting {

// Memory that only grows, and is not touched until it is used.
template <class T>
class Scratch {
 public:
  // Forgets the contents.
  T* reserve(std::size_t count) {
    if (count > capacity_) {
      const std::size_t grown = count + count / 2;
      data_ = std::make_unique_for_overwrite<T[]>(grown);
      capacity_ = grown;
    }
    return data_.get();
  }

 private:
  std::unique_ptr<T[]> data_;
  std::size_t capacity_ = 0;
};

struct Extent {
  std::uint32_t begin, size;
};

// The ways to fill some rows, as one list of signatures for each set of columns that they take.
template <class Signature>
struct Fillings {
  const Signature* signatures;
  const Extent* extents;  // indexed by the set
  std::size_t count, longest_list;

  std::span<const Signature> taking(Mask columns) const {
    return {signatures + extents[columns].begin, extents[columns].size};
  }
};

// Where one half's fillings live. Each row's are made from the row before, so two stores take turns.
template <class Signature>
struct HalfMemory {
  Scratch<Signature> signatures[2];
  Scratch<Extent> extents;
};

// The next greater mask with as many bits. The empty set has no successor, and gives all ones.
constexpr Mask next_set(Mask set) {
  if (set == 0) return ~Mask{0};
  const Mask carried = set + (set & (0 - set));
  return carried | (set ^ carried) >> (std::countr_zero(set) + 2);
}

constexpr std::size_t sets_of(int chosen, int size) {
  std::size_t count = 1;
  for (int i = 1; i <= chosen; ++i) count = count * (size - chosen + i) / i;
  return count;
}

}  // namespace nqueens::counting
