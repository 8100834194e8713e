#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "../model.hpp"
#include "exact_sum.hpp"

namespace declared {

/// For each node, what a change of its value must be passed on to. All walks on a model share it.
class Wiring {
 public:
  /// A term of a whole sum, as a table by the node's place in its range.
  struct Step {
    const double* cells;
    double weight;
    Index sum;
  };
  /// A term of a whole sum that counts at one value of the node.
  struct Jump {
    double weight;
    Index sum;
  };
  /// An item of a `repeats` that is the node plus a number.
  struct Item {
    std::int64_t first_counter;  ///< at the node's least value
    Index repeats;
  };
  /// Any other term.
  struct Use {
    enum class As : std::uint8_t { constraint, whole_sum, real_sum, repeats, operand };

    const double* cells;  ///< as in a Step, if there are any
    Term term;
    Index target;  ///< a constraint or a node
    As role;
  };

  /// How a node's own value is kept up.
  enum class Update : std::uint8_t { directly, real_sum, afresh };

  struct Wires {
    double low = 0;
    Index first_jump = none;  ///< the key of the jumps at its least value
    Index rank = 0;           ///< in the model's order
    Index store = 0;          ///< its ExactSum, or its first counter of repeats
    Update update = Update::directly;
    bool waits = false;  ///< for nodes of a lower rank, which may change it again
  };

  explicit Wiring(const Model& model)
      : wires(model.network.nodes.size()),
        model_(model),
        network_(model.network),
        spike_(2 * widest + 1),
        ramp_(2 * widest + 1) {
    spike_[widest] = 1;
    std::iota(ramp_.begin(), ramp_.end(), -static_cast<double>(widest));
    for (Index rank = 0; rank < model.order.size(); ++rank) plan(model.order[rank], rank);
    const std::size_t jump_keys = place_jumps();
    steps = Lists<Step>(wires.size(), [&](const auto& add) {
      for_each_use([&](const Use& use) {
        if (is_step(use)) add(use.term.node, Step{use.cells, use.term.weight, use.target});
      });
    });
    jumps = Lists<Jump>(jump_keys, [&](const auto& add) {
      for_each_use([&](const Use& use) {
        if (is_jump(use))
          add(wires[use.term.node].first_jump + static_cast<Index>(use.term.place()),
              Jump{use.term.weight, use.target});
      });
    });
    items = Lists<Item>(wires.size(), [&](const auto& add) {
      for_each_use([&](const Use& use) {
        if (is_item(use))
          add(use.term.node,
              Item{static_cast<std::int64_t>(counter_of(use.target, network_.range_of(use.term).low)), use.target});
      });
    });
    uses = Lists<Use>(wires.size(), [&](const auto& add) {
      for_each_use([&](const Use& use) {
        if (!is_step(use) && !is_jump(use) && !is_item(use)) add(use.term.node, use);
      });
    });
    for (const Index node : model.order) {
      const bool is_read =
          !steps[node].empty() || !items[node].empty() || !uses[node].empty() || wires[node].first_jump != none;
      wires[node].waits = wires[node].waits && (is_read || wires[node].update != Update::directly);
    }
  }

  /// The values that the items of a `repeats` can have.
  [[nodiscard]] Range items_of(Index node) const {
    Range all;
    for (const Term& term : network_.terms_of(node)) all = all.joined(network_.range_of(term));
    return all;
  }
  [[nodiscard]] bool counts_repeats(Index node) const {
    return network_.nodes[node].kind == Kind::repeats && wires[node].update == Update::directly;
  }
  /// Of a node that counts repeats.
  [[nodiscard]] std::size_t counter_of(Index node, double item) const {
    return static_cast<std::size_t>(static_cast<std::int64_t>(item + counter_shifts_[wires[node].store]));
  }

  std::vector<Wires> wires;
  Lists<Step> steps;
  Lists<Jump> jumps;
  Lists<Item> items;
  Lists<Use> uses;
  std::vector<ExactSum> real_sums;
  std::size_t counters = 0;
  std::size_t counted_items = 0;

 private:
  static constexpr std::int64_t widest = 1024;  // range of a node whose terms are all read as tables

  void plan(Index node, Index rank) {
    Wires& own = wires[node] = {.low = network_.nodes[node].range.low, .rank = rank};
    const std::span<const Term> inputs = model_.inputs_of(node);
    Index source = none;
    bool has_several = false;
    double size = 0;
    for (const Term& term : inputs) {
      if (term.is_constant()) continue;
      has_several = has_several || (source != none && term.node != source);
      source = term.node;
      const std::span<const Term> further = model_.inputs_of(source);
      own.waits = own.waits || (!further.empty() && !(network_.is_variable(source) && further[0].is_constant()));
      size += network_.range_of(term).magnitude();
    }
    const Node& made = network_.nodes[node];
    own.waits = made.kind == Kind::fold ? source != none : own.waits && has_several;  // a fold reads its list too
    if (made.kind == Kind::sum && !made.is_whole) {
      own.update = Update::real_sum;
      own.store = static_cast<Index>(real_sums.size());
      real_sums.emplace_back(size, inputs.size());
    } else if (made.kind == Kind::repeats && items_of(node).width() < 4096 + 64.0 * made.count) {
      own.store = static_cast<Index>(counter_shifts_.size());
      counter_shifts_.push_back(static_cast<double>(counters) - items_of(node).low);
      counted_items += made.count;
      counters += static_cast<std::size_t>(items_of(node).width()) + 1;
    } else if (made.kind != Kind::sum && !inputs.empty()) {
      own.update = Update::afresh;
    }
  }

  /// A node with many points looks up those of its two values, and passes over the rest.
  std::size_t place_jumps() {
    std::vector<Index> points(wires.size());
    for_each_use([&](const Use& use) {
      points[use.term.node] += use.role == Use::As::whole_sum && use.term.is_point() ? 1 : 0;
    });
    std::size_t keys = 0;
    for (Index node = 0; node < points.size(); ++node) {
      const double values = network_.nodes[node].range.width() + 1;
      if (points[node] < 8 || values > 16.0 * points[node]) continue;
      wires[node].first_jump = static_cast<Index>(keys);
      keys += static_cast<std::size_t>(values);
    }
    return keys;
  }

  [[nodiscard]] bool is_jump(const Use& use) const {
    return use.role == Use::As::whole_sum && use.term.is_point() && wires[use.term.node].first_jump != none;
  }
  [[nodiscard]] bool is_item(const Use& use) const {
    return use.role == Use::As::repeats && use.term.is_linear() && use.term.weight == 1 && network_.is_whole(use.term);
  }
  [[nodiscard]] bool is_step(const Use& use) const {
    return use.role == Use::As::whole_sum && use.cells != nullptr && !is_jump(use);
  }

  [[nodiscard]] const double* cells_of(const Term& term) const {
    if (term.is_table()) return network_.cells_of(term.shape).data();
    const Node& node = network_.nodes[term.node];
    if (term.is_point())
      return node.range.width() <= widest ? &spike_[widest - static_cast<std::int64_t>(term.place())] : nullptr;
    return node.is_whole && node.range.magnitude() <= widest
               ? &ramp_[widest + static_cast<std::int64_t>(node.range.low)]
               : nullptr;
  }

  template <class Visit>
  void for_each_use(const Visit& visit) const {
    const auto offer = [&](const Term& term, Index target, Use::As role) {
      if (!term.is_constant()) visit(Use{cells_of(term), term, target, role});
    };
    for (const Index node : model_.order) {
      const Update update = wires[node].update;
      const Use::As role = update == Update::afresh     ? Use::As::operand
                           : update == Update::real_sum ? Use::As::real_sum
                           : counts_repeats(node)       ? Use::As::repeats
                                                        : Use::As::whole_sum;
      for (const Term& term : model_.inputs_of(node)) offer(term, node, role);
    }
    for (Index index = 0; index < network_.constraints.size(); ++index)
      offer(network_.constraints[index].distance, index, Use::As::constraint);
  }

  const Model& model_;
  const Network& network_;
  std::vector<double> spike_;  ///< zeros around a 1
  std::vector<double> ramp_;
  std::vector<double> counter_shifts_;
};

}  // namespace declared
