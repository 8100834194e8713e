#pragma once

#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include <metaopt/abi/problem.hpp>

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

template <class T, class Input>
concept MakesCalls = !Evaluates<T, Input> || SaysNoisy<T> || SaysExpensive<T> || HasCallPolicy<T>;

/// After the other traits are set.
template <class Input, class T>
void declare_calls([[maybe_unused]] const T& problem, abi::Problem::Traits& traits) {
  abi::CallPolicy& policy = traits.calls;
  if constexpr (HasCallPolicy<T>) policy = problem.call_policy();
  policy.noisy = policy.noisy || SaysNoisy<T> || EvaluatesAtRandom<T, Input>;
  policy.expensive = policy.expensive || SaysExpensive<T>;
  traits.makes_calls = MakesCalls<T, Input>;
  if (policy.noisy) traits.least_cost = -infinity;  // one draw proves nothing
}

/// Gives the row what `score_of` returns, or the failure that it throws if the problem makes calls.
template <class ScoreOf>
[[gnu::always_inline]] inline void answer(abi::Evaluation& row, bool makes_calls, const ScoreOf& score_of) {
  try {
    row.score = score_of();
    row.status = abi::Evaluation::Status::scored;
  } catch (const abi::CallFailure& failure) {
    if (!makes_calls) throw;
    row.status = abi::Evaluation::Status::failed;
    if (row.failure != nullptr) row.failure->write(failure.what(), std::strlen(failure.what()));
  }
}

inline bool is_set(const StopFlag* stop) { return stop != nullptr && stop->load(std::memory_order_relaxed); }

[[noreturn]] inline void refuse_infinitely_good(const std::string& problem, bool maximizes) {
  throw PluginError("the problem '" + problem + "' gave an infinitely good objective; it " +
                    (maximizes ? "maximises, so the worst value is minus infinity"
                               : "minimises, so the worst value is plus infinity"));
}

}  // namespace metaopt::detail
