#include "report/text.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <metaopt/abi/variables.hpp>
#include <metaopt/routes.hpp>

#include "base/files.hpp"
#include "base/launcher.hpp"
#include "base/services.hpp"
#include "base/shell_word.hpp"
#include "report/effort_text.hpp"
#include "report/front_text.hpp"
#include "report/model_text.hpp"
#include "report/objective.hpp"
#include "report/solution_table.hpp"

namespace metaopt::report {
namespace {

/// The first genes of a long genome, without writing the rest.
std::string abbreviated(const abi::Encoding& encoding, const void* genome) {
  constexpr std::size_t most_letters = 500;
  struct Enough {};
  struct Head final : abi::TextSink {
    void write(const char* piece, std::size_t size) override {
      if (text.append(piece, size).size() > most_letters) throw Enough{};
    }
    std::string text;
  } head;
  try {
    encoding.write(genome, head);
    return head.text;
  } catch (const Enough&) {
    return fmt::format("{} ... ({} genes; --output or --json gives all)", head.text.substr(0, head.text.rfind(' ', 60)),
                       grouped(encoding.length()));
  }
}

/// Empty unless the genome is routes.
std::string routes_text(const host::Assessment& assessment) {
  constexpr std::size_t most_routes = 50;
  const Routes* routes = Routes::of(assessment.problem->encoding());
  if (routes == nullptr || assessment.problem->view<abi::Variables>() != nullptr) return "";
  Table rows;
  std::size_t number = 0;
  for (const Routes::Items items :
       routes->split({static_cast<const Routes::Gene*>(assessment.genome), routes->length()})) {
    if (!items.empty() || routes->fleet() != Routes::Fleet::alike) ++number;
    if (items.empty()) continue;
    if (rows.size() == most_routes) return table_text(rows) + "... (--output or --json gives all)\n";
    rows.push_back({fmt::format("route {}", number), routes->write(items)});
  }
  return table_text(rows);
}

std::string samples_text(const host::Assessment& assessment) {
  if (*assessment.samples == 0) return "none, so the objective is the luckiest single draw";
  if (!assessment.standard_error) return grouped(*assessment.samples);
  return fmt::format("{}, of which the objective is the mean; its standard error is {:.3g}{}",
                     grouped(*assessment.samples), *assessment.standard_error,
                     *assessment.samples < 10 ? ", which is rough with so few" : "");
}

std::string calls_text(const host::Result& result) {
  const auto [calls, failures] = *result.calls;
  std::string text = grouped(calls) + (failures > 0 ? fmt::format(", of which {} failed", grouped(failures)) : "");
  if (calls >= result.evaluations) return text;
  return text + fmt::format("; {} of points that were known", counted(result.evaluations - calls, "more evaluation"));
}

Table assessment_rows(const host::Assessment& assessment) {
  Table rows;
  if (assessment.problem->view<abi::Variables>() == nullptr) {
    rows.push_back({"solution", abbreviated(assessment.problem->encoding(), assessment.genome)});
  }
  const ObjectiveWords words(*assessment.problem);
  if (abi::front_objectives(*assessment.problem) == nullptr && !words.is_absent) {
    const std::string value = shown(base::number_datum(assessment.objective));
    rows.push_back({"objective", words.meaning.empty() ? value : fmt::format("{} ({})", value, words.meaning)});
  }
  if (assessment.problem->view<abi::Variables>() == nullptr) {
    for (const auto& [name, value] : assessment.named_objectives()) rows.push_back({name, shown(value)});
  }
  if (assessment.samples && abi::front_objectives(*assessment.problem) == nullptr)  // a front has its own row
    rows.push_back({"samples", samples_text(assessment)});
  for (const auto& [name, value] : assessment.measures) rows.push_back({name, shown(value)});
  if (assessment.score.violation > 0)
    rows.push_back({"violation", shown(base::number_datum(assessment.score.violation))});
  const bool infinite = assessment.score.violation == 0 &&
                        (!std::isfinite(assessment.score.cost) || !fronts::is_finite(assessment.objectives));
  const std::string cause = infinite ? "its objective is infinite" : broken_constraints(assessment);
  rows.push_back({"feasible", assessment.feasible ? "yes" : cause.empty() ? "no" : "no: " + cause});
  return rows;
}

std::string stop_text(const host::Result& result) {
  const auto budget = [&](const std::string& name) {
    const auto field = std::ranges::find(result.config, name, &base::Field::name);
    const std::string limit = field != result.config.end() ? base::to_text(field->value) : "";
    return fmt::format("the {}budget {}ran out{}{}", result.default_budget ? "default " : "",
                       limit.empty() ? "" : fmt::format("of --{} {} ", name, limit),
                       result.still_improving ? " while it was still improving" : "",
                       result.default_budget ? "; give a larger one to search longer" : "");
  };
  switch (result.stop) {
    case host::Stop::time:
      return "time: " + budget("time-limit");
    case host::Stop::evaluations:
      return "evaluations: " + budget("max-evals");
    case host::Stop::iterations:
      return "iterations: " + budget("max-iterations");
    case host::Stop::stall:
      return "stall: " + budget("stall");
    case host::Stop::exhausted:
      return result.status == host::Status::optimal || result.status == host::Status::infeasible
                 ? "exhausted: the whole search space is covered"
                 : "exhausted: all that could be searched is covered, but that proves nothing";
    case host::Stop::error:
      return "error: the run failed, and this is what it had found until then";
    case host::Stop::solved:
    case host::Stop::target:
      if (!result.counts_generations || result.iterations > 0 || result.improvements.empty() ||
          result.improvements[0].size() > 1)
        return name_of(result.stop);
      return fmt::format("{}: the first population already had this, so no generation was bred; try another --seed",
                         name_of(result.stop));
    default:
      return name_of(result.stop);
  }
}

/// Worth showing only where operators of one kind can be compared.
std::string operators_text(const std::vector<host::OperatorUse>& operators) {
  Table rows{{"kind", "operator", "uses", "improvements"}};
  for (const auto& [kind, name, uses, improvements, unmeasured] : operators) {
    if (std::ranges::count(operators, kind, &host::OperatorUse::kind) < 2) continue;
    const std::string among = unmeasured > 0 ? " in " + grouped(uses - unmeasured) + " measured" : "";
    rows.push_back({kind, name, grouped(uses), grouped(improvements) + among});
  }
  return rows.size() > 1 ? "\n" + table_text(rows) : "";
}

}  // namespace

std::string parameters_text(const host::ParameterList& parameters, const std::string& prefix) {
  std::string text;
  for (const host::Parameter& parameter : parameters.all) {
    std::string preset = base::to_text(parameter.value());
    if (preset.empty() && parameter.type == abi::ValueType::portfolio) preset = "the encoding's";
    text += fmt::format("  {:22} {}\n  {:22} ({}{})\n", prefix + parameter.name, parameter.help, "",
                        parameter.accepts(), preset.empty() ? "" : "; default " + preset);
  }
  return text;
}

std::string picture_text(const host::Assessment& assessment) {
  StringSink picture;
  if (const auto* own = assessment.problem->view<abi::Printout>(); own != nullptr && assessment.valid) {
    own->print(assessment.genome, assessment.feasible, picture);
    return printable(picture.text.substr(0, picture.text.find_last_not_of('\n') + 1), "\n\t") + "\n\n";
  }
  if (assessment.valid) assessment.problem->draw(abi::Picture::text, assessment.genome, nullptr, picture);
  if (assessment.valid && picture.text.empty()) picture.text = named_rows_text(*assessment.problem, assessment.genome);
  if (assessment.valid && picture.text.empty()) picture.text = routes_text(assessment);
  if (!picture.text.empty()) picture.text += picture.text.ends_with('\n') ? "\n" : "\n\n";
  return picture.text + model_tables(assessment);
}

std::string assessment_text(const host::Assessment& assessment) {
  Table rows = assessment_rows(assessment);
  const std::string read_as = host::describe_instance(*assessment.problem);
  if (!read_as.empty()) rows.push_back({"read as", read_as});
  return picture_text(assessment) + table_text(rows);
}

std::string front_text(const host::FrontResult& front) {
  if (front.points.empty() && !front.nearest_miss) return "";
  const host::Assessment& shown = front.nearest_miss ? *front.nearest_miss : front.points[front.balanced];
  return fmt::format("{}\n{}{}\n{}",
                     front.nearest_miss ? "The nearest miss:" : "The balanced point:", picture_text(shown),
                     table_text(assessment_rows(shown)), front.nearest_miss ? "" : front_table(front) + "\n");
}

std::string result_text(const host::Result& result, bool colour) {
  std::string status = name_of(result.status);
  if (result.status == host::Status::infeasible) status += ": there is no solution";
  if (result.status == host::Status::unknown) status += ": stopped before any solution was found";
  if (result.best && !result.best->verified) status += ", unverified: this solution did not pass the final check";
  if (result.front && !result.front->is_verified()) status += ", unverified: some points did not pass the final check";
  Table rows{{"status", status}};
  if (result.front) std::ranges::move(front_rows(*result.front), std::back_inserter(rows));
  if (result.best) std::ranges::move(assessment_rows(*result.best), std::back_inserter(rows));
  std::ranges::move(figure_rows(result), std::back_inserter(rows));
  std::ranges::move(improvement_rows(result), std::back_inserter(rows));
  if (!result.read_as.empty()) rows.push_back({"read as", result.read_as});
  for (const std::string& spec : result.chosen) {
    const char* link = result.took_turns ? "in turns with" : "and then";
    rows.push_back({&spec == &result.chosen.front() ? "chosen" : link, "--algo " + base::shell_word(spec)});
  }
  for (const auto& [name, flags] : result.set_by_operators) rows.push_back({"set by " + name, flags});
  rows.push_back({"stop", stop_text(result)});
  rows.push_back({"effort", effort_text(result)});
  if (result.calls) rows.push_back({"calls", calls_text(result)});
  rows.push_back({"seed", std::to_string(result.seed)});
  std::string text = table_text(rows);
  if (colour) {
    const int code = result.status == host::Status::optimal ? 32 : 33;
    text.replace(text.find(status), status.size(), fmt::format("\x1b[1;{}m{}\x1b[0m", code, status));
  }
  return text + operators_text(result.operators);
}

void FileSink::write(const char* text, std::size_t size) { base::put(file, {text, size}); }

bool is_terminal(std::FILE* stream) {
  // mpirun gives each rank a pseudo-terminal, even when its own output goes to a file.
  if (base::started_by_mpirun()) return false;
  const char* terminal = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

bool wants_colour(std::FILE* stream) {
  const char* no_colour = std::getenv("NO_COLOR");
  return is_terminal(stream) && (no_colour == nullptr || *no_colour == '\0');
}

}  // namespace metaopt::report
