#pragma once

#include <memory>

#include <metaopt/detail/drafts/list_draft.hpp>

namespace metaopt::drafts {

/// For a problem that prices insertions itself. It never evaluates a whole genome.
class PricedDraft final : public ListDraft {
 public:
  /// `offset` is that of the routes in a genome, in bytes.
  PricedDraft(const abi::Problem& problem, const Routes& routes, std::size_t offset)
      : ListDraft(problem, routes),
        insertions_(problem.view<abi::PricesInsertions>()->insertions()),
        whole_(insertions_->as<abi::WholeSolution>()),
        offset_(offset),
        scores_(routes.lists()),
        is_stale_(routes.lists()) {
    offers_.resize(routes.length() + 1);
  }

  void load(const void* genome) override {
    if (whole_ != nullptr) whole_->load(genome);
    ListDraft::load(static_cast<const std::byte*>(genome) + offset_);
  }
  void write(void* genome) override {
    ListDraft::write(static_cast<std::byte*>(genome) + offset_);
    if (is_rescored_whole()) whole_->write(genome);
  }

  void shake_other_genes() override {
    if (is_rescored_whole()) spend(whole_->shake(step_.rng));
  }
  void improve_other_genes() override {
    if (is_rescored_whole()) spend(whole_->improve(step_.weight, step_.rng));
  }
  [[nodiscard]] bool differs() const override {
    return ListDraft::differs() || (whole_ != nullptr && whole_->differs());
  }
  void keep() override {
    ListDraft::keep();
    if (whole_ != nullptr) whole_->keep();
  }
  void undo() override {
    ListDraft::undo();
    if (whole_ != nullptr) whole_->undo();
  }

  /// The lists are added up afresh, so that no rounding error is carried from step to step.
  Score finish() override {
    spend(1);
    if (is_rescored_whole()) return whole_->score();
    rescore();
    Score sum;
    for (const Score& part : scores_) sum = {sum.violation + part.violation, sum.cost + part.cost};
    return sum;
  }

  Items related(std::size_t item) override {
    require_item(item);
    const abi::Positions near = insertions_->related(item);
    return near.size > 0 ? Items(near.data, near.size) : ListDraft::related(item);
  }

  Score price_of_removal(std::size_t item) override {
    require_placed(item);
    if (!spend(1)) return {};
    rescore();
    const std::size_t list = list_of(item);
    const Score before = whole_ != nullptr ? whole_->score() : scores_[list];
    without_ = all_[list];
    std::erase(without_, item);
    const Score after = insertions_->score(list, {without_.data(), without_.size()});
    on_change(list);  // the problem has last seen another
    const auto rise = [](double from, double to) { return from == to ? 0 : to - from; };
    return weighed({rise(before.violation, after.violation), rise(before.cost, after.cost)});
  }

  std::span<const abi::Offer> offers(std::size_t item) override {
    offers_[0] = {};
    if (!may_price(item)) return {offers_.data(), 1};
    const std::size_t count = insertions_->price(*this, {item, lists_for(item), step_.weight}, offers_.data());
    spend(count);
    return {offers_.data(), count};
  }

  abi::Offer cheapest(std::size_t item, double blink, Rng& rng) override {
    abi::Offer best;
    if (may_price(item)) spend(insertions_->cheapest(*this, {item, lists_for(item), step_.weight}, blink, rng, best));
    return best;
  }

  [[nodiscard]] double bulk(std::size_t item) const override { return insertions_->bulk(item); }
  [[nodiscard]] double remoteness(std::size_t item) const override { return insertions_->remoteness(item); }

  double room(std::size_t number) override {
    static_cast<void>(list(number));
    rescore();
    return std::max(bulk(0) - insertions_->overload(number, 0), 0.0);
  }

 private:
  void on_change(std::size_t list) override {
    ListDraft::on_change(list);
    if (std::exchange(is_stale_[list], 1) == 0) stale_.push_back(static_cast<std::uint32_t>(list));
  }

  void rescore() {
    for (const std::uint32_t list : stale_) {
      scores_[list] = insertions_->score(list, lists_[list]);
      is_stale_[list] = 0;
    }
    stale_.clear();
  }

  bool is_rescored_whole() {
    if (whole_ != nullptr) rescore();
    return whole_ != nullptr;
  }

  /// Of very many lists: those of the items near this one, and the first that is empty.
  abi::Positions lists_for(std::size_t item) {
    constexpr std::size_t most_lists = 150;
    const abi::Positions open = open_lists();
    if (open.size <= most_lists || whole_ != nullptr) return open;
    near_lists_.clear();
    const abi::Positions near = insertions_->related(item);
    for (const std::uint32_t other : std::span(near.data, near.size)) {
      if (is_placed(other) && std::ranges::count(near_lists_, list_of(other)) == 0)
        near_lists_.push_back(static_cast<std::uint32_t>(list_of(other)));
    }
    if (near_lists_.empty()) return open;
    if (first_empty() != nowhere) near_lists_.push_back(first_empty());
    return {near_lists_.data(), near_lists_.size()};
  }

  bool may_price(std::size_t item) {
    require_removed(item);
    rescore();
    return !is_cut_short();
  }

  std::unique_ptr<abi::Insertions> insertions_;
  abi::WholeSolution* whole_;
  std::size_t offset_;
  std::vector<Score> scores_;
  std::vector<std::uint8_t> is_stale_;
  List stale_;
  List without_;
  List near_lists_;
};

}  // namespace metaopt::drafts
