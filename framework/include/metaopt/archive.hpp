#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <metaopt/abi/extensible.hpp>
#include <metaopt/error.hpp>

namespace metaopt {

/// Saves or loads state. A component lists its fields once, `archive(a, b, c)`, so saving and loading cannot disagree.
/// A field is trivially copyable, or has `void archive(Archive&)`, or is a std::vector of trivially copyable items.
class Archive : public abi::Extensible {
 public:
  [[nodiscard]] virtual bool loading() const = 0;
  /// While loading, how many bytes are left.
  [[nodiscard]] virtual std::size_t remaining() const = 0;
  virtual void bytes(void* data, std::size_t size) = 0;

  template <class... Fields>
  void operator()(Fields&... fields) {
    (field(fields), ...);
  }

 protected:
  ~Archive() = default;

 private:
  template <class Field>
  void field(Field& value) {
    if constexpr (requires { value.archive(*this); }) {
      value.archive(*this);
    } else {
      static_assert(std::is_trivially_copyable_v<Field>, "metaopt: this field needs `void archive(Archive&)`");
      bytes(&value, sizeof value);
    }
  }

  void field(bool& value) {
    std::uint8_t byte = !loading() && value ? 1 : 0;
    field(byte);
    value = byte != 0;
  }

  template <class Item>
  void field(std::vector<Item>& items) {
    static_assert(std::is_trivially_copyable_v<Item>, "metaopt: an archived vector holds trivially copyable items");
    std::uint64_t size = items.size();
    field(size);
    if (loading() && size > remaining() / sizeof(Item)) throw InputError("the saved state ends too early");
    items.resize(size);
    if (size > 0) bytes(items.data(), size * sizeof(Item));
  }
};

}  // namespace metaopt
