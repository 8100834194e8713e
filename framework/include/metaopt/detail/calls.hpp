#pragma once

#include <type_traits>
#include <utility>

#include <metaopt/abi/calls.hpp>

// The three forms of an author's `evaluate`: plain, with random numbers, and with the whole call.

namespace metaopt::detail {

template <class T, class... Arguments>
concept Evaluates = requires(const T problem, Arguments&... arguments) { problem.evaluate(arguments...); };

template <class T, class Input>
concept EvaluatesAtRandom = !Evaluates<T, Input> && Evaluates<T, Input, Rng>;

template <class T, class Input>
concept EvaluatesSomehow = Evaluates<T, Input> || Evaluates<T, Input, Rng> || Evaluates<T, Input, const abi::Call>;

template <class T, class Input>
  requires EvaluatesSomehow<T, Input>
[[gnu::always_inline]] inline decltype(auto) evaluate_in(const T& problem, Input& input,
                                                         [[maybe_unused]] const abi::Call& call) {
  if constexpr (Evaluates<T, Input>) {
    return problem.evaluate(input);
  } else if constexpr (EvaluatesAtRandom<T, Input>) {
    Rng rng(call.seed);
    return problem.evaluate(input, rng);
  } else {
    return problem.evaluate(input, call);
  }
}

template <class T>
concept SaysNoisy = requires { typename std::enable_if_t<T::noisy>; };
template <class T>
concept SaysExpensive = requires { typename std::enable_if_t<T::expensive>; };
template <class T>
concept HasCallPolicy = requires(const T problem) { abi::CallPolicy(problem.call_policy()); };

/// Whether the problem gets the Calls view.
template <class T, class Input>
concept MakesCalls = !Evaluates<T, Input> || SaysNoisy<T> || SaysExpensive<T> || HasCallPolicy<T>;

template <class Input, class T>
abi::CallPolicy declared_policy([[maybe_unused]] const T& problem) {
  abi::CallPolicy policy;
  if constexpr (HasCallPolicy<T>) policy = problem.call_policy();
  policy.noisy = policy.noisy || SaysNoisy<T> || EvaluatesAtRandom<T, Input>;
  policy.expensive = policy.expensive || SaysExpensive<T>;
  return policy;
}

}  // namespace metaopt::detail
