#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <metaopt/abi/instance.hpp>

#include "../shared/gantt.hpp"
#include "../shared/route_map.hpp"
#include "evaluator.hpp"
#include "output_names.hpp"

namespace declared {

/// A `no_overlap` or a `cumulative` that the model requires.
struct Resource {
  Index node = 0;
  Index output = 0;  ///< among the numbers of all outputs
};

inline std::vector<Resource> resources_of(const Declaration& declaration) {
  const Source source{declaration.nodes, declaration.operands};
  std::vector<Resource> resources;
  for (const Declaration::Output& output : declaration.outputs) {
    for (std::size_t item = 0; output.role == Role::constraint && item < output.items.size(); ++item) {
      const auto may_have_one = [&](Operand operand) {
        return source.operation_of(operand) == Operation::all || source.operation_of(operand) == Operation::cumulative;
      };
      if (!may_have_one(output.items[item])) continue;
      for (const Index node : nodes_below(source, {&output.items[item], 1}, may_have_one)) {
        if (source.operation(node) == Operation::cumulative)
          resources.push_back({node, static_cast<Index>(output.first + item)});
      }
    }
  }
  return resources;
}

/// One solution's tasks and routes, as a picture and as a table.
class PlanView {
  using Cell = metaopt::abi::Cell;

 public:
  /// The evaluator has just evaluated it.
  PlanView(const Declaration& declaration, Evaluator<long double>& evaluator, const metaopt::abi::Variables& variables,
           std::span<const Resource> resources)
      : declaration_(declaration),
        source_{declaration.nodes, declaration.operands},
        evaluator_(evaluator),
        variables_(variables) {
    const OutputNames names{{variables.outputs, variables.output_count}};
    for (const Resource& resource : resources) {
      // A rule without a name is called after its line, which says nothing here.
      const std::string name = names.name_of(resource.output);
      resources_.push_back(name.starts_with("line ") ? "resource " + std::to_string(resources_.size() + 1) : name);
      add_tasks(resource.node);
    }
  }

  [[nodiscard]] std::string picture(metaopt::abi::Picture picture) const {
    if (tasks_.empty()) return picture == metaopt::abi::Picture::svg ? map() : "";
    std::vector<std::string> lines;
    std::vector<shared::Bar> bars;
    std::vector<double> ends;  // by line
    for (std::size_t at = 0, first_line = 0; at < tasks_.size(); ++at) {
      const Task& task = tasks_[at];
      if (at == 0 || task.resource != tasks_[at - 1].resource) first_line = lines.size();
      // Tasks that share a resource lie on lines below each other.
      std::size_t line = first_line;
      while (line < lines.size() && ends[line] > task.start) ++line;
      if (line == lines.size()) lines.push_back(line == first_line ? resources_[task.resource] : "");
      ends.resize(lines.size());
      ends[line] = task.end;
      const std::string label = task.variable == none ? "" : label_of(task.variable);
      bars.push_back(
          {line, task.start, task.end, job_of(task), label, label.substr(0, label.find(',')), task.variable == none});
    }
    return picture == metaopt::abi::Picture::svg ? shared::gantt_svg(lines, bars) : shared::gantt_text(lines, bars);
  }

  /// A row for each task and each stop, and then one for each value that those do not show. So it can be read back.
  void tabulate(const void* genome, metaopt::abi::Rows& rows) const {
    std::vector<std::string> headings{"variable", "value"};
    if (!resources_.empty()) headings.insert(headings.end(), {"resource", "start", "end", "demand"});
    const std::size_t route_column = headings.size();
    const std::vector<std::vector<Cell>> stops = stop_rows(route_column);
    if (!stops.empty()) headings.insert(headings.end(), {"route", "stop"});
    for (const std::vector<Cell>& stop : stops) {
      while (headings.size() < stop.size())
        headings.push_back("state " + std::to_string(headings.size() - route_column - 1));
    }
    const auto add = [&](std::vector<Cell> cells) {
      cells.resize(headings.size(), "");
      rows.add_cells(cells.data(), cells.size());
    };
    add({headings.begin(), headings.end()});
    std::vector<bool> is_shown(declaration_.variables.back().first + declaration_.variables.back().size);
    for (const Task& task : tasks_) {
      const std::string name = task.variable == none ? "" : name_of(task.variable);
      // So that one who edits the start need edit nothing else.
      const Cell value = task.variable == none ? Cell(task.start) : value_of(genome, task.variable);
      add({name, value.number == task.start ? Cell("") : value, resources_[task.resource], task.start, task.end,
           task.demand});
      if (task.variable != none) is_shown[task.variable] = true;
    }
    std::ranges::for_each(stops, add);
    for (Index variable = 0; variable < is_shown.size(); ++variable) {
      if (is_shown[variable] || declaration_.variables[array_of(variable)].lists > 0) continue;
      const std::string name = name_of(variable);
      add({name, value_of(genome, variable)});
    }
  }

 private:
  struct Task {
    std::size_t resource;
    Index variable;  ///< that gives its start, if one does
    double start, end, demand;
  };

  void add_tasks(Index node) {
    const std::span<const Operand> operands = source_.words_of(node);
    const auto value_at = [&](std::size_t at) { return static_cast<double>(evaluator_.value_of(operands[at])); };
    const std::size_t first = tasks_.size();
    for (std::size_t at = 1; at < operands.size(); at += 3) {
      const bool takes_some = value_at(at + 1) > 0 && value_at(at + 2) > 0;
      if (!takes_some || !std::isfinite(value_at(at))) continue;
      Operand start = operands[at];
      while (source_.operation_of(start) == Operation::sum || source_.operation_of(start) == Operation::subtract) {
        const std::span<const Operand> terms = source_.words_of(node_of(start));
        start = terms.empty() ? 1 : is_number(terms[0]) ? terms.back() : terms[0];
      }
      const Index variable =
          source_.operation_of(start) == Operation::variable ? source_.variable_of(node_of(start)) : none;
      tasks_.push_back(
          {resources_.size() - 1, variable, value_at(at), value_at(at) + value_at(at + 1), value_at(at + 2)});
    }
    std::ranges::stable_sort(std::span(tasks_).subspan(first), {}, &Task::start);
  }

  [[nodiscard]] std::size_t array_of(Index variable) const {
    return std::ranges::upper_bound(declaration_.variables, variable, {}, &Declaration::Variable::first) -
           declaration_.variables.begin() - 1;
  }
  [[nodiscard]] std::size_t item_of(Index variable) const {
    return variable - declaration_.variables[array_of(variable)].first;
  }
  [[nodiscard]] std::string name_of(Index variable) const {
    const metaopt::abi::Variables::Variable& own = variables_.variables[array_of(variable)];
    return item_name(own.name, own.shape, item_of(variable));
  }
  /// Only its indices, if it has any.
  [[nodiscard]] std::string label_of(Index variable) const {
    const std::string name = name_of(variable);
    const std::size_t bracket = name.find('[');
    return bracket == std::string::npos ? name : name.substr(bracket + 1, name.size() - bracket - 2);
  }
  /// The row of a table of starts is taken for a job.
  [[nodiscard]] std::size_t job_of(const Task& task) const {
    if (task.variable == none) return 0;
    const metaopt::abi::Variables::Shape shape = variables_.variables[array_of(task.variable)].shape;
    return shape.dimensions == 2 ? item_of(task.variable) / shape.columns : task.variable;
  }
  [[nodiscard]] Cell value_of(const void* genome, Index variable) const {
    const std::size_t array = array_of(variable);
    const metaopt::abi::Variables::Value value =
        variables_.value(array, variables_.gene(genome, array, item_of(variable)));
    return value.type == metaopt::abi::Variables::Value::Type::number ? Cell(value.number) : Cell(value.text);
  }

  /// Each with its route, its place in that, and the states of the route's folds after it.
  [[nodiscard]] std::vector<std::vector<Cell>> stop_rows(std::size_t route_column) const {
    std::vector<std::vector<Cell>> rows;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> first_rows;  // by variable and list
    for (std::size_t array = 0; array < declaration_.variables.size(); ++array) {
      for (std::size_t list = 0; list < declaration_.variables[array].lists; ++list) {
        const std::size_t first = first_rows[{array, list}] = rows.size();
        for (const Index item : evaluator_.routes(array)[list]) {
          std::vector<Cell> row{variables_.variables[array].name, item};
          row.resize(route_column, "");
          row.insert(row.end(), {list + 1, rows.size() - first + 1});
          rows.push_back(std::move(row));
        }
      }
    }
    for (const auto& [node, body] : declaration_.bodies) {
      const FoldSource fold(source_, node);
      evaluator_.fold(
          node, [&rows, row = first_rows[{fold.variable, fold.list}]](std::span<const long double> state) mutable {
            for (const long double value : state) rows[row].push_back(std::isnan(value) ? Cell("") : Cell(value));
            ++row;
          });
    }
    return rows;
  }

  [[nodiscard]] std::string map() const {
    const auto drawn = std::ranges::find_if(declaration_.variables,
                                            [](const Declaration::Variable& one) { return !one.points.empty(); });
    if (drawn == declaration_.variables.end()) return "";
    const Index items = drawn->size + 1 - drawn->lists;
    std::vector<std::array<double, 2>> points(drawn->points.begin(), drawn->points.begin() + items);
    std::vector<shared::DrawnRoute> routes;
    for (const std::vector<Index>& stops : evaluator_.routes(drawn - declaration_.variables.begin())) {
      const std::size_t depot = items + routes.size();
      shared::DrawnRoute& route = routes.emplace_back(shared::DrawnRoute{stops, std::nullopt});
      if (depot >= drawn->points.size()) continue;
      route.is_driven = std::isfinite(drawn->points[depot][0] + drawn->points[depot][1]);
      if (!route.is_driven) continue;
      route.depot = static_cast<Index>(points.size());
      points.push_back(drawn->points[depot]);
    }
    return shared::route_map_svg(points, routes);
  }

  const Declaration& declaration_;
  Source source_;
  Evaluator<long double>& evaluator_;
  const metaopt::abi::Variables& variables_;
  std::vector<std::string> resources_;
  std::vector<Task> tasks_;  ///< by resource, and then by start
};

}  // namespace declared
