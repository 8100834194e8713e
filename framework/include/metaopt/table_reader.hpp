#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <metaopt/detail/tables/table_layout.hpp>
#include <metaopt/parameters.hpp>
#include <metaopt/services.hpp>

// Reading tables as people keep them, for problems that have them. Not included by plugin.hpp.

namespace metaopt {

/// What a user can say of a table that does not explain itself.
struct TableOptions {
  enum class Header { automatic, yes, no };

  void declare(Parameters& parameters) {
    parameters.text("columns", columns, "Each column's role in order, with commas between; 'skip' leaves one out");
    parameters.choice("header", header, {"auto", "yes", "no"}, "Whether a table's first row is a header");
    parameters.choice("decimal", decimal, {"auto", "point", "comma"}, "The decimal mark of a table");
  }

  std::string columns;
  Header header = Header::automatic;
  DecimalMark decimal = DecimalMark::automatic;
};

namespace detail {

/// For each word of a list like "name,skip,weight", the index of its role; `roles.size()` for a column to skip.
inline std::vector<std::size_t> parse_columns(std::string_view list, const std::vector<Role>& roles) {
  std::vector<std::size_t> order;
  std::string known;
  for (const Role& role : roles) known.append(role.name).append(", ");
  TextReader words(list, "", ",;");
  for (std::string_view word = words.word(); !word.empty(); word = words.word()) {
    const Label label(word);
    auto role = std::ranges::find_if(roles, [&](const Role& one) { return label.is(one.name); });
    if (role == roles.end()) role = std::ranges::find_if(roles, [&](const Role& one) { return one.is_called(label); });
    const auto index = static_cast<std::size_t>(role - roles.begin());
    if (role == roles.end() && !label.is("skip")) {
      throw InputError("--columns has " + excerpt(word) + ", which is no role; there are " + known + "and skip");
    }
    if (role != roles.end() && std::ranges::count(order, index) > 0) {
      throw InputError("--columns has the role '" + std::string(role->name) + "' twice");
    }
    order.push_back(index);
  }
  for (std::size_t index = 0; index < roles.size(); ++index) {
    if (!roles[index].is_required() || std::ranges::count(order, index) > 0) continue;
    throw InputError("--columns lacks the role '" + std::string(roles[index].name) + "'");
  }
  return order;
}

}  // namespace detail

/// Walks the rows of a table, and gives their cells by role. Its errors say "source:line: cause".
class TableReader {
 public:
  /// Finds the columns by --columns or by their headings, and refuses a table that has neither. `text` must outlive it.
  TableReader(std::string_view text, const std::string& source, const std::vector<Role>& roles,
              const TableOptions& options = {})
      : TableReader(text, source, options) {
    if (find_columns(roles)) return;
    std::string needed;
    for (const Role& role : roles) {
      if (role.is_required()) needed.append(needed.empty() ? "" : ",").append(role.name);
    }
    throw InputError(source + ": no row has the headings " + needed +
                     "; give each column's role in order, as in --columns " + needed);
  }

  /// For a file that may have one of several layouts: call `find_columns` or `assume_columns` next.
  TableReader(std::string_view text, std::string source, TableOptions options)
      : text_(text),
        source_(std::move(source)),
        options_(std::move(options)),
        rows_(text, detail::find_separator(text)) {}

  /// By --columns, or else by a row of headings, which may come after a title. False if there is neither.
  bool find_columns(const std::vector<Role>& roles) {
    if (!options_.columns.empty()) {
      assume_columns(roles, options_.columns);
      return true;
    }
    roles_ = roles;
    if (options_.header == TableOptions::Header::no) return false;
    // A title may mention the roles too, so plain headings anywhere go before longer ones.
    for (const bool plain : {true, false}) {
      if (std::ranges::any_of(std::string_view(",;\t|"), [&](char mark) { return find_header(mark, plain); }))
        return true;
    }
    return find_header(detail::CsvReader::blanks, true) || find_header(detail::CsvReader::blanks, false);
  }

  /// As if --columns were `list`.
  void assume_columns(const std::vector<Role>& roles, std::string_view list) {
    roles_ = roles;
    const std::vector<std::size_t> order = detail::parse_columns(list, roles);
    columns_.assign(roles.size(), absent);
    width_ = order.size();
    for (std::size_t column = 0; column < width_; ++column) {
      if (order[column] < roles.size()) columns_[order[column]] = column;
    }
    skip_to_data();
    settle_numbers();
  }

  /// Moves to the next row; false at the end.
  bool next() {
    while (rows_.next()) {
      if (is_comment()) continue;
      if (rows_.misquoted()) fail("a quoted cell is not closed, or has text after its closing quote");
      if (is_too_wide()) {
        fail(std::string("the row has more cells than ") +
             (by_headings_ || options_.columns.empty() ? "the others" : "--columns names; add 'skip' for the rest") +
             "; a cell with the separator in it needs quotes");
      }
      ++rows_read_;
      return true;
    }
    if (counts_.empty() || counts_ == std::vector<std::size_t>{rows_read_}) return false;
    throw InputError(source_ + ": the table has " + std::to_string(rows_read_) + " rows, but the numbers above it" +
                     " start with " + std::to_string(counts_.front()) + "; only its count of rows may stand there");
  }

  [[nodiscard]] bool has(std::string_view role) const { return column(role) != absent; }

  /// Empty if the table has no such column.
  [[nodiscard]] std::string text(std::string_view role) const {
    const std::size_t first = place(declared_column(role));
    const std::size_t end = role == "name" && first != absent ? first + 1 + name_surplus() : first + 1;
    std::string joined;
    for (std::size_t at = first; at < std::min(end, rows_.cells().size()); ++at) {
      joined.append(at > first ? " " : "").append(rows_.text(at));
    }
    return joined;
  }

  /// Its column may carry one currency sign.
  double number(std::string_view role) {
    const auto [amount, sign] = detail::split_currency(rows_.cell(place(declared_column(role))));
    if (!sign.empty()) {
      std::string_view& earlier = currencies_[column(role)];
      if (!earlier.empty() && earlier != sign) {
        fail("the " + std::string(role) + " is in " + std::string(sign) + ", but an earlier one is in " +
             std::string(earlier));
      }
      earlier = sign;
    }
    return numbers_.read(amount, role, rows_.line());
  }

  [[nodiscard]] std::string where() const { return source_ + ":" + std::to_string(rows_.line()); }
  [[noreturn]] void fail(const std::string& cause) const { throw InputError(where() + ": " + cause); }

  /// Which column was taken for what, for `describe_instance`.
  [[nodiscard]] std::string description() const {
    std::string text;
    for (std::size_t at = 0; at < width_; ++at) {
      const std::string_view role = role_at(at);
      const std::string heading = at < headings_.size() ? lower_case(headings_[at]) : "";
      if (by_headings_ && role == "skip" && heading.empty()) continue;
      text.append(text.empty() ? "columns " : ", ").append(role);
      if (!heading.empty() && heading != role) text.append(" (").append(excerpt(heading)).append(")");
    }
    return text;
  }

  // For layouts of a problem's own.

  static constexpr std::size_t absent = std::string_view::npos / 2;

  /// At the current row. A copy of it can look ahead.
  [[nodiscard]] const detail::CsvReader& rows() const { return rows_; }
  /// Whether a row above the data was taken as its header, even one that has no words.
  [[nodiscard]] bool has_header() const { return has_header_; }
  /// Empty if the table has none.
  [[nodiscard]] const std::vector<std::string_view>& headings() const { return headings_; }
  /// Counted from 0, or `absent`.
  [[nodiscard]] std::size_t column(std::string_view role) const {
    const auto found = std::ranges::find(roles_, role, &Role::name);
    return found == roles_.end() ? absent : columns_[found - roles_.begin()];
  }
  [[nodiscard]] std::string_view role_at(std::size_t column) const {
    const auto found = std::ranges::find(columns_, column);
    return found == columns_.end() ? "skip" : roles_[found - columns_.begin()].name;
  }
  /// The whole numbers above a table without headings. Unless they are taken, they must be its count of rows.
  std::vector<std::size_t> take_counts() { return std::exchange(counts_, {}); }
  /// Lets rows have more cells than there are columns.
  void allow_surplus() { allows_surplus_ = true; }

 private:
  [[nodiscard]] std::size_t declared_column(std::string_view role) const {
    if (std::ranges::find(roles_, role, &Role::name) != roles_.end()) return column(role);
    throw std::logic_error("it reads the column '" + std::string(role) + "', which is none of its table's roles");
  }

  [[nodiscard]] bool has_blanks() const { return rows_.separator() == detail::CsvReader::blanks; }

  bool find_header(char separator, bool plain) {
    constexpr std::size_t most_title_rows = 1000;
    detail::CsvReader rows(text_, separator);
    for (std::size_t row = 0; row <= most_title_rows && rows.next(); ++row) {
      if (rows.filled() == 0 || (rows.cells().size() < 2 && separator != rows_.separator())) continue;
      if (!take_header(rows, plain)) continue;
      rows_ = rows;
      settle_numbers();
      return true;
    }
    return false;
  }

  bool take_header(const detail::CsvReader& row, bool plain) {
    const detail::HeaderRow header(row);
    const bool blanks = row.separator() == detail::CsvReader::blanks;
    // A sentence above a table, or a comment that describes lines of another form.
    if (blanks ? header.width_below() < header.headings.size() : row.looks_like_comment() && header.width_below() == 1)
      return false;
    std::vector<std::vector<std::size_t>> found;
    for (const Role& role : roles_) {
      const bool is_sought = !role.is_name() && role.kind != Role::number_on_request;
      found.push_back(is_sought ? header.columns_of(role, roles_, plain || !role.is_required())
                                : std::vector<std::size_t>());
      if (!role.is_required()) continue;
      if (found.back().empty()) return false;
      if ((blanks || !plain) && role.is_numeric() && !header.heads_number(found.back().front())) return false;
    }
    columns_.clear();
    for (const std::vector<std::size_t>& columns : found) {
      if (columns.size() > 1) {
        throw InputError(source_ + ":" + std::to_string(row.line()) + ": the columns " +
                         excerpt(header.headings[columns[0]]) + " and " + excerpt(header.headings[columns[1]]) +
                         " mean the same; give each column's role with --columns");
      }
      columns_.push_back(columns.empty() ? absent : columns.front());
    }
    headings_ = header.headings;
    width_ = headings_.size();
    by_headings_ = true;
    has_header_ = true;
    find_names(header);
    return true;
  }

  /// Text goes before numbers. Then comes a heading that is earlier in the role's list, and then one like "stop_name".
  void find_names(const detail::HeaderRow& header) {
    const auto role = std::ranges::find_if(roles_, &Role::is_name);
    if (role == roles_.end()) return;
    std::vector<std::string_view> wanted{role->name};
    wanted.insert(wanted.end(), role->headings.begin(), role->headings.end());
    std::size_t best = absent;
    std::tuple best_rank(true, wanted.size(), false);  // numbers need one of the listed headings
    for (std::size_t at = 0; at < width_; ++at) {
      if (role_at(at) != "skip") continue;
      const Label label(headings_[at]);
      const auto heading = std::ranges::find_if(wanted, [&](std::string_view word) { return label.is(word); });
      const std::tuple rank(!header.heads_text(at), static_cast<std::size_t>(heading - wanted.begin()),
                            !label.has({"name"}));
      if (rank < best_rank) std::tie(best, best_rank) = std::pair(at, rank);
    }
    columns_[role - roles_.begin()] = best;
  }

  /// Passes over titles, counts and headings, but never silently over what may be a damaged first row.
  void skip_to_data() {
    const bool wants_header = options_.header == TableOptions::Header::yes;
    detail::CsvReader before = rows_;
    for (; rows_.next(); before = rows_) {
      if (is_comment()) continue;
      const bool is_header = (wants_header && !has_header_ && (fits() || is_all_numbers())) || is_plainly_header();
      if (!is_header && fits()) break;
      if (!is_header && take_count_row()) continue;
      if (!is_header && !is_title()) break;
      has_header_ = has_header_ || is_header || (rows_.filled() > 1 && rows_.cells().size() + 1 >= width_);
      if (rows_.filled() > 1 && rows_.used() <= width_ && rows_.cells().size() >= width_ && !is_all_numbers()) {
        headings_ = rows_.cells();
      }
    }
    if (options_.header == TableOptions::Header::automatic && !has_header_ && !is_text_table() && numbers_columns(0)) {
      warn(where() + ": the row is taken as data; if it only numbers the columns, give --header yes");
    }
    rows_ = before;
  }

  [[nodiscard]] bool is_text_table() const { return std::ranges::none_of(roles_, &Role::is_numeric); }

  [[nodiscard]] bool is_all_numbers() const {
    return std::ranges::all_of(rows_.cells(),
                               [](std::string_view cell) { return cell.empty() || detail::is_amount(cell); });
  }

  /// From column `first` on, the row is 0,1,2 and so on: the headings that pandas gives to an array.
  [[nodiscard]] bool numbers_columns(std::size_t first) const {
    for (std::size_t at = first; at < rows_.cells().size(); ++at) {
      if (rows_.cell(at) != std::to_string(at - first)) return false;
    }
    return !has_blanks() && rows_.cells().size() > first + 1;
  }

  /// Although it would do as data.
  [[nodiscard]] bool is_plainly_header() const {
    if (has_header_ || options_.header == TableOptions::Header::no) return false;
    const auto is_headed = [&](const Role& role) {
      return !role.is_required() || role.is_called(Label(rows_.cell(column(role.name))));
    };
    return (rows_.cell(0).empty() && numbers_columns(1)) || std::ranges::all_of(roles_, is_headed);
  }

  bool take_count_row() {
    const auto cells = std::span(rows_.cells()).first(rows_.used());
    const auto is_count = [](std::string_view cell) { return parse_number<std::size_t>(cell).has_value(); };
    // Where every row is too wide, it is the list of columns that is wrong.
    if (!headings_.empty() || counts_.size() > 1 || !std::ranges::all_of(cells, is_count)) return false;
    if (detail::CsvReader below = rows_; cells.size() > 1 && below.next() && below.used() == cells.size()) return false;
    for (const std::string_view cell : cells) counts_.push_back(*parse_number<std::size_t>(cell));
    return true;
  }

  bool is_title() {
    const bool follows_headings = !headings_.empty() && !has_blanks();
    const bool has_number = std::ranges::any_of(rows_.cells(), detail::is_amount);
    if (is_text_table() && options_.header == TableOptions::Header::no) return false;
    if (rows_.filled() == 1) return !follows_headings;
    if (!has_number && !follows_headings && !is_text_table()) return true;
    const bool starts_with_word =
        !rows_.cell(0).empty() && rows_.cell(0).find_first_of("0123456789") == std::string_view::npos;
    if (has_number && !(has_blanks() && starts_with_word)) return false;
    constexpr int most_doubtful_titles = 20;  // beyond that, the rows are data in another form
    if (++doubtful_titles_ > most_doubtful_titles) return false;
    warn(where() + ": the row is taken for a title, and left out");
    return true;
  }

  /// The row has all that the roles need, and no more.
  [[nodiscard]] bool fits() const {
    return !is_too_wide() && std::ranges::all_of(roles_, [&](const Role& role) {
      if (!has(role.name) || role.is_name()) return true;
      const std::string_view cell = rows_.cell(place(column(role.name)));
      return role.is_numeric() ? detail::is_amount(cell) : !cell.empty();
    });
  }

  /// "#1 tent,4,40" is a row.
  [[nodiscard]] bool is_comment() const {
    if (!rows_.looks_like_comment()) return false;
    if (has_blanks() || rows_.filled() == 1) return true;
    if (is_text_table()) return rows_.cell(0).substr(1).starts_with(' ');
    return std::ranges::none_of(rows_.cells(), detail::is_amount);
  }

  [[nodiscard]] bool is_too_wide() const { return !allows_surplus_ && rows_.used() > width_ + name_surplus(); }

  /// Between blanks, a name may be several words.
  [[nodiscard]] std::size_t name_surplus() const {
    return has_blanks() && rows_.cells().size() > width_ && has("name") ? rows_.cells().size() - width_ : 0;
  }
  [[nodiscard]] std::size_t place(std::size_t at) const {
    const std::size_t surplus = name_surplus();
    return surplus > 0 && at != absent && at > column("name") ? at + surplus : at;
  }

  void settle_numbers() {
    currencies_.assign(width_, {});
    numbers_ = detail::NumberReader(source_, rows_.separator(), options_.decimal);
    const detail::CsvReader start = rows_;
    while (!numbers_.is_settled() && rows_.next()) {
      if (is_comment()) continue;
      for (std::size_t role = 0; role < roles_.size(); ++role) {
        if (roles_[role].is_numeric())
          numbers_.observe(detail::split_currency(rows_.cell(place(columns_[role]))).amount, rows_.line());
      }
    }
    numbers_.settle();
    rows_ = start;
  }

  std::string_view text_;
  std::string source_;
  TableOptions options_;
  detail::CsvReader rows_;
  std::vector<Role> roles_;
  std::vector<std::size_t> columns_;  ///< by role
  std::size_t width_ = 0;
  std::vector<std::string_view> headings_;
  bool by_headings_ = false;
  bool has_header_ = false;
  int doubtful_titles_ = 0;
  bool allows_surplus_ = false;
  std::vector<std::size_t> counts_;
  std::size_t rows_read_ = 0;
  detail::NumberReader numbers_;
  std::vector<std::string_view> currencies_;  ///< by column
};

}  // namespace metaopt
