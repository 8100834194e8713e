#pragma once

#include <array>
#include <span>
#include <vector>

#include <metaopt/rng.hpp>

#include "ends.hpp"

namespace eax {

/// Splits the edges that only one parent has into AB-cycles, which alternate between the base's edges and the donor's.
class Cycles {
 public:
  Cycles(const Base& base, Tour donor, bool symmetric);

  /// How many of the base's edges the donor lacks.
  [[nodiscard]] std::size_t differences() const { return differences_; }

  /// A random cycle of those that remain, or an empty one. It lists the ends at which it enters the base's edges; the
  /// donor's edges lead from the other end of each to the next.
  std::span<const End> next(metaopt::Rng& rng);

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  enum Parent : std::uint32_t { base_parent, donor_parent };

  struct Junction {
    std::array<Place, 2> unused = {none, none};  ///< where its edges lead, by side
    std::uint32_t step = none;                   ///< at which the walk left it
  };

  bool begin_walk(metaopt::Rng& rng);
  void extend_walk(metaopt::Rng& rng);
  void cut_cycle(std::size_t first_step);

  bool symmetric_;
  std::size_t differences_ = 0;
  std::vector<std::array<Junction, 2>> junctions_;  ///< by place and parent
  std::vector<Place> starts_;
  std::vector<End> walk_;  ///< even steps follow the base, odd steps the donor
  Place here_ = 0;
  std::vector<End> cycle_;
};

}  // namespace eax
