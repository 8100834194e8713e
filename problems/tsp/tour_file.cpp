#include "files.hpp"

#include <metaopt/detail/numbers.hpp>
#include <metaopt/score.hpp>

#include "../shared/columns.hpp"
#include "../shared/keywords.hpp"
#include "../shared/numbering.hpp"

namespace tsp {
namespace {

/// CVRPLIB counts the cities from 0, and leaves out the first, which is the depot. False if there is no route.
bool read_route(std::string_view text, std::span<City> tour) {
  std::string cities;
  for (metaopt::TextReader reader(text, ""); reader.next_line();) {
    const std::string_view line = reader.line();
    if (metaopt::lower_case(line.substr(0, 5)) != "route" || line.find(':') == std::string_view::npos) continue;
    if (!cities.empty()) reader.fail("a second route; a tour is one route through all cities");
    // The empty lines keep the line's number in errors.
    cities = std::string(reader.line_number() - 1, '\n').append("0 ").append(line.substr(line.find(':') + 1));
  }
  metaopt::TextReader words(cities, "");
  std::size_t count = 0;
  for (metaopt::TextReader ahead = words; !ahead.word().empty();) ++count;
  if (count > tour.size()) words.word();
  if (count > 0) shared::read_order(words, tour, "city");
  return count > 0;
}

void read_any_tour(std::string_view text, std::span<City> tour) {
  const metaopt::TextReader bare(text, "", ",;[]()\"");
  if (shared::is_entry(metaopt::TextReader(bare).word())) return shared::read_order(bare, tour, "city");
  if (shared::read_gene_rows(text, {"stop"}, {"city"}, tour.size(), tour, true) || read_route(text, tour)) return;
  shared::Keywords keywords(text, "");
  keywords.choose("TYPE", {"TOUR"});
  const std::string size = std::to_string(tour.size());
  keywords.choose("DIMENSION", {size});
  const std::optional<metaopt::TextReader> section = keywords.take("TOUR_SECTION");
  if (!section) keywords.end.fail("the file ends without a TOUR_SECTION");
  shared::read_order(*section, tour, "city");
}

}  // namespace

void read_tour(std::string_view text, std::span<City> tour) {
  metaopt::detail::with_line_numbers([&] { read_any_tour(text, tour); });
}

void tabulate(const Instance& instance, Tour tour, metaopt::abi::Rows& rows) {
  const bool named = !instance.names.empty();
  named ? rows.add({"stop", "city", "name", "distance to next"}) : rows.add({"stop", "city", "distance to next"});
  for (std::size_t stop = 0; stop < tour.size(); ++stop) {
    const City city = tour[stop];
    const double road = instance.road(city, tour[(stop + 1) % tour.size()]);
    const metaopt::abi::Cell distance = road == metaopt::infinity ? metaopt::abi::Cell("no road") : road;
    named ? rows.add({stop + 1, city + 1, instance.names[city], distance}) : rows.add({stop + 1, city + 1, distance});
  }
}

std::string write_tour(const Instance& instance, Tour tour) {
  std::string text = "NAME : " + (instance.name.empty() ? "unnamed" : instance.name) + ".tour\nCOMMENT : Length ";
  metaopt::detail::append_number(text, instance.length(tour), 0);
  text += "\nTYPE : TOUR\nDIMENSION : " + std::to_string(tour.size()) + "\nTOUR_SECTION\n";
  for (const City city : tour) text += std::to_string(city + 1) + '\n';
  return text + "-1\nEOF\n";
}

}  // namespace tsp
