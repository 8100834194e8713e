#include "compare/workers/search_space.hpp"

#include <fmt/format.h>

#include <cmath>
#include <metaopt/abi/rules.hpp>

#include "base/services.hpp"
#include "report/table.hpp"

namespace metaopt::compare {
namespace {

/// As a power of 10. In the SDK's encodings, all nodes of a level have as many choices.
std::optional<double> count_genomes(const abi::Encoding& encoding) {
  const std::unique_ptr<abi::Tree> tree(encoding.enumerate());
  if (!tree) return std::nullopt;
  double digits = 0;
  for (; !tree->complete(); tree->push(tree->choice(0))) {
    const std::size_t choices = tree->branch();
    if (choices == 0) return std::nullopt;
    digits += std::log10(static_cast<double>(choices));
  }
  return digits;
}

}  // namespace

std::string search_space_text(const abi::Problem& problem) {
  const abi::Presolved* model = problem.view<abi::Presolved>();
  const std::optional<double> digits = model == nullptr || model->tasks > 0 || model->free_reals > 0
                                           ? count_genomes(problem.encoding())
                                           : model->bits * std::log10(2);
  if (!digits) return "";
  if (*digits < 12)
    return fmt::format("The search space has {} candidates.",
                       report::grouped(static_cast<std::uint64_t>(std::llround(std::pow(10, *digits)))));
  return fmt::format("The search space has about 10^{:.0f} candidates.", *digits);
}

std::string pruning_text(const host::Session& session, const Run& row) {
  constexpr std::uint64_t most_choices = 500'000;
  constexpr double most_seconds = 2.5;
  host::Options settings = session.settings_of_search();
  const std::optional<std::string> pruning = host::take(settings, std::string(host::algorithm_prefix) + "prune");
  const bool is_done = row.status == "optimal" || row.status == "infeasible";
  if (!row.nodes || !pruning || pruning == "none" || !is_done) return "";
  host::take_all(settings, std::string(host::algorithm_prefix) + "no-bound");
  settings.insert(settings.end(), {{std::string(host::algorithm_prefix) + "prune", "none"},
                                   {std::string(host::algorithm_prefix) + "no-bound", std::nullopt},
                                   {"threads", "1"},
                                   {"max-evals", std::to_string(most_choices)},
                                   {"time-limit", base::to_text(most_seconds)}});
  host::Session plain(session.setup().registry, settings);
  plain.run();
  const host::Result result = plain.result();
  const bool has_ended = result.stop != host::Stop::evaluations && result.stop != host::Stop::time;
  const std::string both =
      fmt::format("With pruning it is done after {}. Without, it {} {}", report::counted(row.evaluations, "test"),
                  has_ended ? "takes" : "is still not done after", report::grouped(result.evaluations));
  if (result.evaluations > row.evaluations)
    return fmt::format("{}: pruning saved {}{}.", both, has_ended ? "" : "more than ",
                       report::grouped(result.evaluations - row.evaluations));
  return both + (has_ended ? ": here pruning saved nothing. The plain search does not try what the encoding rules out, "
                             "such as a value twice in a permutation."
                           : ".");
}

}  // namespace metaopt::compare
