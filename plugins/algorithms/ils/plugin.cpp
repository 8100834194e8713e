#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>

#include <metaopt/acceptance.hpp>
#include <metaopt/general_operators.hpp>
#include <metaopt/plugin.hpp>

#include "threshold.hpp"

namespace ils {

using metaopt::Event;
using metaopt::Rng;
using metaopt::Score;
using metaopt::Search;

class IteratedLocalSearch {
 public:
  static constexpr auto name = "ils";
  static constexpr auto summary = "Iterated local search: perturbs a local optimum and descends again";

  void declare(metaopt::Parameters& parameters) {
    parameters.search("local-search", local_search_, "The algorithm that descends, with its flags");
    parameters.slot("perturbation", perturbation_, "The mutation that leads out of a local optimum");
    parameters.number("strength", strength_, {1, 1'000'000},
                      "The most mutations in one perturbation; by default half the genome's length, from 2 to 20");
    parameters.number("accept-worse", accept_worse_, {0, 1},
                      "The share of worse local optima that are within the temperature");
    rules_.declare(parameters);
    islands_.declare(parameters);
  }

  void choose_defaults(const metaopt::abi::Problem& problem, metaopt::Recommendations& defaults) const {
    if (const std::string all = metaopt::general_mutations(problem); !all.empty())
      defaults.add("perturbation", all.c_str());
  }

  void prepare(Search& search) {
    islands_.interval = 10;
    metaopt::require_memory(2.0 * static_cast<double>(search.genome_size()), "ils on a genome of this size");
    if (!strength_) strength_ = std::clamp<std::uint64_t>(search.length() / 2, 2, 20);
    current_ = candidate_ = search.new_genome();
    workspace_.emplace(search.problem());
    rules_.prepare(search);
  }

  /// Every iteration copies and evaluates a whole genome, however few moves it then scores.
  [[nodiscard]] metaopt::Plan plan(const Search& search) const {
    const std::uint64_t length = search.length();
    const bool incremental = std::unique_ptr<metaopt::abi::State>(search.problem().state()) != nullptr;
    return {.default_budget = {.evaluations = incremental ? 20'000'000 + 50 * length : 1'000'000,
                               .iterations = 10 + 100'000'000 / (length + 1000),
                               .stall = 1000 + 100 * length}};
  }

  void start(Search& search) {
    Rng rng = search.start_rng();
    search.initialize(current_.data(), rng, metaopt::Start::greedy, true);
    score_ = search.evaluate(current_.data());
    settled_ = false;
    failures_ = 0;
    threshold_ = {};
    rules_.restart();
    trace(search, Event::Kind::started);
  }

  void step(Search& search) {
    if (!settled_) return settle(search);

    // A local optimum's score is the luckiest of many draws, so under noise every other iteration takes a fresh one.
    if (search.is_noisy() && search.iterations() % 2 == 0) {
      score_ = search.evaluate(current_.data());
      return search.count_iterations();
    }

    Rng rng = search.rng();
    const std::size_t member = perturbation_.choose(rng);
    candidate_ = current_;
    perturb(search, member, rng);
    const std::optional<Score> score = descend(search, current_.data(), rng.fork(0));
    if (!score) return;

    failures_ = *score < score_ ? 0 : failures_ + 1;
    teach(member, *score);
    const double temperature = threshold_.for_step(score_, *score, accept_worse_);
    if (rules_.accepts(search, {score_, *score, search.best(), temperature, advised_memory}, rng))
      move_to_candidate(search, *score);
    search.count_iterations();
    if (search.iterations() % iterations_per_lesson == 0) perturbation_.learn();
  }

  [[nodiscard]] metaopt::detail::WalkIslands islands() const { return islands_; }
  void move_to_best(Search& search) {
    search.copy(candidate_.data(), search.run().best);
    move_to_candidate(search, search.best());
    failures_ = 0;
  }

  void archive(metaopt::Archive& archive) {
    archive.bytes(current_.data(), current_.size());
    archive(score_, settled_, failures_, threshold_);
  }

 private:
  static constexpr std::uint64_t iterations_per_lesson = 100;
  static constexpr std::uint64_t advised_memory = 50;

  /// The first descent, from the starting genome.
  void settle(Search& search) {
    candidate_ = current_;
    const std::optional<Score> score = descend(search, nullptr, search.start_rng().fork(0));
    settled_ = score.has_value();
    if (score) move_to_candidate(search, *score);
  }

  /// One mutation after a success, one more after each failure up to the strength, and then one again.
  void perturb(const Search& search, std::size_t member, Rng& rng) {
    workspace_->context.iteration = search.iterations();
    for (std::uint64_t done = 0; done <= failures_ % *strength_; ++done) {
      perturbation_[member].mutate(candidate_.data(), rng, workspace_->context);
    }
    search.require_valid(candidate_.data(), perturbation_.name(member));
  }

  /// Improves the candidate. No score if it was cut short: the run then ends, and a resumed one descends again.
  std::optional<Score> descend(Search& search, const void* origin, Rng rng) {
    const auto outcome = local_search_->improve(0, candidate_.data(), origin, rng, search.evaluations_left());
    if (!outcome.whole) search.abandon();
    search.count_evaluations(outcome.evaluations);
    if (outcome.evaluations > 0) search.offer(candidate_.data(), outcome.score);
    return outcome.whole ? std::optional(outcome.score) : std::nullopt;
  }

  void teach(std::size_t member, Score score) {
    perturbation_.credit(member, 1, score < score_ ? 1 : 0);
    const metaopt::abi::Child child{candidate_.data(), score, {current_.data(), current_.data()}, {score_, score_}};
    const auto maker = static_cast<std::uint8_t>(member + 1);
    perturbation_.show({&child, 1}, {&maker, 1});
  }

  void move_to_candidate(Search& search, Score score) {
    const bool differs = search.tracing() && candidate_ != current_;
    current_.swap(candidate_);
    score_ = score;
    if (differs) trace(search, Event::Kind::moved);
  }

  void trace(Search& search, Event::Kind kind) const {
    search.trace({.kind = kind, .genome = current_.data(), .score = score_});
  }

  metaopt::LocalSearch local_search_{metaopt::Need::required, "hillclimb"};
  metaopt::Slot<metaopt::abi::Mutation> perturbation_;
  std::optional<std::uint64_t> strength_;
  metaopt::detail::WalkIslands islands_;
  double accept_worse_ = 0.05;
  metaopt::AcceptanceRules rules_{"threshold"};

  std::optional<metaopt::Workspace> workspace_;
  metaopt::Genome candidate_;
  metaopt::Genome current_;
  Score score_;
  bool settled_ = false;        ///< the current genome is a local optimum
  std::uint64_t failures_ = 0;  ///< perturbations since one led to an improvement
  Threshold threshold_;
};

}  // namespace ils

METAOPT_PLUGIN(ils::IteratedLocalSearch)
