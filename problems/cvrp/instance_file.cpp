#include "files.hpp"

namespace cvrp {
namespace {

Instance from_library(shared::LibraryFile file, const std::string& source) {
  const auto refuse = [&](const std::string& cause) { throw metaopt::InputError(source + ": " + cause); };
  Instance instance;
  instance.places = std::move(file.places);
  instance.places.layout = "CVRPLIB";
  const std::size_t size = instance.places.size;
  if (size > most_customers + 1) refuse("there are more than 200,000 customers");
  if (file.depots.size() > 1) refuse("DEPOT_SECTION has a second depot, and cvrp knows only one");
  if (!file.sections.contains("demand_section")) refuse("DEMAND_SECTION is missing");
  const Customer depot = file.depots.empty() ? 0 : file.depots[0];
  instance.capacity = file.numbers["capacity"];
  if (file.numbers["vehicles"] >= 1) instance.vehicles = static_cast<std::size_t>(file.numbers["vehicles"]);
  if (file.numbers["distance"] > 0) instance.route_limit = file.numbers["distance"];
  instance.service_in_span = 1;
  instance.has_times = file.sections.size() > 1 || file.numbers["service_time"] > 0;
  if (instance.has_times) instance.windows.resize(size, {.service = file.numbers["service_time"]});
  if (instance.has_times) instance.windows[depot].service = 0;
  for (const auto& [name, rows] : file.sections) {
    for (std::size_t place = 0; place < size; ++place) {
      const auto [first, second, unused] = rows[place];
      if (first < 0 || (name == "time_window_section" && second < first))
        refuse("row " + std::to_string(place + 1) + " of the " + name + " is negative, or ends before it begins");
      if (name == "demand_section") instance.demands.push_back(first);
      if (name == "service_time_section") instance.windows[place].service = first;
      if (name == "time_window_section") instance.windows[place] = {first, second, instance.windows[place].service};
    }
  }
  if (instance.demands[depot] != 0)
    refuse("the depot, in row " + std::to_string(depot + 1) + " of DEMAND_SECTION, has a demand");
  make_depot(instance, depot);
  return instance;
}

}  // namespace

void make_depot(Instance& instance, Customer place) {
  instance.places.move_to_end(place);
  instance.demands.erase(instance.demands.begin() + place);
  if (instance.is_timed())
    std::rotate(instance.windows.begin() + place, instance.windows.begin() + place + 1, instance.windows.end());
  if (!instance.places.names.empty()) instance.places.names.pop_back();
  instance.places.drop_plain_names();
}

Instance read_instance(std::string_view text, const std::string& source, const Reading& reading) {
  const bool is_library = shared::is_tsplib(text);
  if (is_library && !(reading.depot.empty() && reading.demands.empty()))
    throw metaopt::InputError(source + " is a CVRPLIB file, and --depot and --demands are for tables");
  Instance instance = is_library ? from_library(shared::read_tsplib(text, source, reading, true), source)
                                 : read_customer_table(text, source, reading);
  reading.require_fit(instance.places, source);
  return instance;
}

}  // namespace cvrp
