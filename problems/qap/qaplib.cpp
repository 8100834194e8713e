#include "qaplib.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <metaopt/encodings.hpp>
#include <metaopt/services.hpp>
#include <metaopt/text_reader.hpp>

namespace qap {
namespace {

using metaopt::TextReader;

/// Passes over a title, to the first line that starts with a number.
std::string_view first_number(TextReader& reader) {
  while (reader.next_line()) {
    const std::string_view word = reader.word_in_line();
    if (metaopt::parse_number<double>(word)) return word;
  }
  return {};
}

std::size_t read_size(TextReader& reader) {
  const std::string_view word = first_number(reader);
  if (word.empty()) reader.fail("no line starts with a number; a QAPLIB .dat file starts with its size");
  const auto size = reader.number<std::int64_t>(word, "the size");
  if (size < 1 || size > static_cast<std::int64_t>(most_facilities)) {
    reader.fail("the size is " + std::to_string(size) + ", outside 1 to " + std::to_string(most_facilities));
  }
  // One more number on the size's line is a best known cost; several are the start of the first matrix.
  TextReader ahead = reader;
  if (const std::string_view cost = ahead.word_in_line(); !cost.empty() && ahead.word_in_line().empty()) {
    (void)reader.number<double>(cost, "the best known cost after the size");
    reader.skip_line();
  }
  return static_cast<std::size_t>(size);
}

struct Word {
  std::string_view text;
  std::size_t line;
};

void read_locations(std::span<const Word> words, std::size_t lowest, std::span<std::uint32_t> locations) {
  std::vector<bool> taken(locations.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto refusal = [&](const std::string& cause) {
      return metaopt::InputError("line " + std::to_string(words[i].line) + ": " + metaopt::excerpt(words[i].text) +
                                 cause);
    };
    const auto number = metaopt::parse_number<std::size_t>(words[i].text);
    if (!number || *number < lowest || *number - lowest >= locations.size()) {
      throw refusal(" is no location from " + std::to_string(lowest) + " to " +
                    std::to_string(lowest + locations.size() - 1));
    }
    locations[i] = static_cast<std::uint32_t>(*number - lowest);
    if (taken[locations[i]]) throw refusal(" comes twice, so this is no permutation");
    taken[locations[i]] = true;
  }
}

void check_stated_cost(const Instance& instance, Assignment locations, double stated) {
  const auto matches = [&](double cost) {
    return std::abs(cost - stated) <= (instance.exact() ? 0 : 1e-6 * std::abs(cost));
  };
  const double cost = instance.cost(locations);
  if (matches(cost)) return;
  std::vector<std::uint32_t> inverse(locations.size());
  for (std::uint32_t i = 0; i < locations.size(); ++i) inverse[locations[i]] = i;
  metaopt::warn("the file states a cost of " + number_text(stated) + ", but its assignment costs " + number_text(cost) +
                (matches(instance.cost(inverse)) ? "; the inverse permutation has the stated cost" : ""));
}

}  // namespace

std::string number_text(double number) {
  char digits[400];  // any double fits
  return {digits, std::to_chars(digits, digits + sizeof digits, number, std::chars_format::fixed).ptr};
}

Instance read_instance(std::string_view text, const std::string& source) {
  TextReader reader(text, source, ",;");
  const std::size_t size = read_size(reader);
  const std::string needed =
      "two matrices of size " + std::to_string(size) + " need " + std::to_string(2 * size * size);
  if (reader.most_words_left() < 2 * size * size) reader.fail("the file is too short: " + needed + " numbers");

  Instance instance{Matrix(size), Matrix(size)};
  std::size_t count = 0;
  for (Matrix* matrix : {&instance.flow, &instance.distance}) {
    for (double& cell : matrix->cells()) {
      const std::string_view word = reader.word();
      if (word.empty()) reader.fail("the file ends after " + std::to_string(count) + " entries, but " + needed);
      cell = reader.number<double>(word, "a matrix entry");
      if (std::abs(cell) > largest_entry) reader.fail("the entry " + metaopt::excerpt(word) + " is beyond 10^15");
      ++count;
    }
  }
  if (const std::string_view word = reader.word(); !word.empty()) {
    reader.fail(metaopt::excerpt(word) + " is left over: " + needed + " numbers, and a comma separates two");
  }
  return instance;
}

void read_solution(const Instance& instance, std::string_view text, std::span<std::uint32_t> locations) {
  const std::size_t size = instance.size();
  TextReader reader(text, "", ",;[]()\"");
  std::vector<Word> words;
  for (std::string_view word = first_number(reader); !word.empty(); word = reader.word()) {
    words.push_back({word, reader.line_number()});
  }
  if (words.empty()) return metaopt::Permutation(size).read(text, locations);  // which says what is wrong
  if (words.size() == size) return read_locations(words, 1, locations);

  const auto stated = words.size() == size + 2 ? metaopt::parse_number<double>(words[1].text) : std::nullopt;
  if (!stated || metaopt::parse_number<std::size_t>(words[0].text) != size) {
    throw metaopt::InputError("it has " + std::to_string(words.size()) + " values, the first " +
                              metaopt::excerpt(words[0].text) + ", but the problem's size is " + std::to_string(size) +
                              "; give the locations alone, or after the size and the cost");
  }
  const auto listed = std::span(words).subspan(2);
  const bool from_zero = std::ranges::count(listed, "0", &Word::text) > 0;  // as some published files count
  read_locations(listed, from_zero ? 0 : 1, locations);
  check_stated_cost(instance, locations, *stated);
}

std::string write_solution(const Instance& instance, Assignment locations) {
  return std::to_string(instance.size()) + ' ' + number_text(instance.cost(locations)) + '\n' +
         metaopt::Permutation(instance.size()).write(locations) + '\n';
}

}  // namespace qap
