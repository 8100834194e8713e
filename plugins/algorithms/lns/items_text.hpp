#pragma once

#include <metaopt/draft.hpp>
#include <metaopt/drafts/make_draft.hpp>
#include <metaopt/string_sink.hpp>
#include <string>

namespace lns {

/// "city 3, city 8 and 12 more", in the problem's own words if it has any. People count from 1, but a model's routes
/// from 0.
inline std::string items_text(const metaopt::abi::Problem& problem, metaopt::Draft::Items items) {
  constexpr std::size_t most_named = 12;
  metaopt::StringSink sink;
  std::string& text = sink.text;
  const std::string_view encoding = problem.encoding().name();
  const bool are_routes = metaopt::drafts::routes_in(problem.encoding()).has_value();
  const bool are_positions = encoding != metaopt::Permutation::name && !are_routes;
  const std::uint32_t first = are_routes && problem.view<metaopt::abi::Variables>() != nullptr ? 0 : 1;
  const auto* words = problem.view<metaopt::abi::Words>();
  for (const std::uint32_t item : items.first(std::min(items.size(), most_named))) {
    if (!text.empty()) text += ", ";
    const std::size_t before = text.size();
    if (words != nullptr && are_positions) words->position(item, sink);
    if (words != nullptr && !are_positions) words->choice({0, static_cast<std::int32_t>(item)}, sink);
    if (text.size() == before) text += (are_positions ? "gene " : "") + std::to_string(item + first);
  }
  return items.size() > most_named ? text + " and " + std::to_string(items.size() - most_named) + " more" : text;
}

}  // namespace lns
