#pragma once

#include <type_traits>
#include <utility>

#include <metaopt/concepts.hpp>
#include <metaopt/parameters.hpp>

// Members that would compile and then be ignored, or do harm, without a word.

namespace metaopt::detail {

template <class Result, class Owner, class... Arguments>
constexpr bool copies_rng(Result (Owner::* /*function*/)(Arguments...) const) {
  return (std::is_same_v<Arguments, Rng> || ...);
}
template <class Result, class Owner, class... Arguments>
constexpr bool copies_rng(Result (Owner::* /*function*/)(Arguments...)) {
  return (std::is_same_v<Arguments, Rng> || ...);
}
template <class Result, class... Arguments>
constexpr bool copies_rng(Result (* /*function*/)(Arguments...)) {
  return (std::is_same_v<Arguments, Rng> || ...);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and argument lists
// A function of this name must take these arguments. A field of that name is the author's own business.
#define METAOPT_FUNCTION(Owner, member, arguments, form)                                     \
  static_assert(                                                                             \
      !requires { requires std::is_member_function_pointer_v<decltype(&Owner::member)>; } || \
          requires { std::declval<Owner&>().member arguments; },                             \
      "metaopt: write `" form "`, or give this function another name")
// For names that a helper may well have: only a missing `const` is taken for a mistake.
#define METAOPT_CONST(member, arguments)                                                                             \
  static_assert(                                                                                                     \
      !requires { std::declval<T&>().member arguments; } || requires { std::declval<const T&>().member arguments; }, \
      "metaopt: `" #member "` must be const")
#define METAOPT_SHARES_RNG(member) \
  static_assert(                   \
      !requires { requires copies_rng(&T::member); }, "metaopt: `" #member "` must take `metaopt::Rng&`, not a copy")
// NOLINTEND(bugprone-macro-parentheses)

template <class State, class Row>
constexpr void check_state() {
  METAOPT_FUNCTION(State, focus, (Row()), "focus(std::span<const Encoding::Gene>)");
  METAOPT_FUNCTION(State, rest, (Row()), "void rest(std::span<const Encoding::Gene>)");
  METAOPT_FUNCTION(State, suggest, (Row(), 0, 0, std::span<Move>()),
                   "suggest(std::span<const Encoding::Gene>, position, metaopt::MoveKind, std::span<metaopt::Move>)");
  METAOPT_FUNCTION(State, archive, (std::declval<Archive&>()), "void archive(metaopt::Archive&)");
}

template <class Tree, class Row>
constexpr void check_tree() {
  static_assert(requires(Tree own) { own.branch(); }, "metaopt: a tree needs `std::size_t branch()`");
  static_assert(requires(Tree own) { own.choice(0); }, "metaopt: a tree needs `metaopt::Choice choice(std::size_t)`");
  static_assert(requires(Tree own) { own.push(Choice()); }, "metaopt: a tree needs `void push(metaopt::Choice)`");
  static_assert(requires(Tree own) { own.pop(Choice()); }, "metaopt: a tree needs `void pop(metaopt::Choice)`");
  static_assert(requires(Tree own) { own.complete(); }, "metaopt: a tree needs `bool complete()`");
  static_assert(
      requires(Tree own) { own.write(Row()); }, "metaopt: a tree needs `void write(std::span<Encoding::Gene>)`");
  METAOPT_FUNCTION(Tree, allows, (Choice()), "bool allows(metaopt::Choice)");
  METAOPT_FUNCTION(Tree, blame, (Choice()), "blame(metaopt::Choice)");
  METAOPT_FUNCTION(Tree, bound, (), "double bound()");
}

/// These members speak of "the objective", so they would be taken for the first.
template <class T>
concept AssumesOneObjective =
    requires(const T problem) { problem.state(); } || requires(const T problem) { problem.insertions(); } ||
    requires(const T problem) { problem.best_possible(); } || requires(const T problem) { problem.worst_possible(); } ||
    requires(const T problem) { problem.tree(TreeOptions()).bound(); } || requires { requires T::maximize; } ||
    requires { requires T::satisfaction; };

template <class T>
constexpr void check_problem() {
  using Fixed = const T;
  using Row = ConstGenes<T>;
  static_assert(!HasSeveralObjectives<T> || NamesObjectives<T>,
                "metaopt: name the objectives in `void objectives(metaopt::Objectives&) const`; see objectives.hpp");
  static_assert(!HasSeveralObjectives<T> || !AssumesOneObjective<T>,
                "metaopt: a problem with several objectives has no `maximize`, `satisfaction`, `best_possible`, "
                "`worst_possible`, `state`, `insertions` or `bound`");
  METAOPT_FUNCTION(Fixed, greedy, (Genes<T>(), std::declval<Rng&>()),
                   "void greedy(std::span<Encoding::Gene>, metaopt::Rng&) const");
  METAOPT_FUNCTION(Fixed, repair, (Genes<T>(), std::declval<Rng&>()),
                   "void repair(std::span<Encoding::Gene>, metaopt::Rng&) const");
  METAOPT_FUNCTION(Fixed, canonical, (Row()), "bool canonical(std::span<const Encoding::Gene>) const");
  METAOPT_FUNCTION(Fixed, draw_text, (Row()), "std::string draw_text(std::span<const Encoding::Gene>) const");
  METAOPT_FUNCTION(Fixed, tree, (TreeOptions()), "tree(metaopt::TreeOptions) const");
  METAOPT_CONST(state, ());
  METAOPT_CONST(counter, (true));
  METAOPT_CONST(view, (std::string_view()));
  METAOPT_CONST(write, (Row()));
  METAOPT_CONST(read, (std::string_view(), Genes<T>()));
  METAOPT_CONST(measure, (Row(), std::declval<abi::Measures&>()));
  METAOPT_CONST(draw_svg, (Row()));
  METAOPT_CONST(draw_svg, (Row(), std::span<const std::uint8_t>()));
  METAOPT_SHARES_RNG(greedy);
  METAOPT_SHARES_RNG(repair);
  static_assert(
      !requires { &T::violation; } || requires { std::declval<Fixed&>().violation(Row()); },
      "metaopt: write `double violation(std::span<const Encoding::Gene>) const`");
  static_assert(
      !requires { &T::best_possible; } || requires { std::declval<Fixed&>().best_possible(); },
      "metaopt: write `double best_possible() const`");
  static_assert(
      !requires { &T::worst_possible; } || requires { std::declval<Fixed&>().worst_possible(); },
      "metaopt: write `double worst_possible() const`");
  static_assert(!requires { &T::maximise; } && (!requires { &T::maximize; } || requires { typename std::bool_constant<T::maximize>; }),
                "metaopt: write `static constexpr bool maximize = true;`");
  if constexpr (requires { std::declval<Fixed&>().state(); })
    check_state<decltype(std::declval<Fixed&>().state()), Row>();
  if constexpr (requires { std::declval<Fixed&>().tree(TreeOptions()); })
    check_tree<decltype(std::declval<Fixed&>().tree(TreeOptions())), Genes<T>>();
}

template <class T>
constexpr void check_signatures() {
  using Fixed = const T;
  METAOPT_FUNCTION(T, declare, (std::declval<Parameters&>()), "void declare(metaopt::Parameters&)");
  METAOPT_FUNCTION(Fixed, recommend, (std::declval<Recommendations&>()),
                   "void recommend(metaopt::Recommendations&) const");
  METAOPT_FUNCTION(T, archive, (std::declval<Archive&>()), "void archive(metaopt::Archive&)");
  if constexpr (Problem<T>) {
    METAOPT_FUNCTION(T, prepare, (), "void prepare()");
    check_problem<T>();
  } else if constexpr (NamedProblem<T>) {
    METAOPT_FUNCTION(T, prepare, (), "void prepare()");
    METAOPT_FUNCTION(Fixed, best_possible, (), "double best_possible() const");
    METAOPT_FUNCTION(Fixed, draw_text, (std::declval<const TrialOf<T>&>()),
                     "std::string draw_text(const metaopt::Trial&) const");
    METAOPT_FUNCTION(Fixed, draw_svg, (std::declval<const TrialOf<T>&>()),
                     "std::string draw_svg(const metaopt::Trial&) const");
  } else if constexpr (Algorithm<T>) {
    METAOPT_FUNCTION(Fixed, plan, (std::declval<const Search&>()), "metaopt::Plan plan(const metaopt::Search&) const");
    METAOPT_FUNCTION(Fixed, report, (std::declval<const Search&>(), std::declval<Figures&>()),
                     "void report(const metaopt::Search&, metaopt::Figures&) const");
  } else if constexpr (!CustomOperator<T>) {
    METAOPT_FUNCTION(T, learn, (std::uint64_t{}, std::uint64_t{}), "void learn(uses, improvements)");
    METAOPT_SHARES_RNG(select);
    METAOPT_SHARES_RNG(cross);
    METAOPT_SHARES_RNG(mutate);
    METAOPT_SHARES_RNG(replace);
    METAOPT_SHARES_RNG(propose);
    if constexpr (RuinOperator<T>) METAOPT_SHARES_RNG(ruin);
    if constexpr (RecreateOperator<T>) METAOPT_SHARES_RNG(recreate);
  }
}

template <class Kind, class... Kinds>
concept OneOf = (std::same_as<Kind, Kinds> || ...);

/// `Kind` is the component's interface.
template <class T, class Kind>
constexpr void check_learning() {
  if constexpr (!CustomOperator<T> && OneOf<Kind, abi::Initializer, abi::Repair, abi::Acceptance, abi::Strategy>) {
    static_assert(!Learns<T> || std::same_as<Kind, abi::Strategy>,
                  "metaopt: `learn` is never called on an initializer, a repair or an acceptance rule");
    METAOPT_SHARES_RNG(initialize);
    METAOPT_SHARES_RNG(repair);
    METAOPT_SHARES_RNG(accepts);
    METAOPT_SHARES_RNG(make_mutant);
  }
  static_assert(
      !Observes<T> || OneOf<Kind, abi::Crossover, abi::Mutation, abi::Selection, abi::Replacement, abi::Strategy>,
      "metaopt: only a crossover, mutation, selection, replacement or strategy is shown children to `observe`");
}

#undef METAOPT_FUNCTION
#undef METAOPT_CONST
#undef METAOPT_SHARES_RNG

}  // namespace metaopt::detail
