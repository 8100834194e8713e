#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>
#include <metaopt/text_reader.hpp>

#include "outline.hpp"
#include "paces.hpp"

namespace automatic {

using namespace metaopt;
using metaopt::abi::Stages;

class Automatic {
 public:
  static constexpr auto name = "auto";
  static constexpr auto summary = "Chooses the algorithms from what the problem declares and from the budget";
  static constexpr bool finds_fronts = true;

  void declare(Parameters& parameters) {
    parameters.text("heuristic", heuristic_,
                    "In place of its own choice: an algorithm with its flags, or several in turn with ; between them");
    parameters.number("proof-evals", proof_, {0, infinity},
                      "The most choices that backtracking may try for a proof; by default all, if they are few");
    parameters.number("backtracking-lns-weight", backtracking_lns_weight_, {0, 100},
                      "On a declared model: its time, against 1 for the walk, until successes shift it");
    parameters.number("islands", islands_, {1, 10'000},
                      "Of each walk; by default one for each core under a time limit alone, and otherwise 1");
  }

  void choose(const Search& search, Stages& stages) const {
    const Outline outline(search.problem());
    stages.use_islands(islands_.value_or(std::min(stages.usual_islands(), outline.most_islands())));
    const std::uint64_t given = search.run().budget.evaluations;
    const std::uint64_t whole_tree = outline.size_of_enumeration();
    const abi::CallPolicy policy = search.problem().traits().calls;
    const std::uint64_t proof = policy.noisy || policy.expensive ? 0 : proof_evaluations(outline, whole_tree, given);
    std::vector<std::string> named = named_heuristics();
    const bool rebuilds = outline.suits_rebuilding() && stages.can_run("lns");
    if (named.empty() && rebuilds && !outline.has_discrete_rules()) named = {"lns"};

    if (search.objective_count() > 1 && named.empty()) {
      if (proof >= whole_tree && stages.can_run("backtracking")) return stages.add("backtracking");
      return add_for_front(stages, search, outline);
    }
    if (named.empty() && outline.has_discrete_rules() && !policy.expensive && !policy.noisy &&
        (proof < whole_tree || !stages.can_run("backtracking"))) {
      return add_for_rules(stages, search, outline);
    }
    if (named.empty() && (policy.expensive || (given <= few_evaluations && proof < whole_tree)) &&
        add_for_few(stages, outline, policy, given)) {
      return;
    }
    if (proof > 0 && search.objective_count() == 1 && stages.can_run("backtracking")) {
      // A short search first gives the proof something to beat, and a nearest miss to show if there is no solution.
      const auto opening =
          std::min<std::uint64_t>({1000 * outline.length(), 200'000, whole_tree / 10 + 10, (given - proof) / 2});
      if (opening > 0) add(stages, named.empty() ? discrete_heuristic(stages, outline) : named.front(), opening);
      if (proof >= whole_tree) return stages.add("backtracking");
      add(stages, "backtracking", proof);
    }
    for (const std::string& spec : named) stages.add(spec.c_str());
    if (!named.empty()) return;
    const std::uint64_t budget = given != unlimited ? given : outline.default_evaluations();
    const std::uint64_t for_numbers = budget - budget / 20 * (20 - outline.twentieths_for_numbers());
    // A walk makes one call at a time.
    const std::string discrete = search.calls_at_once() > 1 ? "ga" : discrete_heuristic(stages, outline);
    if (outline.twentieths_for_numbers() == 0) return add(stages, discrete, budget);
    if (for_numbers < budget) add(stages, discrete, budget - for_numbers);
    add_for_numbers(stages, outline, for_numbers);
  }

 private:
  static constexpr std::uint64_t few_evaluations = 400;

  /// The surrogate while evaluations are few, and then a small population. False if there are enough for the usual.
  static bool add_for_few(Stages& stages, const Outline& outline, const abi::CallPolicy& policy, std::uint64_t given) {
    constexpr std::uint64_t opening = 250;
    if (given != unlimited && given > 5 * few_evaluations) return false;
    const bool fits = outline.suits_surrogate() && stages.can_run("surrogate");
    if (fits && (given <= few_evaluations || !stages.has_budget())) {
      stages.add("surrogate");
      return true;
    }
    if (!policy.expensive) return false;
    if (fits) add(stages, "surrogate", opening);
    const bool is_continuous = outline.twentieths_for_numbers() >= 18 && !outline.has_permutations();
    add(stages, !is_continuous ? "ga" : fits ? "cmaes --first-sigma 0.05" : "cmaes", 1000);
    return true;
  }

  /// Which search will succeed cannot be told from the model, so all that fit take turns.
  void add_for_rules(Stages& stages, const Search& search, const Outline& outline) const {
    const abi::Presolved& model = *search.problem().view<abi::Presolved>();
    const Paces paces(model, metaopt::detail::has_only_constraints(search.problem()));
    const bool schedules = model.tasks > 0 && stages.can_run("critical-path");
    const bool only_schedules = schedules && model.starts_follow;
    const bool rebuilds = outline.suits_rebuilding() && stages.can_run("lns");
    std::string walk = only_schedules ? "critical-path" : rebuilds ? "lns" : discrete_heuristic(stages, outline);
    // A model's function may take far longer than its rules.
    const std::uint64_t moves = only_schedules             ? paces.schedules()
                                : outline.is_incremental() ? paces.moves()
                                                           : outline.default_evaluations();
    const std::uint64_t given = search.run().budget.evaluations;
    const bool proves = proof_ != 0 && stages.can_run("backtracking");
    if (proves && proof_) {
      add(stages, walk, std::min<std::uint64_t>(10'000, given / 4 + 1));
      add(stages, "backtracking", std::min(*proof_, given / 2) + 1);
      return add(stages, walk, moves);
    }
    // How many evaluations the others will leave it is not known.
    if (walk == "constraint-weighting")
      walk += stages.has_budget() ? " --cooling-evals 0 --stretch-last-cooling"
                                  : " --cooling-evals " + std::to_string(moves / 2);
    const auto add_turns = [&](const std::string& spec, std::uint64_t usual, double share) {
      // So that even a small budget has room for some turns.
      if (given < usual / 200) usual = 200 * given + 1;
      stages.add_in_turns((spec + " --max-evals " + std::to_string(usual)).c_str(), share);
    };
    // Where a task may have to wait, the earliest starts are still a good beginning.
    if (schedules && !only_schedules) add_turns("critical-path", paces.schedules(), 0.3);
    add_turns(walk, moves, 1);
    if (backtracking_lns_weight_ > 0 && stages.can_run("backtracking-lns"))
      add_turns("backtracking-lns", paces.choices(), backtracking_lns_weight_ / (only_schedules ? 4 : 1));
    if (proves) add_turns("backtracking", paces.choices(), paces.share_for_proof());
  }

  /// The host keeps the whole front, so the population need not, and a small one gets farther on the same budget.
  static void add_for_front(Stages& stages, const Search& search, const Outline& outline) {
    const std::size_t objectives = search.objective_count();
    const std::uint64_t usual = search.problem().traits().calls.expensive ? 1000 : objectives == 2 ? 400'000 : 100'000;
    const std::uint64_t given = search.run().budget.evaluations;
    const std::uint64_t budget = given != unlimited ? given : std::min(usual, outline.default_evaluations());
    const double share = (outline.has_reals() ? 0.25 : 0.07) * (objectives > 3 ? 2.5 : 1);
    const auto wanted = static_cast<std::size_t>(share * std::sqrt(static_cast<double>(budget)));
    const std::size_t population = metaopt::detail::small_population(
        search.calls_at_once(), std::max(std::min<std::size_t>(wanted, 100), 5 * objectives));
    add(stages, (objectives <= 3 ? "sms-emoa --population " : "nsga3 --population ") + std::to_string(population),
        budget);
  }

  static void add(Stages& stages, const std::string& spec, std::uint64_t evaluations) {
    stages.add((spec + " --max-evals " + std::to_string(evaluations)).c_str());
  }

  [[nodiscard]] std::vector<std::string> named_heuristics() const {
    std::vector<std::string> specs;
    std::istringstream list(heuristic_);
    for (std::string spec; std::getline(list, spec, ';');) {
      if (!trimmed(spec).empty()) specs.emplace_back(trimmed(spec));
    }
    return specs;
  }

  /// An encoding of the user's own may have no neighbourhood.
  static std::string discrete_heuristic(const Stages& stages, const Outline& outline) {
    if (outline.suits_weights() && stages.can_run("constraint-weighting")) return "constraint-weighting";
    return !outline.varies_in_size() && stages.can_run("annealing") ? "annealing" : "ga --restart-after 200";
  }

  /// A whole tree if the budget covers it. Otherwise a try, if one is asked for or if a bound may cut the tree to size.
  [[nodiscard]] std::uint64_t proof_evaluations(const Outline& outline, std::uint64_t whole_tree,
                                                std::uint64_t given) const {
    constexpr std::uint64_t small_tree = 10'000'000;  // an ordinary problem lists that in a second or two
    constexpr std::uint64_t few_genes = 40;
    if (whole_tree <= std::min(proof_.value_or(unlimited), given != unlimited ? given : proof_.value_or(small_tree))) {
      return whole_tree;
    }
    if (proof_) return std::min(*proof_, given / 2);
    return outline.length() <= few_genes && outline.has_bound() ? std::min(given, small_tree / 5) / 10 : 0;
  }

  /// CMA-ES is best on most landscapes, but DE finds what it misses, where genes are independent or basins lie far
  /// apart. CMA-ES comes first, since it solves a simple problem soonest, and last, to finish what DE has found.
  static void add_for_numbers(Stages& stages, const Outline& outline, std::uint64_t budget) {
    const std::uint64_t twentieth = budget / 20;
    if (outline.has_permutations()) return add(stages, "cmaes --freeze-permutations", budget);
    if (twentieth < 100 * outline.length()) return add(stages, "cmaes", budget);
    add(stages, "cmaes", 10 * twentieth);
    add(stages, "de", 9 * twentieth);
    add(stages, "cmaes --first-sigma 0.001", budget - 19 * twentieth);
  }

  std::string heuristic_;
  double backtracking_lns_weight_ = 0.25;
  std::optional<std::uint64_t> proof_;
  std::optional<std::uint64_t> islands_;
};

}  // namespace automatic

METAOPT_PLUGIN(automatic::Automatic)
