#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>

#include <metaopt/abi/near_misses.hpp>
#include <metaopt/concepts.hpp>
#include <metaopt/parameters.hpp>

// An optional member under a slightly wrong name compiles, and is ignored. C++ cannot list a struct's members, so the
// likely names are tried one by one. Each may also be a helper of the author's, which is why this is no static_assert.

namespace metaopt::detail {

struct NearMissList {
  /// `written` has null for each name that the struct does not have.
  constexpr void unless(bool has_meant, const char* meant, std::initializer_list<const char*> written) {
    for (const char* name : written) {
      if (!has_meant && name != nullptr && count < capacity) items[count++] = {name, meant};
    }
  }

  constexpr void note_absence(const char* meant) {
    const auto is_told = [&](const abi::NearMiss& item) { return std::string_view(item.meant) == meant; };
    if (std::none_of(items, items + count, is_told) && count < capacity) items[count++] = {nullptr, meant};
  }

  static constexpr std::size_t capacity = 16;
  abi::NearMiss items[capacity] = {};
  std::size_t count = 0;
};

template <class Pointer>
concept PointsToFunction =
    std::is_member_function_pointer_v<Pointer> || std::is_function_v<std::remove_pointer_t<Pointer>>;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
// The name if T has such a member, else null. Where a function is meant, a field is the author's own business.
#define METAOPT_MEMBER(name) (requires { &T::name; } ? #name : nullptr)
#define METAOPT_FUNCTION(name) (requires { requires PointsToFunction<decltype(&T::name)>; } ? #name : nullptr)
// NOLINTEND(bugprone-macro-parentheses)

template <class T, class Row>
constexpr void near_misses_of_state(NearMissList& found) {
  found.unless(requires(T own, Row row) { own.focus(row); }, "focus",
               {METAOPT_FUNCTION(focuses), METAOPT_FUNCTION(foci)});
  found.unless(requires(T own, Row row, std::span<Move> out) { own.suggest(row, 0, 0, out); }, "suggest",
               {METAOPT_FUNCTION(suggests), METAOPT_FUNCTION(suggestion), METAOPT_FUNCTION(suggestions),
                METAOPT_FUNCTION(suggest_moves)});
}

/// A tree without `allows` or `bound` still works, and so hides any misspelling. Their absence is therefore told too.
template <class T>
constexpr void near_misses_of_tree(NearMissList& found, bool has_constraints, bool could_have_bound) {
  constexpr bool allows = requires(T own) { own.allows(Choice()); };
  constexpr bool bounds = requires(T own) { own.bound(); };
  found.unless(allows, "allows",
               {METAOPT_FUNCTION(allow), METAOPT_FUNCTION(allowed), METAOPT_FUNCTION(is_allowed),
                METAOPT_FUNCTION(alows), METAOPT_FUNCTION(alllows), METAOPT_FUNCTION(allwos), METAOPT_FUNCTION(allowes),
                METAOPT_FUNCTION(permits), METAOPT_FUNCTION(is_valid), METAOPT_FUNCTION(is_feasible),
                METAOPT_FUNCTION(is_safe), METAOPT_FUNCTION(can_place)});
  found.unless(bounds, "bound",
               {METAOPT_FUNCTION(bounds), METAOPT_FUNCTION(lower_bound), METAOPT_FUNCTION(upper_bound),
                METAOPT_FUNCTION(bond), METAOPT_FUNCTION(bund), METAOPT_FUNCTION(boud), METAOPT_FUNCTION(buond),
                METAOPT_FUNCTION(bonud), METAOPT_FUNCTION(bounded), METAOPT_FUNCTION(get_bound)});
  found.unless(requires(T own) { own.blame(Choice()); }, "blame",
               {METAOPT_FUNCTION(blames), METAOPT_FUNCTION(blamed), METAOPT_FUNCTION(blam), METAOPT_FUNCTION(balme),
                METAOPT_FUNCTION(blaim)});
  if (!allows && has_constraints) found.note_absence("allows");
  if (!bounds && could_have_bound) found.note_absence("bound");
}

/// With or without named variables.
template <class T>
constexpr void near_misses_of_any_problem(NearMissList& found) {
  found.unless(requires { &T::thread_safe; }, "thread_safe",
               {METAOPT_MEMBER(threadsafe), METAOPT_MEMBER(threadSafe), METAOPT_MEMBER(thread_safety),
                METAOPT_MEMBER(is_thread_safe), METAOPT_MEMBER(thread_save), METAOPT_MEMBER(threads_safe)});
  found.unless(requires(T own) { own.best_possible(); }, "best_possible",
               {METAOPT_FUNCTION(bestpossible), METAOPT_FUNCTION(bestPossible), METAOPT_FUNCTION(best_posible),
                METAOPT_FUNCTION(best_objective), METAOPT_FUNCTION(optimum)});
}

template <class T>
constexpr void near_misses_of_problem(NearMissList& found) {
  using Row = ConstGenes<T>;
  found.unless(requires { &T::maximize; }, "maximize",
               {METAOPT_MEMBER(maximizes), METAOPT_MEMBER(maximises), METAOPT_MEMBER(maximizing),
                METAOPT_MEMBER(maximising), METAOPT_MEMBER(maximization), METAOPT_MEMBER(maximisation),
                METAOPT_MEMBER(is_maximization), METAOPT_MEMBER(Maximize)});
  if constexpr (
      requires { typename std::enable_if_t<!T::minimize>; } || requires { typename std::enable_if_t<!T::minimise>; }) {
    found.unless(requires { &T::maximize; }, "maximize", {METAOPT_MEMBER(minimize), METAOPT_MEMBER(minimise)});
  }
  found.unless(requires { &T::satisfaction; }, "satisfaction",
               {METAOPT_MEMBER(satisfy), METAOPT_MEMBER(satisfiability), METAOPT_MEMBER(is_satisfaction),
                METAOPT_MEMBER(satisfication)});
  found.unless(requires(T own, Row row) { own.violation(row); }, "violation",
               {METAOPT_FUNCTION(violations), METAOPT_FUNCTION(violated), METAOPT_FUNCTION(violates),
                METAOPT_FUNCTION(voilation), METAOPT_FUNCTION(constraint), METAOPT_FUNCTION(constraints),
                METAOPT_FUNCTION(constraint_violation), METAOPT_FUNCTION(constraint_violations),
                METAOPT_FUNCTION(penalty), METAOPT_FUNCTION(penalties), METAOPT_FUNCTION(infeasibility)});
  found.unless(requires(T own) { own.worst_possible(); }, "worst_possible",
               {METAOPT_FUNCTION(worstpossible), METAOPT_FUNCTION(worstPossible), METAOPT_FUNCTION(worst_posible),
                METAOPT_FUNCTION(worst_objective)});
  found.unless(requires(T own, Genes<T> row, Rng rng) { own.greedy(row, rng); }, "greedy",
               {METAOPT_FUNCTION(gready), METAOPT_FUNCTION(greed), METAOPT_FUNCTION(greedy_start),
                METAOPT_FUNCTION(greedy_solution)});
  found.unless(requires(T own, Genes<T> row, Rng rng) { own.repair(row, rng); }, "repair",
               {METAOPT_FUNCTION(repairs), METAOPT_FUNCTION(repaired), METAOPT_FUNCTION(repare)});
  found.unless(requires(T own) { own.state(); }, "state",
               {METAOPT_FUNCTION(states), METAOPT_FUNCTION(make_state), METAOPT_FUNCTION(get_state)});
  found.unless(requires(T own) { own.tree(TreeOptions()); }, "tree",
               {METAOPT_FUNCTION(trees), METAOPT_FUNCTION(make_tree), METAOPT_FUNCTION(search_tree)});
  found.unless(requires(T own) { own.counter(true); }, "counter",
               {METAOPT_FUNCTION(counters), METAOPT_FUNCTION(make_counter)});
  found.unless(requires(T own, Row row) { own.canonical(row); }, "canonical",
               {METAOPT_FUNCTION(is_canonical), METAOPT_FUNCTION(cannonical)});
  found.unless(requires(T own) { own.view(std::string_view()); }, "view",
               {METAOPT_FUNCTION(views), METAOPT_FUNCTION(find_view), METAOPT_FUNCTION(get_view)});
  found.unless(requires(T own, Row row) { own.write(row); }, "write", {METAOPT_FUNCTION(write_solution)});
  found.unless(requires(T own, Genes<T> row) { own.read(std::string_view(), row); }, "read",
               {METAOPT_FUNCTION(read_solution)});
  found.unless(requires(T own, Row row, abi::Measures& out) { own.measure(row, out); }, "measure",
               {METAOPT_FUNCTION(measures), METAOPT_FUNCTION(measurements)});
  found.unless(requires(T own, Row row) { own.draw_text(row); }, "draw_text",
               {METAOPT_FUNCTION(drawtext), METAOPT_FUNCTION(drawText), METAOPT_FUNCTION(draw_txt),
                METAOPT_FUNCTION(draw_ascii)});
  found.unless(
      requires(T own, Row row) { own.draw_svg(row); } || requires(T own, Row row) { own.draw_svg(row, {}); },
      "draw_svg",
      {METAOPT_FUNCTION(drawsvg), METAOPT_FUNCTION(drawSvg), METAOPT_FUNCTION(drawSVG), METAOPT_FUNCTION(to_svg)});
  if constexpr (requires(const T own) { own.state(); })
    near_misses_of_state<decltype(std::declval<const T&>().state()), Row>(found);
  [[maybe_unused]] constexpr bool is_puzzle = requires { requires T::satisfaction; };
  if constexpr (requires(const T own) { own.tree(TreeOptions()); })
    near_misses_of_tree<decltype(std::declval<const T&>().tree(TreeOptions()))>(
        found, is_puzzle || requires { &T::violation; }, !is_puzzle && !HasSeveralObjectives<T>);
}

template <class T>
constexpr void near_misses_of_algorithm(NearMissList& found) {
  found.unless(requires(T own, Search& search) { own.plan(search); }, "plan",
               {METAOPT_FUNCTION(plans), METAOPT_FUNCTION(default_budget)});
  found.unless(requires(T own, Search& search, Figures& out) { own.report(search, out); }, "report",
               {METAOPT_FUNCTION(reports), METAOPT_FUNCTION(figures)});
  found.unless(requires(T own) { own.islands(); }, "islands", {METAOPT_FUNCTION(island)});
}

template <class T>
constexpr void near_misses_of_neighborhood(NearMissList& found) {
  using Row = ConstGenes<T>;
  found.unless(Has<T, member::degree, std::size_t>, "degree", {METAOPT_FUNCTION(degrees)});
  found.unless(Has<T, member::move, Row, std::size_t, std::size_t>, "move",
               {METAOPT_FUNCTION(moves), METAOPT_FUNCTION(move_at)});
  found.unless(Has<T, member::own_degree, std::size_t>, "own_degree",
               {METAOPT_FUNCTION(own_degrees), METAOPT_FUNCTION(owndegree), METAOPT_FUNCTION(ownDegree)});
  found.unless(requires(T own, Move move) { own.contains(move); }, "contains", {METAOPT_FUNCTION(contain)});
  found.unless(requires(T own, Row row, Move move) { own.touches(row, move); }, "touches",
               {METAOPT_FUNCTION(touch), METAOPT_FUNCTION(touched)});
}

template <class T>
constexpr void near_misses_of_operator(NearMissList& found) {
  found.unless(requires { &T::is_default; }, "is_default",
               {METAOPT_MEMBER(isdefault), METAOPT_MEMBER(isDefault), METAOPT_MEMBER(is_defualt)});
  found.unless(requires(T own, std::uint64_t count) { own.learn(count, count); }, "learn",
               {METAOPT_FUNCTION(learns), METAOPT_FUNCTION(learning), METAOPT_FUNCTION(adapt)});
  found.unless(Observes<T>, "observe(std::span<const metaopt::ScoredChild<Encoding>>)",
               {METAOPT_FUNCTION(observe), METAOPT_FUNCTION(observes), METAOPT_FUNCTION(observe_children)});
  found.unless(requires { &T::distinct_parents; }, "distinct_parents",
               {METAOPT_MEMBER(distinct), METAOPT_MEMBER(distinct_parent), METAOPT_MEMBER(different_parents)});
  if constexpr (Neighborhood<T>) near_misses_of_neighborhood<T>(found);
}

/// `Given` is what its `prepare` may take.
template <class T, class... Given>
constexpr void near_misses_of_any(NearMissList& found) {
  found.unless(requires(T own, Parameters& out) { own.declare(out); }, "declare",
               {METAOPT_FUNCTION(declares), METAOPT_FUNCTION(declar), METAOPT_FUNCTION(declare_parameters),
                METAOPT_FUNCTION(declare_params)});
  found.unless(
      requires(T own) { own.prepare(); } || requires(T own, Given&... given) { own.prepare(given...); }, "prepare",
      {METAOPT_FUNCTION(prepares), METAOPT_FUNCTION(prepair), METAOPT_FUNCTION(preprare)});
  found.unless(requires(T own, abi::Recommendations& out) { own.recommend(out); }, "recommend",
               {METAOPT_FUNCTION(recommends), METAOPT_FUNCTION(recommendation), METAOPT_FUNCTION(recommendations),
                METAOPT_FUNCTION(recomend), METAOPT_FUNCTION(reccomend), METAOPT_FUNCTION(reccommend)});
  found.unless(requires(T own, Archive& archive) { own.archive(archive); }, "archive",
               {METAOPT_FUNCTION(archives), METAOPT_FUNCTION(archieve), METAOPT_FUNCTION(serialize),
                METAOPT_FUNCTION(serialise)});
}

#undef METAOPT_MEMBER
#undef METAOPT_FUNCTION

template <class T>
constexpr NearMissList near_misses_of() {
  NearMissList found;
  if constexpr (Problem<T>) {
    near_misses_of_any<T>(found);
    near_misses_of_any_problem<T>(found);
    near_misses_of_problem<T>(found);
  } else if constexpr (NamedProblem<T>) {
    near_misses_of_any<T>(found);
    near_misses_of_any_problem<T>(found);
  } else if constexpr (Algorithm<T> || Chooser<T>) {
    near_misses_of_any<T, Search>(found);
    near_misses_of_algorithm<T>(found);
  } else {
    near_misses_of_any<T, const abi::Problem>(found);
    near_misses_of_operator<T>(found);
  }
  return found;
}

/// Hidden for the same reason as `describe`.
template <class T>
__attribute__((visibility("hidden"))) void* find_near_misses([[maybe_unused]] const char* wanted) {
  static constexpr NearMissList found = near_misses_of<T>();
  if constexpr (found.count > 0) {
    static abi::NearMisses listed{found.items, found.count};
    if (std::string_view(wanted) == abi::NearMisses::id) return &listed;
  }
  return nullptr;
}

}  // namespace metaopt::detail
