#include "replay/event_describer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <metaopt/abi/pruning.hpp>
#include <metaopt/text_reader.hpp>

#include "report/table.hpp"

namespace metaopt::replay {

namespace {

using Kind = Event::Kind;

}  // namespace

std::size_t fittest(const abi::Population& population) {
  return std::min_element(population.scores, population.scores + population.size) - population.scores;
}

EventDescriber::EventDescriber(const abi::Problem& problem, const abi::Ledger& ledger, Terms::Style style)
    : problem_(problem),
      terms_(problem_, style),
      first_iteration_(ledger.iterations),
      resumed_(ledger.evaluations > 0),
      generation_(first_iteration_),
      starts_(resumed_ ? 1 : 0) {}

void EventDescriber::follow(const Event& event, const abi::Ledger& ledger) {
  if (!heard_) {
    start_score_ = event.kind == Kind::generation ? event.population.scores[fittest(event.population)] : event.score;
  }
  heard_ = true;
  heard_choices_ |= event.kind == Kind::placed || event.kind == Kind::rejected || event.kind == Kind::undone;
  heard_move_ |= event.kind == Kind::moved;
  if (event.kind == Kind::placed) path_.push_back(event.choice);
  if (event.kind == Kind::undone && !path_.empty()) path_.pop_back();
  if (event.kind == Kind::started) ++starts_;
  if (event.kind == Kind::started || event.kind == Kind::moved) follow_walk(event);
  if (event.kind == Kind::generation && (std::exchange(heard_generation_, true) || resumed_)) {
    generation_ = std::max(generation_ + 1, ledger.iterations);
  }
}

/// A copy of a large genome would cost far more than a move, but not more than a start, a jump or a model's move.
void EventDescriber::follow_walk(const Event& event) {
  constexpr std::size_t small_genome = 4096;
  constexpr std::size_t huge_genome = 1 << 20;
  const std::size_t size = problem_.encoding().genome_size();
  const bool is_jump = event.move.kind == 0;
  heard_jump_ |= event.kind == Kind::moved && is_jump;
  walked_before_.swap(walked_);
  walked_.clear();
  if (event.genome == nullptr || (size > (is_jump ? huge_genome : small_genome) && !terms_.names())) return;
  const auto* genes = static_cast<const std::byte*>(event.genome);
  walked_.assign(genes, genes + size);
}

void EventDescriber::resume_at(std::span<const Choice> path) {
  path_.assign(path.begin(), path.end());
  knows_path_ = true;
}

std::string EventDescriber::sentence(const Event& event) const {
  switch (event.kind) {
    case Kind::rejected:
      return rejection_text(event);
    case Kind::placed:
      return fmt::format("try {}: place", terms_.choice_text(event.choice));
    case Kind::undone:
      return "undo " + terms_.choice_text(event.choice);
    case Kind::bounded:
      return fmt::format("cut by the bound: nothing below here is better than {}",
                         number_text(problem_.objective(event.score.cost)));
    case Kind::dead_end:
      return "dead end: the constraints leave no choice";
    case Kind::completed:
      return (problem_.feasible(event.score) ? "solution, " : "complete but no solution, ") +
             terms_.score_text(event.score);
    case Kind::started:
      return (starts_ > 1 ? "restart, " : "start, ") + terms_.score_text(event.score);
    case Kind::moved:
      return fmt::format("move: {}, {}", terms_.move_text(event.move, before(), event.genome),
                         terms_.score_text(event.score));
    case Kind::local_optimum:
      return "local optimum, " + terms_.score_text(event.score);
    case Kind::generation:
      return generation_text(event.population);
    default:
      return "";
  }
}

std::string EventDescriber::notice(const host::Result& result) const {
  using host::Stop;
  const bool is_done = result.stop == Stop::solved || result.stop == Stop::target;
  const bool ran_out = result.stop == Stop::evaluations || result.stop == Stop::iterations || result.stop == Stop::time;
  const bool is_at_start = !resumed_ && result.iterations == 0 && !heard_move_ && !heard_choices_ && starts_ < 2;
  // A first iteration that was cut short may have found the result.
  const bool starts_done = is_at_start && result.best && result.best->score == start_score_;
  const char* goal = result.stop == Stop::target      ? "reaches the target"
                     : problem_.traits().satisfaction ? "solves the problem"
                                                      : "has the best possible objective";
  if (starts_done && is_done && heard_generation_) {
    return fmt::format(
        "An individual of the first population already {}, so no generation was bred. To see some, try another "
        "--seed, a smaller --population or a larger instance.",
        goal);
  }
  if (starts_done && starts_ == 1 && (is_done || result.stop == Stop::local_optimum)) {
    return fmt::format(
        "The start {}, so no move was made. To see some, try --init random, another --seed or a larger instance.",
        is_done ? fmt::format("already {}", goal) : "is a local optimum");
  }
  if (is_at_start && ran_out) return "The budget ran out before the first iteration was complete. Give a larger one.";
  return heard_ ? "" : "The run reported no steps, so there is only the result.";
}

std::vector<std::string> EventDescriber::notes(const host::Result& result) const {
  std::vector<std::string> all;
  if (heard_jump_) {
    all.emplace_back(
        "A move here may change any genes: it is a new random draw, say, or a perturbation with the descent after it.");
  }
  if (resumed_) {
    all.push_back(fmt::format(
        "The run was resumed at iteration {}, and the steps begin there.{}", report::grouped(first_iteration_),
        !heard_choices_ ? ""
        : knows_path_   ? " Of the tree before that, only the path is shown, and the counters start from 0."
                        : " Choices made before that are not shown."));
  }
  if (result.has_islands)
    all.emplace_back("Of several islands, only the first one's steps are shown; the result is the best of all.");
  return all;
}

std::string EventDescriber::rejection_text(const Event& event) const {
  std::string reason = "a constraint forbids it";
  if (event.cause >= 0) {
    const auto cause = std::ranges::find(path_, static_cast<std::uint32_t>(event.cause), &Choice::position);
    reason = "conflicts with " + (cause != path_.end() ? terms_.choice_text(*cause)
                                                       : terms_.position_text(static_cast<std::size_t>(event.cause)));
  }
  const char* breaks = event.tree != nullptr && event.tree->as<abi::LooksAhead>() != nullptr
                           ? "what follows from it breaks "
                           : "it breaks ";
  if (event.reason != nullptr) reason = (event.cause >= 0 ? reason + " under " : breaks) + excerpt(event.reason);
  return fmt::format("try {}: reject, {}", terms_.choice_text(event.choice), reason);
}

std::string EventDescriber::generation_text(const abi::Population& population) const {
  const Score best = population.scores[fittest(population)];
  return fmt::format("generation {}: the best of {} has {}", generation_, population.size, terms_.score_text(best));
}

}  // namespace metaopt::replay
