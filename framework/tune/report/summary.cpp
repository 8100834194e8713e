#include "tune/report/summary.hpp"

#include <fmt/format.h>

#include "base/shell_word.hpp"
#include "compare/report/wording.hpp"

namespace metaopt::tune {

std::string tuning_text(const Findings& findings, const std::filesystem::path& folder) {
  std::string text = fmt::format("{}: {}\n", compare::subject_text(findings.experiment), findings.design_text());
  if (!findings.leaders.empty())
    text +=
        fmt::format("\nWhat mattered:\n{}{}\n", report::table_text(findings.influence_rows(), "  "), influence_text);
  if (findings.test) text += fmt::format("\nThe final test:\n{}", report::table_text(findings.test->rows, "  "));
  text += '\n';
  for (const std::string& line : findings.cautions()) text += line + "\n";
  text += fmt::format("The charts are in {}", (folder / "report.html").string());
  if (findings.test) text += fmt::format(", and all of the test in {}", (folder / test_folder).string());
  text += fmt::format("\n\n{}\n", findings.verdict_text());
  if (findings.leaders.empty()) return text;
  return text + fmt::format("  --algo {}\n", base::shell_word(findings.leaders.front()->setting.spec));
}

compare::Json tuning_json(const Findings& findings) {
  using compare::Json;
  Json json{{"format", 1},
            {"best", findings.leaders.empty() ? Json() : Json(findings.leaders.front()->setting.spec)},
            {"defaults", findings.space.defaults},
            {"complete", findings.is_complete()},
            {"better", findings.test && findings.test->verdict() == FinalTest::Verdict::better},
            {"verdict", findings.verdict_text()},
            {"seed", findings.experiment.seed},
            {"runs", findings.runs.size() + (findings.test ? 2 * findings.test->runs : 0)},
            {"settings_tried", findings.board.candidates.size()},
            {"test", nullptr},
            {"parameters", Json::array()},
            {"leaders", Json::array()},
            {"cautions", findings.cautions()}};
  if (findings.test) {
    json["test"] = {{"on_new_instances", findings.tests_unseen},
                    {"runs", findings.test->runs},
                    {"effect", findings.test->effect},
                    {"p", findings.test->p}};
  }
  for (const auto& [index, effect] : findings.influences) {
    const Dimension& dimension = findings.space.dimensions[index];
    const char* scale = !dimension.is_range() ? "choice" : dimension.is_logarithmic ? "log" : "linear";
    json["parameters"].push_back(
        {{"name", dimension.name}, {"scale", scale}, {"importance", effect ? Json(*effect) : Json()}});
  }
  for (const Candidate* leader : findings.leaders)
    json["leaders"].push_back(
        {{"spec", leader->setting.spec}, {"runs", leader->runs}, {"beaten_by", std::clamp(leader->score, 0.0, 1.0)}});
  return json;
}

}  // namespace metaopt::tune
