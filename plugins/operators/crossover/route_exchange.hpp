#pragma once

#include <algorithm>
#include <vector>

#include <metaopt/plugin.hpp>
#include <metaopt/routes.hpp>

namespace metaopt::crossover {

struct RouteExchange {
  static constexpr auto name = "route-exchange";
  static constexpr auto summary = "Takes a few whole routes from the other parent";
  static constexpr bool is_default = true;
  using Encoding = Routes;

  /// Each taken route replaces the one of its number. What that leaves out joins the item that it follows in the other
  /// parent.
  void cross(Routes::Items own, Routes::Items other, std::span<Routes::Gene> child, Rng& rng,
             const Context<Encoding>& context) const {
    const Routes& routes = context.encoding();
    const std::vector<Routes::Items> own_lists = routes.split(own);
    const std::vector<Routes::Items> other_lists = routes.split(other);
    std::vector<std::vector<Routes::Gene>> lists(routes.lists());
    std::vector<std::size_t> list_of(routes.items(), routes.lists());
    const auto add = [&](std::size_t list, Routes::Gene item, auto where) {
      if (list_of[item] < routes.lists()) return;
      lists[list].insert(where, item);
      list_of[item] = list;
    };

    const std::size_t first = rng.below(routes.lists());
    const std::size_t count = 1 + rng.below((routes.lists() + 2) / 3);
    for (std::size_t i = 0; i < routes.lists(); ++i) {
      const std::size_t list = (first + i) % routes.lists();
      // Of a single route, only its start is taken.
      const Routes::Items taken = routes.lists() == 1 ? other.first(rng.below(other.size())) : other_lists[list];
      for (const Routes::Gene item : i < count ? taken : own_lists[list]) add(list, item, lists[list].end());
    }
    for (const Routes::Gene item : routes.lists() == 1 ? own : Routes::Items()) add(0, item, lists[0].end());

    for (std::size_t list = 0; list < routes.lists(); ++list) {
      const Routes::Items items = other_lists[list];
      for (std::size_t i = 0; i < items.size(); ++i) {
        if (list_of[items[i]] < routes.lists()) continue;
        const std::size_t to = i > 0 ? list_of[items[i - 1]] : list;
        add(to, items[i], i > 0 ? std::ranges::find(lists[to], items[i - 1]) + 1 : lists[to].begin());
      }
    }
    routes.join(lists, child);
  }
};

}  // namespace metaopt::crossover
