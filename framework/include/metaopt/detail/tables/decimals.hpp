#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <metaopt/text_reader.hpp>

// Numbers as spreadsheets write them. Not included by plugin.hpp.

namespace metaopt {

enum class DecimalMark { automatic, point, comma };

namespace detail {

struct Price {
  std::string_view amount;
  std::string_view sign;  ///< empty if there is none
};

/// Takes a currency sign off either end of a cell.
inline Price split_currency(std::string_view cell) {
  for (const std::string_view sign : {"$", "€", "£", "¥", "₹"}) {
    if (!cell.starts_with(sign) && !cell.ends_with(sign)) continue;
    std::string_view amount = cell.substr(cell.starts_with(sign) ? sign.size() : 0, cell.size() - sign.size());
    for (const std::string_view space : {"\u00A0", "\u202F"}) {
      if (amount.starts_with(space)) amount.remove_prefix(space.size());
      if (amount.ends_with(space)) amount.remove_suffix(space.size());
    }
    return {trimmed(amount), sign};
  }
  return {cell, ""};
}

/// The digits of "1,234,567" without the marks between their groups; nothing if it is not grouped so.
inline std::optional<std::string> ungrouped(std::string_view text, std::string_view grouper) {
  const std::size_t first = text.find(grouper);
  if (first == 0 || first > 3 || text.front() == '0') return std::nullopt;
  std::string digits(text.substr(0, first));
  for (text.remove_prefix(first); !text.empty(); text.remove_prefix(grouper.size() + 3)) {
    if (!text.starts_with(grouper) || text.size() < grouper.size() + 3) return std::nullopt;
    digits += text.substr(grouper.size(), 3);
  }
  if (digits.find_first_not_of("0123456789", 1) != std::string::npos) return std::nullopt;  // a sign may lead
  return digits;
}

/// A spreadsheet's number whose decimal mark is `mark`, a point or a comma. The other one, an apostrophe or a space
/// (plain, no-break or narrow) may group the thousands.
inline std::optional<double> parse_decimal(std::string_view cell, char mark) {
  if (mark == '.' || cell.find('.') == std::string_view::npos) {
    if (const std::optional<double> plain = parse_number<double>(cell)) return plain;  // by far the most common
  }
  const char* other_mark = mark == '.' ? "," : ".";
  const std::string_view whole = cell.substr(0, cell.find(mark));
  std::string plain(cell);
  for (const char* grouper : {other_mark, "'", " ", "\u00A0", "\u202F"}) {
    if (const auto digits = detail::ungrouped(whole, grouper)) plain = *digits + std::string(cell.substr(whole.size()));
  }
  if (plain.find(other_mark) != std::string::npos) return std::nullopt;
  std::ranges::replace(plain, mark, '.');
  return parse_number<double>(plain);
}

/// Whether a cell is a number with either decimal mark, perhaps with a currency sign.
inline bool is_amount(std::string_view cell) {
  const std::string_view amount = split_currency(cell).amount;
  return parse_decimal(amount, '.') || parse_decimal(amount, ',');
}

/// "8:30", "08:30:00" and "8:30 AM" are 510.
inline std::optional<double> minutes_on_clock(std::string_view cell) {
  if (cell.size() > 12 || cell.find(':') == std::string_view::npos) return std::nullopt;
  const std::string half = lower_case(cell.substr(cell.size() - std::min<std::size_t>(cell.size(), 2)));
  if (half == "am" || half == "pm") {
    const std::optional<double> early = minutes_on_clock(cell.substr(0, cell.size() - 2));
    return early && *early < 13 * 60 ? std::optional(std::fmod(*early, 720) + (half == "pm" ? 720 : 0)) : std::nullopt;
  }
  TextReader parts(cell, "", ":");
  double minutes = 0;
  for (const double unit : {60.0, 1.0, 1 / 60.0}) {
    const std::string_view part = parts.word();
    const std::optional<unsigned> count = part.empty() && unit < 1 ? 0U : parse_number<unsigned>(part);
    if (!count || (unit < 60 && *count > 59)) return std::nullopt;
    minutes += unit * *count;
  }
  return parts.word().empty() ? std::optional(minutes) : std::nullopt;
}

/// Reads a table's numbers with one decimal mark. Show it cells until it is settled, or there are no more; then
/// `settle`.
class NumberReader {
 public:
  NumberReader(std::string source, char separator, DecimalMark wanted)
      : source_(std::move(source)), settled_(wanted != DecimalMark::automatic) {
    if (wanted == DecimalMark::comma || (!settled_ && separator == ';')) mark_ = ',';
  }

  [[nodiscard]] bool is_settled() const { return settled_; }

  /// The first number that can be read in only one way decides.
  void observe(std::string_view cell, std::size_t line) {
    if (settled_ || cell.find_first_of(".,") == std::string_view::npos) return;
    const std::optional<double> with_point = parse_decimal(cell, '.');
    const std::optional<double> with_comma = parse_decimal(cell, ',');
    if (with_point.has_value() != with_comma.has_value()) {
      mark_ = with_point ? '.' : ',';
      settled_ = true;
    } else if (with_point != with_comma && doubtful_.empty() && cell.find(mark_) == std::string_view::npos) {
      doubtful_ = cell;
      doubtful_line_ = line;
    }
  }

  /// If no number has decided, "1.234" and "1,234" are fractions only where that is the custom for the separator.
  void settle(bool has_option = true) {
    if (std::exchange(settled_, true) || doubtful_.empty()) return;
    fail(doubtful_line_, excerpt(doubtful_) + " may have decimals or thousands; " +
                             (has_option ? "say which mark is the decimal one with --decimal point or --decimal comma"
                                         : "write it with another number of decimals, or without a thousands mark"));
  }

  [[nodiscard]] std::optional<double> parse(std::string_view cell) const { return parse_decimal(cell, mark_); }

  /// `what` names it in the error: "weight".
  [[nodiscard]] double read(std::string_view cell, std::string_view what, std::size_t line) const {
    if (const std::optional<double> value = parse(cell)) return *value;
    const std::string subject = "the " + std::string(what);
    if (cell.empty()) fail(line, subject + " is missing");
    const char* decimals = !is_amount(cell) ? "" : mark_ == '.' ? " with a decimal point" : " with a decimal comma";
    fail(line, subject + " should be a finite number" + decimals + ", not " + excerpt(cell));
  }

 private:
  [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
    refuse(source_ + ":" + std::to_string(line), cause);
  }

  std::string source_;
  bool settled_ = false;
  char mark_ = '.';
  std::string doubtful_;
  std::size_t doubtful_line_ = 0;
};

}  // namespace detail

}  // namespace metaopt
