#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <metaopt/abi/extensible.hpp>
#include <metaopt/archive.hpp>
#include <metaopt/rng.hpp>

// The binary boundary, part 1 of 4: how a library offers components and how the host configures them.
//
// Nothing in abi/ may change once released. It grows by new interfaces, which `find` hands out by versioned id.
// Whoever creates an object frees it, through its virtual destructor. Unless a comment says otherwise, a const function
// may be called from many threads at once, and any other from one thread at a time.

namespace metaopt::abi {

inline constexpr std::uint32_t version = 2;
inline constexpr auto entry_symbol = "metaopt_plugin";

/// What the host offers to every component, from any thread.
struct Services : Object {
  virtual void warn(const char* message) = 0;
  /// Throws an InputError, which starts with `what`, if the machine cannot hold that much.
  virtual void require_memory(double bytes, const char* what) = 0;
};

enum class ValueType : std::uint32_t { flag, integer, real, choice, text, file, portfolio, subsearch };

struct Value {
  bool present = false;
  double number = 0;           ///< flag, integer (up to 2^53), real, or the index of a choice
  const char* text = nullptr;  ///< text, file; the default of a portfolio or subsearch
  void* object = nullptr;      ///< Portfolio, Subsearch
};

/// One parameter. The host copies the strings.
struct Declaration {
  const char* name = nullptr;
  const char* help = nullptr;
  ValueType type = ValueType::flag;
  double minimum = 0;
  double maximum = 0;
  const char* const* choices = nullptr;
  std::size_t choice_count = 0;
  const char* kind = nullptr;  ///< a portfolio's kind of operator
  bool may_be_none = false;    ///< a portfolio or subsearch that the algorithm can do without
  void* field = nullptr;
  Value (*get)(const void* field) = nullptr;
  void (*set)(void* field, const Value& value) = nullptr;
  const char* if_repeated = nullptr;  ///< advice with which a second value is refused; null if that replaces the first
};

struct Declarations : Extensible {
  virtual void add(const Declaration& declaration) = 0;

 protected:
  ~Declarations() = default;
};

/// Settings that suit a problem or an operator; the user's own always win.
struct Recommendations : Extensible {
  /// `setting` is "ga.crossover" for one algorithm, or "neighborhood" for each that has such a parameter.
  virtual void add(const char* setting, const char* value) = 0;

 protected:
  ~Recommendations() = default;
};

struct Encoding;
struct Problem;
struct Run;

/// Created, declared, given its values, prepared and then used, through the interface that its kind names.
struct Component : Object {
  virtual void declare(Declarations& declarations) = 0;
  /// An operator gets the problem; an algorithm, the run too. Both outlive the component. The host counts what an
  /// operator evaluates, and an algorithm counts for itself.
  virtual void prepare(const Problem* problem, Run* run) = 0;
  /// After `prepare`.
  virtual void recommend(Recommendations& recommendations) const = 0;
  /// Between iterations: how often an operator was used since the last call, and how often that paid.
  virtual void learn(std::uint64_t uses, std::uint64_t improvements) = 0;
  /// Of what `archive` saves, counted from 1.
  [[nodiscard]] virtual std::uint32_t state_version() const = 0;
  /// Between steps: saves its state, or loads what this or an earlier version saved. Loading follows `prepare`, and
  /// replaces an algorithm's `start`.
  virtual void archive(Archive& archive, std::uint32_t saved_version) = 0;
};

/// The kind of a component that users never name. The host makes one, and asks it for what `Services::find` lacks.
struct Service {
  static constexpr auto id = "service/1";
};

struct Entry {
  const char* kind;  ///< the id of its interface, such as "mutation/1"
  const char* name;
  const char* summary;
  const char* encoding;  ///< empty if any will do
  bool is_default;       ///< for its kind and encoding
  Component* (*create)(Services* services);
  /// Some encoding of its type, of that length where the type allows; for tests. Returns null if there is no way to
  /// make one. May be null for the SDK's encodings.
  Encoding* (*sample_encoding)(std::size_t length, Rng& rng);
};

/// What `extern "C" const Descriptor* metaopt_plugin()` returns.
struct Descriptor {
  std::uint32_t abi_version;
  std::uint32_t count;
  const Entry* entries;
};

}  // namespace metaopt::abi
