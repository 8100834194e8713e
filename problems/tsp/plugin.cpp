#include <optional>
#include <string>

#include <metaopt/plugin.hpp>
#include <metaopt/text_reader.hpp>

#include "edge_change.hpp"
#include "files.hpp"
#include "greedy.hpp"
#include "picture.hpp"
#include "state.hpp"
#include "tree.hpp"

namespace tsp {

class Problem {
 public:
  static constexpr auto name = "tsp";
  static constexpr auto summary = "Travelling salesman: the shortest round trip through all cities";
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Permutation;

  void declare(metaopt::Parameters& parameters) {
    parameters.file("instance", path_, "A table of coordinates, distances as a matrix or a list, or a TSPLIB file");
    reading_.declare(parameters);
    parameters.number("n", size_, {1, most_cities}, "Without --instance: this many random cities (20 if absent)");
    parameters.number("instance-seed", seed_, {0, metaopt::infinity}, "Fixes the random cities");
  }

  void prepare() {
    if (path_.empty()) {
      size_ = size_.value_or(20);
      if (reading_.metric() == Metric::great_circle) {
        throw metaopt::InputError("--distance great-circle needs an --instance with latitudes and longitudes");
      }
      Instance instance = generate_instance(*size_, seed_);
      instance.use_metric(reading_.metric().value_or(instance.metric));
      map_.emplace(std::move(instance));
    } else {
      if (size_) throw metaopt::InputError("--n generates an instance, so it cannot go with --instance");
      map_.emplace(read_instance(shared::read_place_file(path_), path_, reading_));
      if (reading_.distance == shared::Reading::Distance::automatic) warn_of_rounding(*map_, path_);
    }
  }

  void recommend(metaopt::Recommendations& recommendations) const {
    // Reversing a stretch of an asymmetric tour changes every edge in it, and hardly ever pays.
    const bool symmetric = map_->symmetric();
    const std::string any_shift = "or-opt:length=" + std::to_string(most_cities);
    recommendations.add("neighborhood", symmetric ? "2-opt,or-opt" : any_shift.c_str());
    recommendations.add("hillclimb.neighborhood", (symmetric ? "2-opt," + any_shift : any_shift).c_str());
    recommendations.add("ils.perturbation", "double-bridge:span=200");
    recommendations.add("ils.strength", "1");
    recommendations.add("ga.crossover", "eax");
    recommendations.add("ga.mutation", symmetric ? "inversion" : "double-bridge");
    // The GA finds shorter tours than ils, but on more cities it takes long to catch up.
    recommendations.add("auto.heuristic", map_->size() <= 600 ? "ils; ga" : "ils");
    recommendations.add("auto.proof-evals", map_->size() <= 60 ? "50000" : "0");
  }

  [[nodiscard]] Encoding encoding() const { return Encoding(map_->size()); }
  [[nodiscard]] double evaluate(Tour tour) const { return map_->instance().length(tour); }
  [[nodiscard]] double violation(Tour tour) const { return map_->instance().violation(tour); }
  void greedy(std::span<City> tour, metaopt::Rng& rng) const { greedy_tour(*map_, tour, rng); }
  [[nodiscard]] State state() const { return State(*map_); }
  [[nodiscard]] Tree tree(metaopt::TreeOptions options) const {
    if (options.pruning == metaopt::Pruning::forward)
      metaopt::warn("this problem does not look ahead, so --prune forward does what --prune constraint does");
    return {*map_, options};
  }

  [[nodiscard]] const void* view(std::string_view id) const {
    return id == metaopt::Distances::id ? static_cast<const metaopt::Distances*>(&*map_) : nullptr;
  }

  [[nodiscard]] std::string describe_instance() const {
    if (path_.empty()) return "";
    return std::to_string(map_->size()) + (map_->size() == 1 ? " city; " : " cities; ") +
           map_->instance().description();
  }
  void tabulate(Tour tour, metaopt::abi::Rows& rows) const { tsp::tabulate(map_->instance(), tour, rows); }
  [[nodiscard]] std::string write(Tour tour) const { return write_tour(map_->instance(), tour); }
  void read(std::string_view text, std::span<City> tour) const { read_tour(text, tour); }

  [[nodiscard]] std::string describe_position(std::size_t stop) const { return "stop " + std::to_string(stop + 1); }
  [[nodiscard]] std::string describe_value(std::size_t /*stop*/, City city) const {
    const Instance& instance = map_->instance();
    return (instance.names.empty() ? "city " : "") + city_name(instance, city);
  }
  [[nodiscard]] std::string describe_change(Tour before, Tour after) const {
    return change_text(map_->instance(), EdgeChange(before, after, map_->symmetric()));
  }
  [[nodiscard]] std::string draw_change(Tour before, Tour after) const {
    return tsp::draw_svg(map_->instance(), after, {}, EdgeChange(before, after, map_->symmetric()));
  }

  [[nodiscard]] std::string draw_text(Tour tour) const { return tsp::draw_text(map_->instance(), tour); }
  [[nodiscard]] std::string draw_svg(Tour tour, std::span<const std::uint8_t> placed) const {
    return tsp::draw_svg(map_->instance(), tour, placed);
  }

 private:
  std::string path_;
  shared::Reading reading_;
  std::optional<std::size_t> size_;
  std::uint64_t seed_ = 1;
  std::optional<Map> map_;
};

}  // namespace tsp

METAOPT_PLUGIN(tsp::Problem)
