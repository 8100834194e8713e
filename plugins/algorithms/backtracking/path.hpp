#pragma once

#include <memory>
#include <metaopt/plugin.hpp>
#include <optional>
#include <string>
#include <vector>

namespace backtracking {

/// The stack of a depth-first search: the nodes from the root to here, and how far each one's choices have been tried.
class Path {
 public:
  void reset(const metaopt::abi::Problem& problem, metaopt::TreeOptions options) {
    tree_.reset(problem.tree(options));
    if (tree_) return;
    throw metaopt::InputError(std::string("backtracking needs choices that it can list, and the ") +
                              problem.encoding().name() + " encoding has none; choose a heuristic algorithm");
  }

  [[nodiscard]] metaopt::abi::Tree& tree() const { return *tree_; }
  [[nodiscard]] bool empty() const { return nodes_.empty(); }
  [[nodiscard]] bool has_choice_left() const { return nodes_.back().tried < nodes_.back().choices; }
  [[nodiscard]] double bound() const { return nodes_.back().bound; }

  /// Puts the node that the tree is at on the stack.
  void open(std::size_t choices, double bound) { nodes_.push_back({choices, 0, bound, {}}); }

  metaopt::Choice next_choice() { return tree_->choice(nodes_.back().tried++); }

  void descend(metaopt::Choice choice) { tree_->push(nodes_.back().taken = choice); }

  /// Leaves the last node, and returns the choice that had led to it; none for the root.
  std::optional<metaopt::Choice> retreat() {
    nodes_.pop_back();
    if (empty()) return std::nullopt;
    tree_->pop(nodes_.back().taken);
    return nodes_.back().taken;
  }

  void retreat_to_root() {
    while (!empty()) retreat();
  }

  /// Nothing that is still unexplored costs less. A node's bound holds for all below it too.
  [[nodiscard]] double least_open_bound() const {
    double least = metaopt::infinity;
    double inherited = -metaopt::infinity;
    for (const Node& node : nodes_) {
      inherited = std::max(inherited, node.bound);
      if (node.tried < node.choices) least = std::min(least, inherited);
    }
    return least;
  }

  /// The tree itself is not saved: loading walks down it again.
  void archive(metaopt::Archive& archive) {
    if (archive.loading()) retreat_to_root();
    archive(nodes_);
    if (!archive.loading()) return;
    for (std::size_t depth = 0; depth < nodes_.size() && nodes_[depth].choices > 0; ++depth) {
      const Node& node = nodes_[depth];
      const bool is_last = depth + 1 == nodes_.size();
      tree_->bound();
      if (tree_->branch() != node.choices || (!is_last && tree_->choice(node.tried - 1) != node.taken)) {
        throw metaopt::InputError("the problem's search tree is not the one that was saved");
      }
      if (!is_last) tree_->push(node.taken);
    }
  }

 private:
  struct Node {
    std::uint64_t choices;
    std::uint64_t tried;
    double bound;
    metaopt::Choice taken;
  };

  std::unique_ptr<metaopt::abi::Tree> tree_;
  std::vector<Node> nodes_;
};

}  // namespace backtracking
