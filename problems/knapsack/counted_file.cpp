#include <numeric>

#include "collector.hpp"
#include "files.hpp"
#include "lines.hpp"

// A count of items and a capacity, and a line for each item.

namespace knapsack {
namespace {

using metaopt::TextReader;

enum class Order { count_first, capacity_first, capacity_last, no_capacity };

std::size_t words_in(TextReader line) {
  std::size_t count = 0;
  while (!line.word_in_line().empty()) ++count;
  return count;
}

bool starts_with_number(TextReader line) { return metaopt::parse_number<double>(line.word_in_line()).has_value(); }

/// At the first line that starts with a number, past any title. Only commas or semicolons may stand for blanks.
TextReader first_numbers(std::string_view text, const std::string& source) {
  const char separator = metaopt::detail::find_separator(text);
  TextReader reader(text, source, std::string(1, separator));
  while (next_content(reader) && !starts_with_number(reader)) continue;
  return reader;
}

/// Some files end with their solution: a 0 or 1 for each item, on one line.
bool is_solution(TextReader line, std::size_t count) {
  std::size_t bits = 0;
  std::string_view word = line.word_in_line();
  for (; word == "0" || word == "1"; word = line.word_in_line()) ++bits;
  return bits == count && word.empty();
}

/// Which layout the numbers at the start agree with, given how many lines follow them.
std::optional<Order> find_order(const TextReader& start) {
  TextReader head = start;
  const std::size_t first_width = words_in(head);
  const std::optional<std::size_t> first = metaopt::parse_number<std::size_t>(head.word_in_line());
  std::size_t lines = 0;
  TextReader last = head;
  for (TextReader reader = head; next_content(reader); ++lines) last = reader;
  if (first_width == 1 && next_content(head) && words_in(head) > 1) {
    if (words_in(last) == 1 && first == lines - 1) return Order::capacity_last;
    return first == lines && words_in(last) == words_in(head) ? std::optional(Order::no_capacity) : std::nullopt;
  }
  if (first_width > 2 || lines == 0) return std::nullopt;
  lines -= first_width == 1 ? 1 : 0;
  const auto counts = [&](std::optional<std::size_t> count) {
    return count == lines || (count == lines - 1 && is_solution(last, *count));
  };
  if (counts(first)) return Order::count_first;
  return counts(metaopt::parse_number<std::size_t>(head.word_in_line())) ? std::optional(Order::capacity_first)
                                                                         : std::nullopt;
}

class CountedReader {
 public:
  CountedReader(const TextReader& start, const std::string& source, const Reading& reading, std::string columns)
      : reader_(start), source_(source), reading_(reading), columns_(std::move(columns)), collector_(source) {}

  Listing read(Order order) {
    Listing& listing = collector_.listing;
    if (order == Order::capacity_first) listing.capacity = read_capacity(reader_, head_word());
    const std::size_t count = read_count(reader_, head_word());
    if (order == Order::count_first) listing.capacity = read_capacity(reader_, head_word());
    if (!reader_.word_in_line().empty()) reader_.fail("only the count and the capacity should be on this line");
    for (std::size_t read = 0; read < count; ++read) {
      next_item(reader_, read, count);
      if (read == 0) choose_columns();
      read_item(read);
    }
    if (order == Order::capacity_last && next_content(reader_)) {
      listing.capacity = read_capacity(reader_, reader_.word_in_line());
    }
    if (next_content(reader_) && (!is_solution(reader_, count) || next_content(reader_))) {
      reader_.fail("the first line announces " + std::to_string(count) +
                   " items, and only a line with a 0 or 1 for each may follow them; for a list without a count, give "
                   "--capacity and --columns");
    }
    describe(order);
    return std::move(listing);
  }

 private:
  std::string_view head_word() {
    if (words_in(reader_) == 0) next_content(reader_);
    return reader_.word_in_line();
  }

  /// Beside the two or three that are named, an item's line may start with its number.
  void choose_columns() {
    metaopt::detail::assign_columns(layout_, columns_.empty() ? "profit,weight" : columns_);
    is_numbered_ = words_in(reader_) == layout_.columns.size() + 1;
  }

  void read_item(std::size_t read) {
    if (is_numbered_) {
      const auto number = metaopt::parse_number<std::size_t>(reader_.word_in_line());
      if (read == 0 && number == 0) first_number_ = 0;
      if (number != read + first_number_) refuse_width();
    }
    Collector::Entry entry;
    if (first_number_ == 0) entry.name = std::to_string(read);
    for (const shared::Layout::Column& column : layout_.columns) {
      const std::string_view word = reader_.word_in_line();
      const std::string_view name = column.role;
      if (name == "name") entry.name = word;
      if (name == "profit") entry.profit = reader_.number<double>(word, "the profit");
      if (name == "weight") entry.weight = reader_.number<double>(word, "the weight");
      if (name == "quantity") entry.quantity = reader_.number<double>(word, "the quantity");
    }
    if (!reader_.word_in_line().empty()) refuse_width();
    collector_.add(reader_.line_number(), entry);
  }

  [[noreturn]] void refuse_width() const {
    reader_.fail(
        "an item's line should hold only its profit and its weight, perhaps after its number; for other "
        "lines, give each column's role with --columns");
  }

  void describe(Order order) {
    Listing& listing = collector_.listing;
    constexpr std::array layouts{"the count and then the capacity", "the capacity and then the count",
                                 "the count first and the capacity last", "the count first"};
    listing.layout = std::string(layouts[static_cast<std::size_t>(order)]) + "; " + layout_.description();
    const bool is_usual = order == Order::count_first && reading_.table.columns.empty();
    if (!is_usual && reading_.capacity && listing.capacity && listing.capacity != reading_.capacity &&
        order != Order::capacity_last) {
      throw metaopt::InputError(
          source_ +
          ": the first two numbers may be a count and a capacity; give --columns with --header yes if "
          "so, and with --header no if they are an item");
    }
    if (!columns_.empty()) return;
    listing.layout += " (assumed; --columns weight,profit gives the other order)";
    // Nobody sets a task in which an item is too heavy, or in which all fit.
    const auto makes_task = [capacity = listing.capacity.value_or(0)](const std::vector<double>& weights) {
      return std::ranges::max(weights) <= capacity && std::reduce(weights.begin(), weights.end()) > capacity;
    };
    const bool has_none_that_fits = std::ranges::min(listing.weights) > listing.capacity;
    if ((listing.weights.size() > 3 || has_none_that_fits) && !makes_task(listing.weights) &&
        makes_task(listing.profits))
      throw metaopt::InputError(source_ +
                                ": the capacity suits the first number of each item, and not the second; give "
                                "--columns weight,profit or --columns profit,weight");
  }

  TextReader reader_;
  const std::string& source_;
  const Reading& reading_;
  std::string columns_;  ///< empty if nothing says
  Collector collector_;
  shared::Layout layout_{source_, {"", ' '}, item_roles(), {}};
  bool is_numbered_ = false;
  std::size_t first_number_ = 1;
};

/// By --columns, or else by a comment or title such as "# weight value".
std::string stated_columns(std::string_view text, const std::string& source, const TextReader& start,
                           const Reading& reading) {
  for (TextReader reader(text, source);
       reading.table.columns.empty() && reader.next_line() && reader.line_number() <= start.line_number() + 2;) {
    const std::string line = metaopt::lower_case(reader.line());
    const std::size_t profit = std::min(line.find("profit"), line.find("value"));
    const std::size_t weight = line.rfind("weight");
    if (profit == std::string::npos || weight == std::string::npos) continue;
    const bool is_heading = metaopt::Label(line.substr(line.starts_with('%') ? 1 : 0)).size() <= 3;
    if (is_heading || line.find("weight") > profit) return weight < profit ? "weight,profit" : "profit,weight";
    reader.fail("this line has the weight first; give --columns weight,profit or --columns profit,weight");
  }
  return reading.table.columns;
}

}  // namespace

std::optional<Listing> read_counted(std::string_view text, const std::string& source, const Reading& reading) {
  const TextReader start = first_numbers(text, source);
  const std::optional<Order> order = find_order(start);
  if (!order) return std::nullopt;
  return CountedReader(start, source, reading, stated_columns(text, source, start, reading)).read(*order);
}

bool starts_with_count(std::string_view text) {
  const TextReader start = first_numbers(text, "");
  return words_in(start) > 1 && find_order(start).has_value();
}

Listing read_count_first(std::string_view text, const std::string& source, const Reading& reading) {
  return CountedReader(first_numbers(text, source), source, reading, reading.table.columns).read(Order::count_first);
}

}  // namespace knapsack
