#include <numeric>
#include <optional>
#include <string>

#include "files.hpp"
#include "insertions.hpp"
#include "picture.hpp"
#include "savings.hpp"
#include "tree.hpp"

namespace cvrp {

class Problem {
 public:
  static constexpr auto name = "cvrp";
  static constexpr auto summary = "Vehicle routing: the shortest routes from a depot that meet every customer's demand";
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Routes;

  void declare(metaopt::Parameters& parameters) {
    parameters.file("instance", path_, "A table of customers or of distances, or a file of CVRPLIB's or Solomon's");
    parameters.file("demands", reading_.demands, "Beside a table of distances: the customers' demands and times");
    parameters.text("depot", reading_.depot, "Its name in the table, or its coordinates as X,Y or LATITUDE,LONGITUDE");
    parameters.number("capacity", capacity_, {1e-6, shared::greatest_amount},
                      "What a vehicle carries, in place of the file's");
    parameters.number("vehicles", vehicles_, {1, 1e9},
                      "The most routes, in place of the file's; by default any number");
    parameters.number("max-route-length", route_limit_, {1e-6, shared::greatest_amount},
                      "The greatest length of a route");
    parameters.number("speed", speed_, {1e-9, 1e9},
                      "The distance driven in one unit of time, or in an hour where times are as 8:30");
    reading_.declare(parameters);
    parameters.number("n", size_, {1, most_customers}, "Without --instance: this many random customers (20 if absent)");
    parameters.number("instance-seed", seed_, {0, metaopt::infinity}, "Fixes the random customers");
  }

  void prepare() {
    if (size_ && !path_.empty())
      throw metaopt::InputError("--n generates an instance, so it cannot go with --instance");
    instance_ = path_.empty() ? generate() : read_instance(shared::read_place_file(path_), path_, reading_);
    if (capacity_) instance_.capacity = *capacity_;
    if (vehicles_) instance_.vehicles = vehicles_;
    if (instance_.capacity <= 0) throw metaopt::InputError(path_ + ": there is no capacity; give it with --capacity");
    if (route_limit_) instance_.route_limit = *route_limit_;
    if (speed_ && !instance_.has_times)
      throw metaopt::InputError("--speed needs a table with the columns ready, due or service");
    if (!speed_ && instance_.has_times && (instance_.has_clock || instance_.places.metric == Metric::great_circle)) {
      throw metaopt::InputError(
          path_ + " has times, so give --speed: the distance driven in " +
          (instance_.has_clock ? "an hour. For a matrix of minutes it is 60" : "one unit of those times, in km"));
    }
    instance_.pace = (instance_.has_clock ? 60 : 1) / speed_.value_or(1);
    instance_.settle(path_.empty() ? "the generated instance" : path_);
  }

  void recommend(metaopt::Recommendations& recommendations) const {
    recommendations.add("auto.proof-evals", instance_.customers() <= 10 ? "3000000" : "0");
    const double load = std::reduce(instance_.demands.begin(), instance_.demands.end());
    const double spare = static_cast<double>(instance_.routes()) * instance_.capacity - load;
    if (spare < load / static_cast<double>(instance_.customers())) recommendations.add("lns.recreate", "packing");
  }

  [[nodiscard]] Encoding encoding() const { return {instance_.customers(), instance_.routes()}; }

  [[nodiscard]] double evaluate(Route genes) const {
    return sum_over_routes(genes, [](const Trip& trip) { return trip.length; });
  }
  [[nodiscard]] double violation(Route genes) const {
    return sum_over_routes(genes, [&](const Trip& trip) { return instance_.violation(trip); });
  }

  void greedy(std::span<Customer> genes, metaopt::Rng& /*rng*/) const {
    encoding().join(savings_plan(instance_), genes);
  }
  [[nodiscard]] Insertions insertions() const { return Insertions(instance_); }
  [[nodiscard]] Tree tree(metaopt::TreeOptions options) const {
    if (options.pruning == metaopt::Pruning::forward)
      metaopt::warn("this problem does not look ahead, so --prune forward does what --prune constraint does");
    return {instance_, options};
  }

  void measure(Route genes, metaopt::Measures& measures) const {
    measures.add("vehicles", static_cast<double>(routes_in(genes).size()));
    const auto add_fault = [&](const char* fault, const auto& of) {
      if (const double sum = sum_over_routes(genes, of); sum > 0) measures.add(fault, sum);
    };
    add_fault("overload", [&](const Trip& trip) { return instance_.excess(trip.load); });
    add_fault("lateness", [&](const Trip& trip) { return instance_.delay(trip.lateness); });
    add_fault("overrun", [&](const Trip& trip) { return instance_.overrun(trip.span); });
  }

  [[nodiscard]] std::string describe_instance() const { return path_.empty() ? "" : instance_.description(); }
  [[nodiscard]] std::string write(Route genes) const { return write_plan(instance_, routes_in(genes)); }
  void tabulate(Route genes, metaopt::abi::Rows& rows) const { tabulate_plan(instance_, routes_in(genes), rows); }
  void read(std::string_view text, std::span<Customer> genes) const { read_plan(encoding(), text, genes); }

  [[nodiscard]] std::string describe_position(std::size_t stop) const { return "stop " + std::to_string(stop + 1); }
  [[nodiscard]] std::string describe_value(std::size_t /*stop*/, Customer gene) const {
    if (gene >= instance_.depot()) return "the depot";
    return (instance_.places.names.empty() ? "customer " : "") + instance_.name_of(gene);
  }
  [[nodiscard]] std::string describe_change(Route before, Route after) const {
    const std::size_t moved = moved_customers(instance_, routes_in(before), routes_in(after)).size();
    return moved == 0 ? "" : std::to_string(moved) + " customers get new neighbours";
  }
  [[nodiscard]] std::string draw_change(Route before, Route after) const {
    return map_svg(instance_, routes_in(after), moved_customers(instance_, routes_in(before), routes_in(after)));
  }
  [[nodiscard]] std::string draw_text(Route genes) const { return plan_text(instance_, routes_in(genes)); }
  [[nodiscard]] std::string draw_svg(Route genes, std::span<const std::uint8_t> placed) const {
    constexpr std::uint8_t just_placed = 2;
    std::vector<Customer> ringed;
    for (std::size_t stop = 0; stop < placed.size(); ++stop) {
      if (placed[stop] == just_placed && genes[stop] < instance_.depot()) ringed.push_back(genes[stop]);
    }
    return map_svg(instance_, routes_in(genes), ringed);
  }

 private:
  Instance generate() {
    if (reading_.metric() == Metric::great_circle || !reading_.depot.empty() || !reading_.demands.empty())
      throw metaopt::InputError("--depot, --demands and --distance great-circle need an --instance");
    Instance instance = generate_instance(*(size_ = size_.value_or(20)), seed_);
    instance.places.use_metric(reading_.metric().value_or(Metric::euclidean));
    return instance;
  }

  template <class Measure>
  [[nodiscard]] double sum_over_routes(Route genes, const Measure& measure_of) const {
    double sum = 0;
    for (const Route route : encoding().split(genes)) sum += measure_of(instance_.drive(route));
    return sum;
  }

  /// Those that are not empty.
  [[nodiscard]] std::vector<Route> routes_in(Route genes) const {
    std::vector<Route> routes = encoding().split(genes);
    std::erase_if(routes, [](Route route) { return route.empty(); });
    return routes;
  }

  std::string path_;
  std::optional<double> capacity_;
  std::optional<std::size_t> vehicles_;
  std::optional<double> route_limit_;
  std::optional<double> speed_;
  Reading reading_;
  std::optional<std::size_t> size_;
  std::uint64_t seed_ = 1;
  Instance instance_;
};

}  // namespace cvrp

METAOPT_PLUGIN(cvrp::Problem)
