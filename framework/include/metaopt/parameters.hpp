#pragma once

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>

#include <metaopt/abi/component.hpp>
#include <metaopt/slot.hpp>

namespace metaopt {

using Recommendations = abi::Recommendations;

/// Both ends are included.
struct Range {
  template <class Low, class High>
  constexpr Range(Low low, High high) : minimum(static_cast<double>(low)), maximum(static_cast<double>(high)) {}

  double minimum;
  double maximum;
};

/// Given to a component's `declare`. Each call makes a field a parameter, whose default is the field's present value;
/// a std::optional field has none. The flag, its validation, `describe` and the result's record all follow from it.
class Parameters {
 public:
  explicit Parameters(abi::Declarations& declarations) : declarations_(declarations) {}

  void flag(const char* name, bool& field, const char* help) {
    declarations_.add(numeric(name, field, help, abi::ValueType::flag));
  }

  /// An integer or floating-point field.
  template <class Field>
  void number(const char* name, Field& field, Range range, const char* help) {
    using Number = decltype(plain(field));
    constexpr bool whole = std::is_integral_v<Number>;
    constexpr double exact = whole ? 0x1p53 : infinity;
    abi::Declaration declaration = numeric(name, field, help, whole ? abi::ValueType::integer : abi::ValueType::real);
    declaration.minimum = std::max({range.minimum, static_cast<double>(std::numeric_limits<Number>::lowest()), -exact});
    declaration.maximum = std::min({range.maximum, static_cast<double>(std::numeric_limits<Number>::max()), exact});
    declarations_.add(declaration);
  }

  /// An enumeration or integer field, which gets the index of the word chosen.
  template <class Field>
  void choice(const char* name, Field& field, std::initializer_list<const char*> words, const char* help) {
    abi::Declaration declaration = numeric(name, field, help, abi::ValueType::choice);
    declaration.choices = words.begin();
    declaration.choice_count = words.size();
    declarations_.add(declaration);
  }

  /// With advice `if_repeated`, a second value is refused with that, and does not replace the first.
  void text(const char* name, std::string& field, const char* help, const char* if_repeated = nullptr) {
    textual(name, field, help, abi::ValueType::text, if_repeated);
  }

  /// The path of a file to read; empty if not given. A checkpoint identifies the file by its content.
  void file(const char* name, std::string& field, const char* help, const char* if_repeated = nullptr) {
    textual(name, field, help, abi::ValueType::file, if_repeated);
  }

  template <class Interface>
  void slot(const char* name, Slot<Interface>& field, const char* help) {
    abi::Declaration declaration = held(name, field, help, abi::ValueType::portfolio);
    declaration.kind = Interface::id;
    declaration.set = [](void* slot, const abi::Value& value) {
      static_cast<Slot<Interface>*>(slot)->portfolio_ = static_cast<abi::Portfolio*>(value.object);
    };
    declarations_.add(declaration);
  }

  void search(const char* name, LocalSearch& field, const char* help) {
    abi::Declaration declaration = held(name, field, help, abi::ValueType::subsearch);
    declaration.set = [](void* search, const abi::Value& value) {
      static_cast<LocalSearch*>(search)->subsearch_ = static_cast<abi::Subsearch*>(value.object);
    };
    declarations_.add(declaration);
  }

 private:
  template <class Field>
  static auto plain(const Field& field) {
    if constexpr (requires { field.has_value(); }) {
      return field.value_or(typename Field::value_type{});
    } else {
      return field;
    }
  }

  template <class Field>
  static abi::Declaration numeric(const char* name, Field& field, const char* help, abi::ValueType type) {
    using Plain = decltype(plain(field));
    using Between = std::conditional_t<std::is_enum_v<Plain>, int, Plain>;
    return {.name = name,
            .help = help,
            .type = type,
            .field = &field,
            .get =
                [](const void* address) {
                  const Field& held = *static_cast<const Field*>(address);
                  return abi::Value{std::optional<Plain>(held).has_value(),
                                    static_cast<double>(static_cast<Between>(plain(held)))};
                },
            .set =
                [](void* address, const abi::Value& value) {
                  *static_cast<Field*>(address) = static_cast<Plain>(static_cast<Between>(value.number));
                }};
  }

  void textual(const char* name, std::string& field, const char* help, abi::ValueType type, const char* if_repeated) {
    declarations_.add(
        {.name = name,
         .help = help,
         .type = type,
         .field = &field,
         .get =
             [](const void* address) {
               const auto& held = *static_cast<const std::string*>(address);
               return abi::Value{.present = !held.empty(), .text = held.c_str()};
             },
         .set = [](void* address, const abi::Value& value) { *static_cast<std::string*>(address) = value.text; },
         .if_repeated = if_repeated});
  }

  template <class Field>
  static abi::Declaration held(const char* name, Field& field, const char* help, abi::ValueType type) {
    return {.name = name,
            .help = help,
            .type = type,
            .may_be_none = field.need_ == Need::optional,
            .field = &field,
            .get = [](const void* address) {
              const char* preferred = static_cast<const Field*>(address)->preferred_;
              return abi::Value{.present = preferred != nullptr, .text = preferred};
            }};
  }

  abi::Declarations& declarations_;
};

}  // namespace metaopt
