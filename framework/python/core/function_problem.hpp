#pragma once

#include <metaopt/component_set.hpp>
#include <metaopt/detail/rules/rule_set.hpp>
#include <metaopt/model.hpp>
#include <optional>
#include <vector>

#include "interrupts.hpp"
#include "python_code.hpp"

// A Python function as a model.

namespace metaopt::python {

/// The declarations, and how to call the function.
class FunctionModel {
 public:
  using Sizes = std::vector<std::size_t>;  ///< none for one value, one for a list and two for a table

  void real(const std::string& name, const Sizes& sizes, double low, double high, std::optional<double> step,
            bool log) {
    add(Type::real, sizes,
        sizes.empty() ? model.real(name, low, high, {step, log}).index
                      : model.reals(name, shape_of(sizes), low, high, {step, log}).index);
  }
  void integer(const std::string& name, const Sizes& sizes, std::int64_t low, std::int64_t high) {
    add(Type::integer, sizes,
        sizes.empty() ? model.integer(name, low, high).index : model.integers(name, shape_of(sizes), low, high).index);
  }
  void boolean(const std::string& name, const Sizes& sizes) {
    add(Type::boolean, sizes, sizes.empty() ? model.boolean(name).index : model.booleans(name, shape_of(sizes)).index);
  }
  /// The function gets the indices of a choice's or a permutation's values.
  void choice(const std::string& name, const Sizes& sizes, const py::list& labels) {
    add(Type::choice, sizes,
        sizes.empty() ? model.choice(name, alternatives_of(labels)).index
                      : model.choices(name, shape_of(sizes), alternatives_of(labels)).index);
  }
  void permutation(const std::string& name, const py::list& labels) {
    add(Type::permutation, {labels.size()}, model.permutation(name, alternatives_of(labels)).index);
  }

  void objective(const std::string& name, bool maximizes) {
    outputs_.push_back({(maximizes ? model.maximize(name) : model.minimize(name)).index});
  }
  /// With a tolerance it is an equality.
  void constraint(const std::string& name, std::optional<std::size_t> size, std::optional<double> tolerance) {
    if (size) {
      outputs_.push_back(tolerance ? model.equalities(name, *size, *tolerance) : model.constraints(name, *size));
    } else {
      outputs_.push_back({(tolerance ? model.equality(name, *tolerance) : model.constraint(name)).index});
    }
  }

  /// `function` takes each variable, and then the seed if the model is noisy; under `keywords`, unless that is None.
  /// Unless it returns a float for the only output, read(what it returned, rows) gives a row of numbers for each trial.
  void call(py::object function, py::object keywords, py::object read, bool takes_rows) {
    function_ = share(std::move(function));
    keywords_ = share(std::move(keywords));
    read_ = share(std::move(read));
    takes_rows_ = takes_rows;
  }

  [[nodiscard]] bool has_function() const { return function_ != nullptr; }
  [[nodiscard]] bool takes_rows() const { return takes_rows_; }

  void evaluate(std::span<Trial> trials, std::span<const std::uint64_t> seeds) const {
    in_python([&] {
      if (Interrupts::is_overdue()) {
        PyErr_SetNone(PyExc_KeyboardInterrupt);
        throw py::error_already_set();
      }
      const py::tuple values(variables_.size() + (policy.noisy ? 1 : 0));
      for (std::size_t i = 0; i < variables_.size(); ++i) values[i] = value_of(variables_[i], trials);
      if (policy.noisy)
        values[variables_.size()] = takes_rows_ ? py::object(array_of<std::uint64_t>(seeds)) : py::int_(seeds[0]);
      const bool by_name = !keywords_->is_none();
      const auto answer = py::reinterpret_steal<py::object>(
          PyObject_Vectorcall(function_->ptr(), PySequence_Fast_ITEMS(values.ptr()), by_name ? 0 : values.size(),
                              by_name ? keywords_->ptr() : nullptr));
      if (!answer) throw py::error_already_set();
      if (!takes_rows_ && outputs_.size() == 1 && PyFloat_Check(answer.ptr())) {
        const double number = PyFloat_AS_DOUBLE(answer.ptr());
        return set_outputs(trials[0], {&number, 1});
      }
      const Array<double> numbers((*read_)(answer, trials.size()));
      const auto width = static_cast<std::size_t>(numbers.size()) / trials.size();
      for (std::size_t row = 0; row < trials.size(); ++row)
        set_outputs(trials[row], {numbers.data() + row * width, width});
    });
  }

  detail::RuleSet model;  ///< only a RuleModel states rules in it
  abi::CallPolicy policy;

 protected:
  enum class Type { real, integer, boolean, choice, permutation };
  struct Variable {
    Type type;
    std::vector<py::ssize_t> sizes;
    std::size_t index;
  };

  static Shape shape_of(const Sizes& sizes) { return sizes.size() == 1 ? Shape(sizes[0]) : Shape(sizes[0], sizes[1]); }

  void add(Type type, const Sizes& sizes, std::size_t index) {
    variables_.push_back({type, {sizes.begin(), sizes.end()}, index});
  }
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

  template <class Number, class Read>
  [[nodiscard]] py::object gather(const Variable& variable, std::span<const Trial> trials, const Read& read) const {
    if (!takes_rows_ && variable.sizes.empty()) return py::cast(static_cast<Number>(read(trials[0])[0]));
    std::vector<py::ssize_t> sizes = variable.sizes;
    if (takes_rows_) sizes.insert(sizes.begin(), std::ssize(trials));
    Array<Number> array(std::move(sizes));
    Number* next = array.mutable_data();
    for (const Trial& trial : trials) {
      const auto values = read(trial);
      next = std::copy(values.begin(), values.end(), next);
    }
    return array;
  }

  [[nodiscard]] py::object value_of(const Variable& variable, std::span<const Trial> trials) const {
    const std::size_t index = variable.index;
    switch (variable.type) {
      case Type::real:
        return gather<double>(variable, trials, [&](const Trial& trial) { return trial[RealArray{index}]; });
      case Type::integer:
        return gather<std::int64_t>(variable, trials, [&](const Trial& trial) { return trial[IntegerArray{index}]; });
      case Type::boolean:
        return gather<bool>(variable, trials, [&](const Trial& trial) { return trial[BooleanArray{index}]; });
      case Type::choice:
        return gather<std::int64_t>(variable, trials,
                                    [&](const Trial& trial) { return trial[ChoiceArray{index}].indices; });
      default:
        return gather<std::int64_t>(variable, trials,
                                    [&](const Trial& trial) { return trial[PermutationVariable{index}]; });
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
      if (numbers.size() < output.size()) throw std::length_error("it gave too few numbers");
      for (std::size_t item = 0; item < output.size(); ++item) output[item] = numbers[item];
      numbers = numbers.subspan(output.size());
    }
  }

  std::vector<Variable> variables_;
  std::vector<OutputArray> outputs_;
  SharedObject function_;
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
    function.evaluate({&trial, 1}, {});
  }
  void evaluate(Trial& trial, const abi::Call& call) const
    requires MakesCalls
  {
    function.evaluate({&trial, 1}, {&call.seed, 1});
  }
  void evaluate_all(std::span<Trial> trials, std::span<const std::uint64_t> seeds) const
    requires TakesRows
  {
    function.evaluate(trials, seeds);
  }

  FunctionModel function;
  Model model = {};
  std::string digest = {};
};

inline void add_function(ComponentSet& set, const FunctionModel& function) {
  const bool makes_calls = function.policy.noisy || function.policy.expensive;
  if (function.takes_rows()) {
    makes_calls ? set.add(FunctionProblem<true, true>{function}) : set.add(FunctionProblem<false, true>{function});
  } else if (function.policy.workers > 1) {
    set.add(FunctionProblem<true, false, true>{function});
  } else {
    makes_calls ? set.add(FunctionProblem<true, false>{function}) : set.add(FunctionProblem<false, false>{function});
  }
}

}  // namespace metaopt::python
