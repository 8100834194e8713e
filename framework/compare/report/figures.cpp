#include "compare/report/figures.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <functional>
#include <metaopt/text_reader.hpp>
#include <set>

#include "compare/report/wording.hpp"
#include "compare/statistics/merit.hpp"
#include "report/charts/chart.hpp"
#include "report/charts/rank_diagram.hpp"

namespace metaopt::compare {
namespace {

using report::Axis;
using report::Box;
using report::Line;
using report::LineStyle;

struct Caption {
  std::string title;
  std::string remark;
};

struct Scale {
  std::string name;
  Axis::Unit unit;
};

/// One chart, or for many fronts several with the same axes.
void add_line_figures(FigureList& figures, const Experiment& experiment, const Caption& caption, const Scale& x,
                      const Scale& y, std::vector<Line> lines, LineStyle style) {
  std::erase_if(lines, [](const Line& line) {
    return std::ranges::all_of(line.points, [](const Line::Point& point) { return std::isinf(point.y); });
  });
  std::vector<double> across;
  std::vector<double> up;
  for (const Line& line : lines) {
    for (const Line::Point& point : line.points) {
      if (std::isfinite(point.y) || style == LineStyle::points) across.push_back(point.x);
      if (std::isfinite(point.y)) up.insert(up.end(), {point.y, point.low, point.high});
    }
  }
  constexpr std::size_t most_fronts = 3;  // more sizes of dot cannot be told apart
  for (std::size_t charts = style == LineStyle::dots ? (lines.size() + most_fronts - 1) / most_fronts : 1;
       !lines.empty(); --charts) {
    const auto end = lines.begin() + static_cast<std::ptrdiff_t>((lines.size() + charts - 1) / charts);
    const std::vector<Line> shown(lines.begin(), end);
    lines.erase(lines.begin(), end);
    figures.push_back(
        {caption.title, caption.remark, line_chart({x.name, x.unit, across}, {y.name, y.unit, up}, shown, style)});
    for (const Line& line : shown)
      figures.back().legend.push_back({line.series, experiment.contenders[line.series].label});
  }
}

/// The quartiles of the runs' best so far, from the first sample until most runs have ended and the median is final.
Line convergence_line(const Performance& performance, std::size_t contender, const Facts& facts, bool by_seconds) {
  const auto spent = [&](const auto& moment) {
    return by_seconds ? std::max(moment.seconds, 1e-7) : std::max(static_cast<double>(moment.evaluations), 1.0);
  };
  double begin = infinity;
  std::vector<double> ends;
  for (const Run* run : performance.runs) {
    if (run->curve.empty()) continue;
    begin = std::min(begin, spent(run->curve.front()));
    ends.push_back(spent(*run));
  }
  Line line{contender};
  if (ends.empty()) return line;
  std::ranges::sort(ends);
  const double end = ends.back();
  constexpr int steps = 150;
  for (int step = 0; step <= steps; ++step) {
    const double moment = step == steps ? end : begin * std::pow(end / begin, double(step) / steps);
    std::vector<double> bests;
    for (const Run* run : performance.runs) {
      const auto after = std::ranges::upper_bound(run->curve, moment, {}, spent);
      bests.push_back(after == run->curve.begin() ? usable_objective(std::nullopt, 0, facts)
                                                  : usable_objective(after[-1].objective, after[-1].violation, facts));
    }
    const Quartiles quartiles = Quartiles::of(std::move(bests));
    // The band does not reach out to runs that have no solution yet.
    const auto edge = [&](double quartile) { return std::isinf(quartile) ? quartiles.median : quartile; };
    line.points.push_back({moment, quartiles.median, edge(quartiles.lower), edge(quartiles.upper)});
    if (moment >= ends[ends.size() / 2] && quartiles.median == performance.objective.median) break;
  }
  return line;
}

void add_convergence(FigureList& figures, const Analysis& analysis, std::size_t instance, bool by_seconds) {
  const std::vector<Performance>& performances = analysis.instances[instance].performances;
  Caption caption{
      by_seconds ? "Convergence over time" : "Convergence over evaluations",
      "The median of the best so far, from when most runs have a solution. The band holds half of the runs."};
  std::vector<Line> lines;
  for (std::size_t i = 0; i < performances.size(); ++i) {
    if (!by_seconds && performances[i].counts_nodes) continue;
    lines.push_back(convergence_line(performances[i], i, analysis.experiment.facts[instance], by_seconds));
  }
  if (lines.size() < performances.size()) caption.remark += " Tree searches count nodes, and are left out.";
  const Scale x = by_seconds ? Scale{"time", Axis::Unit::seconds} : Scale{"evaluations", Axis::Unit::count};
  const Facts& facts = analysis.experiment.facts[instance];
  const Scale y{facts.measure(), facts.has_front() ? Axis::Unit::linear_value : Axis::Unit::value};
  add_line_figures(figures, analysis.experiment, caption, x, y, lines, LineStyle::steps);
}

/// Of each contender, the run with the median hypervolume, for each pair of the first objectives.
void add_fronts(FigureList& figures, const Analysis& analysis, std::size_t instance) {
  constexpr std::size_t most_objectives = 4;
  constexpr std::size_t most_dots = 200;
  const std::vector<Facts::Objective>& objectives = analysis.experiment.facts[instance].objectives;
  const auto dots_of = [&](std::size_t contender, std::size_t across, std::size_t up) {
    std::vector<const Run*> runs = analysis.instances[instance].performances[contender].runs;
    std::erase_if(runs, [](const Run* run) { return !run->objective; });
    std::ranges::sort(runs, {}, [](const Run* run) { return std::pair(*run->objective, run->seed); });
    Line line{contender};
    if (runs.empty()) return line;
    const std::vector<std::vector<double>>& front = *runs[(runs.size() - 1) / 2]->front;
    for (std::size_t i = 0; i < front.size(); i += (front.size() + most_dots - 1) / most_dots) {
      line.points.push_back({front[i][across], front[i][up], front[i][up], front[i][up]});
    }
    return line;
  };
  const auto title = [&](std::size_t i) {
    return objectives[i].name + (objectives[i].maximizes ? " (max)" : " (min)");
  };
  for (std::size_t up = 1; up < std::min(objectives.size(), most_objectives); ++up) {
    for (std::size_t across = 0; across < up; ++across) {
      std::vector<Line> lines(analysis.experiment.contenders.size());
      for (std::size_t i = 0; i < lines.size(); ++i) lines[i] = dots_of(i, across, up);
      const Caption caption{fmt::format("Fronts: {} against {}", objectives[up].name, objectives[across].name),
                            "Of each contender, the run with the median hypervolume."};
      add_line_figures(figures, analysis.experiment, caption, {title(across), Axis::Unit::linear_value},
                       {title(up), Axis::Unit::linear_value}, lines, LineStyle::dots);
    }
  }
}

/// The contenders whose final objectives all lie in the best sixth of everybody's, and any whose median is as good
/// as one of theirs, if that is several but not all. One that is far behind would otherwise hide their differences.
std::set<std::size_t> front_runners(const std::vector<Performance>& performances, const Facts& facts) {
  const double sign = facts.maximizes ? -1 : 1;
  std::map<std::size_t, double> worst_costs;
  double best = infinity;
  double worst = -infinity;
  for (std::size_t i = 0; i < performances.size(); ++i) {
    if (!performances[i].has_results()) continue;
    const auto [low, high] =
        std::minmax({sign * performances[i].objective.least, sign * performances[i].objective.greatest});
    worst_costs[i] = high;
    best = std::min(best, low);
    if (std::isfinite(high)) worst = std::max(worst, high);
  }
  double worst_median = -infinity;
  for (const auto& [contender, cost] : worst_costs) {
    if (cost - best < (worst - best) / 6)
      worst_median = std::max(worst_median, sign * performances[contender].objective.median);
  }
  std::set<std::size_t> near;
  for (const auto& [contender, cost] : worst_costs) {
    if (sign * performances[contender].objective.median <= worst_median) near.insert(contender);
  }
  return near.size() > 1 && near.size() < worst_costs.size() ? near : std::set<std::size_t>();
}

/// Of the `chosen` contenders, or of all if it is empty. Nothing if all the values are equal.
void add_boxes(FigureList& figures, const Analysis& analysis, std::size_t instance, Caption caption, const Scale& scale,
               const std::function<double(const Run&)>& value_of, const std::set<std::size_t>& chosen = {}) {
  const Analysis::OfInstance& found = analysis.instances[instance];
  std::vector<Box> boxes;
  std::vector<double> all;
  bool any_hollow = false;
  for (std::size_t i = 0; i < found.performances.size(); ++i) {
    if (!found.performances[i].has_results() || (!chosen.empty() && !chosen.contains(i))) continue;
    Box& box = boxes.emplace_back(Box{i, analysis.experiment.contenders[i].label});
    for (const Run* run : found.performances[i].runs) {
      all.push_back(box.values.emplace_back(value_of(*run)));
      box.hollow.push_back(found.has_goal && !run->success);
      any_hollow = any_hollow || box.hollow.back();
    }
    const auto [least, lower, median, upper, greatest] = Quartiles::of(box.values);
    box.quartiles = {least, lower, median, upper, greatest};
  }
  if (all.empty() || std::ranges::min(all) == std::ranges::max(all)) return;
  caption.remark += any_hollow ? " A dot is a run, hollow if it did not succeed." : " A dot is a run.";
  figures.push_back({caption.title, caption.remark, box_plot({scale.name, scale.unit, all}, boxes)});
}

/// --n if the instance was asked for by it, else its genes.
double size_of(const Experiment& experiment, std::size_t instance) {
  const Identity& identity = experiment.instances[instance].identity;
  const auto genes = static_cast<double>(experiment.facts[instance].genes);
  return identity.contains("n") ? parse_number<double>(identity.at("n")).value_or(genes) : genes;
}

}  // namespace

std::string contender_html(const Experiment& experiment, std::size_t contender) {
  return report::series_html({contender, experiment.contenders[contender].label});
}

FigureList rank_figures(const Analysis& analysis) {
  const std::optional<OverallTest> test = overall_test(analysis);
  if (!test) return {};
  std::vector<report::MeanRank> ranks;
  for (const auto& [contender, rank, gap] : overall_ranking(analysis))
    ranks.push_back({{contender, analysis.experiment.contenders[contender].label}, rank});
  return {{"Critical difference", overall_text(*test) + " A thick bar joins contenders that cannot be told apart.",
           report::rank_diagram(ranks, test->critical_difference(), test->finds_differences())}};
}

FigureList size_figures(const Analysis& analysis) {
  const Experiment& experiment = analysis.experiment;
  std::multimap<double, std::size_t> by_size;
  for (std::size_t i = 0; i < experiment.instances.size(); ++i) by_size.emplace(size_of(experiment, i), i);
  if (experiment.problems.size() > 1 || by_size.begin()->first == by_size.rbegin()->first) return {};
  // A line through several instances of one size would show a trend that is none.
  const bool shares_sizes =
      std::ranges::any_of(by_size, [&](const auto& entry) { return by_size.count(entry.first) > 1; });

  FigureList figures;
  const auto figure = [&](const Caption& caption, const Scale& y,
                          const std::function<double(const Performance&)>& height) {
    std::vector<Line> lines;
    for (std::size_t contender = 0; contender < experiment.contenders.size(); ++contender) {
      Line& line = lines.emplace_back(Line{contender});
      for (const auto& [size, instance] : by_size) {
        const Performance& performance = analysis.instances[instance].performances[contender];
        const bool has_figure =
            performance.has_results() && (y.unit != Axis::Unit::share || analysis.instances[instance].has_goal);
        const double value = has_figure ? height(performance) : infinity;
        const Interval bar = y.unit == Axis::Unit::share ? performance.success_interval : Interval{value, value};
        line.points.push_back({size, value, bar.low, bar.high});
        if (shares_sizes) line.points.push_back({size, infinity});
      }
    }
    const Scale x{experiment.instances[0].identity.contains("n") ? "n" : "genes", Axis::Unit::size};
    add_line_figures(figures, experiment, caption, x, y, lines, LineStyle::points);
  };
  // Without any success, what a run spent is all there is to show.
  const bool expected = std::ranges::any_of(analysis.instances, [](const Analysis::OfInstance& instance) {
    return std::ranges::any_of(instance.performances, &Performance::successes);
  });
  const bool has_goal = std::ranges::any_of(analysis.instances, &Analysis::OfInstance::has_goal);
  const auto caption = [&](const char* unit) {
    if (!expected) {
      return Caption{fmt::format("Median {} of a run", unit),
                     has_goal ? "No run reached its goal; this is what they spent."
                              : "What the runs spent. No optimum or target is known, so there is no success to count."};
    }
    return Caption{fmt::format("Expected {} to success", unit),
                   "What all runs spent until they succeeded or ended, divided by the successes. A size without a "
                   "success has no mark."};
  };
  const auto effort = [&](bool nodes) {
    const char* unit = nodes ? "nodes" : "evaluations";
    figure(caption(unit), {unit, Axis::Unit::count}, [&](const Performance& performance) {
      if (performance.counts_nodes != nodes) return infinity;
      return expected ? performance.expected_effort : performance.effort.median;
    });
  };
  if (expected) {
    std::string remark = "The bars are 95% Wilson intervals.";
    if (!std::ranges::all_of(analysis.instances, &Analysis::OfInstance::has_goal)) {
      remark += " An instance with no known goal has no mark.";
    }
    figure({"Success rate", remark}, {"runs that succeeded", Axis::Unit::share}, [](const Performance& performance) {
      return double(performance.successes) / double(performance.runs.size());
    });
  }
  figure(caption("time"), {"time", Axis::Unit::seconds}, [&](const Performance& performance) {
    return expected ? performance.expected_seconds : performance.seconds.median;
  });
  effort(false);
  effort(true);
  return figures;
}

FigureList instance_figures(const Analysis& analysis, std::size_t instance) {
  constexpr auto boxes = "A box holds half of the runs, and the stroke is the median.";
  const Facts& facts = analysis.experiment.facts[instance];
  const std::vector<Performance>& performances = analysis.instances[instance].performances;
  FigureList figures;
  if (facts.has_front()) add_fronts(figures, analysis, instance);
  const auto has_earlier_fronts = [](const Performance& performance) {
    return std::ranges::any_of(performance.runs, [](const Run* run) { return !run->earlier_fronts.empty(); });
  };
  if (!facts.has_front() || std::ranges::any_of(performances, has_earlier_fronts)) {
    for (const bool by_seconds : {true, false}) add_convergence(figures, analysis, instance, by_seconds);
  }
  const Scale scale{facts.measure(), Axis::Unit::value};
  const auto objective = [&](const Run& run) { return usable_objective(run.objective, run.violation, facts); };
  add_boxes(figures, analysis, instance, {"Final " + facts.measure(), boxes}, scale, objective);
  if (const std::set<std::size_t> near = front_runners(performances, facts); !near.empty()) {
    add_boxes(figures, analysis, instance,
              {"Final " + facts.measure() + ", a closer look", "Those far behind are left out."}, scale, objective,
              near);
  }
  if (std::ranges::none_of(performances, &Performance::successes)) return figures;
  const bool by_seconds = analysis.experiment.by_seconds();
  const std::string unit = speed_unit(analysis, instance);
  add_boxes(figures, analysis, instance, {fmt::format("A run's {} until it succeeds or ends", unit), boxes},
            {unit, by_seconds ? Axis::Unit::seconds : Axis::Unit::count},
            [&](const Run& run) { return run.failed() ? infinity : cost_of_success(run, by_seconds); });
  return figures;
}

}  // namespace metaopt::compare
