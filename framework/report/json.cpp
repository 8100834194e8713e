#include "report/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <metaopt/routes.hpp>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "report/named_values.hpp"
#include "report/solution_table.hpp"

namespace metaopt::report {
namespace {

bool is_json_number(std::string_view word) {
  const bool plain = word.find_first_not_of("0123456789") == std::string_view::npos;
  if (plain) return word.size() == 1 || word.front() != '0';
  return nlohmann::json::parse(word, nullptr, false).is_number();
}

/// Turns an encoding's text into array items: numbers where the words are numbers, strings otherwise.
struct ItemSink final : abi::TextSink {
  explicit ItemSink(std::FILE* to) : file(to) {}

  void write(const char* text, std::size_t size) override {
    std::string items;
    for (std::string_view rest(text, size); !rest.empty();) {
      const std::string_view word =
          rest.substr(0, std::ranges::find_if(rest, [](unsigned char letter) { return letter <= ' '; }) - rest.begin());
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
      if (word.empty()) continue;
      items += std::exchange(separator, ", ");
      is_json_number(word) ? items += word : items += json_text(std::string(word));
    }
    base::put(file, items);
  }

  std::FILE* file;
  std::string_view separator;
};

/// A plugin's figures. One that has the name of a field of the host's, or of one in `others`, gets the prefix.
base::Record without_clashes(base::Record figures, const char* prefix, const base::Record& others = {}) {
  constexpr std::array fields{"format",     "problem",  "algorithm", "seed",     "status",    "stop",
                              "objective",  "feasible", "violation", "solution", "solutions", "evaluations",
                              "iterations", "seconds",  "operators", "config"};
  for (auto& [name, value] : figures) {
    if (std::ranges::count(fields, name) + std::ranges::count(others, name, &base::Field::name) > 0)
      name.insert(0, prefix);
  }
  return figures;
}

std::string numbers_json(const std::vector<double>& numbers) {
  std::vector<std::string> items(numbers.size());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = json_text(base::number_datum(numbers[i]));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

/// Nothing unless the genome is routes. Of lists that are alike, the empty ones are left out.
std::optional<std::string> routes_json(const host::Assessment& assessment) {
  const Routes* routes = Routes::of(assessment.problem->encoding());
  if (routes == nullptr || !assessment.valid || assessment.problem->view<abi::Variables>() != nullptr)
    return std::nullopt;
  std::vector<std::string> lists;
  for (const Routes::Items items :
       routes->split({static_cast<const Routes::Gene*>(assessment.genome), routes->length()})) {
    std::vector<Routes::Gene> numbers(items.begin(), items.end());
    for (Routes::Gene& number : numbers) ++number;
    if (!items.empty() || routes->fleet() != Routes::Fleet::alike)
      lists.push_back(fmt::format("[{}]", fmt::join(numbers, ", ")));
  }
  return fmt::format("[{}]", fmt::join(lists, ", "));
}

void write_point(JsonWriter writer, const host::Assessment& point) {
  writer.raw("objectives", numbers_json(point.objectives));
  base::Record taken{{"objectives", {}}, {"variables", {}}, {"constraints", {}},
                     {"samples", {}},    {"routes", {}},    {"standard_errors", {}}};
  if (point.samples) writer.field("samples", *point.samples);
  if (!point.standard_errors.empty()) writer.raw("standard_errors", numbers_json(point.standard_errors));
  writer.fields(without_clashes(point.measures, host::problem_prefix, taken));
  if (const std::optional<NamedValues> names = NamedValues::of(*point.problem)) {
    writer.raw("variables", names->json(point.genome));
    writer.raw("constraints", point.outputs.empty() ? "null" : names->json(point.outputs, true));
  } else if (point.valid && std::ranges::count(point.measures, "names", &base::Field::name) == 0) {
    if (auto listed = solution_names(*point.problem, point.genome)) writer.field("names", std::move(*listed));
  }
  if (const auto routes = routes_json(point)) writer.raw("routes", *routes);
  writer.genome("solution", *point.problem, point.genome);
  writer.finish_inner();
}

/// Adds the names of its fields to `taken`.
void write_front(JsonWriter& writer, const host::FrontResult& front, base::Record& taken) {
  const base::Datum violation = !front.points.empty() ? base::number_datum(0)
                                : front.nearest_miss  ? base::number_datum(front.nearest_miss->score.violation)
                                                      : base::Datum();
  writer.fields({{"objective", {}}, {"feasible", !front.points.empty()}, {"violation", violation}, {"solution", {}}});
  std::vector<std::string> directions(front.objectives->objective_count);
  for (std::size_t i = 0; i < directions.size(); ++i) {
    directions[i] = front.objectives->objectives[i].maximizes ? "maximize" : "minimize";
  }
  const base::Record own{{"objective_names", host::objective_names(*front.objectives)},
                         {"directions", directions},
                         {"points_found", std::uint64_t{front.found}},
                         {"balanced_index", front.points.empty() ? base::Datum() : std::uint64_t{front.balanced}},
                         {"hypervolume", front.hypervolume ? base::number_datum(*front.hypervolume) : base::Datum()}};
  writer.fields(own);
  writer.raw("reference", front.reference.empty() ? "null" : numbers_json(front.reference));
  if (front.nearest_miss) write_point(writer.inner_object("nearest_miss"), *front.nearest_miss);
  writer.open_list("front");
  for (const host::Assessment& point : front.points) write_point(writer.object_in_list(), point);
  taken.insert(taken.end(), own.begin(), own.end());
  taken.insert(taken.end(), {{"reference", {}}, {"nearest_miss", {}}, {"front", {}}});
}

}  // namespace

void JsonWriter::fields(const base::Record& record) {
  for (const auto& [name, value] : record) field(name, value);
}

void JsonWriter::raw(std::string_view name, std::string_view json) {
  base::put(file_, fmt::format("{}{}: {}", std::exchange(before_member_, ", "), json_text(std::string(name)), json));
}

void JsonWriter::genome(std::string_view name, const abi::Problem& problem, const void* genes) {
  raw(name, "");
  write_genes(problem, genes);
}

void JsonWriter::open_list(std::string_view name) {
  raw(name, "[");
  before_member_ = "], ";
  before_item_ = "";
}

void JsonWriter::add_to_list(std::string_view json) {
  base::put(file_, std::exchange(before_item_, ", "));
  base::put(file_, json);
}

void JsonWriter::add_to_list(const abi::Problem& problem, const void* genes) {
  add_to_list("");
  write_genes(problem, genes);
}

JsonWriter JsonWriter::inner_object(std::string_view name) {
  raw(name, "");
  return JsonWriter(file_);
}

JsonWriter JsonWriter::object_in_list() {
  add_to_list("");
  return JsonWriter(file_);
}

void JsonWriter::finish_inner() { base::put(file_, "}"); }

void JsonWriter::finish() { base::put(file_, before_member_.starts_with(']') ? "]}\n" : "}\n"); }

void JsonWriter::write_genes(const abi::Problem& problem, const void* genes) {
  ItemSink sink(file_);
  base::put(file_, "[");
  if (const std::optional<NamedValues> names = NamedValues::of(problem)) {
    for (const NamedValues::Item item : names->items(problem.encoding().length())) {
      base::put(file_, std::exchange(sink.separator, ", "));
      base::put(file_, json_text(names->value(genes, item)));
    }
  } else {
    problem.encoding().write(genes, sink);
  }
  base::put(file_, "]");
}

void write_assessment(JsonWriter& writer, const host::Assessment& assessment, base::Record& taken) {
  const bool has_one_objective = abi::front_objectives(*assessment.problem) == nullptr;
  writer.field("objective", has_one_objective ? base::number_datum(assessment.objective) : base::Datum());
  writer.field("feasible", assessment.feasible);
  writer.field("violation", base::number_datum(assessment.score.violation));
  if (const auto routes = routes_json(assessment)) {
    writer.raw("routes", *routes);
    taken.push_back({"routes", {}});
  }
  writer.fields(without_clashes(assessment.measures, host::problem_prefix, taken));
  if (assessment.valid && std::ranges::count(assessment.measures, "names", &base::Field::name) == 0) {
    if (auto listed = solution_names(*assessment.problem, assessment.genome)) {
      writer.field("names", std::move(*listed));
      taken.push_back({"names", {}});
    }
  }
  const std::optional<NamedValues> names = NamedValues::of(*assessment.problem);
  if (!names && !assessment.objectives.empty()) writer.raw("objectives", json_object(assessment.named_objectives()));
  if (!names) return;
  writer.raw("variables", names->json(assessment.genome));
  writer.raw("objectives", assessment.outputs.empty() ? "null" : names->json(assessment.outputs, false));
  writer.raw("constraints", assessment.outputs.empty() ? "null" : names->json(assessment.outputs, true));
}

void write_result(JsonWriter& writer, const host::Result& result) {
  writer.fields({{"problem", result.problem},
                 {"algorithm", result.algorithm},
                 {"seed", result.seed},
                 {"status", std::string(name_of(result.status))},
                 {"stop", std::string(name_of(result.stop))}});
  // Only some runs have these, so that a plugin's figures of the same names keep theirs in every other.
  base::Record taken;
  if (!result.read_as.empty()) taken.push_back({"read_as", result.read_as});
  if (result.chosen.size() == 1) taken.push_back({"chosen", result.chosen.front()});
  if (result.chosen.size() > 1) taken.push_back({"chosen", result.chosen});
  if (result.failure) taken.push_back({"error", host::message_of(result.failure)});
  if (result.failure && result.best) taken.push_back({"verified", result.best->verified});
  if (result.failure && result.front) taken.push_back({"verified", result.front->is_verified()});
  if (result.calls) taken.insert(taken.end(), {{"calls", result.calls->calls}, {"failures", result.calls->failures}});
  if (result.best && result.best->samples) {
    const std::optional<double> error = result.best->standard_error;
    taken.insert(taken.end(),
                 {{"standard_error", error ? base::Datum(*error) : base::Datum()}, {"samples", *result.best->samples}});
  }
  writer.fields(taken);
  if (result.front) {
    write_front(writer, *result.front, taken);
  } else if (result.best) {
    write_assessment(writer, *result.best, taken);
    taken.insert(taken.end(), result.best->measures.begin(), result.best->measures.end());
    if (NamedValues::of(*result.best->problem) || !result.best->objectives.empty()) {
      taken.insert(taken.end(), {{"variables", {}}, {"objectives", {}}, {"constraints", {}}});
    }
    writer.genome("solution", *result.best->problem, result.best->genome);
  } else {
    writer.fields(
        {{"objective", {}}, {"feasible", result.status == host::Status::optimal}, {"violation", {}}, {"solution", {}}});
  }
  writer.fields({{"evaluations", result.evaluations}, {"iterations", result.iterations}, {"seconds", result.seconds}});
  writer.fields(without_clashes(result.figures, host::algorithm_prefix, taken));
  // Newer than plugins that may have a figure of this name, so it gives way.
  const auto is_in = [](const base::Record& record) {
    return std::ranges::count(record, "still_improving", &base::Field::name) > 0;
  };
  if (!is_in(taken) && !is_in(result.figures)) writer.field("still_improving", result.still_improving);
  std::vector<std::string> operators;
  operators.reserve(result.operators.size());
  for (const auto& [kind, name, uses, improvements, unmeasured] : result.operators) {
    operators.push_back(json_object({{"kind", kind},
                                     {"name", name},
                                     {"uses", uses},
                                     {"improvements", improvements},
                                     {"measured_uses", uses - unmeasured}}));
  }
  writer.raw("operators", fmt::format("[{}]", fmt::join(operators, ", ")));
  writer.raw("config", json_object(result.config));
}

}  // namespace metaopt::report
