#include "compare/workers/job.hpp"

#include <new>

#include "compare/experiment/run.hpp"
#include "compare/workers/probes.hpp"
#include "compare/workers/progress.hpp"
#include "compare/workers/rerun.hpp"
#include "compare/workers/search_space.hpp"
#include "compare/workers/setup_description.hpp"
#include "host/run/session.hpp"

namespace metaopt::compare {
namespace {

bool succeeded(const host::Session& session, const host::Result& result) {
  if (result.front) return false;  // fronts are only measured
  if (const std::optional<double> target = session.setup().run.target) {
    return result.best && result.best->score.violation == 0 &&
           result.best->score.cost <= session.problem().objective(*target);
  }
  return result.stop == host::Stop::exhausted || result.status == host::Status::optimal;
}

Run run_to_end(host::Session& session, bool wants_earlier_fronts) {
  Run run;
  if (wants_earlier_fronts || abi::front_objectives(session.problem()) == nullptr) record_progress(session, run);
  while (session.step(unlimited)) continue;
  const host::Result result = session.result();
  run.status = name_of(result.status);
  run.stop = name_of(result.stop);
  run.success = succeeded(session, result);
  if (result.best) {
    run.objective = result.best->objective;
    run.violation = result.best->score.violation;
    run.feasible = result.best->feasible;
  }
  if (result.front) {
    run.front.emplace();
    for (const host::Assessment& point : result.front->points) run.front->push_back(point.objectives);
    run.feasible = !run.front->empty();
  }
  run.evaluations = result.evaluations;
  run.iterations = result.iterations;
  run.seconds = result.seconds;
  if (session.engine().stages().size() > 1) return run;  // its nodes would be only a part of its effort
  for (const auto& [name, value] : result.figures) {
    if (const auto* count = std::get_if<std::uint64_t>(&value); count != nullptr && name == "nodes") run.nodes = *count;
  }
  return run;
}

}  // namespace

Json Job::perform(const host::Registry& registry, const std::function<void()>& searching) const {
  const auto failure = [](const char* cause, bool refused) { return Json{{"error", cause}, {"refused", refused}}; };
  try {
    host::Options alone = options;
    alone.push_back({"threads", "1"});
    if (task == Task::inspect) return describe_setup(registry, alone);
    if (task == Task::probe) {
      const host::Setup setup = host::Setup::from(registry, alone);
      if (row.empty()) return Json::object({{"probes", new_probes(setup.problem)}});
      return Json::object({{"passes", passes_probes(setup.problem, Json::parse(row))}});
    }
    host::Session session(registry, alone);
    searching();
    if (task != Task::record) return run_to_end(session, task == Task::run).json();
    if (session.problem().traits().makes_calls) return Json::object();  // a replay is not worth making its calls again
    const Run played = Run::from(Json::parse(row));
    return Json::object({{"trace", rerun_trace(session, played)},
                         {"space", search_space_text(session.problem())},
                         {"pruning", pruning_text(session, played)}});
  } catch (const InputError& error) {
    return failure(error.what(), true);
  } catch (const std::bad_alloc&) {
    return failure("out of memory", false);
  } catch (const std::exception& error) {
    return failure(error.what(), false);
  }
}

}  // namespace metaopt::compare
