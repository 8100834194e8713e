#include <map>

#include "files.hpp"

namespace cvrp {
namespace {

using Lists = std::vector<std::vector<Customer>>;

/// Empty if no line starts with "Route".
Lists read_route_lines(std::string_view text) {
  Lists lists;
  metaopt::TextReader reader(text, "", ",;");
  while (reader.next_line()) {
    const std::size_t colon = reader.line().find(':');
    if (metaopt::lower_case(reader.line().substr(0, 5)) != "route" || colon == std::string_view::npos) continue;
    metaopt::TextReader numbers(reader.line().substr(colon + 1), "", ",;");
    lists.emplace_back();
    for (std::string_view word = numbers.word(); !word.empty(); word = numbers.word()) {
      const auto customer = reader.number<Customer>(word, "a customer's number");
      if (customer > 0) lists.back().push_back(customer - 1);  // 0 is the depot
    }
  }
  return lists;
}

/// Empty if it lacks the headings.
Lists read_route_table(std::string_view text) {
  if (metaopt::lower_case(text).find("customer") == std::string::npos) return {};
  const auto layout = metaopt::detail::find_layout(text, "", {{"route"}, {"stop"}, {"customer"}});
  if (!layout) return {};
  std::multimap<std::pair<double, double>, Customer> stops;
  for (metaopt::TableReader table(*layout); table.next();)
    stops.emplace(std::pair(table.number("route"), table.number("stop")),
                  shared::index_in(table, "customer", most_customers));
  Lists lists;
  for (double last = NAN; const auto& [stop, customer] : stops)
    (std::exchange(last, stop.first) == stop.first ? lists.back() : lists.emplace_back()).push_back(customer);
  return lists;
}

}  // namespace

std::string write_plan(const Instance& instance, const std::vector<Route>& routes) {
  std::string text;
  double cost = 0;
  for (std::size_t i = 0; i < routes.size(); ++i) {
    text.append("Route #").append(std::to_string(i + 1)).append(":");
    for (const Customer customer : routes[i]) text.append(" ").append(std::to_string(customer + 1));
    text += '\n';
    cost += instance.drive(routes[i]).length;
  }
  return text + "Cost " + number_text(cost) + "\n";
}

void tabulate_plan(const Instance& instance, const std::vector<Route>& routes, metaopt::abi::Rows& rows) {
  const auto add = [&](std::vector<metaopt::abi::Cell> cells) {
    if (!instance.has_times) cells.pop_back();
    if (instance.places.names.empty()) cells.erase(cells.begin() + 3);
    rows.add_cells(cells.data(), cells.size());
  };
  add({"route", "stop", "customer", "name", "demand", "arrival"});
  for (std::size_t i = 0; i < routes.size(); ++i) {
    Trip trip = instance.start();
    for (std::size_t stop = 0; stop < routes[i].size(); ++stop) {
      trip = instance.extended(trip, routes[i][stop]);
      const std::string name = instance.name_of(trip.here);
      const double arrival = instance.shown_arrival(trip, stop == 0);
      const std::string clock = instance.time_text(arrival);
      add({i + 1, stop + 1, trip.here + 1, name, instance.demands[trip.here],
           instance.has_clock ? metaopt::abi::Cell(clock) : metaopt::abi::Cell(std::round(arrival * 1e6) / 1e6)});
    }
  }
}

void read_plan(const metaopt::Routes& encoding, std::string_view text, std::span<Customer> genes) {
  Lists lists;
  metaopt::detail::with_line_numbers([&] {
    lists = read_route_lines(text);
    if (lists.empty()) lists = read_route_table(text);
  });
  if (lists.empty()) return encoding.read(text, genes);
  std::erase_if(lists, [](const auto& list) { return list.empty(); });
  if (lists.size() > encoding.lists()) {
    throw metaopt::InputError("the plan has " + std::to_string(lists.size()) + " routes, and there is room for " +
                              std::to_string(encoding.lists()) + "; --vehicles allows more");
  }
  encoding.read_lists(std::move(lists), genes);
}

}  // namespace cvrp
