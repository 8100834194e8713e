#include <algorithm>

#include "files.hpp"

namespace cvrp {
namespace {

using metaopt::Label;
using metaopt::Role;
using metaopt::TableReader;

std::vector<Role> roles_for(bool on_globe) {
  return {{"name",
           {"customer", "id", "node", "town", "city", "place", "location", "stop", "site", "cust no", "customer id"}},
          on_globe ? Role{"longitude", {"lon", "lng", "long"}} : Role{"x", {"xcoord", "easting"}},
          on_globe ? Role{"latitude", {"lat"}} : Role{"y", {"ycoord", "northing"}},
          {"demand", {"load", "quantity", "qty", "weight", "amount", "volume"}}};
}

TableReader open_customer_table(std::string_view text, const std::string& source,
                                const metaopt::TableOptions& options) {
  const bool names_globe = metaopt::lower_case(options.columns).find("lat") != std::string::npos;
  for (const bool on_globe : {names_globe, !names_globe}) {
    TableReader table(text, source, options);
    if (table.find_columns(roles_for(on_globe))) return table;
  }
  throw metaopt::InputError(source +
                            ": this is no CVRPLIB file, and no table with the headings x, y and demand; give each "
                            "column's role in order, as in --columns name,x,y,demand");
}

/// A plan that ignores such a column would look right and be wrong. --columns can skip it.
void refuse_other_rules(const TableReader& table, const std::string& source) {
  for (const std::string_view heading : table.headings()) {
    const std::string words = metaopt::lower_case(heading);
    const std::array parts{"ready", "duedate", "time", "window", "earliest", "latest", "deadline", "pickup", "service"};
    if (!Label(heading).has({"due", "tw", "open", "opens", "close", "closes", "start", "end"}) &&
        std::ranges::none_of(parts, [&](const char* part) { return words.find(part) != std::string::npos; }))
      continue;
    throw metaopt::InputError(source + ": the column " + metaopt::excerpt(heading) +
                              " is not supported, since cvrp knows only demands and a capacity; to ignore it, call it "
                              "skip in --columns");
  }
}

/// The row that is named just "depot". Else the only one without demand that comes first or has that word in its name.
std::size_t depot_row(const Instance& rows, const std::string& source) {
  std::vector<std::size_t> named;
  std::vector<std::size_t> likely;
  for (std::size_t row = 0; row < rows.names.size(); ++row) {
    if (metaopt::lower_case(rows.names[row]) == "depot") named.push_back(row);
    if (rows.demands[row] == 0 && (row == 0 || Label(rows.names[row]).has({"depot"}))) likely.push_back(row);
  }
  const std::vector<std::size_t>& depots = named.empty() ? likely : named;
  if (depots.size() > 1) {
    throw metaopt::InputError(source + ": both " + metaopt::excerpt(rows.names[depots[0]]) + " and " +
                              metaopt::excerpt(rows.names[depots[1]]) +
                              " could be the depot; name only one of them depot");
  }
  if (depots.empty() || rows.demands[depots[0]] != 0) {
    throw metaopt::InputError(source +
                              ": there is no depot; give it the demand 0, and name it depot or make it the first row");
  }
  return depots[0];
}

}  // namespace

Instance read_customer_table(std::string_view text, const std::string& source, const metaopt::TableOptions& options) {
  TableReader table = open_customer_table(text, source, options);
  if (options.columns.empty()) refuse_other_rules(table, source);
  const bool on_globe = table.has("latitude");
  Instance instance;
  while (table.next()) {
    if (instance.points.size() > most_customers) table.fail("there are more than 200,000 customers");
    const double x = table.number(on_globe ? "longitude" : "x");
    const double y = table.number(on_globe ? "latitude" : "y");
    if (std::max(std::abs(x), std::abs(y)) > greatest_number) table.fail("a coordinate is outside -1e12 to 1e12");
    if (on_globe && (std::abs(y) > 90 || std::abs(x) > 360))
      table.fail("a latitude is beyond 90 degrees, or a longitude beyond 360");
    instance.points.push_back({x, y, 0});
    instance.names.push_back(table.text("name"));
    const bool is_blank_depot = Label(instance.names.back()).has({"depot"}) && table.text("demand").empty();
    instance.demands.push_back(is_blank_depot ? 0 : table.number("demand"));
    if (instance.demands.back() < 0 || instance.demands.back() > greatest_number)
      table.fail("a demand is outside 0 to 1e12");
  }

  const auto depot = static_cast<std::ptrdiff_t>(depot_row(instance, source));
  const std::string depot_name = table.has("name") ? metaopt::excerpt(instance.names[depot]) : "the first row";
  std::rotate(instance.points.begin() + depot, instance.points.begin() + depot + 1, instance.points.end());
  instance.demands.erase(instance.demands.begin() + depot);
  instance.names.erase(instance.names.begin() + depot);
  if (!table.has("name")) instance.names.clear();
  instance.metric = on_globe ? Metric::great_circle : Metric::exact;
  instance.layout = table.description() + "; the depot is " + depot_name;
  return instance;
}

}  // namespace cvrp
