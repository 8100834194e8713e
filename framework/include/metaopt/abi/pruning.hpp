#pragma once

#include <metaopt/abi/problem.hpp>

// What a Tree may offer beyond its own functions.

namespace metaopt::abi {

/// Found on a tree that can narrow a node's choices by the best cost so far.
struct Cutoff : Extensible {
  static constexpr auto id = "cutoff/1";

  /// On arriving at a node: only genomes that cost less are wanted below it. It replaces this node's earlier cutoff.
  /// The node's choices depend on the cutoffs along its path, so whoever comes back to it gives the same ones.
  virtual void cut_off(double cost) = 0;

 protected:
  ~Cutoff() = default;
};

/// Found on a tree whose constraints have names.
struct Reasons : Extensible {
  static constexpr auto id = "reasons/1";

  /// Writes the name of the constraint that has just refused a choice, or nothing.
  virtual void name_reason(TextSink& sink) const = 0;

 protected:
  ~Reasons() = default;
};

/// Found on a tree that backs up as soon as some position has no value left.
struct LooksAhead {
  static constexpr auto id = "looks-ahead/1";
};

/// Found on a tree that can show a replay what it knows of the genes that are not yet chosen.
struct Candidates : Extensible {
  static constexpr auto id = "candidates/1";

  /// Writes the genes that a position can still have, upwards, and returns how many. That is 0 if they are more than
  /// `capacity`, or if the tree does not narrow them.
  virtual std::size_t list(std::size_t position, std::int32_t* genes, std::size_t capacity) = 0;
  [[nodiscard]] virtual std::size_t constraints() const = 0;
  /// The constraint that has just refused a choice, or -1.
  [[nodiscard]] virtual std::int64_t culprit() const = 0;
  /// The positions that a constraint reads, until the next call.
  virtual Positions scope(std::size_t constraint) = 0;

 protected:
  ~Candidates() = default;
};

/// Found on the tree of an encoding, which lists every genome and prunes nothing.
struct ListsAll {
  static constexpr auto id = "lists-all/1";
};

}  // namespace metaopt::abi
