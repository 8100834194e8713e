#include "compare/export/iohanalyzer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace metaopt::compare {
namespace {

/// Adds the run's rows to `data`, and returns its entry in the index. A run without a solution stays at the worst
/// infinity, since leaving it out would flatter its contender.
Json add_run(const Run& run, const Facts& facts, std::string& data) {
  std::uint64_t found_at = 0;
  double best = usable_objective(std::nullopt, 0, facts);
  data += "evaluations raw_y\n";
  for (const Sample& sample : run.curve) {
    const double objective = usable_objective(sample.objective, sample.violation, facts);
    if (facts.maximizes ? objective <= best : objective >= best) continue;
    found_at = std::max<std::uint64_t>(sample.evaluations, 1);
    best = objective;
    data += fmt::format("{} {}\n", found_at, best);
  }
  const std::uint64_t end = std::max({run.evaluations, found_at, std::uint64_t{1}});
  if (found_at < end) data += fmt::format("{} {}\n", end, best);
  constexpr double largest = std::numeric_limits<double>::max();  // JSON has no infinity
  return {
      {"instance", 1},
      {"seed", run.seed},
      {"evals", end},
      {"best",
       {{"evals", found_at > 0 ? found_at : end}, {"y", std::clamp(best, -largest, largest)}, {"x", Json::array()}}}};
}

}  // namespace

std::vector<ExportedFile> iohanalyzer_files(const Analysis& analysis) {
  constexpr auto format_version = "0.3.3";  // of IOHexperimenter, by which readers know the format
  const Experiment& experiment = analysis.experiment;
  std::vector<ExportedFile> files;
  for (std::size_t instance = 0; instance < experiment.instances.size(); ++instance) {
    const Facts& facts = experiment.facts[instance];
    const std::string& name = experiment.instances[instance].label;
    const std::string function = fmt::format("f{}_{}", instance + 1, name_piece(name));
    const std::string data_path = fmt::format("data_{}/IOHprofiler_f{}_DIM{}.dat", function, instance + 1, facts.genes);
    for (std::size_t contender = 0; contender < experiment.contenders.size(); ++contender) {
      const Performance& performance = analysis.instances[instance].performances[contender];
      if (!performance.has_results()) continue;
      std::string data;
      Json scenario{{"dimension", facts.genes}, {"path", data_path}};
      for (const Run* run : performance.runs) scenario["runs"].push_back(add_run(*run, facts, data));
      const std::string& label = experiment.contenders[contender].label;
      const Json index{{"version", format_version},
                       {"suite", "metaopt"},
                       {"function_id", instance + 1},
                       {"function_name", name},
                       {"maximization", facts.maximizes},
                       {"algorithm", {{"name", label}, {"info", "metaopt " METAOPT_VERSION}}},
                       {"attributes", Json::array({"evaluations", "raw_y"})},
                       {"scenarios", Json::array({scenario})}};
      const std::string folder = fmt::format("iohanalyzer/{}-{}/", contender + 1, name_piece(label));
      files.push_back({fmt::format("{}IOHprofiler_{}.json", folder, function), dumped(index, 2) + "\n"});
      files.push_back({folder + data_path, std::move(data)});
    }
  }
  return files;
}

}  // namespace metaopt::compare
