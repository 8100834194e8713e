#include "compare/workers/rerun.hpp"

#include <algorithm>

#include "replay/trace.hpp"

namespace metaopt::compare {

std::string rerun_trace(host::Session& session, const Run& row) {
  constexpr std::size_t most_bytes = 600'000;
  constexpr std::uint64_t most_recorded_iterations = 200'000;
  constexpr double most_recorded_seconds = 1;
  // A clock stops a run at another place each time, but the path to there is the same.
  const std::uint64_t last_iteration = row.stop == "time" ? row.iterations : unlimited;

  replay::Story recording(session, most_bytes, replay::Recording::Detail::captions);
  session.listen(&recording, true);
  bool whole = true;
  for (std::uint64_t iterations = 0; session.step(iterations);) {
    const host::Progress now = session.progress();
    iterations = std::min(1 + now.iterations / 6, last_iteration - std::min(last_iteration, now.iterations));
    if (whole && (now.iterations >= most_recorded_iterations || now.seconds >= most_recorded_seconds)) {
      whole = false;
      session.listen(&recording, false);  // it goes on only for the picture of the result
      recording.add_note("Only the start of this run is played; `metaopt --report` records all of it.");
    }
    const bool has_result = now.objective == row.objective && now.violation == row.violation;
    if (iterations == 0 || (!whole && has_result && row.stop == "time")) break;
  }

  const host::Result result = session.result();
  if (whole && row.stop != "time" && name_of(result.stop) == row.stop) return trace_json(recording, result);
  replay::LaterEnd end{row.status, std::nullopt, row.evaluations};
  if (row.objective) end.best = {row.violation, session.problem().objective(*row.objective)};
  return trace_json(recording, result, end);
}

}  // namespace metaopt::compare
