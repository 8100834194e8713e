#pragma once

#include <algorithm>
#include <metaopt/draft.hpp>
#include <metaopt/drafts/make_draft.hpp>
#include <metaopt/string_sink.hpp>
#include <string>
#include <vector>

namespace lns {

/// Tells a replay of the items that a step has removed, in the problem's own words if it has any.
class RemovedItems {
 public:
  RemovedItems(const metaopt::abi::Problem& problem, metaopt::Draft::Items items)
      : problem_(problem), items_(items.begin(), items.end()) {}

  /// "city 3, city 8 and 12 more"
  [[nodiscard]] std::string names() const {
    std::string text;
    for (const std::uint32_t item : named()) text += (text.empty() ? "" : ", ") + name_of(item);
    return items_.size() > most_named ? text + " and " + std::to_string(items_.size() - most_named) + " more" : text;
  }

  /// Where they are in the genome. Empty unless it is nothing but routes.
  [[nodiscard]] std::vector<std::uint32_t> positions(const void* genome) const {
    std::vector<std::uint32_t> found;
    for (std::uint32_t position = 0; routes_ != nullptr && position < routes_->length(); ++position) {
      if (std::ranges::count(items_, static_cast<const std::uint32_t*>(genome)[position]) > 0)
        found.push_back(position);
    }
    return found;
  }

  /// ": Ash first in route 1, Elm after Oak in route 2". Empty likewise.
  [[nodiscard]] std::string places(const void* genome) const {
    if (routes_ == nullptr) return "";
    std::string text;
    std::size_t number = 0;
    for (const auto route : routes_->split({static_cast<const std::uint32_t*>(genome), routes_->length()})) {
      if (!route.empty() || routes_->fleet() != metaopt::Routes::Fleet::alike) ++number;
      for (std::size_t stop = 0; stop < route.size(); ++stop) {
        if (std::ranges::count(named(), route[stop]) == 0) continue;
        text += (text.empty() ? ": " : ", ") + name_of(route[stop]);
        text += stop == 0 ? " first" : " after " + name_of(route[stop - 1]);
        text += " in route " + std::to_string(number);
      }
    }
    return text;
  }

 private:
  static constexpr std::size_t most_named = 12;

  [[nodiscard]] metaopt::Draft::Items named() const { return {items_.data(), std::min(items_.size(), most_named)}; }

  /// People count from 1, but a model's routes from 0.
  [[nodiscard]] std::string name_of(std::uint32_t item) const {
    const bool are_routes = metaopt::drafts::routes_in(problem_.encoding()).has_value();
    const bool are_positions =
        std::string_view(problem_.encoding().name()) != metaopt::Permutation::name && !are_routes;
    metaopt::StringSink sink;
    if (const auto* words = problem_.view<metaopt::abi::Words>())
      are_positions ? words->position(item, sink) : words->choice({0, static_cast<std::int32_t>(item)}, sink);
    if (!sink.text.empty()) return sink.text;
    return (are_positions ? "gene " : "") + std::to_string(item + (are_routes && is_model_ ? 0 : 1));
  }

  const metaopt::abi::Problem& problem_;
  std::vector<std::uint32_t> items_;
  bool is_model_ = problem_.view<metaopt::abi::Variables>() != nullptr;
  const metaopt::Routes* routes_ = metaopt::Routes::of(problem_.encoding());
};

}  // namespace lns
