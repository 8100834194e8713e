#include <string>

#include <metaopt/declared_model.hpp>

#include "assignments.hpp"
#include "driver.hpp"
#include "parser.hpp"
#include "translation.hpp"

namespace minizinc {

class MiniZinc {
 public:
  static constexpr auto name = "minizinc";
  static constexpr auto summary = "A MiniZinc model, or the FlatZinc that was made of one";

  void declare(metaopt::Parameters& parameters) {
    parameters.file("instance", path_, "The model: a .mzn file, or else FlatZinc");
    parameters.file("data", data_, "Its data: a .dzn or .json file",
                    "put the data in one file, or `include` the others in the model");
    parameters.text("define", assignments_, "More data, as in \"n=8;k=3\"",
                    "give it once, with ; between the assignments");
    parameters.flag("free-search", is_free_, "Backtracking ignores the model's search annotations");
  }

  /// Such a model is written for propagation, and often hides its structure from a walk.
  void recommend(metaopt::Recommendations& recommendations) const {
    recommendations.add("auto.backtracking-lns-weight", "1");
  }

  void prepare() {
    if (path_.empty()) throw metaopt::InputError("the problem 'minizinc' needs --instance MODEL.mzn");
    const bool is_flat = !metaopt::lower_case(path_).ends_with(".mzn");
    if (is_flat && !(data_ + assignments_).empty())
      throw metaopt::InputError("--data and --define need a model whose name ends in .mzn");
    Flattened files = is_flat ? Flattened{metaopt::read_text_file(path_), ""} : flatten(path_, data_, assignments_);
    output_model_ = std::move(files.output_model);
    metaopt::require_memory(12.0 * static_cast<double>(files.flatzinc.size()), "a model of this size");
    FlatModel flat;
    flat.source = path_;
    flat.has_lines = is_flat;
    Parser(files.flatzinc, flat).parse();
    Translation translation(flat, model);
    translation.translate(!is_free_);
    omitted_ = translation.omitted;
    if (omitted_ == metaopt::abi::Problem::Omitted::any)
      metaopt::warn("not all values of " + metaopt::excerpt(translation.cut_variable) +
                    " can be searched, so nothing is proved; give it bounds within 2^31 of 0");
    solutions_ = Assignments(flat);
    description_ = "FlatZinc with " + std::to_string(flat.variables.size()) + " variables and " +
                   std::to_string(flat.constraints.size()) + " constraints";
  }

  [[nodiscard]] std::string describe_instance() const { return description_; }
  [[nodiscard]] metaopt::abi::Problem::Omitted omitted() const { return omitted_; }

  /// The model's `output` may count on its constraints.
  [[nodiscard]] std::string printout(const metaopt::abi::Variables& variables, const void* genome,
                                     bool is_feasible) const {
    const std::string assignments = solutions_.of(variables, genome);
    return output_model_.empty() || !is_feasible ? assignments : format_solution(output_model_, assignments);
  }

  metaopt::detail::RuleSet model;

 private:
  std::string path_;
  std::string data_;
  std::string assignments_;
  bool is_free_ = false;
  std::string output_model_;
  Assignments solutions_;
  metaopt::abi::Problem::Omitted omitted_{};
  std::string description_;
};

}  // namespace minizinc

METAOPT_PLUGIN(minizinc::MiniZinc)
