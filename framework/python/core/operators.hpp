#pragma once

#include <metaopt/component_set.hpp>
#include <metaopt/coordinates.hpp>
#include <optional>
#include <set>
#include <utility>

#include "arrays.hpp"

// What all Python operators share. The engine calls the methods of the package's `Operator`, so their forms are fixed.

namespace metaopt::python {

/// A genome of the SDK's encodings as an array: of integers, or of doubles if any of its genes is real.
inline py::object array_of_genome(const abi::Encoding& encoding, const void* genome) {
  std::vector<double> numbers;
  bool has_reals = false;
  for (const Segment& segment : segments_of(encoding)) {
    const auto append = [&]<class On>(const On* typed) {
      const auto* genes = static_cast<const typename On::Gene*>(segment.in(genome));
      if (typed != nullptr) numbers.insert(numbers.end(), genes, genes + segment.length());
    };
    append(segment.as<Permutation>());
    append(segment.as<Integers>());
    append(segment.as<Bits>());
    append(segment.as<Reals>());
    has_reals = has_reals || segment.as<Reals>() != nullptr;
  }
  if (numbers.size() != encoding.length())
    throw py::value_error(std::string("Python cannot be given the genes of the ") + encoding.name() + " encoding");
  return has_reals ? array_of<double>(numbers) : array_of<std::int64_t>(numbers);
}

struct PythonOperator {
  static constexpr auto name = "python";
  static constexpr auto summary = "A Python function";

  void prepare(const abi::Problem& given) { problem = &given; }

  /// An operator without `state` saves nothing.
  void archive(Archive& archive) {
    if (!wants("state") || (archive.loading() && archive.remaining() == 0)) return;
    in_python([&] {
      std::vector<char> bytes;
      if (!archive.loading()) {
        const auto saved = method("_saved", own_state()).cast<std::string>();
        bytes.assign(saved.begin(), saved.end());
      }
      archive(bytes);
      if (!archive.loading()) return;
      const py::object loaded = method("_loaded", py::bytes(bytes.data(), bytes.size()));
      if (loaded.is_none()) throw InputError("its state cannot be loaded");
      state = share(loaded);
    });
  }

  [[nodiscard]] bool wants(std::string_view keyword) const { return wanted.contains(keyword); }

  /// Those of the keywords that every kind may name.
  [[nodiscard]] py::dict keywords() const {
    const py::dict given;
    if (wants("budget_spent")) given["budget_spent"] = problem->budget_spent();
    if (wants("state")) given["state"] = own_state();
    return given;
  }

  template <class... Arguments>
  py::object method(const char* method_name, const Arguments&... arguments) const {
    return call_python(wrapper.get().attr(method_name), arguments...);
  }

  /// Python draws from a copy of the stream, which it may keep.
  template <class... Arguments>
  py::object call(Rng& rng, const py::dict& given, const Arguments&... arguments) const {
    const py::object stream = py::cast(rng, py::return_value_policy::copy);
    py::object answer = method("_call", stream, given, arguments...);
    rng = stream.cast<Rng>();
    return answer;
  }

  /// Made at its first use, so that each island and each walk has its own.
  [[nodiscard]] py::object own_state() const {
    if (!state) state = share(py::dict());
    return *state;
  }

  WeakFunction wrapper;
  std::set<std::string, std::less<>>
      wanted;  ///< the keywords that its functions name, and "learn" and "observe" if it has them
  const abi::Problem* problem = nullptr;
  mutable SharedObject state = nullptr;
};

template <class Base>
struct Learning : Base {
  [[nodiscard]] bool wraps_learner() const { return this->wants("learn"); }
  void learn(std::uint64_t uses, std::uint64_t improvements) {
    if (wraps_learner()) in_python([&] { this->method("_learn", this->keywords(), uses, improvements); });
  }
};

template <class Base>
struct Observing : Learning<Base> {
  [[nodiscard]] bool wraps_observer() const { return this->wants("observe"); }

  template <class Child>
  void observe(std::span<const Child> children) {
    in_python([&] {
      const auto shown = [&](auto genes, Score score) {
        return py::make_tuple(array_of_genome(this->problem->encoding(), genes.data()), score.cost, score.violation);
      };
      py::list all;
      for (const Child& child : children) {
        all.append(py::make_tuple(shown(child.genes, child.score), shown(child.parents[0], child.parent_scores[0]),
                                  shown(child.parents[1], child.parent_scores[1]), child.is_own));
      }
      this->method("_observe", this->keywords(), all);
    });
  }
};

}  // namespace metaopt::python
