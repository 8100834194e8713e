#pragma once

#include <map>
#include <metaopt/component_set.hpp>
#include <metaopt/detail/rules/rule_set.hpp>
#include <metaopt/model.hpp>
#include <optional>
#include <vector>

#include "arrays.hpp"
#include "errors.hpp"
#include "interrupts.hpp"
#include "process.hpp"

// A Python function as a model.

namespace metaopt::python {

/// The declarations, and how to call the function.
class FunctionModel {
 public:
  using Sizes = std::vector<std::size_t>;  ///< none for one value, one for a list and two for a table

  void real(const std::string& name, const Sizes& sizes, double low, double high, std::optional<double> step,
            bool log) {
    add(Type::real, sizes, model.reals(name, shape_of(sizes), low, high, {step, log}).index);
  }
  void integer(const std::string& name, const Sizes& sizes, std::int64_t low, std::int64_t high,
               std::optional<double> step, bool log) {
    add(Type::integer, sizes, model.integers(name, shape_of(sizes), low, high, {step, log}).index);
  }
  void boolean(const std::string& name, const Sizes& sizes) {
    add(Type::boolean, sizes, model.booleans(name, shape_of(sizes)).index);
  }
  /// The function gets the indices of a choice's or a permutation's values.
  void choice(const std::string& name, const Sizes& sizes, const py::list& labels) {
    add(Type::choice, sizes, model.choices(name, shape_of(sizes), alternatives_of(labels)).index);
  }
  void permutation(const std::string& name, const py::list& labels) {
    add(Type::permutation, {labels.size()}, model.permutation(name, alternatives_of(labels)).index);
  }

  /// For the latest variable; a low and a high bound for each of its values.
  void bound_items(const py::object& bounds) {
    const auto [array, numbers] = Array<double>::from(bounds);
    std::vector<std::pair<double, double>> pairs(numbers.size() / 2);
    for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {numbers[2 * i], numbers[2 * i + 1]};
    model.bound_items(latest_variable(), std::move(pairs));
  }
  /// For the latest variable.
  void only_when(const std::string& name, const std::string& choice, const py::list& labels) {
    model.only_when(name, choice, alternatives_of(labels));
    variables_.back().may_be_absent = true;
  }
  /// Each variable's labels or numbers.
  void start_from(const std::map<std::string, py::list>& values) {
    std::vector<StartValue> design;
    design.reserve(values.size());
    for (const auto& [name, labels] : values) design.emplace_back(name, alternatives_of(labels));
    model.start_from(std::move(design));
  }

  void objective(const std::string& name, bool maximizes) {
    outputs_.push_back({(maximizes ? model.maximize(name) : model.minimize(name)).index});
    ++width_;
  }
  /// With a tolerance it is an equality.
  void constraint(const std::string& name, const Sizes& sizes, std::optional<double> tolerance) {
    const Shape shape = shape_of(sizes);
    outputs_.push_back(tolerance ? model.equalities(name, shape, *tolerance) : model.constraints(name, shape));
    width_ += shape.size();
  }

  /// `function` takes each variable, then the seed if the model is noisy, and then a Stop if it has a pool; under
  /// `keywords`, unless that is None. Unless it returns a float for the only output, read(what it returned, rows) gives
  /// a row of numbers for each trial.
  void call(const py::object& function, py::object keywords, py::object read, bool takes_rows) {
    function_ = WeakFunction(function);
    keywords_ = share(keywords.is_none() ? py::object() : std::move(keywords));
    read_ = share(std::move(read));
    takes_rows_ = takes_rows;
  }

  [[nodiscard]] bool has_function() const { return static_cast<bool>(function_); }
  [[nodiscard]] bool takes_rows() const { return takes_rows_; }

  /// Returns how many are answered, which only a Study's user can make fewer than all.
  std::size_t evaluate(std::span<Trial> trials, std::span<const std::uint64_t> seeds = {}, Stop stop = {}) const {
    return in_python([&]() -> std::size_t {
      const py::object answer = answer_for(trials, seeds, stop);
      if (!takes_rows_ && width_ == 1 && PyFloat_Check(answer.ptr())) {
        const double number = PyFloat_AS_DOUBLE(answer.ptr());
        set_outputs(trials[0], {&number, 1});
        return 1;
      }
      const auto [array, numbers] = Array<double>::from(call_python(*read_, answer, trials.size()));
      const std::size_t rows = std::min(numbers.size() / width_, trials.size());
      for (std::size_t row = 0; row < rows; ++row) set_outputs(trials[row], numbers.subspan(row * width_, width_));
      return rows;
    });
  }

  detail::RuleSet model;  ///< only a RuleModel states rules in it
  abi::CallPolicy policy;
  bool has_pool = false;

 protected:
  enum class Type { real, integer, boolean, choice, permutation };
  struct Variable {
    Type type;
    Sizes sizes;
    std::size_t index;
    bool may_be_absent = false;
  };

  static Shape shape_of(const Sizes& sizes) {
    Shape shape(sizes.size() == 2 ? sizes[0] : 1, sizes.empty() ? 1 : sizes.back());
    shape.dimensions = static_cast<std::uint32_t>(sizes.size());
    return shape;
  }

  void add(Type type, const Sizes& sizes, std::size_t index) { variables_.push_back({type, sizes, index}); }
  [[nodiscard]] std::size_t latest_variable() const { return variables_.at(variables_.size() - 1).index; }

 private:
  static Alternatives alternatives_of(const py::list& labels) {
    Alternatives values;
    for (const py::handle label : labels) {
      values.all.push_back(py::isinstance<py::str>(label)     ? Alternative(label.cast<std::string>())
                           : py::isinstance<py::bool_>(label) ? Alternative(label.cast<bool>())
                                                              : Alternative(label.cast<double>()));
    }
    return values;
  }

  [[nodiscard]] py::object answer_for(std::span<const Trial> trials, std::span<const std::uint64_t> seeds,
                                      Stop stop) const {
    if (Interrupts::is_overdue()) {
      PyErr_SetNone(PyExc_KeyboardInterrupt);
      throw py::error_already_set();
    }
    std::size_t count = variables_.size();
    const py::tuple values(count + (policy.noisy ? 1 : 0) + (has_pool ? 1 : 0));
    for (std::size_t i = 0; i < count; ++i) values[i] = argument_for(variables_[i], trials);
    if (policy.noisy) values[count++] = takes_rows_ ? array_of<std::uint64_t>(seeds) : py::int_(seeds[0]);
    if (has_pool) values[count] = stop;
    try {
      return call_with(function_.get(), values, *keywords_);
    } catch (const py::error_already_set& error) {
      if (error.matches(call_failure)) throw abi::CallFailure(py::str(error.value()).cast<std::string>());
      throw;
    }
  }

  /// Rows of a variable that may not exist are a list, with None for each that does not.
  [[nodiscard]] py::object argument_for(const Variable& variable, std::span<const Trial> trials) const {
    if (!variable.may_be_absent) return value_of(variable, trials, takes_rows_);
    py::list each;
    for (const Trial& trial : trials)
      each.append(trial.has(RealArray{variable.index}) ? value_of(variable, {&trial, 1}, false) : py::none());
    return takes_rows_ ? py::object(each) : py::object(each[0]);
  }

  static py::object value_of(const Variable& variable, std::span<const Trial> trials, bool as_rows) {
    const auto gather = [&]<class Number>(Number /*type*/, const auto& read) -> py::object {
      if (!as_rows && variable.sizes.empty()) return py::cast(static_cast<Number>(read(trials[0])[0]));
      Sizes sizes = variable.sizes;
      if (as_rows) sizes.insert(sizes.begin(), trials.size());
      const auto array = Array<Number>::with_shape(sizes);
      auto next = array.items.begin();
      for (const Trial& trial : trials) next = std::ranges::copy(read(trial), next).out;
      return array.object;
    };
    const std::size_t index = variable.index;
    switch (variable.type) {
      case Type::real:
        return gather(double{}, [&](const Trial& trial) { return trial[RealArray{index}]; });
      case Type::integer:
        return gather(std::int64_t{}, [&](const Trial& trial) { return trial[IntegerArray{index}]; });
      case Type::boolean:
        return gather(bool{}, [&](const Trial& trial) { return trial[BooleanArray{index}]; });
      case Type::choice:
        return gather(std::int64_t{}, [&](const Trial& trial) { return trial[ChoiceArray{index}].indices; });
      default:
        return gather(std::int64_t{}, [&](const Trial& trial) { return trial[PermutationVariable{index}]; });
    }
  }

  /// An expensive call that gives NaN has failed. Among rows, its trial says so by staying empty.
  void set_outputs(Trial& trial, std::span<const double> numbers) const {
    if (policy.expensive && std::ranges::any_of(numbers, [](double number) { return std::isnan(number); })) {
      if (takes_rows_) return;
      throw abi::CallFailure("it gave None or NaN");
    }
    for (const OutputArray handle : outputs_) {
      const Trial::Outputs output = trial[handle];
      for (std::size_t item = 0; item < output.size(); ++item) output[item] = numbers[item];
      numbers = numbers.subspan(output.size());
    }
  }

  std::vector<Variable> variables_;
  std::vector<OutputArray> outputs_;
  std::size_t width_ = 0;  ///< of all their numbers
  WeakFunction function_;
  SharedObject keywords_;
  SharedObject read_;
  bool takes_rows_ = false;
};

/// The SDK reads a problem's abilities from its type, so each combination has one.
template <bool MakesCalls, bool TakesRows, bool HasPool = false>
struct FunctionProblem {
  static constexpr auto name = "python";
  static constexpr auto summary = "A Python function";
  static constexpr bool thread_safe = HasPool;

  void declare(Parameters& parameters) {
    parameters.text("space", digest, "Tells one model's checkpoints from another's");
  }
  void prepare() { model = function.model; }
  [[nodiscard]] abi::CallPolicy call_policy() const
    requires MakesCalls
  {
    return function.policy;
  }

  void evaluate(Trial& trial) const
    requires(!MakesCalls)
  {
    function.evaluate({&trial, 1});
  }
  void evaluate(Trial& trial, const abi::Call& call) const
    requires MakesCalls
  {
    function.evaluate({&trial, 1}, {&call.seed, 1}, {call.stop});
  }
  [[nodiscard]] std::size_t answer_some(std::span<Trial> trials, std::span<const std::uint64_t> seeds) const
    requires TakesRows
  {
    return function.evaluate(trials, seeds);
  }

  FunctionModel function;
  Model model = {};
  std::string digest = {};
};

inline void add_function(ComponentSet& set, const FunctionModel& function) {
  const bool makes_calls = function.policy.noisy || function.policy.expensive;
  if (function.takes_rows()) {
    makes_calls ? set.add(FunctionProblem<true, true>{function}) : set.add(FunctionProblem<false, true>{function});
  } else if (function.has_pool) {
    set.add(FunctionProblem<true, false, true>{function});
  } else {
    makes_calls ? set.add(FunctionProblem<true, false>{function}) : set.add(FunctionProblem<false, false>{function});
  }
}

}  // namespace metaopt::python
