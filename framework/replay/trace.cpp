#include "replay/trace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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
    const Terms& terms = recording.describer().terms();
    frame.text += ", " + terms.score_text(*end.best);
    if (end.best->violation == 0 || terms.figure_is_violation()) frame.best = terms.figure(*end.best);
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

/// `result` is null unless the run is this one stage.
Json curve_json(const Recording& recording, const host::Result* result) {
  std::vector<CurvePoint> points = recording.curve();
  if (!points.empty() && result != nullptr && result->best && beats_the_steps(recording, *result)) {
    const Terms& terms = recording.describer().terms();
    const Score score = result->best->score;
    const double violation = terms.figure_is_violation() ? 0 : score.violation;
    points.push_back({.step = points.back().step + 1,
                      .kind = "result",
                      .objective = terms.figure(score),
                      .best = violation == 0 ? terms.figure(score) : absent,
                      .violation = violation});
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

/// Each island's best, where that has improved.
Json islands_json(const host::Result& result, const Terms& terms) {
  constexpr std::size_t most_islands = 16;
  Json all = Json::array();
  for (const host::Improvements& island :
       std::span(result.improvements).first(std::min(result.improvements.size(), most_islands))) {
    Json& curve = all.emplace_back(Json::array());
    for (const auto& [iteration, best] : island) {
      if (best.violation == 0 || terms.figure_is_violation())
        curve.push_back({iteration, short_number(terms.figure(best))});
    }
  }
  return all;
}

std::vector<std::string> notes_on(const Recording& recording, const host::Result& result, std::size_t shown) {
  std::vector<std::string> all = recording.notes();
  for (std::string& note : recording.describer().notes(result)) all.push_back(std::move(note));
  if (shown < recording.steps()) {
    all.push_back(fmt::format(
        "This replay shows {} of the {} steps recorded and leaves out {}. It keeps the opening in full, then steps at "
        "even distances and a sample of the improvements, starts, local optima and solutions. Trees and charts are "
        "drawn from a sample too; the counters are exact.",
        report::grouped(shown), report::grouped(recording.steps()), report::grouped(recording.steps() - shown)));
  }
  return all;
}

/// `head` with as many frames as fit, and then `last` unless that is null.
std::string stage_json(const Recording& recording, const host::Result& result, Json head, std::size_t most_frames,
                       const Frame* last) {
  const std::size_t most_bytes = recording.most_bytes();
  head["length"] = recording.problem().encoding().length();
  head["steps"] = recording.steps();
  head["resumed"] = recording.describer().resumed();
  add_grids(head, recording.problem(), recording.describer().terms());
  const std::size_t head_bytes = compact(head).size();
  // Only writing a frame tells its size, so it tries fewer until they fit.
  for (std::size_t count = most_frames;;) {
    const std::vector<const Frame*> frames = recording.frames(count);
    FrameWriter writer(recording.problem(), recording.describer().terms(), most_bytes / 5);
    std::size_t added = 0;
    while (added < frames.size() && writer.bytes() + head_bytes < most_bytes) writer.add(*frames[added++]);
    if (added == frames.size()) {
      if (last != nullptr) writer.add(*last);
      head["notes"] = notes_on(recording, result, added);
      for (const std::string& note : writer.notes()) head["notes"].push_back(note);
      std::string trace = writer.after(head);
      if (added == 0 || report::json_element("", trace).size() <= most_bytes) return trace;
    }
    count = added * 9 / 10;
  }
}

/// The best so far and the stages' borders, both against evaluations.
void add_course(Json& head, const Story& story, const Frame& last) {
  constexpr std::size_t most_borders = 2000;
  for (const CurvePoint* record : story.records())
    head["course"].push_back({record->evaluations, short_number(record->best)});
  head["course"].push_back({last.evaluations, short_number(last.best)});
  for (const auto& [evaluations, stage] :
       std::span(story.borders()).first(std::min(story.borders().size(), most_borders)))
    head["borders"].push_back({evaluations, stage + 1});
}

}  // namespace

std::string trace_json(const Story& story, const host::Result& result, const std::optional<LaterEnd>& later_end) {
  const Recording& closing = story.stages().at(story.borders().back().stage).recording;
  const Terms& terms = closing.describer().terms();
  const Frame last = final_frame(closing, result, later_end);
  const bool is_one = story.stages().size() == 1;
  Json head{{"problem", result.problem},
            {"algorithm", result.algorithm},
            {"seed", std::to_string(result.seed)},
            {"notice", later_end || !is_one ? "" : closing.describer().notice(result)},
            {"notes", story.notes()}};
  if (!is_one) add_course(head, story, last);
  if (is_one && !later_end && !closing.tree_counts() && !result.has_islands && beats_the_steps(closing, result)) {
    head["notes"].push_back(
        fmt::format("The result was found in a last {}, which the end of the run cut short.",
                    closing.latest().kind == std::string_view("generation") ? "generation" : "step"));
  }
  std::vector<std::string> stages;
  for (const auto& [index, stage] : story.stages()) {
    Json own{{"number", index + 1},
             {"spec", stage.spec},
             {"curve", curve_json(stage.recording, is_one ? &result : nullptr)}};
    if (result.improvements.size() > 1) own["islands"] = islands_json(result, terms);
    stages.push_back(stage_json(stage.recording, result, std::move(own), Recording::most_frames / story.stages().size(),
                                &stage.recording == &closing ? &last : nullptr));
  }
  std::string text = compact(head);
  text.pop_back();
  return fmt::format(R"({},"stages":[{}]}})", text, fmt::join(stages, ","));
}

}  // namespace metaopt::replay
