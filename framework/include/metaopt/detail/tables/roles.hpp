#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/detail/tables/decimals.hpp>
#include <metaopt/detail/tables/label.hpp>
#include <metaopt/parameters.hpp>

// What a problem and its user say of a table's columns.

namespace metaopt {

/// What a column is for. The role called "name" is optional text; without such a heading it is the first column of
/// text.
struct Role {
  enum Kind {
    number,
    optional_number,
    number_on_request,  ///< only --columns can give it to a column
    text,
    number_columns  ///< as `number_on_request`, but to any number of columns
  };

  std::string_view name;
  std::vector<std::string_view> headings = {};  ///< that mean the same as its name
  Kind kind = number;

  [[nodiscard]] bool is_name() const { return name == "name"; }
  [[nodiscard]] bool is_numeric() const { return kind != text && !is_name(); }
  [[nodiscard]] bool is_required() const { return kind != optional_number && kind != number_on_request && !is_name(); }

  [[nodiscard]] bool is_called(const Label& label) const {
    return label.is(name) || std::ranges::any_of(headings, [&](std::string_view word) { return label.is(word); });
  }
  [[nodiscard]] bool is_mentioned(const Label& label) const {
    return label.has({name}) || std::ranges::any_of(headings, [&](std::string_view word) { return label.has({word}); });
  }
};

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

}  // namespace metaopt
