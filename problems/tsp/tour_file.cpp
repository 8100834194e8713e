#include "tour_file.hpp"

#include <cctype>

#include <metaopt/encodings.hpp>
#include <metaopt/score.hpp>

#include "../shared/columns.hpp"
#include "../shared/keyword.hpp"

namespace tsp {
namespace {

void read_tour_header(metaopt::TextReader& reader, std::size_t size) {
  do {
    const shared::Keyword keyword = shared::read_keyword(reader);
    if (keyword.name == "tour_section") return;
    if (keyword.name == "dimension") {
      if (reader.number<std::size_t>(keyword.value, "DIMENSION") == size) continue;
      reader.fail("DIMENSION is " + std::string(keyword.value) + ", but the instance has " + std::to_string(size) +
                  " cities");
    }
    if (keyword.name == "type") {
      if (metaopt::lower_case(reader.word_in_line()) == "tour") continue;
      reader.fail("TYPE should be TOUR, not " + metaopt::excerpt(keyword.value));
    }
  } while (reader.next_line());
  reader.fail("the file ends without a TOUR_SECTION");
}

bool ends_tour(std::string_view word) { return word.empty() || word == "-1" || metaopt::lower_case(word) == "eof"; }

bool starts_route(const metaopt::TextReader& reader) {
  return metaopt::lower_case(reader.line().substr(0, 5)) == "route" &&
         reader.line().find(':') != std::string_view::npos;
}

/// The rest of the text: each city once, counted from 1 or from 0.
void read_cities(metaopt::TextReader& reader, std::span<City> tour) {
  std::vector<bool> seen(tour.size() + 1);
  std::size_t count = 0;
  std::string_view word = reader.word();
  for (; !ends_tour(word); word = reader.word()) {
    const bool closes = count == tour.size() && metaopt::parse_number<City>(word) == tour.front();
    if (closes && ends_tour(metaopt::TextReader(reader).word())) continue;
    const City number = shared::read_city_number(reader, word, seen);
    tour[count++] = number;
  }
  if (count < tour.size()) {
    reader.fail("the tour ends after " + std::to_string(count) + " of " + std::to_string(tour.size()) + " cities");
  }
  for (; !word.empty(); word = reader.word()) {
    if (!ends_tour(word)) reader.fail("the file goes on after the tour's end; it can hold only one tour");
  }
  for (City& city : tour) city -= seen[0] ? 0 : 1;
}

/// Just the cities' numbers, perhaps with the first once more at the end.
void read_bare_tour(std::string_view text, std::span<City> tour) {
  metaopt::TextReader reader(text, "", ",;[]()\"");
  const std::string_view first = reader.word();
  std::string_view last = first;
  std::size_t count = 1;
  for (std::string_view word = reader.word(); !word.empty(); word = reader.word(), ++count) last = word;
  if (count == tour.size() + 1 && last == first) text = text.substr(0, last.data() - text.data());
  if (first != "0") return metaopt::Permutation(tour.size()).read(text, tour);
  metaopt::TextReader from_zero(text, "", ",;[]()\"");
  read_cities(from_zero, tour);
}

/// CVRPLIB counts the cities from 0, and leaves out the first, which is the depot.
void read_route(metaopt::TextReader& reader, std::span<City> tour) {
  const std::string_view line = reader.line();
  const std::string cities(line.substr(line.find(':') + 1));
  std::size_t count = 0;
  for (metaopt::TextReader words(cities, ""); !words.word().empty();) ++count;
  // The empty lines keep the line's number in errors.
  const std::string text = std::string(reader.line_number() - 1, '\n') + (count < tour.size() ? "0 " : "") + cities;
  while (reader.next_line()) {
    if (starts_route(reader)) reader.fail("a second route; a tour is one route through all cities");
  }
  metaopt::TextReader words(text, "");
  read_cities(words, tour);
}

void read_any_tour(std::string_view text, std::span<City> tour) {
  metaopt::TextReader reader(text, "", ":");
  const bool has_header = reader.next_line() && std::isalpha(static_cast<unsigned char>(reader.line().front())) != 0;
  if (!has_header) return read_bare_tour(text, tour);
  if (shared::read_gene_rows(text, {"stop"}, {"city"}, tour.size(), tour, true)) return;
  metaopt::TextReader route = reader;
  while (!starts_route(route) && route.next_line()) continue;
  if (starts_route(route)) return read_route(route, tour);
  read_tour_header(reader, tour.size());
  read_cities(reader, tour);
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
  char digits[64];
  text.append(digits,
              std::to_chars(digits, std::end(digits), instance.length(tour), std::chars_format::general, 16).ptr);
  text += "\nTYPE : TOUR\nDIMENSION : " + std::to_string(tour.size()) + "\nTOUR_SECTION\n";
  for (const City city : tour) text += std::to_string(city + 1) + '\n';
  return text + "-1\nEOF\n";
}

}  // namespace tsp
