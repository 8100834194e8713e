#pragma once

#include <type_traits>

#include <metaopt/detail/algorithm_adapter.hpp>
#include <metaopt/detail/diagnosis.hpp>
#include <metaopt/detail/operator_adapters.hpp>
#include <metaopt/detail/problem_adapter.hpp>
#include <metaopt/detail/signatures.hpp>
#include <metaopt/detail/step_adapters.hpp>
#include <metaopt/services.hpp>

namespace metaopt::detail {

template <class T>
class ModelAdapter;

template <class T>
constexpr auto adapter_for() {
  check_signatures<T>();
  if constexpr (Problem<T>) {
    return std::type_identity<ProblemAdapter<T>>();
  } else if constexpr (NamedProblem<T>) {
    return std::type_identity<ModelAdapter<T>>();
  } else if constexpr (Algorithm<T>) {
    return std::type_identity<AlgorithmAdapter<T>>();
  } else if constexpr (Chooser<T>) {
    return std::type_identity<ChooserAdapter<T>>();
  } else if constexpr (CustomOperator<T>) {
    return std::type_identity<CustomAdapter<T>>();
  } else if constexpr (Selection<T>) {
    return std::type_identity<SelectionAdapter<T>>();
  } else if constexpr (Crossover<T>) {
    return std::type_identity<CrossoverAdapter<T>>();
  } else if constexpr (Mutation<T>) {
    return std::type_identity<MutationAdapter<T>>();
  } else if constexpr (Replacement<T>) {
    return std::type_identity<ReplacementAdapter<T>>();
  } else if constexpr (RuinOperator<T>) {
    return std::type_identity<RuinAdapter<T>>();
  } else if constexpr (RecreateOperator<T>) {
    return std::type_identity<RecreateAdapter<T>>();
  } else if constexpr (Neighborhood<T>) {
    return std::type_identity<NeighborhoodAdapter<T>>();
  } else if constexpr (InitializerOperator<T>) {
    return std::type_identity<InitializerAdapter<T>>();
  } else if constexpr (RepairOperator<T>) {
    return std::type_identity<RepairAdapter<T>>();
  } else if constexpr (AcceptanceOperator<T>) {
    return std::type_identity<AcceptanceAdapter<T>>();
  } else {
    return std::type_identity<StrategyAdapter<T>>();
  }
}

template <class T, class Adapter>
abi::Component* create(abi::Services* host) {
  services = host;
  return guarded<T>([] { return new Adapter; });
}

template <class T>
constexpr abi::Entry entry_for() {
  if constexpr (Usable<T>) {
    using Adapter = typename decltype(adapter_for<T>())::type;
    check_learning<T, typename Adapter::Interface>();
    constexpr bool is_default = requires { requires T::is_default; };
    abi::Entry entry{Adapter::Interface::id, T::name, T::summary, "", is_default, &create<T, Adapter>, nullptr};
    if constexpr (requires { typename T::Encoding; }) {
      entry.encoding = T::Encoding::name;
      // The host can make those of the SDK, which saves each plugin a fifth of its compile time.
      if constexpr (!SdkEncoding<typename T::Encoding>)
        entry.sample_encoding = &EncodingAdapter<typename T::Encoding>::sample;
    }
    return entry;
  } else if constexpr (Encoding<T> && requires { T::summary; }) {
    // Problems make their own encodings; one is listed so that people can find it and `check` can test it.
    return {abi::Encoding::id, T::name, T::summary, T::name, false, nullptr, &EncodingAdapter<T>::sample};
  } else {
    explain<T>();
    return {};
  }
}

/// Hidden: a library built with default visibility must not share this with another that has structs of the same names.
template <class... Components>
__attribute__((visibility("hidden"))) const abi::Descriptor* describe() {
  static const abi::Entry entries[] = {entry_for<Components>()...};
  static const abi::Descriptor descriptor{abi::version, sizeof...(Components), entries};
  return &descriptor;
}

}  // namespace metaopt::detail
