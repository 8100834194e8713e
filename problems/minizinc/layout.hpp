#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "flat_model.hpp"

namespace minizinc {

/// The genome's variables: first those that a solution shows, then those that are searched or must all differ, and then
/// the other free ones. No name of a model has a hyphen, so those of the later ones do.
class Layout {
 public:
  struct Array {
    std::string name;
    bool is_boolean = false;
    std::vector<std::size_t> extents;
    std::vector<Item> items;
    Index first = 0;  ///< the place of its first item
    std::vector<std::pair<double, double>> bounds = {};
  };

  /// `definitions` has `none` for each free variable.
  Layout(const FlatModel& model, const std::vector<Index>& definitions)
      : place_of(model.variables.size(), none), model_(model), definitions_(definitions) {
    for (const Shown& shown : model.shown) {
      std::vector<std::size_t> extents(shown.index_sets.size());
      std::ranges::transform(shown.index_sets, extents.begin(), [](auto set) { return set.second - set.first + 1; });
      const std::span<const Item> items = model.items_of(shown.values);
      add({plain_name(shown.name), shown.is_boolean, std::move(extents), {items.begin(), items.end()}});
    }
    for (const SearchPhase& phase : model.search) add_unplaced(model.items_of(phase.variables), true);
    first_unnamed = places_;
    for (const Constraint& constraint : model.constraints) {
      if (constraint.predicate == "fzn_all_different_int" || constraint.predicate == "metaopt_circuit")
        add_unplaced(model.items_of(model.arguments_of(constraint)[0]), false);
    }
    std::vector<Item> all(model.variables.size());
    for (Index variable = 0; variable < all.size(); ++variable) all[variable].variable = variable;
    add_unplaced(all, false);
    if (arrays.empty()) add({"no-variable", false, {}, {Item()}});
  }

  [[nodiscard]] bool is_free_at(const Array& array, std::size_t at) const {
    const Index variable = array.items[at].variable;
    return variable != none && definitions_[variable] == none && place_of[variable] == array.first + at;
  }

  std::vector<Array> arrays;
  std::vector<Index> place_of;  ///< by variable: its first place, if it has one
  Index first_unnamed = 0;      ///< the place from which on nothing is shown or searched

 private:
  /// A name in quotes may have any letter.
  [[nodiscard]] std::string plain_name(std::string_view name) const {
    return name[0] == '\'' ? "quoted-" + std::to_string(arrays.size() + 1) : std::string(name);
  }

  void add(Array array) {
    if (array.items.empty()) return;
    array.first = places_;
    for (const Item item : array.items) {
      // One that is shown as a boolean and is none only equals that gene.
      const bool fits = !item.is_number() && (!array.is_boolean || model_.variables[item.variable].is_boolean);
      if (fits && place_of[item.variable] == none) place_of[item.variable] = places_;
      ++places_;
    }
    arrays.push_back(std::move(array));
  }

  void add_unplaced(std::span<const Item> items, bool takes_defined) {
    for (const bool is_boolean : {false, true}) {
      Array array{"hidden-" + std::to_string(hidden_ + 1), is_boolean, {}, {}};
      for (const Item item : items) {
        if (item.is_number() || place_of[item.variable] != none) continue;
        const bool is_wanted = takes_defined || definitions_[item.variable] == none;
        if (is_wanted && model_.variables[item.variable].is_boolean == is_boolean) array.items.push_back(item);
      }
      array.extents = {array.items.size()};
      hidden_ += array.items.empty() ? 0 : 1;
      add(std::move(array));
    }
  }

  const FlatModel& model_;
  const std::vector<Index>& definitions_;
  Index places_ = 0;
  std::size_t hidden_ = 0;
};

}  // namespace minizinc
