#include <unordered_map>

#include "../shared/number_rows.hpp"
#include "files.hpp"

namespace cvrp {
namespace {

using metaopt::excerpt;
using metaopt::Label;
using shared::Layout;
using shared::refuse;
using shared::Role;
using shared::TableReader;

std::vector<Role> customer_roles() {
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

bool has_times(const Layout& layout) { return layout.has("ready") || layout.has("due") || layout.has("service"); }

void check_columns(const Layout& layout) {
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

/// What the rows say beside their places.
class Rows {
 public:
  explicit Rows(Instance& instance) : instance_(instance) {}

  void add(const TableReader& table) {
    const std::string flag = metaopt::lower_case(table.text("depot"));
    const auto says_depot = [](std::string_view cell) {
      return cell.size() == 5 && metaopt::lower_case(cell) == "depot";
    };
    if (flag == "1" || flag == "true" || flag == "yes" || flag == "x" ||
        std::ranges::any_of(table.row().cells(), says_depot))
      marked_.push_back(instance_.demands.size());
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
  std::map<std::size_t, std::string> blank_;  ///< the rows without a demand, with where they are
  bool has_plain_times_ = false;
};

/// Solomon's files have the vehicles and their capacity above the table. Coursera's have the number of rows before
/// those.
std::optional<Layout> find_counted(std::string_view text, const std::string& source, const Reading& reading,
                                   Instance& instance) {
  shared::NumberRows head(text, source);
  while (head.next() && head.words.size() < 2) continue;
  if (head.words.empty() || head.words.size() > 3 || reading.table.header == shared::Header::no) return std::nullopt;
  std::vector<Role> roles = customer_roles();
  roles.insert(roles.end(), {{"name"}, {"x"}, {"y"}});
  Layout layout =
      metaopt::detail::empty_layout(text, source, roles, {reading.table.columns, {}, reading.table.decimal});
  if (layout.rows.separator() == '\t') layout.rows = shared::CsvReader(text, ' ');  // tabs only align the columns
  layout.start_at(head.line_number() + 1);
  const bool is_solomons = head.words.size() == 2;
  std::size_t below = 0;
  for (shared::CsvReader row = layout.rows; !is_solomons && layout.next(row);) ++below;
  const std::string above = metaopt::lower_case(text.substr(0, head.at(0).data() - text.data()));
  if (is_solomons ? above.find("capacity") == std::string::npos
                  : head.at(0) != std::to_string(below) || above.find("demand") != std::string::npos)
    return std::nullopt;
  if (!is_solomons && !reading.table.columns.empty() && reading.table.header == shared::Header::automatic)
    layout.ask_for_header(layout.rows, "have the counts and the capacity", "a place");
  instance.vehicles = head.number<std::size_t>(head.at(is_solomons ? 0 : 1), "the number of vehicles");
  instance.capacity = head.number<double>(head.words.back(), "the capacity");
  if (instance.vehicles == 0) head.fail("there are no vehicles");
  return metaopt::detail::assume_layout(layout, is_solomons ? "name,x,y,demand,ready,due,service" : "demand,x,y");
}

std::optional<Point> point_in(const std::string& text) {
  metaopt::TextReader words(text, "", ",;");
  const std::optional<double> first = metaopt::parse_number<double>(words.word());
  const std::optional<double> second = metaopt::parse_number<double>(words.word());
  if (!first || !second || !words.word().empty()) return std::nullopt;
  if (std::max(std::abs(*first), std::abs(*second)) > shared::greatest_coordinate)
    throw metaopt::InputError("--depot is outside -1e9 to 1e9");
  return Point{*first, *second, 0};
}

/// Has the rows give their demands in the order of the places, by name if both have names. A place without a row has
/// none.
void read_demands(Instance& instance, Rows& rows, const Reading& reading) {
  const std::string text = metaopt::read_text_file(reading.demands, 2 * most_customers);
  std::vector<Role> roles = customer_roles();
  roles.push_back(shared::place_name_role());
  const std::optional<Layout> layout = metaopt::detail::find_layout(text, reading.demands, roles, reading.table);
  if (!layout)
    refuse(reading.demands, "there is no heading 'demand'; give each column's role, as in --columns name,demand");
  check_columns(*layout);
  std::vector<std::string>& names = instance.places.names;
  const bool by_name = layout->has("name") && !names.empty();
  std::unordered_map<std::string, std::size_t> place_called;
  for (std::size_t place = 0; place < names.size(); ++place)
    place_called.emplace(shared::loose_spelling(names[place]), place);
  std::vector<std::optional<TableReader>> at_place(instance.places.size);
  TableReader table(*layout);
  for (std::size_t count = 0; table.next(); ++count) {
    const auto found = place_called.find(shared::loose_spelling(table.text("name")));
    if (by_name && found == place_called.end())
      table.fail("the distances have no place called " + excerpt(table.text("name")));
    const std::size_t place = by_name ? found->second : count;
    if (place >= at_place.size()) table.fail("there are more rows than places");
    if (std::exchange(at_place[place], table)) table.fail(excerpt(table.text("name")) + " comes twice");
    if (!by_name && layout->has("name")) names.push_back(table.text("name"));
  }
  const auto missing = std::ranges::count(at_place, false, &std::optional<TableReader>::has_value);
  if (missing > (by_name ? 1 : 0))
    table.fail(std::to_string(missing) +
               " of the places have no row; each needs one, and the depot's has the demand 0");
  instance.has_times = has_times(*layout);
  for (std::size_t place = 0; place < at_place.size(); ++place) {
    const std::optional<TableReader>& row = at_place[place];
    row ? rows.add(*row) : rows.add_place(reading.demands + ", for " + excerpt(names[place]), false);
  }
}

}  // namespace

Instance read_customer_table(std::string_view text, const std::string& source, const Reading& reading) {
  Instance instance;
  Rows rows(instance);
  const std::optional<Point> depot_point = reading.demands.empty() ? point_in(reading.depot) : std::nullopt;
  if (reading.demands.empty()) {
    std::optional<Layout> layout = find_counted(text, source, reading, instance);
    shared::Reading said = reading;
    if (layout && !said.metric()) said.distance = shared::Reading::Distance::file;
    if (!layout) layout = shared::find_coordinates(text, source, reading, customer_roles());
    if (!layout)
      refuse(source,
             "this is no CVRPLIB file, and no table with the headings x, y and demand; give each "
             "column's role in order, as in --columns name,x,y,demand. For a table of distances, give --demands");
    if (!instance.vehicles) check_columns(*layout);
    instance.has_times = has_times(*layout);
    instance.places = shared::read_coordinates(
        *layout, said, most_customers + 1, [&](const TableReader& table) { rows.add(table); }, depot_point);
  } else {
    Reading of_roads = reading;
    Reading of_demands = reading;
    (reading.names("from") ? of_demands : of_roads).table.columns = "";
    std::optional<shared::Places> places = shared::read_distances(text, source, of_roads);
    if (!places)
      refuse(
          source,
          "this is no matrix, and no list with the headings from, to and distance; --demands goes with one of those");
    instance.places = std::move(*places);
    read_demands(instance, rows, of_demands);
  }
  std::vector<std::string>& names = instance.places.names;
  if (depot_point) rows.add_place(source, true);
  if (depot_point && !names.empty()) names.emplace_back();
  const std::size_t depot = rows.find_depot(names, depot_point ? "" : reading.depot, source);
  instance.places.layout += std::string(instance.places.layout.empty() ? "" : "; ") + "the depot is " +
                            (depot_point     ? "at " + reading.depot
                             : names.empty() ? "row " + std::to_string(depot + 1)
                                             : excerpt(names[depot]));
  make_depot(instance, static_cast<Customer>(depot));
  return instance;
}

}  // namespace cvrp
