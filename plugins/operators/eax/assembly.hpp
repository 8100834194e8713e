#pragma once

#include <span>
#include <utility>
#include <vector>

#include <metaopt/views.hpp>

#include "ends.hpp"

namespace eax {

/// Turns the base into a child and back, in time that depends on what changes and not on the whole tour.
class Assembly {
 public:
  using Edge = std::pair<End, End>;

  Assembly(const Base& base, const metaopt::Distances& distances);

  /// Exchanges the base's edges on an AB-cycle for the donor's, and merges the subtours that this leaves.
  /// Returns by how much the child is shorter than the base.
  double assemble(std::span<const End> cycle);
  /// The edges joined since the base, in order.
  [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
  void restore_base();
  /// Writes the child that `edges` described.
  void write(std::span<const Edge> edges, std::span<std::uint32_t> child);

 private:
  struct Subtour {
    std::uint32_t size;  ///< 0 once it is part of another
    Place member;
  };

  /// A 2-exchange between subtours: joins these two ends, and the two that were their mates.
  struct Merger {
    double added;
    End inside;
    End outside;
  };

  [[nodiscard]] double distance(End one, End other) const;
  void join(End one, End other);
  [[nodiscard]] std::size_t segment_of(Place place) const;
  void find_subtours(std::span<const End> cycle);
  double merge_smallest_subtour();
  void consider(Place inside, Place outside, Merger& best) const;

  const Base& base_;
  const metaopt::Distances& distances_;
  bool symmetric_;
  std::vector<End> mates_;
  std::vector<Edge> edges_;
  std::vector<Place> segments_;        ///< where the stretches of the base that the cycle left whole begin, ascending
  std::vector<std::uint32_t> owners_;  ///< each segment's subtour
  std::vector<Subtour> subtours_;
  std::vector<Place> members_;           ///< of the subtour being merged
  std::vector<std::uint8_t> is_member_;  ///< by city
};

}  // namespace eax
