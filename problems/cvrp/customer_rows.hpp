#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "files.hpp"

// What a table of customers says beside their places.

namespace cvrp {

using metaopt::excerpt;
using metaopt::Label;
using shared::Layout;
using shared::refuse;
using shared::Role;
using shared::TableReader;

inline std::vector<Role> customer_roles() {
  constexpr Role::Kind optional = Role::optional_number;
  return {{"demand", {"load", "quantity", "qty", "weight", "amount", "volume"}},
          {"ready",
           {"ready time", "earliest", "earliest time", "open", "opening time", "tw start", "window start",
            "time window start", "start time"},
           optional},
          {"due",
           {"due date", "due time", "latest", "latest time", "deadline", "close", "closing time", "tw end",
            "window end", "time window end", "end time"},
           optional},
          {"service", {"service time", "service duration", "service minutes"}, optional},
          {"capacity", {"vehicle capacity"}, optional},
          {"depot", {"is depot"}, optional}};
}

inline bool has_times(const Layout& layout) {
  return layout.has("ready") || layout.has("due") || layout.has("service");
}

inline void check_columns(const Layout& layout) {
  shared::refuse_mixed_units(layout, {"demand", "capacity"});
  shared::refuse_mixed_units(layout, {"ready", "due", "service"});
  const auto is_on_clock = [&](const char* role) { return shared::has_clock_times(layout, layout.column(role)); };
  const char unit = layout.has("service") ? shared::unit_of(layout.columns[layout.column("service")].heading) : '\0';
  if (unit != 0 && unit != 'm' && (is_on_clock("ready") || is_on_clock("due")))
    layout.fail("beside times on the clock, the service must be in minutes; convert it");
  const auto is_rule = [](const Label& label) {
    return label.has({"time",     "window",  "tw",       "start",  "end",   "earliest", "latest", "ready",
                      "due",      "service", "duration", "pickup", "pick",  "delivery", "volume", "weight",
                      "capacity", "vehicle", "prize",    "open",   "close", "after",    "before", "from",
                      "to",       "until",   "slot",     "unload", "tw1",   "tw2"});
  };
  const std::string others = shared::refuse_ignored_rules(
      layout, is_rule, "cvrp does not know which. If it is ready, due or service, write that in place of its skip");
  if (!others.empty())
    metaopt::warn(layout.source + ": these columns of numbers are ignored: " + others +
                  "; --columns can give them roles");
}

class CustomerRows {
 public:
  explicit CustomerRows(Instance& instance) : instance_(instance) {}

  void add(const TableReader& table) {
    const std::string flag = metaopt::lower_case(table.text("depot"));
    const auto says_depot = [](std::string_view cell) {
      return cell.size() == 5 && metaopt::lower_case(cell) == "depot";
    };
    const bool is_no = flag.empty() || flag == "false" || flag == "no" || flag == "n" || flag == "-" ||
                       metaopt::parse_number<double>(flag) == 0;
    const bool is_yes = flag == "true" || flag == "yes" || flag == "y" || flag == "x" || flag == "depot" ||
                        metaopt::parse_number<double>(flag) == 1;
    if (!is_no && !is_yes && !unknown_flag_) unknown_flag_.emplace(table.where(), flag);
    if (is_yes || std::ranges::any_of(table.row().cells(), says_depot)) marked_.push_back(instance_.demands.size());
    if (table.text("demand").empty()) blank_.emplace(instance_.demands.size(), table.where());
    instance_.demands.push_back(amount(table, "demand", 0));
    table.read_constant("capacity", capacity_);
    instance_.capacity = capacity_.value_or(instance_.capacity);
    if (!instance_.has_times) return;
    const Window window{amount(table, "ready", 0), amount(table, "due", metaopt::infinity),
                        amount(table, "service", 0)};
    if (window.due < window.ready)
      table.fail("the time window ends before it begins; write 6:00 on the next day as 30:00");
    instance_.windows.push_back(window);
  }

  /// One without a row, which must turn out to be the depot.
  void add_place(const std::string& where, bool is_depot) {
    if (is_depot) marked_ = {instance_.demands.size()};
    blank_.emplace(instance_.demands.size(), where);
    instance_.demands.push_back(0);
    if (instance_.has_times) instance_.windows.emplace_back();
  }

  /// The row that --depot names, or that is marked as the depot. Else the one without a demand; of several, the first
  /// row or that with "depot" in its name.
  [[nodiscard]] std::size_t find_depot(const std::vector<std::string>& names, const std::string& wanted,
                                       const std::string& source) const {
    if (unknown_flag_ && wanted.empty() && marked_.empty())
      refuse(unknown_flag_->first,
             excerpt(unknown_flag_->second) +
                 " in the column 'depot' is neither yes nor no; write 1 in the depot's row, or give --depot");
    const auto name_of = [&](std::size_t row) { return row < names.size() ? names[row] : std::to_string(row + 1); };
    const auto idle_rows = static_cast<std::size_t>(std::ranges::count(instance_.demands, 0));
    std::vector<std::size_t> rows = wanted.empty() ? marked_ : std::vector<std::size_t>();
    for (std::size_t row = 0; row < instance_.demands.size() && (!wanted.empty() || marked_.empty()); ++row) {
      const bool is_idle = instance_.demands[row] == 0;
      const bool sounds_so = (is_idle || row == 0) && Label(name_of(row)).has({"depot", "warehouse"});
      const bool is_it = wanted.empty() ? sounds_so || (is_idle && (row == 0 || idle_rows == 1))
                                        : shared::loose_spelling(name_of(row)) == shared::loose_spelling(wanted);
      if (is_it) rows.push_back(row);
    }
    const std::string doubt =
        rows.empty() ? (wanted.empty() ? "no row is plainly the depot" : "no row is called " + excerpt(wanted))
        : rows.size() > 1
            ? "both " + excerpt(name_of(rows[0])) + " and " + excerpt(name_of(rows[1])) + " could be the depot"
        : wanted.empty() && instance_.demands[rows[0]] != 0 ? "the depot has a demand; give it the demand 0"
                                                            : "";
    if (!doubt.empty())
      refuse(source, doubt + "; give --depot with the depot's name, or its coordinates as X,Y or LATITUDE,LONGITUDE");
    for (const auto& [row, where] : blank_) {
      if (row != rows[0]) refuse(where, "the demand is missing");
    }
    return rows[0];
  }

 private:
  double amount(const TableReader& table, const std::string& role, double if_blank) {
    const std::string text = table.text(role);
    if (text.empty()) return if_blank;
    const std::optional<double> minutes = role == "demand" ? std::nullopt : metaopt::detail::minutes_on_clock(text);
    const double number = minutes ? *minutes : table.number(role);
    if (number < 0 || number > shared::greatest_amount) table.fail("the " + role + " is outside 0 to 1e12");
    if (role != "demand" && text.size() == 4 && text[0] == '0' && number >= 100)
      table.fail("write the time " + excerpt(text) + " with a colon, or without its 0");
    instance_.has_clock = instance_.has_clock || minutes;
    has_plain_times_ = has_plain_times_ || (!minutes && number > 0 && (role == "ready" || role == "due"));
    if (instance_.has_clock && has_plain_times_)
      table.fail("some times are on the clock, as 8:30 is, and others are plain numbers");
    return number;
  }

  Instance& instance_;
  std::optional<double> capacity_;
  std::vector<std::size_t> marked_;
  std::optional<std::pair<std::string, std::string>> unknown_flag_;  ///< the first, after where it is
  std::map<std::size_t, std::string> blank_;                         ///< the rows without a demand, with where they are
  bool has_plain_times_ = false;
};

}  // namespace cvrp
