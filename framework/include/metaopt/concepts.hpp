#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include <metaopt/abi/rebuilding.hpp>
#include <metaopt/context.hpp>
#include <metaopt/detail/calls.hpp>
#include <metaopt/detail/objective_list.hpp>
#include <metaopt/move.hpp>
#include <metaopt/rng.hpp>
#include <metaopt/search.hpp>

// What a struct must have to be each kind of component. The optional members are in docs/sdk.md.

namespace metaopt {
namespace detail {

template <class T>
using Genes = std::span<typename T::Encoding::Gene>;
template <class T>
using ConstGenes = std::span<const typename T::Encoding::Gene>;

// An operator's function may or may not end with a Context. METAOPT_MEMBER(f) is a callable that takes the object and
// the arguments of its member f, and is invocable exactly when that call is valid.
#define METAOPT_MEMBER(function)                                                                                      \
  inline constexpr auto function = [](auto& object, auto&&... arguments) -> decltype(object.function(arguments...)) { \
    return object.function(arguments...);                                                                             \
  }
namespace member {
METAOPT_MEMBER(select);
METAOPT_MEMBER(cross);
METAOPT_MEMBER(mutate);
METAOPT_MEMBER(replace);
METAOPT_MEMBER(propose);
METAOPT_MEMBER(degree);
METAOPT_MEMBER(own_degree);
METAOPT_MEMBER(move);
METAOPT_MEMBER(initialize);
METAOPT_MEMBER(repair);
METAOPT_MEMBER(accepts);
METAOPT_MEMBER(make_mutant);
}  // namespace member
#undef METAOPT_MEMBER

template <class T>
struct EncodingOf {
  using Type = void;
};
template <class T>
  requires requires { typename T::Encoding; }
struct EncodingOf<T> {
  using Type = typename T::Encoding;
};

template <class T>
using ContextOf = Context<typename EncodingOf<T>::Type>;

template <class Object, const auto& Member, class... Arguments>
concept CanCall = std::is_invocable_v<decltype(Member), Object&, Arguments...> ||
                  std::is_invocable_v<decltype(Member), Object&, Arguments..., ContextOf<Object>&>;

template <class T, const auto& Member, class... Arguments>
concept Has = CanCall<const T, Member, Arguments...>;

template <class Object, class Member, class... Arguments>
decltype(auto) call(Member function, Object& object, const abi::Context& context, Arguments&&... arguments) {
  if constexpr (std::is_invocable_v<Member, Object&, Arguments..., ContextOf<Object>&>) {
    ContextOf<Object> typed(context);
    return function(object, arguments..., typed);
  } else {
    return function(object, arguments...);
  }
}

template <class Values>
concept ObjectiveValues = std::convertible_to<Values, double> || SeveralValues<Values>;

template <class T>
concept HasSeveralObjectives = requires(const T problem, ConstGenes<T> genes) {
  { evaluate_in(problem, genes, abi::Call()) } -> SeveralValues;
};

template <class T>
concept NamesObjectives = requires(const T problem, ObjectiveList& list) { problem.objectives(list); };

template <class T>
concept SaysItFindsFronts = requires { typename std::enable_if_t<T::finds_fronts>; };

template <class T>
concept CrossesTwo = Has<T, member::cross, ConstGenes<T>, ConstGenes<T>, Genes<T>, Genes<T>, Rng&>;
template <class T>
concept CrossesOne = Has<T, member::cross, ConstGenes<T>, ConstGenes<T>, Genes<T>, Rng&>;
template <class T>
concept CrossesMany = Has<T, member::cross, std::span<const ConstGenes<T>>, Genes<T>, Rng&> && T::parents >= 2 &&
                      T::parents <= abi::Crossover::most_parents;

template <class T>
concept InitializesOne = Has<T, member::initialize, Genes<T>, Rng&>;
template <class T>
concept AcceptsByTemperature = CanCall<T, member::accepts, const AcceptanceStep&, double, Rng&>;

template <class T>
using ScoredChildOf = ScoredChild<typename EncodingOf<T>::Type>;
template <class T>
concept Observes = requires(T own, std::span<const ScoredChildOf<T>> children) { own.observe(children); };
template <class T>
concept Learns = requires(T own, std::uint64_t count) { own.learn(count, count); };

}  // namespace detail

template <class E>
concept Encoding = std::is_trivially_copyable_v<typename E::Gene> &&
                   requires(const E encoding, std::span<typename E::Gene> genes,
                            std::span<const typename E::Gene> fixed, Rng rng, std::string_view text) {
                     { E::name } -> std::convertible_to<const char*>;
                     { encoding.length() } -> std::convertible_to<std::size_t>;
                     encoding.randomize(genes, rng);
                     { encoding.valid(fixed) } -> std::convertible_to<bool>;
                     { encoding.write(fixed) } -> std::convertible_to<std::string>;
                     encoding.read(text, genes);
                   };

template <class T>
concept Problem = Encoding<typename T::Encoding> && requires(const T problem, detail::ConstGenes<T> genes) {
  { problem.encoding() } -> std::convertible_to<typename T::Encoding>;
  { detail::evaluate_in(problem, genes, abi::Call()) } -> detail::ObjectiveValues;
};

template <class T>
concept Selection = detail::Has<T, detail::member::select, std::span<const double>, std::span<std::uint32_t>, Rng&>;

template <class T>
concept Crossover =
    Encoding<typename T::Encoding> && (detail::CrossesTwo<T> || detail::CrossesOne<T> || detail::CrossesMany<T>);

template <class T>
concept Mutation = Encoding<typename T::Encoding> && detail::Has<T, detail::member::mutate, detail::Genes<T>, Rng&>;

template <class T>
concept Replacement = detail::Has<T, detail::member::replace, const Generation&, std::span<std::uint32_t>, Rng&>;

template <class T>
concept Neighborhood =
    Encoding<typename T::Encoding> && detail::Has<T, detail::member::propose, detail::ConstGenes<T>, Rng&> && requires {
      { T::kind } -> std::convertible_to<MoveKind>;
    };

template <class T>
concept InitializerOperator =
    Encoding<typename T::Encoding> &&
    (detail::InitializesOne<T> || detail::Has<T, detail::member::initialize, std::span<const detail::Genes<T>>, Rng&>);

/// A struct that also has `evaluate` or `encoding` is meant as a problem.
template <class T>
concept RepairOperator = Encoding<typename T::Encoding> && !requires { &T::evaluate; } && !requires { &T::encoding; } &&
                         detail::Has<T, detail::member::repair, detail::Genes<T>, Rng&>;

template <class T>
concept AcceptanceOperator =
    detail::AcceptsByTemperature<T> || detail::CanCall<T, detail::member::accepts, const AcceptanceStep&, Rng&>;

template <class T>
concept StrategyOperator = detail::Has<T, detail::member::make_mutant, const Donors&, std::span<double>, Rng&>;

/// An operator of a kind that its algorithm defines: it derives from an `Interface` that has a versioned `id`.
template <class T>
concept CustomOperator = std::derived_from<T, typename T::Interface> && requires { T::Interface::id; };

template <class T>
concept Operator =
    Selection<T> || Crossover<T> || Mutation<T> || Replacement<T> || Neighborhood<T> || InitializerOperator<T> ||
    RepairOperator<T> || AcceptanceOperator<T> || StrategyOperator<T> || CustomOperator<T>;

template <class T>
concept Algorithm = requires(T algorithm, Search& search, Archive& archive) {
  algorithm.start(search);
  algorithm.step(search);
  algorithm.archive(archive);
};

// These are private, and know Model and Trial only through the struct, because a new name in metaopt could clash with
// one of an author who has written `using namespace metaopt`.
namespace detail {

template <class T>
using TrialOf = typename decltype(T::model)::MetaoptTrial;

template <class T>
concept HasModel = requires { typename TrialOf<T>; };

template <class T>
concept StatesRules = requires { typename decltype(T::model)::MetaoptRules; };

/// A problem with named variables. With rules, it needs no `evaluate`.
template <class T>
concept NamedProblem =
    HasModel<T> && ((StatesRules<T> && !requires { &T::evaluate; }) || requires(const T problem, TrialOf<T>& trial) {
      { evaluate_in(problem, trial, abi::Call()) } -> std::same_as<void>;
    });

template <class T>
concept RuinOperator = requires(const T own, abi::Draft& draft, Rng& rng) { own.ruin(draft, std::size_t{}, rng); };

template <class T>
concept RecreateOperator = requires(const T own, abi::Draft& draft, Rng& rng) { own.recreate(draft, rng); };

/// An algorithm that only names others.
template <class T>
concept Chooser =
    requires(const T chooser, const Search& search, abi::Stages& stages) { chooser.choose(search, stages); };

}  // namespace detail
}  // namespace metaopt
