#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <metaopt/abi/algorithm.hpp>
#include <metaopt/abi/rebuilding.hpp>
#include <metaopt/detail/cheapest_offer.hpp>
#include <metaopt/error.hpp>
#include <metaopt/genome.hpp>
#include <metaopt/views.hpp>

namespace metaopt::drafts {

/// A Draft as an algorithm holds it. A step is `begin`, a ruin, a recreate, `finish`, and then `keep` or `undo`.
/// Undoing takes time only for the lists that the step has touched.
class WorkingDraft : public abi::Draft {
 public:
  using List = std::vector<std::uint32_t>;

  virtual ~WorkingDraft() = default;
  WorkingDraft(const WorkingDraft&) = delete;
  WorkingDraft& operator=(const WorkingDraft&) = delete;

  virtual void load(const void* genome) = 0;
  /// While no item is removed.
  virtual void write(void* genome) = 0;

  struct Step {
    std::uint64_t allowance = unlimited;  ///< of evaluations. Once they are used up, prices mean nothing
    const StopFlag* stop = nullptr;       ///< likewise once this is set
    Rng rng = Rng();                      ///< for choices of its own, such as which places of a long list to try
    double weight = 0;                    ///< of a violation in a price; with 0 it goes before all cost
    Score record = Score::worst();        ///< see `best_seen`
  };

  void begin(const Step& step) {
    step_ = step;
    spent_ = 0;
    is_cut_short_ = false;
    best_seen_.clear();
    on_begin();
  }
  /// If the genome has more than the items: before the ruin, and after the recreate.
  virtual void shake_other_genes() {}
  virtual void improve_other_genes() {}
  /// The score, once all items are back.
  virtual Score finish() = 0;
  [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  /// The best genome that was evaluated on the way, and its score. It is empty unless it beats the step's `record`.
  [[nodiscard]] std::pair<const Genome&, Score> best_seen() const { return {best_seen_, step_.record}; }

  /// Whether the step has changed the solution.
  [[nodiscard]] virtual bool differs() const {
    return std::ranges::any_of(touched_, [&](std::uint32_t list) { return all_[list] != before_[list]; });
  }
  virtual void keep() {
    for (const std::uint32_t list : touched_) is_touched_[list] = 0;
    touched_.clear();
  }
  virtual void undo() {
    for (const std::uint32_t list : touched_) {
      all_[list].swap(before_[list]);
      adopt(list);
    }
    WorkingDraft::keep();
  }

  void remove(std::size_t item) override {
    if (!is_placed(item)) return;
    const std::uint32_t list = list_of_item_[item];
    const auto index = static_cast<std::ptrdiff_t>(index_of(item));
    touch(list).erase(all_[list].begin() + index);
    list_of_item_[item] = nowhere;
    removed_items_.push_back(static_cast<std::uint32_t>(item));
    publish(list);
  }

  void insert(std::size_t item, abi::Place place) override {
    require_removed(item);
    if (place.list >= lists() || place.index > all_[place.list].size())
      throw std::out_of_range("there is no such place");
    touch(place.list).insert(all_[place.list].begin() + place.index, static_cast<std::uint32_t>(item));
    list_of_item_[item] = place.list;
    removed_items_.erase(std::ranges::find(removed_items_, item));
    publish(place.list);
  }

  Items related(std::size_t item) override {
    constexpr std::size_t reach = 32;
    require_item(item);
    if (distances_ != nullptr) return {distances_->near(static_cast<std::uint32_t>(item)), distances_->near_count()};
    beside_.clear();
    if (!is_placed(item)) return beside_;
    const Items all = list(list_of(item));
    const std::size_t index = index_of(item);
    for (std::size_t gap = 1; gap <= reach; ++gap) {
      if (index + gap < all.size()) beside_.push_back(all[index + gap]);
      if (gap <= index) beside_.push_back(all[index - gap]);
    }
    return beside_;
  }

  abi::Offer cheapest(std::size_t item, double blink, Rng& rng) override {
    detail::CheapestOffer choice(blink, rng);
    for (const auto& [place, price] : offers(item)) choice.consider(place, price);
    return choice.best();
  }

  [[nodiscard]] double bulk(std::size_t /*item*/) const override { return 0; }
  [[nodiscard]] double remoteness(std::size_t /*item*/) const override { return 0; }

  double room(std::size_t /*list*/) override { return 0; }

 protected:
  /// `distances` may be null.
  WorkingDraft(std::size_t item_count, std::size_t list_count, const Distances* distances)
      : all_(list_count),
        distances_(distances),
        list_of_item_(item_count),
        views_(list_count),
        before_(list_count),
        is_touched_(list_count) {
    list_of_ = {list_of_item_.data(), item_count};
    lists_ = views_.data();
    list_count_ = list_count;
  }

  virtual void on_begin() {}
  virtual void on_change(std::size_t /*list*/) {}

  void set_list(std::size_t list, Items items) {
    all_[list].assign(items.begin(), items.end());
    adopt(static_cast<std::uint32_t>(list));
  }

  /// Counts evaluations. False if they cannot be afforded; they must then not be made.
  bool spend(std::uint64_t count) {
    is_cut_short_ = is_cut_short_ || count > step_.allowance - spent_ ||
                    (step_.stop != nullptr && step_.stop->load(std::memory_order_relaxed));
    if (!is_cut_short_) spent_ += count;
    return !is_cut_short_;
  }

  template <class Gene>
  Score evaluate(const abi::Problem& problem, const std::vector<Gene>& genes) {
    if (!spend(1)) return Score::worst();
    const Score score = problem.evaluate(genes.data());
    if (score < step_.record) {
      const std::span<const std::byte> bytes = std::as_bytes(std::span(genes));
      best_seen_.assign(bytes.begin(), bytes.end());
      step_.record = score;
    }
    return score;
  }

  [[nodiscard]] Score weighed(Score score) const { return detail::weighed(score, step_.weight); }

  void require_item(std::size_t item) const { static_cast<void>(is_placed(item)); }
  void require_placed(std::size_t item) const { static_cast<void>(list_of(item)); }
  void require_removed(std::size_t item) const {
    if (is_placed(item)) refuse("it must first remove the item ", item);
  }

  std::vector<List> all_;
  std::vector<abi::Offer> offers_;
  Step step_;

 private:
  List& touch(std::uint32_t list) {
    if (std::exchange(is_touched_[list], 1) == 0) {
      before_[list] = all_[list];
      touched_.push_back(list);
    }
    return all_[list];
  }

  void publish(std::uint32_t list) {
    views_[list] = {all_[list].data(), all_[list].size()};
    removed_ = {removed_items_.data(), removed_items_.size()};
    on_change(list);
  }

  void adopt(std::uint32_t list) {
    for (const std::uint32_t item : all_[list]) list_of_item_[item] = list;
    removed_items_.clear();
    publish(list);
  }

  const Distances* distances_;
  List list_of_item_;
  List removed_items_;
  std::vector<abi::Positions> views_;
  List beside_;

  // Of the step under way.
  std::vector<List> before_;
  std::vector<std::uint8_t> is_touched_;
  List touched_;
  std::uint64_t spent_ = 0;
  Genome best_seen_;
  bool is_cut_short_ = false;
};

}  // namespace metaopt::drafts
