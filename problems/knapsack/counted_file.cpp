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
  CountedReader(const TextReader& start, const std::string& source, const Reading& reading)
      : reader_(start), source_(source), reading_(reading), collector_(source) {}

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
    order_ = metaopt::detail::parse_columns(reading_.table.columns.empty() ? "profit,weight" : reading_.table.columns,
                                            roles_);
    is_numbered_ = words_in(reader_) == order_.size() + 1;
  }

  [[nodiscard]] std::string_view role_name(std::size_t role) const {
    return role < roles_.size() ? roles_[role].name : "skip";
  }

  void read_item(std::size_t read) {
    if (is_numbered_) {
      const auto number = metaopt::parse_number<std::size_t>(reader_.word_in_line());
      if (read == 0 && number == 0) first_number_ = 0;
      if (number != read + first_number_) refuse_width();
    }
    Collector::Entry entry;
    if (first_number_ == 0) entry.name = std::to_string(read);
    for (const std::size_t role : order_) {
      const std::string_view word = reader_.word_in_line();
      const std::string_view name = role_name(role);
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
    listing.layout = std::string(layouts[static_cast<std::size_t>(order)]) + "; columns ";
    for (const std::size_t& role : order_)
      listing.layout.append(role_name(role)).append(&role != &order_.back() ? ", " : "");
    if (reading_.table.columns.empty()) listing.layout += " (assumed; --columns weight,profit gives the other order)";
    const bool is_usual = order == Order::count_first && reading_.table.columns.empty();
    if (!is_usual && reading_.capacity && listing.capacity && listing.capacity != reading_.capacity &&
        order != Order::capacity_last) {
      metaopt::warn(source_ +
                    ": the first two numbers are taken as a count and a capacity; if they are an item, give "
                    "--header no and --columns");
    }
  }

  TextReader reader_;
  const std::string& source_;
  const Reading& reading_;
  Collector collector_;
  std::vector<metaopt::Role> roles_ = item_roles();
  std::vector<std::size_t> order_;
  bool is_numbered_ = false;
  std::size_t first_number_ = 1;
};

/// A comment or title such as "# weight value" is all that can tell of the other order.
void warn_of_order(std::string_view text, const TextReader& start, const std::string& source) {
  TextReader reader(text, source);
  while (reader.next_line() && reader.line_number() <= start.line_number() + 2) {
    const std::string line = metaopt::lower_case(reader.line());
    const std::size_t profit = std::min(line.find("profit"), line.find("value"));
    if (profit == std::string::npos || line.find("weight") > profit) continue;
    metaopt::warn(reader.where() +
                  ": this line has the weight first, but the items are read as profit and then "
                  "weight; for the other order, give --columns weight,profit");
  }
}

}  // namespace

std::optional<Listing> read_counted(std::string_view text, const std::string& source, const Reading& reading) {
  const TextReader start = first_numbers(text, source);
  const std::optional<Order> order = find_order(start);
  if (!order) return std::nullopt;
  if (reading.table.columns.empty()) warn_of_order(text, start, source);
  return CountedReader(start, source, reading).read(*order);
}

bool starts_with_count(std::string_view text) {
  const TextReader start = first_numbers(text, "");
  return words_in(start) > 1 && find_order(start).has_value();
}

Listing read_count_first(std::string_view text, const std::string& source, const Reading& reading) {
  return CountedReader(first_numbers(text, source), source, reading).read(Order::count_first);
}

}  // namespace knapsack
