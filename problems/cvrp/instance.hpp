#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace cvrp {

using Customer = std::uint32_t;
using Route = std::span<const Customer>;
using Point = std::array<double, 3>;

inline constexpr std::size_t most_customers = 200'000;
inline constexpr double greatest_number = 1e12;

enum class Metric { rounded, rounded_up, exact, great_circle, matrix };

/// The customers are numbered from 0, and the depot comes after them.
class Instance {
 public:
  [[nodiscard]] std::size_t customers() const { return demands.size(); }
  [[nodiscard]] Customer depot() const { return static_cast<Customer>(demands.size()); }

  /// Once the fields are filled. Throws an InputError, which starts with `source`, if no plan can be feasible.
  void settle(const std::string& source);

  [[nodiscard]] double distance(Customer from, Customer to) const {
    return with_distances([&](auto between) { return between(from, to); });
  }
  /// Calls use(distance), so that a loop within it need not ask again and again where distances come from.
  template <class Use>
  std::invoke_result_t<Use, double (*)(Customer, Customer)> with_distances(const Use& use) const {
    if (matrix.empty()) return use([this](Customer from, Customer to) { return computed_distance(from, to); });
    return use(
        [all = matrix.data(), size = customers() + 1](Customer from, Customer to) { return all[from * size + to]; });
  }
  /// The nearest other customers, the nearest first.
  [[nodiscard]] Route near(Customer customer) const { return {near_.data() + customer * near_count_, near_count_}; }
  /// How many routes a plan has room for.
  [[nodiscard]] std::size_t routes() const { return routes_; }
  [[nodiscard]] bool is_symmetric() const { return is_symmetric_; }

  [[nodiscard]] double length(Route route) const;
  [[nodiscard]] double load(Route route) const;
  /// Decimal demands that fill a vehicle exactly may add up to a hair more.
  [[nodiscard]] double most_load() const { return capacity * (1 + 1e-13); }
  [[nodiscard]] bool fits(double load) const { return load <= most_load(); }
  [[nodiscard]] double excess(double load) const { return fits(load) ? 0 : load - capacity; }

  [[nodiscard]] std::string name_of(Customer customer) const {
    return names.empty() ? std::to_string(customer + 1) : names[customer];
  }

  std::vector<double> demands;
  double capacity = 0;
  std::optional<std::size_t> vehicles;
  Metric metric = Metric::rounded;
  std::vector<Point> points;   ///< with the depot; empty if there is only a matrix. On the globe: longitude, latitude
  std::vector<double> matrix;  ///< kept also for few points, since it is quicker
  std::vector<std::string> names;  ///< empty if they have only numbers
  std::string layout;              ///< how the file was read

 private:
  [[nodiscard]] double computed_distance(Customer from, Customer to) const {
    const Point& one = places_[from];
    const Point& other = places_[to];
    const Point gap{one[0] - other[0], one[1] - other[1], one[2] - other[2]};
    const double straight = std::sqrt(gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2]);
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): TSPLIB defines its rounding so
    if (metric == Metric::rounded) return static_cast<double>(static_cast<std::int64_t>(straight + 0.5));
    if (metric == Metric::great_circle) return 2 * 6371 * std::asin(std::min(straight / 2, 1.0));
    return metric == Metric::rounded_up ? std::ceil(straight) : straight;
  }
  void check_fleet(const std::string& source);
  [[nodiscard]] bool is_rounding_a_short_cut() const;
  void find_near();

  std::vector<Point> places_;  ///< the points, or where they lie on a ball of radius 1
  std::vector<Customer> near_;
  std::size_t near_count_ = 0;
  std::size_t routes_ = 0;
  bool is_symmetric_ = true;
};

Instance generate_instance(std::size_t customers, std::uint64_t seed);

/// As a user would type it.
std::string number_text(double number);

}  // namespace cvrp
