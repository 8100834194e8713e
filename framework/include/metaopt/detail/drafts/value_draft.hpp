#pragma once

#include <bit>
#include <cstring>
#include <memory>
#include <numeric>

#include <metaopt/drafts/working_draft.hpp>
#include <metaopt/encodings.hpp>

namespace metaopt::drafts {

/// A draft of integers or bits. A removed position has a random value until it gets its place, whose index is its
/// value counted from the lower bound. The problem's state prices values if it knows `assign`.
template <class Bounded>
class ValueDraft final : public WorkingDraft {
  using Gene = typename Bounded::Gene;

 public:
  explicit ValueDraft(const abi::Problem& problem)
      : WorkingDraft(problem.encoding().length(), 1, nullptr),
        problem_(problem),
        bounds_(*static_cast<const Bounded*>(problem.encoding().typed())),
        genes_(bounds_.length()),
        state_(problem.state()) {
    if (state_ && !state_->knows(moves::assign)) state_.reset();
    List positions(genes_.size());
    std::iota(positions.begin(), positions.end(), 0);
    set_list(0, positions);
  }

  void load(const void* genome) override {
    std::memcpy(genes_.data(), genome, genes_.size() * sizeof(Gene));
    if (state_) state_->reset(genes_.data(), nullptr);
  }
  void write(void* genome) override { std::memcpy(genome, genes_.data(), genes_.size() * sizeof(Gene)); }

  Score finish() override { return evaluate(); }

  [[nodiscard]] bool differs() const override {
    return std::ranges::any_of(old_genes_, [&](const auto& old) { return genes_[old.first] != old.second; });
  }
  void keep() override {
    old_genes_.clear();
    WorkingDraft::keep();
  }
  void undo() override {
    for (auto old = old_genes_.rbegin(); old != old_genes_.rend(); ++old) assign(old->first, old->second);
    old_genes_.clear();
    WorkingDraft::undo();
  }

  void remove(std::size_t item) override {
    if (!is_placed(item)) return;
    WorkingDraft::remove(item);
    old_genes_.emplace_back(item, genes_[item]);
    assign(item, bounds_.random_gene(item, step_.rng));
  }

  void insert(std::size_t item, abi::Place place) override {
    require_removed(item);
    if (place.list > 0 || place.index >= values_at(item)) throw std::out_of_range("there is no such place");
    const auto index = std::ranges::lower_bound(all_[0], item) - all_[0].begin();
    WorkingDraft::insert(item, {0, static_cast<std::uint32_t>(index)});
    assign(item, value_of(item, place));
  }

  /// That of some other value.
  Score price_of_removal(std::size_t item) override {
    require_placed(item);
    const std::size_t other =
        (index_at(item, genes_[item]) + 1 + step_.rng.below(values_at(item) - 1)) % values_at(item);
    return price_of(item, value_of(item, {0, static_cast<std::uint32_t>(other)}));
  }

  /// Of very many values: the one before the removal, and others at all distances from it.
  std::span<const abi::Offer> offers(std::size_t item) override {
    constexpr std::size_t most_values = 32;
    require_removed(item);
    const std::size_t count = values_at(item);
    const auto old = index_at(item, std::ranges::find(old_genes_, item, &Old::first)->second);
    offers_.resize(std::min(count, most_values));
    for (std::size_t i = 0; i < offers_.size(); ++i) {
      const std::size_t reach = i == 0 ? 0 : std::size_t{1} << step_.rng.below(std::bit_width(count));
      const std::size_t low = old - std::min(old, reach);
      const std::size_t index =
          count <= most_values ? i : low + step_.rng.below(std::min(count, old + reach + 1) - low);
      offers_[i].place = {0, static_cast<std::uint32_t>(index)};
      offers_[i].price = price_of(item, value_of(item, offers_[i].place));
    }
    return offers_;
  }

 private:
  using Old = std::pair<std::size_t, Gene>;

  [[nodiscard]] std::size_t index_at(std::size_t item, Gene gene) const {
    return static_cast<std::size_t>(std::int64_t{gene} - bounds_.lower(item));
  }
  [[nodiscard]] std::size_t values_at(std::size_t item) const { return index_at(item, bounds_.upper(item)) + 1; }
  [[nodiscard]] Gene value_of(std::size_t item, abi::Place place) const {
    return static_cast<Gene>(bounds_.lower(item) + std::int64_t{place.index});
  }

  Score evaluate() { return WorkingDraft::evaluate(problem_, genes_); }

  void assign(std::size_t item, Gene gene) {
    if (state_ && gene != genes_[item]) state_->apply(genes_.data(), Move::assign(item, gene));
    genes_[item] = gene;
  }

  Score price_of(std::size_t item, Gene gene) {
    Score price;
    if (state_) {
      const Move move = Move::assign(item, gene);
      if (spend(1)) state_->score(genes_.data(), {}, &move, 1, &price);
      return weighed(price);
    }
    const Gene present = std::exchange(genes_[item], gene);
    price = evaluate();
    genes_[item] = present;
    return weighed(price);
  }

  const abi::Problem& problem_;
  const Bounded& bounds_;
  std::vector<Gene> genes_;
  std::unique_ptr<abi::State> state_;
  std::vector<Old> old_genes_;  ///< of the step under way
};

}  // namespace metaopt::drafts
