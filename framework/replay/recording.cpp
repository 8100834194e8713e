#include "replay/recording.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/copy_genome.hpp"
#include "replay/diversity.hpp"
#include "report/model_text.hpp"
#include "report/table.hpp"

namespace metaopt::replay {
namespace {

constexpr std::size_t frame_memory = 64 << 20;
constexpr std::size_t most_kept_genome = 1 << 20;

bool belongs_to_tree(Event::Kind kind) { return kind <= Event::Kind::completed; }

std::string chance_text(double chance) {
  if (chance < 0.001) return "under 0.1%";
  return chance > 0.99 ? "over 99%" : fmt::format("{:.2g}%", 100 * chance);
}

}  // namespace

Recording::Recording(const host::Session& session, const host::HeardStage& stage, std::size_t most_bytes, Detail detail)
    : problem_(session.problem()),
      calls_(session.calls()),
      stages_(stage.count),
      most_bytes_(most_bytes),
      detail_(detail),
      keeps_genomes_(problem_.encoding().genome_size() <= most_kept_genome),
      describer_(problem_, stage.own, Terms::Style::problems_words),
      breeding_(problem_.encoding(), keeps_genomes_),
      curve_(std::min(most_points, most_bytes / 500)) {}

void Recording::begin_turn(const host::HeardStage& stage) {
  evaluations_of_others_ = stage.totals.evaluations - stage.own.evaluations;
  best_ = std::min(best_, stage.totals.best);
}

void Recording::on_event(const Event& event, const abi::Ledger& ledger) {
  using enum Event::Kind;
  if (event.kind == mated) return breeding_.mated(event.mating);
  if (event.kind == generation && event.population.size == 0) return;
  describer_.follow(event, ledger);
  if (event.kind == moved && tabu_ && tabu_->is_expecting()) {
    tabu_->advance(describer_.terms().undoing_text(event.move, describer_.before(), event.genome));
  }
  if (changes_nothing(event)) {
    ++idle_moves_;
  } else {
    ++steps_;
    if (belongs_to_tree(event.kind)) count_in_tree(event);
    latest_ = point_of(event, ledger);
    kept_frames(event.kind == generation ? breeding_.bytes_for(event.population) : 0).offer(latest_.landmark, [&] {
      return frame_of(event);
    });
    if (!belongs_to_tree(event.kind)) curve_.offer(latest_.landmark, [&] { return measured(event); });
  }
  if (event.kind == started || event.kind == moved) walk_score_ = event.score;
  if (event.kind == generation) breeding_.clear();
  rebuilt_.clear();
  remark_.clear();
}

/// The algorithm may count a run of refused moves only once it is over.
void Recording::refused(const Refusal& refusal) {
  latest_.step = ++steps_;
  latest_.kind = "refused";
  latest_.landmark = latest_.improves = false;
  latest_.temperature = temperature_;
  latest_.evaluations = std::max(latest_.evaluations + 1, evaluations_of_others_ + refusal.evaluations);
  describer_.follow_refusal();
  kept_frames(0).offer(false, [&] { return frame_of(refusal); });
  curve_.offer(false, [&] { return latest_; });
  remark_.clear();
}

BoundedSample<Frame>& Recording::kept_frames(std::size_t extra_bytes) {
  if (frames_) return *frames_;
  const abi::Encoding& encoding = problem_.encoding();
  const std::size_t own_bytes = std::max(2 * encoding.genome_size(), encoding.length() * sizeof(Choice));
  const std::size_t bytes = sizeof(Frame) + extra_bytes + (keeps_genomes_ ? own_bytes : 0) +
                            sizeof(std::string) * describer_.terms().most_listed();
  return frames_.emplace(std::min(most_frames, frame_memory / stages_ / bytes));
}

/// Asking the problem takes time, and only a move that keeps the score can have kept the solution.
bool Recording::changes_nothing(const Event& event) const {
  if (event.kind != Event::Kind::moved || describer_.before() == nullptr || event.genome == nullptr) return false;
  if (!walk_score_ || std::abs(event.score.cost - walk_score_->cost) > 1e-9 * std::abs(event.score.cost)) return false;
  return describer_.terms().is_same_solution(describer_.before(), event.genome);
}

void Recording::count_in_tree(const Event& event) {
  using enum Event::Kind;
  TreeCounts& counts = tree_counts_ ? *tree_counts_ : tree_counts_.emplace();
  counts.placed += event.kind == placed ? 1 : 0;
  counts.rejected += event.kind == rejected ? 1 : 0;
  counts.dead_ends += event.kind == dead_end ? 1 : 0;
  counts.bounded += event.kind == bounded ? 1 : 0;
  counts.failures += event.kind == completed && !problem_.feasible(event.score) ? 1 : 0;
}

CurvePoint Recording::point_of(const Event& event, const abi::Ledger& ledger) {
  using enum Event::Kind;
  constexpr std::array names{"rejected", "placed", "undone", "bounded", "dead-end",
                             "solution", "start",  "move",   "optimum", "generation"};
  const bool is_failure = event.kind == completed && !problem_.feasible(event.score);
  CurvePoint point{.step = event.kind == generation ? describer_.generation() : steps_,
                   .kind = is_failure ? "infeasible" : names.at(static_cast<std::size_t>(event.kind)),
                   .evaluations = evaluations_of_others_ + ledger.evaluations,
                   .temperature = temperature_};
  // The ledger also knows of a best that had no step. But while a batch is shown, it is ahead of the steps.
  Score best = ledger.evaluations != last_ledger_.evaluations ? std::min(best_, last_ledger_.best) : best_;
  last_ledger_ = ledger;
  const Terms& terms = describer_.terms();
  if (event.kind >= completed) {
    const Score score = event.kind == generation ? event.population.scores[fittest(event.population)] : event.score;
    point.objective = terms.figure(score);
    point.violation = terms.figure_is_violation() ? 0 : score.violation;
    if (!is_failure) best = std::min(best, score);
  }
  point.improves = best < best_;
  point.landmark = point.improves || event.kind == started || event.kind == local_optimum ||
                   (event.kind == completed && !is_failure);
  best_ = best;
  if (best.violation == 0 || terms.figure_is_violation()) point.best = terms.figure(best);
  return point;
}

/// The latest point with the figures that take a look at the whole population.
CurvePoint Recording::measured(const Event& event) const {
  CurvePoint point = latest_;
  if (event.kind != Event::Kind::generation) return point;
  const abi::Population& population = event.population;
  double total = 0;
  for (std::size_t i = 0; i < population.size; ++i) total += describer_.terms().figure(population.scores[i]);
  point.mean = total / static_cast<double>(population.size);
  point.diversity = diversity_of(population, population.genomes[fittest(population)], problem_.encoding());
  return point;
}

Frame Recording::frame_of(const Event& event) const {
  Frame frame;
  static_cast<CurvePoint&>(frame) = measured(event);
  frame.text = describer_.sentence(event);
  frame.genome = copy_of(event.genome);
  frame.tabu = tabu_;
  frame.counts = tree_counts_;
  frame.remark = remark_;
  if (event.genome != nullptr) frame.text += broken_rules(event.genome, event.score);
  if (event.kind == Event::Kind::moved) {
    frame.before = copy_of(describer_.before());
    frame.rebuilt = rebuilt_;
    frame.remark = comments_on(event.score);
  }
  if (event.kind == Event::Kind::generation) {
    const std::size_t best = fittest(event.population);
    frame.genome = copy_of(event.population.genomes[best]);
    frame.text += broken_rules(event.population.genomes[best], event.population.scores[best]);
  }
  if (event.kind == Event::Kind::generation && detail_ == Detail::all) {
    frame.population_size = event.population.size;
    frame.population = breeding_.list(event.population);
    if (const replay::Breeding* record = breeding_.record()) frame.breeding = *record;
  }
  frame.in_tree = belongs_to_tree(event.kind) && keeps_genomes_;
  if (frame.in_tree) frame.path = describer_.path();
  if (frame.in_tree) frame.outlook = Outlook::at(event, describer_.terms());
  if (frame.in_tree && event.kind == Event::Kind::rejected) {
    frame.path.push_back(event.choice);
    frame.cause = event.cause;
  }
  return frame;
}

Frame Recording::frame_of(const Refusal& refusal) const {
  Frame frame;
  static_cast<CurvePoint&>(frame) = latest_;
  frame.tabu = tabu_;
  frame.text = "refuse a move";
  if (!keeps_genomes_) return frame;
  frame.genome = frame.before = copy_of(refusal.genome);
  refusal.neighborhood->apply(frame.genome.data(), refusal.move, *refusal.context);
  const Score after = refusal.after != nullptr ? *refusal.after : problem_.evaluate(frame.genome.data());
  frame.text = fmt::format("refuse: {}, {}{}",
                           describer_.terms().move_text(refusal.move, frame.before.data(), frame.genome.data()),
                           describer_.terms().score_text(after), broken_rules(frame.genome.data(), after));
  frame.remark = comments_on(after);
  return frame;
}

std::string Recording::broken_rules(const void* genome, Score score) const {
  constexpr std::size_t most_genes = 2000;  // since it takes an evaluation
  constexpr std::size_t most_named = 2;
  if (score.violation == 0 || !std::isfinite(score.violation) || !describer_.terms().names() ||
      problem_.encoding().length() > most_genes)
    return "";
  std::vector<double> outputs(problem_.traits().outputs);
  if (problem_.traits().makes_calls) {
    outputs = calls_.stored_outputs(genome);
  } else {
    static_cast<void>(problem_.evaluate(genome, outputs.data()));
  }
  const std::string broken = report::broken_constraints({problem_, genome, score, std::move(outputs)}, most_named);
  return broken.empty() ? "" : ": " + broken;
}

std::string Recording::comments_on(Score after) const {
  if (!remark_.empty()) return remark_;
  if (std::isnan(temperature_) || !walk_score_ || after.violation != walk_score_->violation) return "";
  const double rise = after.cost - walk_score_->cost;
  if (!std::isfinite(rise) || rise <= 0) return "";
  return fmt::format(
      "worse by {:.6g}, {}", rise,
      temperature_ > 0 ? "chance " + chance_text(std::exp(-rise / temperature_)) : "no chance at temperature 0");
}

Genome Recording::copy_of(const void* genome) const {
  if (genome == nullptr || !keeps_genomes_) return {};
  return base::copy_genome(problem_.encoding(), genome);
}

std::vector<const Frame*> Recording::frames(std::size_t count) const {
  return frames_ ? frames_->pick(count) : std::vector<const Frame*>();
}

std::vector<CurvePoint> Recording::curve() const {
  std::vector<CurvePoint> points;
  for (const CurvePoint* point : curve_.pick(most_points)) points.push_back(*point);
  if (!points.empty() && points.back().step != latest_.step) points.push_back(latest_);
  return points;
}

std::vector<std::string> Recording::notes() const {
  std::vector<std::string> all;
  if (idle_moves_ > 0) {
    all.push_back(
        fmt::format("Moves that only wrote the same solution in another way are no steps here; there were {}.",
                    report::grouped(idle_moves_)));
  }
  if (!keeps_genomes_) all.emplace_back("The genome is too large to keep at each step, so only the result has genes.");
  return all;
}

}  // namespace metaopt::replay
