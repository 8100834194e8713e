#pragma once

#include <cstddef>

#include <metaopt/detail/standard.hpp>

namespace metaopt::abi {

/// The base of every interface, so that a new ability needs no new version of the boundary.
struct Extensible {
  /// The interface with this versioned id, or null. It changes nothing, and may be called from any thread.
  virtual void* find(const char* /*id*/) { return nullptr; }

  template <class Interface>
  Interface* as() {
    return static_cast<Interface*>(find(Interface::id));
  }
  template <class Interface>
  [[nodiscard]] const Interface* as() const {
    return const_cast<Extensible*>(this)->as<Interface>();
  }

 protected:
  ~Extensible() = default;
};

/// An interface that its user owns, and frees through this destructor.
struct Object : Extensible {
  virtual ~Object() = default;
};

struct TextSink : Extensible {
  virtual void write(const char* text, std::size_t size) = 0;

 protected:
  ~TextSink() = default;
};

}  // namespace metaopt::abi
