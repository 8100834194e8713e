#include "replay/frame_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>
#include <metaopt/routes.hpp>

#include "base/services.hpp"
#include "report/table.hpp"

namespace metaopt::replay {
namespace {

constexpr std::size_t most_levels = 500;

/// The values of `placed` in a problem's draw_svg.
enum Mark : std::uint8_t { unset, set, changed, refused, blamed };

void append_item(std::string& list, std::string_view item) {
  if (!list.empty()) list += ',';
  list += item;
}

Json tabu_json(const TabuList& list) {
  Json entries = Json::array();
  for (const auto& [undoing, moves_left] : list.entries()) entries.push_back(Json::array({undoing, moves_left}));
  return {{"entries", std::move(entries)}, {"more", list.hides_older_ones()}};
}

}  // namespace

void FrameWriter::add(const Frame& frame) {
  Json json{{"step", frame.step}, {"kind", frame.kind}, {"text", frame.text}, {"evaluations", frame.evaluations}};
  for (const auto& [name, figure] :
       {std::pair("best", frame.best), std::pair("mean", frame.mean), std::pair("diversity", frame.diversity),
        std::pair("temperature", frame.temperature)}) {
    if (std::isfinite(figure)) json[name] = short_number(figure);
  }
  if (!frame.remark.empty()) json["remark"] = frame.remark;
  if (frame.improves) json["improves"] = true;
  if (!frame.outlook.candidates.empty()) json["candidates"] = frame.outlook.candidates;
  if (!frame.outlook.rule.empty()) json["rule"] = frame.outlook.rule;
  if (!frame.gap.empty()) json["gap"] = frame.gap;
  if (const auto& counts = frame.counts) {
    json["tally"] = {counts->placed, counts->rejected, counts->dead_ends, counts->bounded, counts->failures};
  }
  if (frame.in_tree) json["path"] = path_json(frame.path);
  if (frame.path.size() > most_levels) json["deeper"] = true;
  if (frame.tabu) json["tabu"] = tabu_json(*frame.tabu);
  if (frame.population_size > 0) {
    json["size"] = frame.population_size;
    json["population"] = breeding_.json(frame.population);
  }
  if (frame.breeding) json["breeding"] = breeding_.json(*frame.breeding);
  add_solution(frame, json);
  append_item(frames_, compact(json));
}

/// The genes, their marks and the picture.
void FrameWriter::add_solution(const Frame& frame, Json& json) {
  const Marks marks = marks_of(frame);
  if (!marks.empty()) {
    json["marks"] =
        fmt::format("{}", fmt::join(std::span(marks).first(std::min(marks.size(), terms_.most_listed())), ""));
  }
  if (frame.genome.empty()) {
    if (!frame.in_tree) return;
    json["genes"] = partial_genes(frame.path);
    if (terms_.choices_are_genes())
      pictures_.add(drawn(abi::Picture::svg, partial_genome(frame.path), marks), "picture", json);
    return;
  }
  json["genes"] = genes_text(terms_, frame.genome);
  if (!frame.before.empty() && !terms_.describes_changes()) json["before"] = genes_text(terms_, frame.before);
  std::string svg =
      frame.before.empty() || !frame.rebuilt.empty() ? "" : terms_.change_svg(frame.before.data(), frame.genome.data());
  if (svg.empty() && !marks.empty()) svg = drawn(abi::Picture::svg, frame.genome, marks);
  if (svg.empty()) svg = drawn(abi::Picture::svg, frame.genome, {});
  pictures_.add(svg, "picture", json);
  // A map does not say in which order a route is driven, or with what load.
  if (svg.empty() || Routes::of(problem_.encoding()) != nullptr)
    pictures_.add(drawn(abi::Picture::text, frame.genome, {}), "drawing", json);
}

std::string FrameWriter::after(Json head) const {
  head["merit"] = terms_.figure_name();
  head["meaning"] = terms_.figure_meaning();
  head["listed"] = BreedingRecorder::most_listed;
  head["positions"] = position_labels_;
  head["values"] = value_labels_;
  if (const auto& names = terms_.names()) {
    for (const auto item : names->items(terms_.most_listed())) head["names"].push_back(names->name(item));
  } else {
    for (std::size_t position = 0; position < std::min(problem_.encoding().length(), terms_.most_listed());
         ++position) {
      head["positions"][std::to_string(position + 1)] = terms_.position_text(position);
    }
  }
  std::string text = compact(head);
  text.pop_back();
  return fmt::format(R"({},"frames":[{}],"pictures":[{}]}})", text, frames_, pictures_.text());
}

std::size_t FrameWriter::place_of(std::size_t position) const {
  const auto& names = terms_.names();
  return names ? names->place(names->item_at(position)) : position;
}

std::vector<std::string> FrameWriter::notes() const {
  std::vector<std::string> all;
  if (const std::size_t length = problem_.encoding().length(); length > terms_.most_listed()) {
    all.push_back(
        fmt::format("Only the first {} of the {} genes are listed.", terms_.most_listed(), report::grouped(length)));
  }
  if (pictures_.has_dropped_any()) all.emplace_back("Pictures too large for this page are left out.");
  if (dropped_levels_) all.push_back(fmt::format("The tree is drawn down to level {}.", most_levels));
  return all;
}

/// Empty for a whole genome in which nothing stands out.
FrameWriter::Marks FrameWriter::marks_of(const Frame& frame) const {
  const std::size_t length = problem_.encoding().length();
  const std::string_view kind = frame.kind;
  const Mark latest = kind == "rejected" || kind == "refused" ? refused : changed;
  Marks marks;
  const bool moved = !frame.before.empty() && !frame.genome.empty() && !terms_.describes_changes();
  if (!frame.rebuilt.empty()) {
    marks.resize(length, set);
    for (const std::uint32_t position : frame.rebuilt) marks.at(position) = changed;
  } else if (const auto& names = terms_.names(); moved && names) {
    for (const report::NamedValues::Item item : names->items(length)) {
      marks.push_back(names->gene(frame.genome.data(), item) == names->gene(frame.before.data(), item) ? set : latest);
    }
  } else if (moved) {
    const std::size_t width = problem_.encoding().gene_size();
    for (std::size_t at = 0; at < frame.genome.size(); at += width) {
      marks.push_back(std::memcmp(&frame.genome[at], &frame.before[at], width) == 0 ? set : latest);
    }
  } else if (frame.in_tree && frame.genome.empty()) {
    marks.resize(length, unset);
    const auto mark = [&](std::size_t position, Mark as) {
      if (position < length) marks[place_of(position)] = as;
    };
    for (const Choice choice : frame.path) mark(choice.position, set);
    if (std::ranges::count(frame.path, frame.cause, &Choice::position) > 0)
      mark(static_cast<std::size_t>(frame.cause), blamed);
    if (!frame.path.empty() && kind != "undone") mark(frame.path.back().position, latest);
  }
  return marks;
}

/// The genes that no choice has set are any that are in range.
Genome FrameWriter::partial_genome(const std::vector<Choice>& path) const {
  const abi::Encoding& encoding = problem_.encoding();
  Genome genome(encoding.genome_size());
  Rng rng(0);
  encoding.randomize(genome.data(), rng);
  for (const auto [position, value] : path) {
    if (position >= encoding.length()) continue;
    if (encoding.gene_size() == sizeof value) {
      std::memcpy(&genome[position * sizeof value], &value, sizeof value);
    } else {
      genome[position] = static_cast<std::byte>(value);
    }
  }
  return genome;
}

std::string FrameWriter::partial_genes(const std::vector<Choice>& path) const {
  std::vector<std::string> genes(std::min(problem_.encoding().length(), terms_.most_listed()), ".");
  for (const Choice choice : path) {
    if (const std::size_t place = place_of(choice.position); place < genes.size()) {
      genes[place] = base::to_text(terms_.shown(choice));
    }
  }
  return joined_genes(genes);
}

std::string FrameWriter::drawn(abi::Picture kind, const Genome& genome, const Marks& marks) const {
  StringSink picture;
  problem_.draw(kind, genome.data(), marks.empty() ? nullptr : marks.data(), picture);
  return picture.text;
}

/// How many choices it shares with the last path, then the position and value of each of the others.
Json FrameWriter::path_json(const std::vector<Choice>& path) {
  dropped_levels_ |= path.size() > most_levels;
  const auto levels = std::span(path).first(std::min(path.size(), most_levels));
  const std::size_t shared = std::ranges::mismatch(levels, last_path_).in1 - levels.begin();
  Json json = Json::array({shared});
  for (const Choice choice : levels.subspan(shared)) {
    const std::size_t number = place_of(choice.position) + 1;
    const std::string value = base::to_text(terms_.shown(choice));
    json.push_back(number);
    json.push_back(value);
    position_labels_[std::to_string(number)] = terms_.position_text(choice.position);
    value_labels_[value] = terms_.value_text(choice);
  }
  last_path_.assign(levels.begin(), levels.end());
  return json;
}

}  // namespace metaopt::replay
