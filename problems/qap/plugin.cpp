#include <algorithm>
#include <optional>
#include <string>

#include <metaopt/plugin.hpp>
#include <metaopt/text_reader.hpp>

#include "../shared/columns.hpp"
#include "picture.hpp"
#include "qaplib.hpp"
#include "swaps.hpp"
#include "tree.hpp"

namespace qap {

class Qap {
 public:
  static constexpr auto name = "qap";
  static constexpr auto summary = "Quadratic assignment: places facilities so that flow times distance is least";
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Permutation;

  void declare(metaopt::Parameters& parameters) {
    parameters.file("instance", path_, "A QAPLIB .dat file");
    parameters.number("n", size_, {1, most_facilities}, "Without a file: the facilities to generate, by default 10");
    parameters.number("instance-seed", seed_, {0, metaopt::infinity}, "Fixes the generated instance");
  }

  void prepare() {
    if (path_.empty()) {
      size_ = size_.value_or(10);
      instance_ = generate(*size_, seed_);
    } else {
      if (size_) throw metaopt::InputError("--n generates an instance, so it cannot go with --instance");
      instance_ = read_instance(metaopt::read_text_file(path_, 3 * most_facilities * most_facilities), path_);
    }
    swap_terms_ = SwapTerms(instance_);
  }

  /// What matters is where a facility is, not what follows it.
  void recommend(metaopt::Recommendations& recommendations) const {
    recommendations.add("neighborhood", "swap");
    recommendations.add("ga.crossover", "pmx");
    recommendations.add("ga.mutation", "swap");
    recommendations.add("auto.heuristic", "tabu");
    recommendations.add("auto.proof-evals", instance_.size() <= 12 ? "1000000" : "0");
  }

  [[nodiscard]] Encoding encoding() const { return Encoding(instance_.size()); }
  [[nodiscard]] double evaluate(Assignment locations) const { return instance_.cost(locations); }

  [[nodiscard]] double best_possible() const {
    const bool negative =
        std::ranges::min(instance_.flow.cells()) < 0 || std::ranges::min(instance_.distance.cells()) < 0;
    return negative ? -metaopt::infinity : 0;
  }

  [[nodiscard]] SwapState state() const { return SwapState(swap_terms_); }
  [[nodiscard]] Tree tree(metaopt::TreeOptions options) const {
    if (options.pruning == metaopt::Pruning::constraint || options.pruning == metaopt::Pruning::forward)
      metaopt::warn("this problem has no constraints, so only its bound prunes, whatever --prune says");
    return Tree(instance_);
  }

  [[nodiscard]] std::string write(Assignment locations) const { return write_solution(instance_, locations); }
  void read(std::string_view text, std::span<Encoding::Gene> locations) const {
    metaopt::detail::with_line_numbers([&] {
      if (!shared::read_gene_rows(text, {"facility"}, {"location"}, locations.size(), locations, true))
        read_solution(instance_, text, locations);
    });
  }
  void tabulate(Assignment locations, metaopt::abi::Rows& rows) const {
    rows.add({"facility", "location"});
    for (std::size_t facility = 0; facility < locations.size(); ++facility)
      rows.add({facility + 1, locations[facility] + 1});
  }

  [[nodiscard]] std::string describe_position(std::size_t facility) const {
    return "facility " + std::to_string(facility + 1);
  }
  [[nodiscard]] std::string describe_value(std::size_t /*facility*/, Encoding::Gene location) const {
    return "location " + std::to_string(location + 1);
  }

  [[nodiscard]] std::string draw_text(Assignment locations) const { return text_picture(instance_, locations); }
  [[nodiscard]] std::string draw_svg(Assignment locations, std::span<const std::uint8_t> placed) const {
    return svg_picture(instance_, locations, placed);
  }

 private:
  std::string path_;
  std::optional<std::size_t> size_;
  std::uint64_t seed_ = 1;
  Instance instance_;
  SwapTerms swap_terms_;
};

}  // namespace qap

METAOPT_PLUGIN(qap::Qap)
