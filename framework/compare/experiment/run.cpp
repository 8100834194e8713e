#include "compare/experiment/run.hpp"

#include <algorithm>

namespace metaopt::compare {

Run Run::failure(const std::string& cause, double seconds) {
  Run run;
  run.status = "error";
  run.error = storable(cause);
  run.seconds = seconds;
  return run;
}

Run Run::from(const Json& json) {
  Run run;
  json.at("instance").get_to(run.instance);
  json.at("algorithm").get_to(run.algorithm);
  json.at("seed").get_to(run.seed);
  json.at("status").get_to(run.status);
  json.at("seconds").get_to(run.seconds);
  if (run.failed()) {
    json.at("error").get_to(run.error);
    return run;
  }
  json.at("stop").get_to(run.stop);
  json.at("success").get_to(run.success);
  json.at("feasible").get_to(run.feasible);
  json.at("evaluations").get_to(run.evaluations);
  json.at("iterations").get_to(run.iterations);
  if (json.contains("nodes")) run.nodes = json.at("nodes").get<std::uint64_t>();
  if (json.contains("objective")) {
    run.objective = number_in(json.at("objective"));
    run.violation = number_in(json.at("violation"));
  }
  if (json.contains("front")) json.at("front").get_to(run.front.emplace());
  for (const Json& earlier : json.value("earlier_fronts", Json()))
    run.earlier_fronts.push_back({earlier.at(0), earlier.at(1), earlier.at(2)});
  for (const Json& sample : json.at("curve")) {
    run.curve.push_back({sample.at(0), sample.at(1), number_in(sample.at(2)), number_in(sample.at(3)), sample.at(4)});
  }
  return run;
}

std::uint64_t Run::effort_to_goal() const {
  if (!nodes) return evaluations_to_goal();
  // The curve has no nodes, so it can tell them only where each is an iteration.
  return arrival && nodes == iterations ? arrival->iterations : *nodes;
}

bool same_path(const Run& one, const Run& other) {
  if (one.failed() || one.status != other.status || one.stop != other.stop) return false;
  if (one.objective != other.objective || one.violation != other.violation || one.front != other.front) return false;
  const bool cut_by_clock = one.stop == "time";
  if (!cut_by_clock && (one.evaluations != other.evaluations || one.iterations != other.iterations)) return false;
  const std::size_t common = std::min(one.curve.size(), other.curve.size());
  for (std::size_t i = 0; i < common; ++i) {
    if (one.curve[i].objective != other.curve[i].objective) return false;
    // A sample taken when the clock stopped the run has no fixed place.
    const bool at_cut = cut_by_clock && (one.curve[i].evaluations == one.evaluations ||
                                         other.curve[i].evaluations == other.evaluations);
    if (!at_cut && one.curve[i].evaluations != other.curve[i].evaluations) return false;
  }
  return true;
}

Json Run::json() const {
  Json json;
  json["instance"] = instance;
  json["algorithm"] = algorithm;
  json["seed"] = seed;
  json["status"] = status;
  json["seconds"] = seconds;
  if (failed()) {
    json["error"] = error;
    return json;
  }
  json["stop"] = stop;
  json["success"] = success;
  json["feasible"] = feasible;
  json["evaluations"] = evaluations;
  json["iterations"] = iterations;
  if (nodes) json["nodes"] = *nodes;
  if (front) {
    json["front"] = *front;
    for (const EarlierFront& earlier : earlier_fronts)
      json["earlier_fronts"].push_back({earlier.seconds, earlier.evaluations, earlier.points});
  } else if (objective) {
    json["objective"] = json_number(*objective);
    json["violation"] = json_number(violation);
  }
  Json& samples = json["curve"] = Json::array();
  for (const Sample& sample : curve) {
    samples.push_back({sample.seconds, sample.evaluations, json_number(sample.objective), json_number(sample.violation),
                       sample.iterations});
  }
  return json;
}

}  // namespace metaopt::compare
