#include "qaplib.hpp"

#include <cmath>

#include <metaopt/encodings.hpp>
#include <metaopt/services.hpp>
#include "../shared/numbering.hpp"

namespace qap {
namespace {

using metaopt::TextReader;

/// Passes over a title, to the first line that starts with a number.
void skip_title(TextReader& reader) {
  while (reader.next_line() && !metaopt::parse_number<double>(TextReader(reader).word_in_line())) continue;
}

std::size_t read_size(TextReader& reader) {
  skip_title(reader);
  const std::string_view word = reader.word();
  if (word.empty()) reader.fail("no line starts with a number; a QAPLIB .dat file starts with its size");
  const auto size = reader.number<std::size_t>(word, "the size");
  if (size < 1 || size > most_facilities)
    reader.fail("the size is " + std::to_string(size) + ", outside 1 to " + std::to_string(most_facilities));
  // One more number on the size's line is a best known cost; several are the start of the first matrix.
  TextReader ahead = reader;
  if (const std::string_view cost = ahead.word_in_line(); !cost.empty() && ahead.word_in_line().empty()) {
    (void)reader.number<double>(cost, "the best known cost after the size");
    reader.skip_line();
  }
  return size;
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
  return metaopt::detail::write_numbers(std::span<const double>(&number, 1), 0);
}

Instance read_instance(std::string_view text, const std::string& source) {
  TextReader reader(text, source, ",;");
  const std::size_t size = read_size(reader);
  const std::string needed =
      "two matrices of size " + std::to_string(size) + " need " + std::to_string(2 * size * size) + " numbers";
  if (reader.most_words_left() < 2 * size * size) reader.fail("the file is too short: " + needed);
  Instance instance{Matrix(size), Matrix(size)};
  for (Matrix* matrix : {&instance.flow, &instance.distance}) {
    for (double& cell : matrix->cells()) {
      const std::string_view word = reader.word();
      if (word.empty()) reader.fail("the file is too short: " + needed);
      cell = reader.number<double>(word, "a matrix entry");
      if (std::abs(cell) > largest_entry) reader.fail("the entry " + metaopt::excerpt(word) + " is beyond 10^15");
    }
  }
  if (const std::string_view word = reader.word(); !word.empty()) {
    reader.fail(metaopt::excerpt(word) + " is left over: " + needed + ", and a comma separates two");
  }
  return instance;
}

void read_solution(const Instance& instance, std::string_view text, std::span<std::uint32_t> locations) {
  const std::size_t size = instance.size();
  TextReader reader(text, "", ",;[]()\"");
  skip_title(reader);
  std::size_t count = 0;
  for (TextReader ahead = reader; !ahead.word().empty();) ++count;
  if (count != size && (count != size + 2 || metaopt::parse_number<std::size_t>(reader.word()) != size)) {
    throw metaopt::InputError("it has " + std::to_string(count) + " values, but the problem's size is " +
                              std::to_string(size) + "; give the locations alone, or after the size and the cost");
  }
  metaopt::detail::with_line_numbers([&] {
    const double stated = count == size ? 0 : reader.number<double>(reader.word(), "the cost");
    shared::read_order(reader, locations, "location");
    if (count > size) check_stated_cost(instance, locations, stated);
  });
}

std::string write_solution(const Instance& instance, Assignment locations) {
  return std::to_string(instance.size()) + ' ' + number_text(instance.cost(locations)) + '\n' +
         metaopt::Permutation(instance.size()).write(locations) + '\n';
}

}  // namespace qap
