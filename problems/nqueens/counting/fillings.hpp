#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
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
      // The lists are read in no order, and huge pages spare the address translation as well as page faults.
      constexpr std::size_t huge_page = std::size_t{2} << 20;
      const std::size_t bytes = ((count + count / 2) * sizeof(T) / huge_page + 1) * huge_page;
      data_.reset(static_cast<T*>(std::aligned_alloc(huge_page, bytes)));
      if (!data_) throw std::bad_alloc();
      if (bytes > huge_page) madvise(data_.get(), bytes, MADV_HUGEPAGE);
      capacity_ = bytes / sizeof(T);
    }
    return data_.get();
  }

 private:
  std::unique_ptr<T, decltype(&std::free)> data_{nullptr, &std::free};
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
