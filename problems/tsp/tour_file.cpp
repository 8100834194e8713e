#include <cctype>

#include <metaopt/encodings.hpp>

#include "keyword.hpp"
#include "tsplib.hpp"

namespace tsp {
namespace {

void read_tour_header(metaopt::TextReader& reader, std::size_t size) {
  do {
    const Keyword keyword = read_keyword(reader);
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
    if (keyword.name != "name" && keyword.name != "comment") {
      reader.fail(metaopt::excerpt(keyword.as_written) + " is not a keyword of a TSPLIB .tour file");
    }
  } while (reader.next_line());
  reader.fail("the file ends without a TOUR_SECTION");
}

bool ends_tour(std::string_view word) { return word.empty() || word == "-1" || metaopt::lower_case(word) == "eof"; }

/// Just the cities' numbers, perhaps with the first once more at the end.
void read_bare_tour(std::string_view text, std::span<City> tour) {
  metaopt::TextReader reader(text, "", ",;[]()\"");
  const std::string_view first = reader.word();
  std::string_view last = first;
  std::size_t count = 1;
  for (std::string_view word = reader.word(); !word.empty(); word = reader.word(), ++count) last = word;
  if (count == tour.size() + 1 && last == first) text = text.substr(0, last.data() - text.data());
  metaopt::Permutation(tour.size()).read(text, tour);
}

void read_tour_file(metaopt::TextReader& reader, std::span<City> tour) {
  read_tour_header(reader, tour.size());
  std::vector<bool> seen(tour.size());
  std::size_t count = 0;
  std::string_view word = reader.word();
  for (; !ends_tour(word); word = reader.word()) {
    const City city = read_city(reader, word, tour.size());
    if (count == tour.size() && city == tour.front() && ends_tour(metaopt::TextReader(reader).word())) continue;
    if (seen[city]) reader.fail("city " + std::to_string(city + 1) + " comes twice");
    seen[city] = true;
    tour[count++] = city;
  }
  if (count < tour.size()) {
    reader.fail("the tour ends after " + std::to_string(count) + " of " + std::to_string(tour.size()) + " cities");
  }
  for (; !word.empty(); word = reader.word()) {
    if (!ends_tour(word)) reader.fail("the file goes on after the tour's end; it can hold only one tour");
  }
}

}  // namespace

void read_tour(std::string_view text, std::span<City> tour) {
  metaopt::TextReader reader(text, "", ":");
  const bool has_header = reader.next_line() && std::isalpha(static_cast<unsigned char>(reader.line().front())) != 0;
  if (!has_header) return read_bare_tour(text, tour);
  try {
    read_tour_file(reader, tour);
  } catch (const metaopt::InputError& error) {
    // The caller knows the file's name and puts it first, so ":3: cause" becomes "line 3: cause".
    throw metaopt::InputError("line " + std::string(error.what()).substr(1));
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
