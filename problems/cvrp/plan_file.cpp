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
  metaopt::TableReader table(text, "", metaopt::TableOptions());
  if (!table.find_columns({{"route"}, {"stop"}, {"customer"}})) return {};
  std::map<double, std::multimap<double, Customer>> stops;
  while (table.next()) {
    const double customer = table.number("customer");
    if (customer < 1 || customer > most_customers || customer != std::floor(customer))
      table.fail("this is no customer's number");
    const double route = table.number("route");
    stops[route].emplace(table.number("stop"), static_cast<Customer>(customer) - 1);
  }
  Lists lists;
  for (const auto& [route, in_order] : stops) {
    std::vector<Customer>& list = lists.emplace_back();
    for (const auto& [stop, customer] : in_order) list.push_back(customer);
  }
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
    cost += instance.length(routes[i]);
  }
  return text + "Cost " + number_text(cost) + "\n";
}

void tabulate_plan(const Instance& instance, const std::vector<Route>& routes, metaopt::abi::Rows& rows) {
  const bool has_names = !instance.names.empty();
  has_names ? rows.add({"route", "stop", "customer", "name", "demand"})
            : rows.add({"route", "stop", "customer", "demand"});
  for (std::size_t i = 0; i < routes.size(); ++i) {
    for (std::size_t stop = 0; stop < routes[i].size(); ++stop) {
      const Customer customer = routes[i][stop];
      has_names ? rows.add({i + 1, stop + 1, customer + 1, instance.names[customer], instance.demands[customer]})
                : rows.add({i + 1, stop + 1, customer + 1, instance.demands[customer]});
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
