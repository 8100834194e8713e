#pragma once

#include <algorithm>
#include <metaopt/plugin.hpp>
#include <optional>

#include "path.hpp"
#include "solutions.hpp"

namespace backtracking {

/// Knuth's (1975) estimate of the choices that are still to be tested. A probe goes down a random path, and takes each
/// node on it to stand for all its siblings that the search would enter.
class TreeSize {
 public:
  /// The probes get a fiftieth of what one worker has done.
  double share_done(const Search& search, const Settings& settings, const Stack& stack, const Solutions& solutions,
                    std::size_t workers) {
    const auto done = static_cast<double>(search.evaluations());
    const double news = done - std::min(done, done_.value_or(done));
    done_ = done;
    left_ = std::max(left_ - news, 0.0);
    allowance_ += news / 50 / static_cast<double>(workers);
    while (allowance_ > needed_ && !stack.empty()) {
      if (!path_) path_.emplace().reset(search.problem(), settings.tree_options(), nullptr);
      const double before = allowance_;
      const std::optional<double> left = probe_every_level(search, stack, solutions);
      needed_ = left ? before - allowance_ : 2 * before;
      if (!left) break;
      left_ += (*left - left_) / ++probes_;
    }
    probes_ *= 0.9;  // older probes know nothing of a better bound
    return probes_ > 0 && done > 0 ? std::min(done / (done + left_), 0.99) : 0;
  }

 private:
  /// Nothing if the allowance runs out.
  std::optional<double> probe_every_level(const Search& search, const Stack& stack, const Solutions& solutions) {
    allowance_ -= static_cast<double>(stack.size());
    path_->jump(stack);
    if (path_->catch_up(search.run().stop) != Path::Arrival::there) return std::nullopt;
    double sum = 0;
    for (; !path_->empty() && allowance_ > 0; path_->undo()) {
      if (path_->has_choice_left() && !solutions.is_hopeless(path_->bound())) sum += probe(solutions);
    }
    return allowance_ > 0 ? std::optional(sum) : std::nullopt;
  }

  /// Below the untried choices of the path's last node.
  double probe(const Solutions& solutions) {
    abi::Tree& tree = path_->tree();
    std::uint64_t first = path_->stack().back().tried;
    std::uint64_t count = path_->stack().back().choices - first;
    std::vector<Choice> taken;
    double sum = 0;
    for (double nodes = 1; count > 0 && allowance_ > 0; first = 0, count = tree.branch()) {
      sum += nodes * static_cast<double>(count);
      const auto [index, entered] = pick(first, count, solutions);
      if (entered == 0) break;
      nodes *= entered;
      tree.push(taken.emplace_back(tree.choice(index)));
      path_->cut_off(solutions.cost_to_beat());
      tree.bound();
    }
    for (; !taken.empty(); taken.pop_back()) tree.pop(taken.back());
    return sum;
  }

  /// One of the choices that the search would enter, and about how many there are.
  std::pair<std::uint64_t, double> pick(std::uint64_t first, std::uint64_t count, const Solutions& solutions) {
    const std::uint64_t looks = std::min<std::uint64_t>(count, 32);
    allowance_ -= static_cast<double>(looks + 1);
    abi::Tree& tree = path_->tree();
    std::uint64_t picked = 0;
    std::uint64_t entered = 0;
    for (std::uint64_t look = 0; look < looks; ++look) {
      const std::uint64_t index = first + (looks == count ? look : rng_.below(count));
      const Choice choice = tree.choice(index);
      if (!path_->allows(choice)) continue;
      tree.push(choice);
      path_->cut_off(solutions.cost_to_beat());
      if (!tree.complete() && !solutions.is_hopeless(tree.bound()) && rng_.below(++entered) == 0) picked = index;
      tree.pop(choice);
    }
    return {picked, static_cast<double>(entered) * static_cast<double>(count) / static_cast<double>(looks)};
  }

  std::optional<Path> path_;
  Rng rng_;
  std::optional<double> done_;  ///< when it was last asked
  double left_ = 0;
  double probes_ = 0;     ///< how many `left_` rests on
  double allowance_ = 0;  ///< in tested choices
  double needed_ = 0;     ///< for a probe of every level
};

}  // namespace backtracking
