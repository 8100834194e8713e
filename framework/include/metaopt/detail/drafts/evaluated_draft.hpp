#pragma once

#include <optional>

#include <metaopt/detail/drafts/list_draft.hpp>

namespace metaopt::drafts {

/// For a problem that has only `evaluate`, which needs every item. So the removed ones wait at the end of the last
/// list.
class EvaluatedDraft final : public ListDraft {
 public:
  EvaluatedDraft(const abi::Problem& problem, const Routes& routes)
      : ListDraft(problem, routes), problem_(problem), genes_(routes.length()) {}

  Score finish() override {
    if (known_) return *known_;
    write(genes_.data());
    return evaluate();
  }

  void insert(std::size_t item, abi::Place place) override {
    ListDraft::insert(item, place);
    if (item != offered_ || !removed().empty() || !was_last_) return;
    for (std::size_t i = 0; i < scores_.size(); ++i) {
      if (offers_[i].place.list == place.list && offers_[i].place.index == place.index) known_ = scores_[i];
    }
  }

  void remove(std::size_t item) override {
    ListDraft::remove(item);
    on_begin();
  }

  Score price_of_removal(std::size_t item) override {
    require_placed(item);
    write_with_waiting(nowhere);
    const auto at = std::ranges::find(genes_, item);
    std::rotate(at, at + 1, genes_.end());
    return weighed(evaluate());
  }

  std::span<const abi::Offer> offers(std::size_t item) override {
    require_removed(item);
    offered_ = item;
    was_last_ = removed().size() == 1;
    choose_places();
    scores_.clear();
    if (is_cut_short()) return offers_;
    write_with_waiting(item);
    std::size_t at = 0;     // where the item is, which moves from left to right
    std::size_t start = 0;  // of the list, without the item
    std::size_t list = 0;
    for (auto& [place, price] : offers_) {
      for (; list < place.list; ++list) start += all_[list].size() + 1;
      for (; at < start + place.index; ++at) std::swap(genes_[at], genes_[at + 1]);
      price = weighed(scores_.emplace_back(evaluate()));
    }
    return offers_;
  }

 private:
  static constexpr std::size_t most_places = 200;

  void on_begin() override {
    known_.reset();
    offered_ = nowhere;
  }

  Score evaluate() { return ListDraft::evaluate(problem_, genes_); }

  /// The `leading` item comes first of all.
  void write_with_waiting(std::size_t leading) {
    auto next = genes_.begin();
    if (leading != nowhere) *next++ = static_cast<std::uint32_t>(leading);
    for (std::size_t list = 0; list < lists(); ++list) {
      if (list > 0) *next++ = static_cast<std::uint32_t>(items() + list - 1);
      next = std::ranges::copy(all_[list], next).out;
    }
    std::ranges::remove_copy(removed(), next, leading);
  }

  /// All, in order. Of too many, a random share.
  void choose_places() {
    offers_.clear();
    const abi::Positions open = open_lists();
    const double share = static_cast<double>(most_places) / static_cast<double>(items() + open.size);
    for (const std::uint32_t list : std::span(open.data, open.size)) {
      for (std::uint32_t index = 0; index <= all_[list].size(); ++index) {
        if (share >= 1 || offers_.empty() || step_.rng.chance(share)) offers_.push_back({{list, index}});
      }
    }
  }

  const abi::Problem& problem_;
  List genes_;
  std::vector<Score> scores_;      ///< of `offers_`, unweighed
  std::size_t offered_ = nowhere;  ///< the item of `offers_`
  bool was_last_ = false;          ///< no other was waiting then, so its prices are whole scores
  std::optional<Score> known_;
};

}  // namespace metaopt::drafts
