#include "replay/front_trace.hpp"

#include <map>

#include "base/services.hpp"
#include "replay/outlook.hpp"
#include "report/front_text.hpp"

namespace metaopt::replay {
namespace {

/// The points that the frames refer to, each once. The first that are asked for get their genes and picture.
class PointTable {
 public:
  PointTable(const abi::Problem& problem, std::size_t most_bytes)
      : problem_(problem), terms_(problem, Terms::Style::problems_words), bytes_left_(most_bytes) {}

  std::size_t number_of(const void* genome, const std::vector<double>& values) {
    const auto [entry, is_new] = numbers_.try_emplace(values, points.size());
    if (!is_new) return entry->second;
    Json& point = points.emplace_back(Json{{"values", Json::array()}});
    for (const double value : values) point["values"].push_back(short_number(value));
    if (bytes_left_ == 0 || !problem_.encoding().valid(genome)) return entry->second;
    add_if_room(point, "genes", joined_genes(terms_.genes(genome, terms_.most_listed())));
    StringSink picture;
    problem_.draw(abi::Picture::svg, genome, nullptr, picture);
    const bool is_svg = !picture.text.empty();
    if (!is_svg) problem_.draw(abi::Picture::text, genome, nullptr, picture);
    add_if_room(point, is_svg ? "picture" : "drawing", picture.text);
    return entry->second;
  }

  [[nodiscard]] Json variable_names() const {
    if (!terms_.names()) return nullptr;
    Json names;
    for (const auto item : terms_.names()->items(terms_.most_listed())) names.push_back(terms_.names()->name(item));
    return names;
  }

  Json points = Json::array();

 private:
  void add_if_room(Json& point, const char* member, const std::string& text) {
    if (text.empty()) return;
    // On the page, each < takes six letters.
    const std::size_t bytes = compact(text).size() + 5 * std::ranges::count(text, '<');
    if (bytes < bytes_left_) point[member] = text;
    bytes_left_ -= std::min(bytes, bytes_left_);
  }

  const abi::Problem& problem_;
  Terms terms_;
  std::size_t bytes_left_;
  std::map<std::vector<double>, std::size_t> numbers_;
};

}  // namespace

std::string front_trace_json(const abi::Problem& problem, const FrontRecording& recording, const host::Result& result,
                             std::size_t most_bytes) {
  const host::FrontResult& front = *result.front;
  PointTable table(problem, most_bytes);
  Json last{{"evaluations", result.evaluations}, {"points", Json::array()}};
  Json trace{{"objectives", Json::array()}, {"roles", Json::object()}, {"names", table.variable_names()}};
  for (const auto& objective : host::objectives_in(*front.objectives)) {
    trace["objectives"].push_back({{"name", objective.name}, {"maximizes", objective.maximizes}});
  }
  const auto number_of = [&](std::size_t index) {
    return table.number_of(front.points[index].genome, front.points[index].objectives);
  };
  if (!front.points.empty()) trace["balanced"] = number_of(front.balanced);
  for (const std::uint32_t extreme : front.extremes) number_of(extreme);
  for (std::size_t index = 0; index < front.points.size(); ++index) {
    last["points"].push_back(number_of(index));
    const std::string roles = report::point_roles(front, index);
    if (!roles.empty()) trace["roles"][std::to_string(number_of(index))] = roles;
  }

  std::vector<Json> frames(recording.snapshots().size());
  for (std::size_t i = frames.size(); i-- > 0;) {
    const auto& [evaluations, then] = recording.snapshots()[i];
    frames[i] = {{"evaluations", evaluations}, {"points", Json::array()}};
    for (std::size_t index = 0; index < then.size(); ++index) {
      frames[i]["points"].push_back(
          table.number_of(then.genome(index), host::with_signs(*front.objectives, then.costs(index))));
    }
  }
  frames.push_back(std::move(last));
  trace["frames"] = std::move(frames);
  trace["points"] = std::move(table.points);
  trace["seed"] = std::to_string(result.seed);
  trace["genes"] = problem.encoding().length();
  add_grids(trace, problem, Terms(problem, Terms::Style::problems_words));
  return compact(trace);
}

}  // namespace metaopt::replay
