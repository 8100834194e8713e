#include "replay/trace.hpp"

#include <fmt/format.h>

#include "base/copy_genome.hpp"
#include "replay/frame_writer.hpp"
#include "report/html.hpp"
#include "report/text.hpp"

namespace metaopt::replay {
namespace {

Frame final_frame(const Recording& recording, const host::Result& result, const std::optional<LaterEnd>& later_end) {
  const abi::Problem& problem = recording.problem();
  const std::optional<Score> own_best = result.best ? std::optional(result.best->score) : std::nullopt;
  const LaterEnd end = later_end.value_or(LaterEnd{name_of(result.status), own_best, result.evaluations});
  Frame frame;
  frame.step = recording.latest().step + 1;
  frame.kind = "result";
  frame.evaluations = end.evaluations;
  frame.counts = recording.tree_counts();
  frame.text = "result: " + end.status;
  if (end.best) {
    frame.text += ", " + recording.describer().score_text(*end.best);
    if (end.best->violation == 0) frame.best = problem.objective(end.best->cost);
  }
  if (result.best && end.best == own_best) {
    frame.genome = base::copy_genome(problem.encoding(), result.best->genome);
  }
  if (later_end && end.evaluations > recording.latest().evaluations) {
    frame.gap = fmt::format("after {} not played",
                            report::counted(end.evaluations - recording.latest().evaluations, "more evaluation"));
    frame.counts.reset();
  }
  for (const auto& [name, value] : result.figures) {
    const bool is_count = name.ends_with("count") || name == "unique";
    if (is_count && end.evaluations == result.evaluations)
      frame.text += fmt::format(", {} {}", name, base::to_text(value));
  }
  return frame;
}

/// Whether the result is better than every step, by more than a sum of changes can drift.
bool beats_the_steps(const Recording& recording, const host::Result& result) {
  if (!result.best || recording.steps() == 0) return false;
  const Score shown = recording.best();
  const Score last = result.best->score;
  const auto differs = [](double one, double other) { return std::abs(one - other) > 1e-9 * std::abs(other); };
  return last < shown && (differs(shown.cost, last.cost) || differs(shown.violation, last.violation));
}

Json curve_json(const Recording& recording, const host::Result& result) {
  std::vector<CurvePoint> points = recording.curve();
  if (!points.empty() && result.best && beats_the_steps(recording, result)) {
    const bool feasible = result.best->score.violation == 0;
    points.push_back({.step = points.back().step + 1,
                      .kind = "result",
                      .objective = result.best->objective,
                      .best = feasible ? result.best->objective : absent,
                      .violation = result.best->score.violation});
  }
  Json curve = Json::array();
  for (const CurvePoint& point : points) {
    Json& row = curve.emplace_back(Json::array({point.step, point.kind}));
    for (const double figure :
         {point.objective, point.best, point.mean, point.diversity, point.violation, point.temperature}) {
      row.push_back(short_number(figure));
    }
  }
  return curve;
}

std::vector<std::string> notes_on(const Recording& recording, const host::Result& result, std::size_t shown,
                                  bool ends_later) {
  std::vector<std::string> all = recording.notes();
  for (std::string& note : recording.describer().notes(result)) all.push_back(std::move(note));
  if (!ends_later && !recording.tree_counts() && !has_unheard_parts(result) && beats_the_steps(recording, result)) {
    all.push_back(fmt::format("The result was found in a last {}, which the end of the run cut short.",
                              recording.latest().kind == std::string_view("generation") ? "generation" : "step"));
  }
  if (shown < recording.steps()) {
    all.push_back(fmt::format(
        "This replay shows {} of the {} steps recorded and leaves out {}. It keeps the opening in full, then steps at "
        "even distances and a sample of the improvements, starts, local optima and solutions. Trees and charts are "
        "drawn from a sample too; the counters are exact.",
        report::grouped(shown), report::grouped(recording.steps()), report::grouped(recording.steps() - shown)));
  }
  return all;
}

}  // namespace

std::string trace_json(const Recording& recording, const host::Result& result,
                       const std::optional<LaterEnd>& later_end) {
  const std::size_t most_bytes = recording.most_bytes();
  const Frame last = final_frame(recording, result, later_end);
  Json head{{"problem", result.problem},
            {"algorithm", result.algorithm},
            {"length", recording.problem().encoding().length()},
            {"steps", recording.steps()},
            {"resumed", recording.describer().resumed()},
            {"notice", later_end ? "" : recording.describer().notice(result)},
            {"curve", curve_json(recording, result)}};
  const std::size_t head_bytes = compact(head).size();
  // Only writing a frame tells its size, so it tries fewer until they fit.
  for (std::size_t count = Recording::most_frames;;) {
    const std::vector<const Frame*> frames = recording.frames(count);
    FrameWriter writer(recording.problem(), recording.describer().terms(), most_bytes / 5);
    std::size_t added = 0;
    while (added < frames.size() && writer.bytes() + head_bytes < most_bytes) writer.add(*frames[added++]);
    if (added == frames.size()) {
      writer.add(last);
      head["notes"] = notes_on(recording, result, added, later_end.has_value());
      for (const std::string& note : writer.notes()) head["notes"].push_back(note);
      std::string trace = writer.after(head);
      if (added == 0 || report::json_element("", trace).size() <= most_bytes) return trace;
    }
    count = added * 9 / 10;
  }
}

}  // namespace metaopt::replay
