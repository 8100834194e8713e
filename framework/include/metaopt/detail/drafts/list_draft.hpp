#pragma once

#include <metaopt/drafts/working_draft.hpp>
#include <metaopt/routes.hpp>

namespace metaopt::drafts {

/// A draft of routes, or of a permutation, which is taken as one route.
class ListDraft : public WorkingDraft {
 public:
  void load(const void* genome) override {
    const std::vector<Items> given = routes_.split({static_cast<const std::uint32_t*>(genome), routes_.length()});
    for (std::size_t list = 0; list < given.size(); ++list) set_list(list, given[list]);
  }

  void write(void* genome) override { routes_.join(all_, {static_cast<std::uint32_t*>(genome), routes_.length()}); }

 protected:
  ListDraft(const abi::Problem& problem, const Routes& routes)
      : WorkingDraft(routes.items(), routes.lists(), problem.view<Distances>()),
        routes_(routes),
        open_lists_(routes.lists()),
        is_empty_(routes.lists()) {}

  void on_change(std::size_t list) override {
    const std::uint8_t is_empty = all_[list].empty() ? 1 : 0;
    if (std::exchange(is_empty_[list], is_empty) != is_empty) open_count_ = 0;
  }

  /// Those worth trying: of empty lists that are alike, only the first.
  abi::Positions open_lists() {
    if (open_count_ > 0) return {open_lists_.data(), open_count_};
    first_empty_ = nowhere;
    for (std::uint32_t list = 0; list < lists(); ++list) {
      if (all_[list].empty()) first_empty_ = std::min(first_empty_, list);
      const bool is_spare = all_[list].empty() && list != first_empty_ && routes_.fleet() == Routes::Fleet::alike;
      if (!is_spare) open_lists_[open_count_++] = list;
    }
    return {open_lists_.data(), open_count_};
  }

  /// As of the last call of `open_lists`.
  [[nodiscard]] std::uint32_t first_empty() const { return first_empty_; }

  Routes routes_;

 private:
  List open_lists_;
  std::uint32_t first_empty_ = nowhere;
  std::size_t open_count_ = 0;  ///< 0 while they are to be listed anew
  std::vector<std::uint8_t> is_empty_;
};

}  // namespace metaopt::drafts
