#pragma once

#include "gene_operators.hpp"
#include "other_operators.hpp"

namespace metaopt::python {

/// `wrapper` is one of the package's operators, which the package keeps alive.
inline void add_operator(ComponentSet& set, const py::object& wrapper, const std::string& name,
                         const std::string& version) {
  const auto text = [&](const char* attribute) { return wrapper.attr(attribute).cast<std::string>(); };
  const std::string kind = text("_kind");
  PythonOperator shared{WeakFunction(wrapper), {}};
  for (const py::handle keyword : wrapper.attr("_wanted")) shared.wanted.insert(keyword.cast<std::string>());
  const auto add = [&]<class Typed>(Typed typed) {
    static_cast<PythonOperator&>(typed) = shared;
    set.add(std::move(typed), name, version);
  };
  const auto add_for_genes = [&]<class On>(const On* /*type*/) {
    if (text("encoding") != On::name) return;
    if (kind == "mutation") add(PythonMutation<On>());
    if (kind == "crossover") add(PythonCrossover<On>());
    if (kind == "initializer") add(PythonInitializer<On>());
    if (kind == "repair") add(PythonRepair<On>());
    if (kind == "neighborhood") add(PythonNeighborhood<On>{{}, move_kind(text("move"))});
  };
  if (kind == "selection") return add(PythonSelection());
  if (kind == "replacement") return add(PythonReplacement());
  if (kind == "ruin") return add(PythonRuin());
  if (kind == "recreate") return add(PythonRecreate());
  if (kind == "strategy") return add(PythonStrategy());
  if (kind == "acceptance")
    return shared.wants("temperature") ? add(PythonCooledAcceptance()) : add(PythonAcceptance());
  const std::size_t before = set.items().size();
  add_for_genes(static_cast<Permutation*>(nullptr));
  add_for_genes(static_cast<Integers*>(nullptr));
  add_for_genes(static_cast<Bits*>(nullptr));
  add_for_genes(static_cast<Reals*>(nullptr));
  if (set.items().size() == before)
    throw InputError("the encoding must be 'permutation', 'integer', 'bits' or 'real', not '" + text("encoding") + "'");
}

}  // namespace metaopt::python
