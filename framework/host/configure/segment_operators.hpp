#pragma once

#include <memory>
#include <metaopt/abi/operators.hpp>
#include <metaopt/abi/rebuilding.hpp>
#include <metaopt/routes.hpp>
#include <metaopt/segments.hpp>
#include <string_view>
#include <vector>

// How an operator that was written for one encoding works on a mixed genome.

namespace metaopt::host {

/// Whether this interface id is of a mutation, a crossover or a neighbourhood, without which a segment would never
/// change.
bool must_cover_segments(std::string_view kind);
/// A ruin or a recreate. It sees no genome, so it needs no joining.
bool works_on_drafts(std::string_view kind);
/// All those, initializers and repairs.
bool can_work_on_segments(std::string_view kind);

/// What an operator of one segment takes for the problem: it has that segment's encoding, and nothing else.
std::unique_ptr<abi::Problem> problem_of_segment(const abi::Problem& whole, const Segment& segment);

/// An operator's interface, and the segment that it is to work on.
struct SegmentWorker {
  std::size_t index = 0;
  Segment segment;
  const abi::Problem* problem = nullptr;
  const void* interface = nullptr;
  bool sees_individuals = false;  ///< showing it each individual's segment takes time at every call
};

/// An object whose `find(kind)` is an operator for the whole genome. The workers are in the order of their segments.
/// A mutation or a move changes one of their segments, a longer one more often. The other kinds work on all.
std::unique_ptr<abi::Object> join_segments(std::string_view kind, const abi::Encoding& whole,
                                           std::vector<SegmentWorker> workers);

}  // namespace metaopt::host
