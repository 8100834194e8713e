#pragma once

#include <cstddef>
#include <cstdint>

#include <metaopt/abi/extensible.hpp>

// A view is something that a problem shows to operators that know its domain. Any struct with a versioned `id` can be
// one. Views are read from many threads at once.

namespace metaopt {

/// Says that the objective is the length of the closed tour through the genes of a permutation.
/// Distances may also steer towards feasible tours, if they change the length of all those by the same amount.
struct Distances : abi::Extensible {
  static constexpr auto id = "distances/1";

  [[nodiscard]] virtual bool symmetric() const = 0;
  [[nodiscard]] virtual double distance(std::uint32_t from, std::uint32_t to) const = 0;
  /// How many near places each place lists.
  [[nodiscard]] virtual std::size_t near_count() const = 0;
  /// `near_count()` good next stops after `from`, nearest first.
  [[nodiscard]] virtual const std::uint32_t* near(std::uint32_t from) const = 0;

 protected:
  ~Distances() = default;
};

}  // namespace metaopt
