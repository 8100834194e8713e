#include "compare/workers/progress.hpp"

#include <algorithm>

namespace metaopt::compare {
namespace {

/// Of improvements that come within 1% of the evaluations, the last stands for all. So a curve stays short.
void add_sample(std::vector<Sample>& curve, const Sample& sample) {
  const auto is_near = [&](std::size_t back, std::uint64_t slack) {
    return curve.size() >= back && sample.evaluations <= curve[curve.size() - back].evaluations + slack;
  };
  if (is_near(1, 0) || is_near(2, sample.evaluations / 100)) curve.pop_back();
  curve.push_back(sample);
}

/// Looks at the front after ever more iterations: evenly on a logarithmic axis, and alike in every run.
void record_fronts(host::Session& session, const abi::Objectives& objectives, std::vector<EarlierFront>& fronts) {
  constexpr std::size_t most_points = 100;
  for (std::uint64_t iterations = 0; session.step(iterations);) {
    const host::Progress now = session.progress();
    iterations = 1 + now.iterations / 5;
    host::Front front = session.front_so_far();
    front.thin_to(std::min(most_points, session.setup().run.front.shown()));
    EarlierFront earlier{now.seconds, now.evaluations, {}};
    for (std::size_t i = 0; i < front.size(); ++i)
      earlier.points.push_back(host::with_signs(objectives, front.costs(i)));
    if (front.size() > 0 && (fronts.empty() || fronts.back().points != earlier.points))
      fronts.push_back(std::move(earlier));
  }
}

}  // namespace

void record_progress(host::Session& session, Run& run) {
  constexpr std::size_t most_objectives = 5;  // beyond that, so many hypervolumes take too long
  const abi::Objectives* several = abi::front_objectives(session.problem());
  if (several == nullptr) {
    session.watch_best([&run](const host::Progress& now) {
      add_sample(run.curve, {now.seconds, now.evaluations, *now.objective, now.violation, now.iterations + 1});
    });
  } else if (several->objective_count <= most_objectives && !session.problem().traits().calls.noisy) {
    record_fronts(session, *several, run.earlier_fronts);
  }
}

}  // namespace metaopt::compare
