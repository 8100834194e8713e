#pragma once

#include <metaopt/concepts.hpp>

namespace metaopt::detail {

template <class T>
inline constexpr bool never = false;

template <class E>
constexpr void explain_encoding() {
  if constexpr (!requires { typename E::Gene; }) {
    static_assert(never<E>, "metaopt: an encoding needs `using Gene = ...;`");
  } else {
    using Writable = std::span<typename E::Gene>;
    using Readable = std::span<const typename E::Gene>;
    if constexpr (!requires { E::name; }) {
      static_assert(never<E>, "metaopt: an encoding needs `static constexpr auto name = \"...\";`");
    } else if constexpr (!requires(const E e) { e.length(); }) {
      static_assert(never<E>, "metaopt: an encoding needs `std::size_t length() const`");
    } else if constexpr (!requires(const E e, Writable genes, Rng rng) { e.randomize(genes, rng); }) {
      static_assert(never<E>, "metaopt: an encoding needs `void randomize(std::span<Gene>, metaopt::Rng&) const`");
    } else if constexpr (!requires(const E e, Readable genes) { e.valid(genes); }) {
      static_assert(never<E>, "metaopt: an encoding needs `bool valid(std::span<const Gene>) const`");
    } else if constexpr (!requires(const E e, Readable genes) { std::string(e.write(genes)); }) {
      static_assert(never<E>, "metaopt: an encoding needs `std::string write(std::span<const Gene>) const`");
    } else if constexpr (!requires(const E e, Writable genes) { e.read(std::string_view(), genes); }) {
      static_assert(never<E>, "metaopt: an encoding needs `void read(std::string_view, std::span<Gene>) const`");
    } else {
      static_assert(never<E>, "metaopt: an encoding's `Gene` must be trivially copyable");
    }
  }
}

/// For a struct that has an Encoding. Its other members tell which kind it was meant to be.
template <class T>
constexpr void explain_encoded() {
  if constexpr (!Encoding<typename T::Encoding>) {
    explain_encoding<typename T::Encoding>();
  } else if constexpr (requires { &T::evaluate; } && !requires(const T t) { t.encoding(); }) {
    static_assert(never<T>, "metaopt: a problem needs `Encoding encoding() const`");
  } else if constexpr (requires { &T::encoding; }) {
    static_assert(never<T>, "metaopt: a problem needs `double evaluate(std::span<const Encoding::Gene>) const`");
  } else if constexpr (requires { &T::mutate; }) {
    static_assert(never<T>, "metaopt: a mutation needs `void mutate(std::span<Encoding::Gene>, metaopt::Rng&) const`");
  } else if constexpr (requires { &T::cross; }) {
    static_assert(never<T>,
                  "metaopt: a crossover needs `void cross(first, second, first_child, second_child, metaopt::Rng&) "
                  "const`, with std::span<const Encoding::Gene> parents and std::span<Encoding::Gene> children");
  } else if constexpr (requires { T::kind; }) {
    static_assert(never<T>,
                  "metaopt: a neighborhood needs `metaopt::Move propose(std::span<const Encoding::Gene>, "
                  "metaopt::Rng&) const`");
  } else if constexpr (requires { &T::propose; }) {
    static_assert(never<T>, "metaopt: a neighborhood needs `static constexpr auto kind = metaopt::moves::...;`");
  } else if constexpr (requires { &T::initialize; }) {
    static_assert(
        never<T>,
        "metaopt: an initializer needs `void initialize(std::span<Encoding::Gene>, metaopt::Rng&) const`, or for "
        "a whole population a std::span<const std::span<Encoding::Gene>> as its first argument");
  } else if constexpr (requires { &T::repair; }) {
    static_assert(never<T>, "metaopt: a repair needs `void repair(std::span<Encoding::Gene>, metaopt::Rng&) const`");
  } else {
    static_assert(never<T>,
                  "metaopt: this struct needs a public `mutate` (a mutation), `cross` (a crossover), `propose` (a "
                  "neighborhood), `initialize` (an initializer), `repair` (a repair) or `evaluate` (a problem)");
  }
}

template <class T>
concept Usable = std::is_default_constructible_v<T> &&
                 requires {
                   { T::name } -> std::convertible_to<const char*>;
                   { T::summary } -> std::convertible_to<const char*>;
                 } &&
                 (Problem<T> || NamedProblem<T> || Operator<T> || Algorithm<T> || Chooser<T> || RuinOperator<T> ||
                  RecreateOperator<T>);

template <class T>
inline constexpr bool could_be_operator = !requires { &T::step; } && std::is_default_constructible_v<T>;

/// Fails with exactly one static_assert, which names the first member that T lacks.
template <class T>
constexpr void explain() {
  if constexpr (!requires { static_cast<const char*>(T::name); }) {
    static_assert(never<T>, "metaopt: this struct needs `static constexpr auto name = \"...\";`");
  } else if constexpr (!requires { static_cast<const char*>(T::summary); }) {
    static_assert(never<T>, "metaopt: this struct needs `static constexpr auto summary = \"...\";`");
  } else if constexpr (requires { &T::ruin; } && could_be_operator<T>) {
    static_assert(never<T>,
                  "metaopt: a ruin needs `void ruin(metaopt::Draft&, std::size_t count, metaopt::Rng&) const`");
  } else if constexpr (requires { &T::recreate; } && could_be_operator<T>) {
    static_assert(never<T>, "metaopt: a recreate needs `void recreate(metaopt::Draft&, metaopt::Rng&) const`");
  } else if constexpr (requires { &T::replace; } && could_be_operator<T>) {
    static_assert(
        never<T>,
        "metaopt: a replacement needs `void replace(const metaopt::Generation&, std::span<std::uint32_t> "
        "survivors, metaopt::Rng&) const`. A last argument is a metaopt::Context<>, or with `using Encoding` a "
        "metaopt::Context<Encoding>");
  } else if constexpr (requires { &T::accepts; } && could_be_operator<T>) {
    static_assert(never<T>,
                  "metaopt: an acceptance rule needs `bool accepts(const metaopt::AcceptanceStep&, metaopt::Rng&)`, "
                  "with `double temperature` as its second argument if it wants one");
  } else if constexpr (requires { &T::make_mutant; } && could_be_operator<T>) {
    static_assert(never<T>,
                  "metaopt: a strategy needs `void make_mutant(const metaopt::Donors&, std::span<double> mutant, "
                  "metaopt::Rng&) const`");
  } else if constexpr (HasModel<T> && std::is_default_constructible_v<T>) {
    static_assert(never<T>, "metaopt: a model needs `void evaluate(metaopt::Trial&) const`");
  } else if constexpr (requires { typename T::Encoding; } && std::is_default_constructible_v<T>) {
    explain_encoded<T>();
  } else if constexpr (requires { &T::randomize; } || requires { &T::length; }) {
    explain_encoding<T>();
  } else if constexpr (!std::is_default_constructible_v<T>) {
    static_assert(never<T>, "metaopt: this struct needs a default constructor; settings come through `declare`");
  } else if constexpr (
      requires { &T::mutate; } || requires { &T::cross; } || requires { &T::propose; } || requires { &T::evaluate; } ||
      ((requires { &T::initialize; } || requires { &T::repair; }) && could_be_operator<T>)) {
    static_assert(never<T>,
                  "metaopt: this struct needs `using Encoding = ...;`, or for named variables `metaopt::Model model;`");
  } else if constexpr (requires { &T::select; }) {
    static_assert(never<T>,
                  "metaopt: a selection needs `void select(std::span<const double> fitness, std::span<std::uint32_t> "
                  "pool, metaopt::Rng&) const`");
  } else if constexpr (!requires { &T::start; } && !requires { &T::step; }) {
    static_assert(never<T>,
                  "metaopt: this struct needs a public `select` (a selection), `replace` (a replacement), `accepts` "
                  "(an acceptance rule), `make_mutant` (a strategy), `step` (an "
                  "algorithm), or `using Encoding = ...;` with `mutate`, `cross`, `propose`, `initialize`, `repair` or "
                  "`evaluate`");
  } else if constexpr (!requires(T t, Search& search) { t.start(search); }) {
    static_assert(never<T>, "metaopt: an algorithm needs `void start(metaopt::Search&)`");
  } else if constexpr (!requires(T t, Search& search) { t.step(search); }) {
    static_assert(never<T>, "metaopt: an algorithm needs `void step(metaopt::Search&)`");
  } else {
    static_assert(never<T>, "metaopt: an algorithm needs `void archive(metaopt::Archive&)`");
  }
}

}  // namespace metaopt::detail
