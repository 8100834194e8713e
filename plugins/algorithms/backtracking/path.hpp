#pragma once

#include <memory>
#include <metaopt/abi/pruning.hpp>
#include <metaopt/abi/variables.hpp>
#include <metaopt/plugin.hpp>
#include <metaopt/string_sink.hpp>
#include <optional>
#include <string>
#include <vector>

#include "stack.hpp"

namespace backtracking {

/// The stack of a depth-first search: the nodes from the root to here, and how far each one's choices have been tried.
/// It tells logs and replays of each step.
class Path {
 public:
  /// `listener` is null for a search that is not to be shown.
  void reset(const metaopt::abi::Problem& problem, metaopt::TreeOptions options, metaopt::Search* listener) {
    listener_ = listener;
    tests_choices_ = options.pruning != metaopt::Pruning::none;
    tree_.reset(problem.tree(options));
    if (tree_) {
      cutoff_ = tree_->as<metaopt::abi::Cutoff>();
      has_bound_ = listener != nullptr && (cutoff_ != nullptr || tree_->bound() > -metaopt::infinity);
      return;
    }
    if (problem.view<metaopt::abi::Variables>() != nullptr) {
      throw metaopt::InputError(
          "backtracking needs choices that it can list, and this model has a log scale or a real variable without a "
          "step; give it a step instead, or leave out --algo");
    }
    throw metaopt::InputError(std::string("backtracking needs choices that it can list, and the ") +
                              problem.encoding().name() + " encoding has none; choose a heuristic algorithm");
  }

  [[nodiscard]] metaopt::abi::Tree& tree() const { return *tree_; }
  [[nodiscard]] const Stack& stack() const { return nodes_; }
  [[nodiscard]] bool has_bound() const { return has_bound_; }
  [[nodiscard]] bool empty() const { return nodes_.empty(); }
  [[nodiscard]] bool has_choice_left() const { return nodes_.back().tried < nodes_.back().choices; }
  [[nodiscard]] double bound() const { return nodes_.back().bound; }

  /// On arriving at a node: lets the tree drop the choices that cannot cost less, if it knows how.
  void cut_off(double cost) {
    if (cutoff_ != nullptr) cutoff_->cut_off(last_cutoff_ = cost);
  }

  /// Puts the node that the tree is at on the stack, with its choices.
  void branch(double bound) {
    nodes_.push_back({tree_->branch(), 0, bound, {}, last_cutoff_});
    if (!has_choice_left() && tracing()) listener_->trace({.kind = Kind::dead_end, .tree = tree_.get()});
  }
  /// The same for a node with nothing to try below it.
  void leaf(double bound = metaopt::infinity) { nodes_.push_back({0, 0, bound, {}, last_cutoff_}); }

  metaopt::Choice next_choice() { return tree_->choice(nodes_.back().tried++); }

  bool allows(metaopt::Choice choice) {
    if (!tests_choices_ || tree_->allows(choice)) return true;
    if (tracing()) show_rejection(choice);
    return false;
  }

  void place(metaopt::Choice choice) {
    tree_->push(nodes_.back().taken = choice);
    if (tracing()) listener_->trace({.kind = Kind::placed, .choice = choice, .tree = tree_.get()});
  }

  /// Leaves the last node, and takes back the choice that had led to it.
  void undo() {
    pop(nodes_);
    if (tracing() && !empty())
      listener_->trace({.kind = Kind::undone, .choice = nodes_.back().taken, .tree = tree_.get()});
  }

  /// A replay that begins at a checkpoint has not seen the choices that lead here.
  void show_if_resumed() {
    if (!resumed_) return;
    resumed_ = false;
    metaopt::abi::Narration* narration = tracing() ? listener_->narration() : nullptr;
    if (narration == nullptr) return;
    std::vector<metaopt::Choice> taken;
    for (std::size_t depth = 0; depth + 1 < nodes_.size(); ++depth) taken.push_back(nodes_[depth].taken);
    narration->resumed(taken.data(), taken.size());
  }

  void clear() {
    while (!empty()) pop(nodes_);
  }

  /// Takes over where another search stands. The tree stays behind, so `catch_up` before the next step.
  void jump(Stack stack) {
    if (!tree_is_at_) tree_is_at_ = std::move(nodes_);
    nodes_ = std::move(stack);
  }

  enum class Arrival { there, stopped, lost };

  /// Walks the tree to where the stack is. It is lost if the nodes on the way have other choices than they had.
  Arrival catch_up(const metaopt::StopFlag* stop) {
    if (!tree_is_at_) return Arrival::there;
    Stack& at = *tree_is_at_;
    std::size_t shared = 0;
    while (shared < std::min(at.size(), nodes_.size()) && at[shared].choices == nodes_[shared].choices &&
           at[shared].cutoff == nodes_[shared].cutoff &&
           (shared == 0 || at[shared - 1].taken == nodes_[shared - 1].taken)) {
      ++shared;
    }
    while (at.size() > shared) pop(at);
    while (at.size() < nodes_.size()) {
      if (stop != nullptr && *stop) return Arrival::stopped;
      if (!at.empty()) {
        const Node& parent = nodes_[at.size() - 1];
        if (tree_->choice(parent.tried - 1) != parent.taken) return Arrival::lost;
        tree_->push(at.back().taken = parent.taken);
      }
      const Node& node = at.emplace_back(nodes_[at.size()]);
      if (node.choices == 0) continue;
      cut_off(node.cutoff);
      tree_->bound();
      if (tree_->branch() != node.choices) return Arrival::lost;
    }
    tree_is_at_.reset();
    return Arrival::there;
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
  void archive(metaopt::Archive& archive, std::uint32_t version) {
    if (archive.loading()) jump({});
    archive_stack(archive, nodes_, version);
    if (!archive.loading()) return;
    resumed_ = true;
    if (catch_up(nullptr) == Arrival::lost) {
      throw metaopt::InputError("the problem's search tree is not the one that was saved");
    }
  }

 private:
  using Kind = metaopt::Event::Kind;

  [[nodiscard]] bool tracing() const { return listener_ != nullptr && listener_->tracing(); }

  [[gnu::cold]] void show_rejection(metaopt::Choice choice) {
    const std::int64_t cause = tree_->blame(choice);
    metaopt::StringSink reason;
    if (const auto* reasons = tree_->as<metaopt::abi::Reasons>()) reasons->name_reason(reason);
    listener_->trace({.kind = Kind::rejected,
                      .choice = choice,
                      .cause = cause,
                      .reason = reason.text.empty() ? nullptr : reason.text.c_str(),
                      .tree = tree_.get()});
  }

  void pop(Stack& stack) {
    stack.pop_back();
    if (!stack.empty()) tree_->pop(stack.back().taken);
  }

  metaopt::Search* listener_ = nullptr;
  bool tests_choices_ = true;
  bool has_bound_ = false;
  bool resumed_ = false;  ///< and no step has followed
  std::unique_ptr<metaopt::abi::Tree> tree_;
  metaopt::abi::Cutoff* cutoff_ = nullptr;
  double last_cutoff_ = metaopt::infinity;
  Stack nodes_;
  std::optional<Stack> tree_is_at_;  ///< after a jump
};

}  // namespace backtracking
