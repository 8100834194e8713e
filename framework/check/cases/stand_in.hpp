#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <metaopt/abi/objectives.hpp>
#include <metaopt/views.hpp>
#include <mutex>
#include <vector>

#include "host/configure/bare_problem.hpp"

namespace metaopt::check {

/// A problem for any encoding, on which operators and algorithms are tried. A permutation is a round trip, and offers
/// its distances; any other genome gets a rugged objective that leaves something to climb.
class StandIn final : public host::BareProblem, private Distances, private abi::BudgetSpent {
 public:
  static constexpr auto name = "check-stand-in";

  /// An awkward one has one-way distances or, with another encoding, is maximised under a constraint.
  StandIn(std::unique_ptr<abi::Encoding> encoding, Rng rng, bool awkward);

  /// Lists whichever stand-in was last `offered` as a problem for a registry.
  static const abi::Descriptor& descriptor();
  static inline StandIn* offered = nullptr;

  /// Before it is used. It is no better than a random one.
  void add_greedy_start() { traits_.greedy = true; }
  /// Before it is used. The new one runs against the first, with many ties.
  void add_second_objective();

  bool offers_view = true;
  double share_spent = 0;  ///< of the budget, as operators see it outside a run
  mutable std::atomic<bool> gave_view = false;
  mutable std::atomic<std::uint64_t> evaluations = 0;
  /// A digest of all genomes evaluated, in whatever order.
  mutable std::atomic<std::uint64_t> trail = 0;

  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] const abi::Encoding& encoding() const override { return *encoding_; }
  void evaluate_all(std::span<abi::Evaluation> rows, const StopFlag* stop) const override;
  void greedy(void* genome, Rng& rng) const override { encoding_->randomize(genome, rng); }
  [[nodiscard]] abi::Tree* tree(TreeOptions /*options*/) const override { return encoding_->enumerate(); }
  [[nodiscard]] const void* find_view(const char* view_id) const override;

 private:
  [[nodiscard]] double share() const override { return share_spent; }
  [[nodiscard]] bool symmetric() const override { return !awkward_; }
  [[nodiscard]] double distance(std::uint32_t from, std::uint32_t to) const override;
  [[nodiscard]] std::size_t near_count() const override { return std::min<std::size_t>(places_.size() - 1, 8); }
  [[nodiscard]] const std::uint32_t* near(std::uint32_t from) const override {
    return near_.data() + from * near_count();
  }
  void find_near() const;
  [[nodiscard]] Score score_of(const void* genome) const;

  std::unique_ptr<abi::Encoding> encoding_;
  bool awkward_;
  bool own_genes_;
  Traits traits_;
  std::array<abi::Objectives::Objective, 2> both_;
  abi::Objectives several_;
  std::vector<std::pair<double, double>> places_;
  mutable std::once_flag near_found_;
  mutable std::vector<std::uint32_t> near_;
};

}  // namespace metaopt::check
