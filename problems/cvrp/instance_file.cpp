#include "files.hpp"

namespace cvrp {
namespace {

Instance from_library(shared::LibraryFile file, const std::string& source) {
  using shared::refuse;
  Instance instance;
  instance.places = std::move(file.places);
  instance.places.layout = "CVRPLIB";
  if (instance.places.size > most_customers + 1) refuse(source, "there are more than 200,000 customers");
  if (file.depots.size() > 1) refuse(source, "DEPOT_SECTION has a second depot, and cvrp knows only one");
  if (file.demands.empty()) refuse(source, "DEMAND_SECTION is missing");
  const Customer depot = file.depots.empty() ? 0 : file.depots[0];
  instance.capacity = file.numbers["CAPACITY"];
  if (file.numbers["VEHICLES"] >= 1) instance.vehicles = static_cast<std::size_t>(file.numbers["VEHICLES"]);
  if (file.numbers["DISTANCE"] > 0) instance.route_limit = file.numbers["DISTANCE"];
  instance.service_in_span = 1;
  instance.has_times = !file.services.empty() || !file.windows.empty() || file.numbers["SERVICE_TIME"] > 0;
  for (std::size_t place = 0; place < instance.places.size; ++place) {
    Window window = file.windows.empty() ? Window() : Window{file.windows[place][0], file.windows[place][1]};
    window.service = !file.services.empty() ? file.services[place][0]
                     : place == depot       ? 0
                                            : file.numbers["SERVICE_TIME"];
    if (std::min({file.demands[place][0], window.ready, window.service, window.due - window.ready}) < 0)
      refuse(source, "row " + std::to_string(place + 1) + " of a section is negative, or ends before it begins");
    instance.demands.push_back(file.demands[place][0]);
    if (instance.has_times) instance.windows.push_back(window);
  }
  if (instance.demands[depot] != 0)
    refuse(source, "the depot, in row " + std::to_string(depot + 1) + " of DEMAND_SECTION, has a demand");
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
