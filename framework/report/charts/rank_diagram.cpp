#include "report/charts/rank_diagram.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace metaopt::report {

Chart rank_diagram(const std::vector<MeanRank>& ranks, double critical, bool any_differ) {
  constexpr double left = 205;
  constexpr double axis = 62;
  const auto count = static_cast<double>(ranks.size());
  const double unit = (chart_width - 10 - left) / std::max(count - 1, critical);
  const auto x_of = [&](double rank) { return left + unit * (rank - 1); };

  std::string content = fmt::format(R"(<path class="rule" d="M{0} 12v12m0-6h{1:.1f}m0-6v12M{0} {2}H{3:.1f}"/>)", left,
                                    unit * critical, axis, x_of(count));
  content += text_at("ending title", left - 10, 22, fmt::format("critical difference {:.2f}", critical));
  content += text_at("ending title", left - 10, axis - 10, "mean rank");
  for (std::size_t rank = 1; rank <= ranks.size(); rank += 1 + static_cast<std::size_t>(24 / unit)) {
    const double at = x_of(static_cast<double>(rank));
    content += fmt::format(R"(<path class="rule" d="M{:.1f} {}v-5"/>)", at, axis);
    content += text_at("centred", at, axis - 10, std::to_string(rank));
  }

  double y = axis + 12;
  std::string ties;
  for (std::size_t first = 0, last = 0; first < ranks.size(); ++first) {
    const std::size_t last_before = last;
    while (last + 1 < ranks.size() && (!any_differ || ranks[last + 1].rank - ranks[first].rank <= critical)) ++last;
    if (last == first || last == last_before) continue;
    ties += fmt::format(R"(<path class="tie" d="M{:.1f} {}H{:.1f}"/>)", x_of(ranks[first].rank) - 2, y,
                        x_of(ranks[last].rank) + 2);
    y += 9;
  }
  for (const auto& [name, rank] : ranks) {
    const std::vector<std::string> lines = wrapped(name.label, 24);
    y += line_height * static_cast<double>(lines.size()) + 8;
    content += name_at(0, y + 10 - line_height * static_cast<double>(lines.size()), lines);
    content += series_group(name.series, fmt::format(R"(<path fill="none" d="M{:.1f} {}V{}H0"/>{})", x_of(rank), axis,
                                                     y, symbol_at(name.series, x_of(rank), y)));
  }
  return {content + ties, y + 10};
}

}  // namespace metaopt::report
