#pragma once

#include <metaopt/component_set.hpp>
#include <metaopt/draft.hpp>
#include <utility>

#include "arrays.hpp"

// Python functions as operators. The package has wrapped the user's functions, so their forms are fixed here.

namespace metaopt::python {

/// The draft of a call that is under way.
class LentDraft {
 public:
  explicit LentDraft(Draft* draft) : draft_(draft) {}
  void take_back() { draft_ = nullptr; }

  Draft* operator->() const {
    if (draft_ == nullptr) throw std::runtime_error("a draft can be used only during the call that was given it");
    return draft_;
  }

 private:
  Draft* draft_;
};

struct PythonOperator {
  static constexpr auto name = "python";
  static constexpr auto summary = "A Python function";

  /// Python draws from a copy of the stream, which it may keep.
  template <class... Arguments>
  py::object call(Rng& rng, const Arguments&... arguments) const {
    const py::object stream = py::cast(rng, py::return_value_policy::copy);
    py::object answer = call_python(function.get(), stream, arguments...);
    rng = stream.cast<Rng>();
    return answer;
  }

  template <class... Arguments>
  void call_on_draft(Draft& draft, Rng& rng, const Arguments&... arguments) const {
    in_python([&] {
      const py::object lent = py::cast(LentDraft(&draft));
      const std::unique_ptr<LentDraft, void (*)(LentDraft*)> until_done(lent.cast<LentDraft*>(),
                                                                        [](LentDraft* used) { used->take_back(); });
      call(rng, lent, arguments...);
    });
  }

  WeakFunction function;
};

template <class On>
struct GeneOperator : PythonOperator {
  using Encoding = On;
  using Gene = typename On::Gene;
  using Number = std::conditional_t<std::is_floating_point_v<Gene>, double, std::int64_t>;

  /// The lower and the upper ones.
  static py::object bounds_of(const On& encoding) {
    if constexpr (std::is_same_v<On, Permutation>) {
      return py::make_tuple(
          array_of<Number>(std::vector<Number>(encoding.length())),
          array_of<Number>(std::vector(encoding.length(), static_cast<Number>(encoding.length() - 1))));
    } else {
      std::vector<Number> lower(encoding.length());
      std::vector<Number> upper(encoding.length());
      for (std::size_t i = 0; i < lower.size(); ++i)
        std::tie(lower[i], upper[i]) = std::pair(encoding.lower(i), encoding.upper(i));
      return py::make_tuple(array_of<Number>(lower), array_of<Number>(upper));
    }
  }
  [[nodiscard]] py::object bounds_if_wanted(const Context<On>& context) const {
    return wants_bounds ? bounds_of(context.encoding()) : py::tuple();
  }

  static py::object copy_of(std::span<const Gene> genes) { return array_of<Number>(genes); }

  static void copy_back(const py::handle given, std::span<Gene> genes) {
    const auto [array, numbers] = Array<double>::from(given);
    if (numbers.size() != genes.size()) {
      throw py::value_error("a Python operator gave " + std::to_string(numbers.size()) + " genes for a genome of " +
                            std::to_string(genes.size()));
    }
    std::ranges::transform(numbers, genes.begin(), [](double number) {
      const bool fits = number >= std::numeric_limits<Gene>::lowest() && number <= std::numeric_limits<Gene>::max() &&
                        static_cast<Gene>(number) == number;
      if (fits) return static_cast<Gene>(number);
      throw py::value_error(py::str("a Python operator gave the gene {:.17g}, which the {} encoding cannot hold")
                                .format(number, On::name));
    });
  }

  bool wants_bounds = false;
};

template <class On>
struct PythonMutation : GeneOperator<On> {
  void mutate(std::span<typename On::Gene> genes, Rng& rng, const Context<On>& context) const {
    in_python([&] { this->copy_back(this->call(rng, this->bounds_if_wanted(context), this->copy_of(genes)), genes); });
  }
};

template <class On>
struct PythonCrossover : GeneOperator<On> {
  using Parent = std::span<const typename On::Gene>;
  void cross(Parent own, Parent other, std::span<typename On::Gene> child, Rng& rng, const Context<On>& context) const {
    in_python([&] {
      this->copy_back(this->call(rng, this->bounds_if_wanted(context), this->copy_of(own), this->copy_of(other)),
                      child);
    });
  }
};

struct PythonSelection : PythonOperator {
  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng) const {
    in_python([&] {
      const auto [chosen, indices] = Array<std::int64_t>::from(call(rng, array_of<double>(fitness), pool.size()));
      const auto is_index = [&](std::int64_t index) { return index >= 0 && index < std::ssize(fitness); };
      if (indices.size() != pool.size() || !std::ranges::all_of(indices, is_index)) {
        throw std::out_of_range("a selection must return " + std::to_string(pool.size()) + " indices from 0 to " +
                                std::to_string(fitness.size() - 1));
      }
      std::ranges::transform(indices, pool.begin(),
                             [](std::int64_t index) { return static_cast<std::uint32_t>(index); });
    });
  }
};

struct PythonRuin : PythonOperator {
  void ruin(Draft& draft, std::size_t count, Rng& rng) const { call_on_draft(draft, rng, count); }
};

struct PythonRecreate : PythonOperator {
  void recreate(Draft& draft, Rng& rng) const { call_on_draft(draft, rng); }
};

template <template <class> class Kind>
void add_for_genes(ComponentSet& set, const std::string& name, const std::string& encoding,
                   const WeakFunction& function, bool wants_bounds, const std::string& version) {
  const auto add_if_named = [&]<class On>(const On* /*type*/) {
    if (encoding == On::name) set.add(Kind<On>{{{function}, wants_bounds}}, name, version);
    return encoding == On::name;
  };
  if (add_if_named(static_cast<Permutation*>(nullptr)) || add_if_named(static_cast<Integers*>(nullptr)) ||
      add_if_named(static_cast<Bits*>(nullptr)) || add_if_named(static_cast<Reals*>(nullptr)))
    return;
  throw InputError("the encoding must be 'permutation', 'integer', 'bits' or 'real', not '" + encoding + "'");
}

inline void add_operator(ComponentSet& set, const std::string& kind, const std::string& name,
                         const std::string& encoding, const py::object& callable, bool wants_bounds,
                         const std::string& version) {
  const WeakFunction function(callable);
  if (kind == "mutation") add_for_genes<PythonMutation>(set, name, encoding, function, wants_bounds, version);
  if (kind == "crossover") add_for_genes<PythonCrossover>(set, name, encoding, function, wants_bounds, version);
  if (kind == "selection") set.add(PythonSelection{{function}}, name, version);
  if (kind == "ruin") set.add(PythonRuin{{function}}, name, version);
  if (kind == "recreate") set.add(PythonRecreate{{function}}, name, version);
}

}  // namespace metaopt::python
