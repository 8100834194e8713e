#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <metaopt/encodings.hpp>
#include <metaopt/segments.hpp>

namespace metaopt {

/// A gene that is a number between bounds, for algorithms that take a genome for a point in space.
class Coordinate {
 public:
  template <class Bounded>
  Coordinate(const Bounded& encoding, const Segment& segment, std::size_t index)
      : lower(encoding.lower(index)),
        upper(encoding.upper(index)),
        position(segment.first + index),
        offset_(segment.offset + index * sizeof(typename Bounded::Gene)),
        width_(sizeof(typename Bounded::Gene)) {}

  [[nodiscard]] bool is_whole() const { return width_ != sizeof(Reals::Gene); }

  [[nodiscard]] double read(const void* genome) const {
    const void* gene = static_cast<const std::byte*>(genome) + offset_;
    if (!is_whole()) return *static_cast<const Reals::Gene*>(gene);
    return width_ == sizeof(Bits::Gene) ? *static_cast<const Bits::Gene*>(gene)
                                        : *static_cast<const Integers::Gene*>(gene);
  }

  /// Writes the nearest value that the gene can take.
  void write(void* genome, double value) const {
    void* gene = static_cast<std::byte*>(genome) + offset_;
    value = value > lower ? std::min(value, upper) : lower;  // also for NaN
    if (!is_whole()) {
      *static_cast<Reals::Gene*>(gene) = value;
    } else if (width_ == sizeof(Bits::Gene)) {
      *static_cast<Bits::Gene*>(gene) = static_cast<Bits::Gene>(std::round(value));
    } else {
      *static_cast<Integers::Gene*>(gene) = static_cast<Integers::Gene>(std::round(value));
    }
  }

  double lower;
  double upper;
  std::size_t position;

 private:
  std::size_t offset_;
  std::size_t width_;
};

/// Whether its genes are reals, integers or bits.
inline bool is_numeric(const Segment& segment) {
  return segment.as<Reals>() != nullptr || segment.as<Integers>() != nullptr || segment.as<Bits>() != nullptr;
}

/// Throws an InputError, under the algorithm's name, unless every segment is numeric.
inline void require_numeric(const abi::Encoding& encoding, const std::string& algorithm) {
  for (const Segment& segment : segments_of(encoding)) {
    if (is_numeric(segment)) continue;
    throw detail::Refusal(detail::Refusal::Cause::other_encoding, segment.encoding->name(),
                          "'" + algorithm + "' adds and scales numbers, which it cannot do with the genes of the " +
                              segment.encoding->name() + " encoding; leave out --algo, or choose ga");
  }
}

/// The numeric genes that have more than one value. A genome gets its other genes from `randomize` or from a copy.
inline std::vector<Coordinate> coordinates_of(const abi::Encoding& encoding) {
  std::vector<Coordinate> coordinates;
  for (const Segment& segment : segments_of(encoding)) {
    const auto add = [&](const auto* bounds) {
      for (std::size_t i = 0; bounds != nullptr && i < segment.length(); ++i) {
        if (bounds->lower(i) < bounds->upper(i)) coordinates.emplace_back(*bounds, segment, i);
      }
    };
    add(segment.as<Reals>());
    add(segment.as<Integers>());
    add(segment.as<Bits>());
  }
  return coordinates;
}

namespace detail {

/// A Latin hypercube: each coordinate's range is cut into as many parts as there are genomes, and each gets one.
inline void spread_evenly(std::span<const Coordinate> coordinates, std::span<void* const> genomes, Rng& rng) {
  std::vector<double> parts(genomes.size());
  for (const Coordinate& gene : coordinates) {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      parts[part] = (static_cast<double>(part) + rng.uniform()) / static_cast<double>(parts.size());
    }
    rng.shuffle(parts);
    const double margin = gene.is_whole() ? 0.5 : 0;
    for (std::size_t row = 0; row < genomes.size(); ++row) {
      gene.write(genomes[row], gene.lower - margin + parts[row] * (gene.upper - gene.lower + 2 * margin));
    }
  }
}

}  // namespace detail

}  // namespace metaopt
