#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "../presolve/analysis.hpp"
#include "closed_times.hpp"
#include "events.hpp"
#include "project.hpp"

namespace declared {

/// Divides a model's constraints into those that a schedule keeps by the way in which it is made, and the rest.
class ProjectFinder {
 public:
  /// There is a statement for each of the model's constraints.
  ProjectFinder(const Model& model, std::span<const Statement> statements)
      : model_(model),
        statements_(statements),
        network_(project_->rest.network = model.network),
        builder_(network_),
        sums_(model.network) {}

  /// Null if the model has no schedule whose starts can be derived.
  std::unique_ptr<Project> find() {
    Project& project = *project_;
    project.variables = Events(model_, statements_, sums_).variables;
    project.event_of.assign(network_.variables, none);
    for (Index event = 0; event < project.events(); ++event) project.event_of[project.variables[event]] = event;
    const auto is_added = [&](const Statement& statement) {
      return statement.resource.empty() || add_resource(statement.resource);
    };
    if (project.events() == 0 || !std::ranges::all_of(statements_, is_added)) return nullptr;
    project.uses_of = Lists<Index>(project.events(), [&](const auto& add) {
      for (Index use = 0; use < project.uses.size(); ++use) {
        if (project.uses[use].event != none) add(project.uses[use].event, use);
      }
    });
    project.closed.resize(project.events());
    for (Index constraint = 0; constraint < statements_.size(); ++constraint) {
      const std::size_t known = sides_.size();
      add_sides(constraint);
      const bool has_arcs = sides_.size() > known && !sides_.back().arcs.empty();
      is_built_in_.push_back(!statements_[constraint].resource.empty() || (!has_arcs && close_times(constraint)));
      if (is_built_in_.back()) sides_.resize(known);
    }
    // Where the arcs go round in a circle, those that only bound how far apart events are must give way.
    if (!link_events()) {
      for (Side& side : sides_) side.is_kept = side.is_kept && (side.pushes_forwards || side.arcs[0].from == none);
      if (!link_events()) return nullptr;
    }
    add_deliveries();
    make_rest();
    const auto is_timed = [&](const Term& number) { return project.source_of(number) == Project::timed; };
    return std::ranges::any_of(project.numbers, is_timed) ? nullptr : std::move(project_);
  }

 private:
  /// A comparison that must hold, or one direction of an equation.
  struct Side {
    Index constraint = 0;
    Term excess;
    std::vector<Project::Arc> arcs = {};  ///< that say the same, if any do
    bool is_kept = false;                 ///< they lead to events, and are the project's
    bool pushes_forwards = true;
  };

  Index add_number(TimeSums::Sum sum) {
    project_->numbers.push_back(builder_.sum(std::move(sum)));
    return static_cast<Index>(project_->numbers.size() - 1);
  }
  [[nodiscard]] Index event_of(Index variable) const { return variable == none ? none : project_->event_of[variable]; }
  [[nodiscard]] double least(Index number) const { return network_.range_of(project_->numbers[number]).low; }
  [[nodiscard]] double least_time(Index event) const {
    return event == none ? 0 : network_.nodes[project_->variables[event]].range.low;
  }

  bool add_resource(std::span<const Term> operands) {
    const auto resource = static_cast<Index>(project_->capacities.size());
    project_->capacities.push_back(add_number({operands[0]}));
    for (std::size_t at = 1; at < operands.size(); at += 3) {
      if (network_.range_of(operands[at + 1]).high <= 0 || network_.range_of(operands[at + 2]).high <= 0) continue;
      const auto start = sums_.gaps_of(operands[at]);
      if (!start || start->size() != 1 || start->front().to != none) return false;
      project_->uses.push_back({event_of(start->front().from), resource, add_number(start->front().rest),
                                add_number({operands[at + 1]}), add_number({operands[at + 2]})});
    }
    return true;
  }

  /// Where another way of the statement holds, which has no times, the lag is too far below 0 to matter.
  void add_sides(Index constraint) {
    const std::vector<Statement::Way>& ways = statements_[constraint].ways;
    const auto is_timed = [&](const Statement::Way& way) { return sums_.is_timed(way.distance); };
    if (std::ranges::count_if(ways, is_timed) != 1) return;
    const Statement::Way& way = *std::ranges::find_if(ways, is_timed);

    TimeSums::Sum waivers;
    for (const Statement::Way& other : ways) {
      if (&other != &way) waivers.push_back(builder_.apply(Kind::at_most_zero, {other.distance}).scaled(-0x1p40));
    }
    for (const Term& excess : way.excesses) {
      Side& side = sides_.emplace_back(Side{constraint, excess});
      for (TimeSums::Gap& gap : sums_.gaps_of(excess).value_or(std::vector<TimeSums::Gap>())) {
        side.pushes_forwards = side.pushes_forwards && network_.range_of(builder_.sum(gap.rest)).low >= 0;
        gap.rest.insert(gap.rest.end(), waivers.begin(), waivers.end());
        side.arcs.push_back({event_of(gap.from), event_of(gap.to), add_number(gap.rest)});
      }
      side.is_kept = !side.arcs.empty() && std::ranges::count(side.arcs, none, &Project::Arc::to) == 0;
    }
    if (way.excesses.size() < 2 || !sides_.back().is_kept || !sides_.rbegin()[1].is_kept) return;
    // An equation pushes the event that is no task's start, or else the later one.
    const auto merit = [&](const Side& side) {
      return std::pair(project_->uses_of[side.arcs[0].to].empty(), side.pushes_forwards);
    };
    (merit(sides_.back()) > merit(sides_.rbegin()[1]) ? sides_.rbegin()[1] : sides_.back()).is_kept = false;
  }

  /// False if the arcs go round in a circle.
  bool link_events() {
    Project& project = *project_;
    const auto links = [&](bool are_later) {
      return Lists<Project::Link>(project.events(), [&](const auto& add) {
        for (const Side& side : sides_) {
          for (const auto [from, to, lag] : side.arcs) {
            if (side.is_kept && from != none) add(are_later ? from : to, Project::Link{are_later ? to : from, lag});
          }
        }
      });
    };
    project.earlier = links(false);
    project.later = links(true);
    std::vector<std::size_t> waits(project.events());
    project.order.clear();
    for (Index event = 0; event < project.events(); ++event) {
      waits[event] = project.earlier[event].size();
      if (waits[event] == 0) project.order.push_back(event);
    }
    for (std::size_t done = 0; done < project.order.size(); ++done) {
      for (const Project::Link link : project.later[project.order[done]]) {
        if (--waits[link.event] == 0) project.order.push_back(link.event);
      }
    }
    return project.order.size() == project.events();
  }

  void add_deliveries() {
    const Term& cost = model_.network.cost;
    project_->has_only_makespan = cost.is_constant();
    double weight = 0;
    for (const TimeSums::Sum& sum : sums_.sums_of(cost)) {
      for (const Term& term : sum) weight = sums_.is_timed(term) ? term.weight : weight;
    }
    const auto gaps = weight > 0 ? sums_.gaps_of(cost, weight) : std::nullopt;
    if (!gaps || std::ranges::count(*gaps, none, &TimeSums::Gap::to) != std::ssize(*gaps)) return;
    project_->has_only_makespan = true;
    for (const TimeSums::Gap& gap : *gaps) {
      const Index lag = add_number(gap.rest);
      if (gap.from != none) project_->deliveries.push_back({event_of(gap.from), none, lag});
      if (gap.from == none && !project_->numbers[lag].is_constant()) project_->has_only_makespan = false;
    }
  }

  /// An event that nothing else pushes meets its equation exactly.
  [[nodiscard]] bool is_met_exactly(const Side& side, std::span<const std::size_t> pushes) const {
    const Index event = side.arcs[0].to;
    const auto passes_least = [&](const Project::Arc& arc) {
      return least_time(arc.from) + least(arc.lag) >= least_time(event);
    };
    return project_->uses_of[event].empty() && project_->closed[event].empty() && pushes[event] == 1 &&
           std::ranges::any_of(side.arcs, passes_least);
  }

  /// True if the constraint only keeps one event from some times.
  bool close_times(Index constraint) {
    const Term& distance = model_.network.constraints[constraint].distance;
    const std::optional<ClosedTimes::Found> found =
        sums_.is_timed(distance) ? closed_times_.of(distance) : std::nullopt;
    if (!found) return false;
    std::vector<Range>& closed = project_->closed[event_of(found->variable)];
    closed.insert(closed.end(), found->spans.begin(), found->spans.end());
    join_spans(closed);
    return true;
  }

  void keep_other_constraints() {
    Project& project = *project_;
    std::vector<std::size_t> pushes(project.events());
    for (const Side& side : sides_) {
      if (!side.is_kept) continue;
      ++pushes[side.arcs[0].to];
      std::ranges::copy_if(side.arcs, std::back_inserter(project.releases),
                           [](const Project::Arc& arc) { return arc.from == none; });
    }
    network_.constraints.clear();

    auto next = sides_.begin();
    for (Index index = 0; index < statements_.size(); ++index) {
      const auto first = next;
      while (next != sides_.end() && next->constraint == index) ++next;
      const auto kept = std::find_if(first, next, [](const Side& side) { return side.is_kept; });
      const bool is_equation = next - first == 2;
      if (is_equation && statements_[index].ways.size() > 1) {  // only a condition makes it one
        network_.constraints.push_back(model_.network.constraints[index]);
        project.is_deadline.push_back(false);
        continue;
      }
      if (is_built_in_[index] || (kept != next && (!is_equation || is_met_exactly(*kept, pushes)))) continue;

      Constraint& constraint = network_.constraints.emplace_back(model_.network.constraints[index]);
      const auto open = kept == first && is_equation ? first + 1 : first;
      if (kept != next) constraint.distance = builder_.above_zero(open->excess);
      const auto is_deadline = [](const Project::Arc& arc) { return arc.from != none && arc.to == none; };
      const bool has_one_side = first != next && (kept != next || !is_equation);
      project.is_deadline.push_back(has_one_side && !open->arcs.empty() &&
                                    std::ranges::all_of(open->arcs, is_deadline));
      if (project.is_deadline.back())
        project.deadlines.insert(project.deadlines.end(), open->arcs.begin(), open->arcs.end());
    }
  }

  void make_rest() {
    Project& project = *project_;
    Model& rest = project.rest;
    keep_other_constraints();
    rest.arrays = model_.arrays;
    rest.cases = model_.cases;
    rest.has_cost = model_.has_cost;
    rest.real_bounds = model_.real_bounds;
    std::vector<bool> is_event(network_.variables);
    for (const Index variable : project.variables) is_event[variable] = true;
    rest.also_needed = project.numbers;
    analyse(rest, builder_, false, is_event);
    const Decisions& decisions = project.ground.emplace(rest, is_event).decisions;
    project.sources.assign(network_.nodes.size(), none);
    for (const Index node : rest.order) {
      Index& source = project.sources[node];
      if (network_.is_variable(node) && !rest.follows(node))
        source = is_event[node] ? Project::timed : decisions.decision_of[node];
      for (const Term& term : rest.inputs_of(node)) {
        const Index other = project.source_of(term);
        if (other == none || other == source || source == Project::timed) continue;
        source = source == none || other == Project::timed ? other : Project::several;
      }
    }
    project.is_early_best = model_.sees_all;
    for (Index event = 0; event < project.events(); ++event) {
      const Harms harms = rest.harms[project.variables[event]];
      if (harms.of_fall != 0) project.is_early_best = false;
      if (harms.of_fall != 0 || harms.of_rise != 0) project.watched.push_back(event);
    }
  }

  const Model& model_;
  std::span<const Statement> statements_;
  std::unique_ptr<Project> project_ = std::make_unique<Project>();
  Network& network_;  ///< of the rest
  Builder builder_;
  TimeSums sums_;
  ClosedTimes closed_times_{model_.network};
  std::vector<bool> is_built_in_;  ///< by constraint: it is a resource, or closes some times
  std::vector<Side> sides_;        ///< in the order of their constraints
};

}  // namespace declared
