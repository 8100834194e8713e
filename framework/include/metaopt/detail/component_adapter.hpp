#pragma once

#include <cstring>
#include <exception>
#include <new>
#include <string>
#include <string_view>

#include <metaopt/abi/component.hpp>
#include <metaopt/detail/near_misses.hpp>
#include <metaopt/error.hpp>
#include <metaopt/parameters.hpp>

namespace metaopt::detail {

/// In a catch block: throws the current exception again, under the component's name unless it needs none.
[[noreturn]] inline void rethrow_from(const char* name) {
  try {
    throw;
  } catch (const InputError&) {
    throw;
  } catch (const PluginError&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw PluginError(std::string("'") + name + "' failed: " + error.what());
  } catch (...) {
    throw PluginError(std::string("'") + name + "' threw something that is no std::exception");
  }
}

/// Every call into an author's code goes through here. It costs nothing until something is thrown.
template <class T, class Call>
[[gnu::always_inline]] inline decltype(auto) guarded(const Call& call) {
  try {
    return call();
  } catch (...) {
    rethrow_from(T::name);
  }
}

inline void put(abi::TextSink& sink, std::string_view text) { sink.write(text.data(), text.size()); }

template <class Interface>
bool names(const char* id) {
  return std::strcmp(id, Interface::id) == 0;
}

template <class T>
concept Versioned = requires(T own, Archive& archive) { own.load_older(archive, std::uint32_t{T::state_version}); };

/// Holds an author's struct and forwards the members that every kind of component may have.
template <class T>
class ComponentAdapter : public abi::Component {
 public:
  T& object() { return self_; }

  void declare(abi::Declarations& declarations) override {
    Parameters parameters(declarations);
    if constexpr (requires { self_.declare(parameters); }) guarded<T>([&] { self_.declare(parameters); });
  }

  void recommend([[maybe_unused]] abi::Recommendations& recommendations) const final {
    if constexpr (requires { self_.recommend(recommendations); }) guarded<T>([&] { self_.recommend(recommendations); });
  }

  void learn([[maybe_unused]] std::uint64_t uses, [[maybe_unused]] std::uint64_t improvements) final {
    if constexpr (requires { self_.learn(uses, improvements); }) guarded<T>([&] { self_.learn(uses, improvements); });
  }

  [[nodiscard]] std::uint32_t state_version() const final {
    if constexpr (Versioned<T>) return T::state_version;
    return 1;
  }

  void archive([[maybe_unused]] Archive& archive, [[maybe_unused]] std::uint32_t saved_version) final {
    if constexpr (Versioned<T>) {
      if (saved_version < T::state_version) return guarded<T>([&] { self_.load_older(archive, saved_version); });
    }
    if constexpr (requires { self_.archive(archive); }) guarded<T>([&] { self_.archive(archive); });
  }

 protected:
  template <class... Arguments>
  void prepare_with([[maybe_unused]] Arguments&... arguments) {
    if constexpr (requires { self_.prepare(arguments...); }) {
      guarded<T>([&] { self_.prepare(arguments...); });
    } else if constexpr (requires { self_.prepare(); }) {
      guarded<T>([&] { self_.prepare(); });
    }
  }

  /// The interfaces that a component of any kind may have.
  static void* find_optional(const char* wanted) { return find_near_misses<T>(wanted); }

  T self_ = T();
};

}  // namespace metaopt::detail
