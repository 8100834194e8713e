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
    parameters.file("instance", path_, "A CVRPLIB file, or a table of customers with coordinates and demands");
    parameters.number("capacity", capacity_, {1e-6, greatest_number}, "What a vehicle carries, in place of the file's");
    parameters.number("vehicles", vehicles_, {1, 1e9},
                      "The most routes, in place of the file's; by default any number");
    parameters.choice("distance", distance_, {"auto", "exact"},
                      "With exact, the file's Euclidean distances are not rounded");
    table_.declare(parameters);
    parameters.number("n", size_, {1, most_customers}, "Without --instance: this many random customers (20 if absent)");
    parameters.number("instance-seed", seed_, {0, metaopt::infinity}, "Fixes the random customers");
  }

  void prepare() {
    instance_ = path_.empty() ? generate_instance(*(size_ = size_.value_or(20)), seed_) : read_instance();
    if (capacity_) instance_.capacity = *capacity_;
    if (vehicles_) instance_.vehicles = vehicles_;
    if (instance_.capacity == 0) throw metaopt::InputError(path_ + ": there is no capacity; give it with --capacity");
    if (distance_ == Distance::exact &&
        (instance_.metric == Metric::matrix || instance_.metric == Metric::great_circle)) {
      throw metaopt::InputError("--distance exact needs an instance with x and y");
    }
    if (distance_ == Distance::exact) instance_.metric = Metric::exact;
    instance_.settle(path_.empty() ? "the generated instance" : path_);
  }

  void recommend(metaopt::Recommendations& recommendations) const {
    recommendations.add("auto.proof-evals", instance_.customers() <= 10 ? "3000000" : "0");
  }

  [[nodiscard]] Encoding encoding() const { return {instance_.customers(), instance_.routes()}; }

  [[nodiscard]] double evaluate(Route genes) const {
    double length = 0;
    for (const Route route : encoding().split(genes)) length += instance_.length(route);
    return length;
  }
  [[nodiscard]] double violation(Route genes) const {
    double excess = 0;
    for (const Route route : encoding().split(genes)) excess += instance_.excess(instance_.load(route));
    return excess;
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
    if (const double excess = violation(genes); excess > 0) measures.add("overload", excess);
  }

  [[nodiscard]] std::string describe_instance() const {
    if (path_.empty()) return "";
    return std::to_string(instance_.customers()) + " customers, capacity " + number_text(instance_.capacity) +
           (instance_.vehicles ? ", at most " + std::to_string(*instance_.vehicles) + " vehicles; " : "; ") +
           instance_.layout;
  }
  [[nodiscard]] std::string write(Route genes) const { return write_plan(instance_, routes_in(genes)); }
  void tabulate(Route genes, metaopt::abi::Rows& rows) const { tabulate_plan(instance_, routes_in(genes), rows); }
  void read(std::string_view text, std::span<Customer> genes) const { read_plan(encoding(), text, genes); }

  [[nodiscard]] std::string describe_position(std::size_t stop) const { return "stop " + std::to_string(stop + 1); }
  [[nodiscard]] std::string describe_value(std::size_t /*stop*/, Customer gene) const {
    if (gene >= instance_.depot()) return "the depot";
    return (instance_.names.empty() ? "customer " : "") + instance_.name_of(gene);
  }
  [[nodiscard]] std::string describe_change(Route before, Route after) const {
    const std::size_t moved = moved_customers(instance_, routes_in(before), routes_in(after)).size();
    return moved == 0 ? "" : std::to_string(moved) + " customers get new neighbours";
  }
  [[nodiscard]] std::string draw_change(Route before, Route after) const {
    return map_svg(instance_, routes_in(after), moved_customers(instance_, routes_in(before), routes_in(after)));
  }
  [[nodiscard]] std::string draw_text(Route genes) const { return plan_text(instance_, routes_in(genes)); }
  [[nodiscard]] std::string draw_svg(Route genes) const { return map_svg(instance_, routes_in(genes), {}); }

 private:
  enum class Distance { automatic, exact };

  [[nodiscard]] Instance read_instance() const {
    if (size_) throw metaopt::InputError("--n generates an instance, so it cannot go with --instance");
    const std::string text = metaopt::read_text_file(path_);
    return is_library_file(text) ? read_library_file(text, path_) : read_customer_table(text, path_, table_);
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
  Distance distance_ = Distance::automatic;
  metaopt::TableOptions table_;
  std::optional<std::size_t> size_;
  std::uint64_t seed_ = 1;
  Instance instance_;
};

}  // namespace cvrp

METAOPT_PLUGIN(cvrp::Problem)
