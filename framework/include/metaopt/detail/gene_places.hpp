#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <metaopt/encodings.hpp>
#include <metaopt/segments.hpp>

namespace metaopt::detail {

/// One gene of a genome in the SDK's encodings. A permutation's gene fits an integer's.
struct GenePlace {
  enum class Type : std::uint8_t { bit = 1, integer = 4, real = 8 };

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(type); }

  [[nodiscard]] double read(const void* genome) const {
    const void* gene = static_cast<const std::byte*>(genome) + offset;
    if (type == Type::integer) return *static_cast<const Integers::Gene*>(gene);
    return type == Type::bit ? *static_cast<const Bits::Gene*>(gene) : *static_cast<const Reals::Gene*>(gene);
  }

  void write(void* genome, double value) const {
    void* gene = static_cast<std::byte*>(genome) + offset;
    if (type == Type::integer) *static_cast<Integers::Gene*>(gene) = static_cast<Integers::Gene>(value);
    if (type == Type::bit) *static_cast<Bits::Gene*>(gene) = static_cast<Bits::Gene>(value);
    if (type == Type::real) *static_cast<Reals::Gene*>(gene) = value;
  }

  void copy(void* to, const void* from) const { write(to, read(from)); }

  std::size_t offset = 0;  ///< in bytes
  Type type = Type::integer;
};

/// Where each position of such a genome lies, be it mixed or not.
class GenePlaces {
 public:
  /// A segment.
  struct Stretch {
    [[nodiscard]] GenePlace at(std::size_t index) const { return {start.offset + index * start.size(), start.type}; }

    std::size_t first = 0;
    std::size_t length = 0;
    GenePlace start;
  };

  explicit GenePlaces(const abi::Encoding& encoding) {
    for (const Segment& segment : segments_of(encoding)) {
      const auto type = static_cast<GenePlace::Type>(segment.encoding->gene_size());
      stretches_.push_back({segment.first, segment.length(), {segment.offset, type}});
    }
  }

  [[nodiscard]] std::span<const Stretch> stretches() const { return stretches_; }

  [[nodiscard]] GenePlace at(std::size_t position) const {
    const Stretch& stretch = *(std::ranges::upper_bound(stretches_, position, {}, &Stretch::first) - 1);
    return stretch.at(position - stretch.first);
  }

 private:
  std::vector<Stretch> stretches_;
};

}  // namespace metaopt::detail
