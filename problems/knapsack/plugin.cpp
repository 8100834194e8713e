#include <mutex>
#include <optional>
#include <string>

#include <metaopt/plugin.hpp>
#include <metaopt/text_reader.hpp>

#include "files.hpp"
#include "packing.hpp"
#include "picture.hpp"
#include "state.hpp"
#include "tree.hpp"

namespace knapsack {

class Problem {
 public:
  static constexpr auto name = "knapsack";
  static constexpr auto summary = "0/1 knapsack: the most profitable items that fit into a capacity";
  static constexpr bool maximize = true;
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Bits;

  void declare(metaopt::Parameters& parameters) {
    parameters.file("instance", path_, "A table with weights and values, or a count, a capacity and the items");
    parameters.number("capacity", reading_.capacity, {0, greatest_total},
                      "The most that the items may weigh, in place of the file's");
    reading_.table.declare(parameters);
    parameters.number("n", size_, {1, most_items}, "Without --instance: this many random items (50 if absent)");
    parameters.number("instance-seed", seed_, {0, metaopt::infinity}, "Fixes the random items");
  }

  void prepare() {
    if (path_.empty()) {
      size_ = size_.value_or(50);
    } else if (size_) {
      throw metaopt::InputError("--n generates items, so it cannot go with --instance");
    }
    Listing listing = size_ ? generate_listing(*size_, seed_)
                            : read_listing(metaopt::read_text_file(path_, 5 * most_items), path_, reading_);
    if (reading_.capacity) listing.capacity = reading_.capacity;
    if (!listing.capacity) throw metaopt::InputError(path_ + " is a table of items; give the capacity with --capacity");
    if (listing.weights.empty()) throw metaopt::InputError(path_ + " has no items");
    instance_.emplace(std::move(listing));
    if (const std::string lost = instance_->lost_digits(); !lost.empty()) metaopt::warn(path_ + ": " + lost);
  }

  /// No flip improves a full knapsack, so items must be exchanged. Annealing cools as long as the first of these needs.
  void recommend(metaopt::Recommendations& recommendations) const {
    recommendations.add("neighborhood", "swap,flip,one-for-two");
    recommendations.add("ils.strength", "4");
    recommendations.add("auto.heuristic", "ils");
    // Backtracking nearly always ends, and a node's bound takes time in proportion to the items.
    recommendations.add("auto.proof-evals",
                        std::to_string(2 * instance_->size() + 4'000'000'000 / (instance_->size() + 50)).c_str());
  }

  [[nodiscard]] Encoding encoding() const { return Encoding(instance_->size()); }
  [[nodiscard]] double evaluate(Packing packing) const {
    return instance_->as_profit(instance_->total(packing).profit);
  }
  [[nodiscard]] double violation(Packing packing) const {
    return instance_->overweight(instance_->total(packing).weight);
  }
  [[nodiscard]] double best_possible() const {
    return instance_->as_profit(instance_->bound(0, instance_->capacity()));
  }
  [[nodiscard]] double worst_possible() const { return 0; }

  void greedy(std::span<std::uint8_t> packing, metaopt::Rng& rng) const {
    std::ranges::fill(packing, 0);
    Wide room = instance_->capacity();
    fill(*instance_, packing, room, 0, rng);
  }

  void repair(std::span<std::uint8_t> packing, metaopt::Rng& rng) const { knapsack::repair(*instance_, packing, rng); }
  [[nodiscard]] State state() const { return State(*instance_); }
  [[nodiscard]] Tree tree(metaopt::TreeOptions options) const {
    if (options.exhaustive) return {*instance_, nullptr, options};
    std::call_once(bound_settled_, [&] {
      if (CloseBound::is_needed(*instance_)) close_bound_.emplace(*instance_);
    });
    return {*instance_, close_bound_ ? &*close_bound_ : nullptr, options};
  }

  [[nodiscard]] std::string describe_instance() const {
    if (path_.empty()) return "";
    const std::size_t size = instance_->size();
    return std::to_string(size) + (size == 1 ? " item; " : " items; ") + instance_->listing().layout;
  }
  void tabulate(Packing packing, metaopt::abi::Rows& rows) const { knapsack::tabulate(*instance_, packing, rows); }
  void read(std::string_view text, std::span<std::uint8_t> packing) const { read_packing(text, packing); }

  void measure(Packing packing, metaopt::Measures& measures) const {
    measures.add("weight", instance_->as_weight(instance_->total(packing).weight));
  }

  [[nodiscard]] std::string describe_position(std::size_t item) const {
    const std::vector<std::string>& names = instance_->listing().names;
    return names.empty() ? "item " + std::to_string(item + 1) : names[item];
  }
  [[nodiscard]] std::string describe_value(std::size_t /*item*/, std::uint8_t packed) const {
    return packed != 0 ? "packed" : "left out";
  }

  [[nodiscard]] std::string draw_text(Packing packing) const { return knapsack::draw_text(*instance_, packing); }
  [[nodiscard]] std::string draw_svg(Packing packing, std::span<const std::uint8_t> placed) const {
    return knapsack::draw_svg(*instance_, packing, placed);
  }

 private:
  std::string path_;
  Reading reading_;
  std::optional<std::size_t> size_;
  std::uint64_t seed_ = 1;
  std::optional<Instance> instance_;
  // Made for the first tree, since only backtracking needs it.
  mutable std::once_flag bound_settled_;
  mutable std::optional<CloseBound> close_bound_;
};

}  // namespace knapsack

METAOPT_PLUGIN(knapsack::Problem)
