#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <metaopt/plugin.hpp>

namespace metaopt {

/// Components that a program has made itself, with whatever data they hold. docs/embedding.md is the reference.
class ComponentSet {
 public:
  struct Item {
    std::string name;
    abi::Entry entry;
    std::function<abi::Component*(abi::Services*)> create;
    std::string version;
  };

  /// Wherever the component is used, it starts as a copy of `object`. A comparison does not go on in a folder whose
  /// runs had another `version` of it.
  template <class T>
  ComponentSet& add(T object, std::string name = T::name, std::string version = "") {
    using Adapter = typename decltype(detail::adapter_for<T>())::type;
    const auto item = std::make_shared<Item>(Item{std::move(name), detail::entry_for<T>(), {}, std::move(version)});
    item->entry.name = item->name.c_str();
    item->create = [original = std::move(object)](abi::Services* services) -> abi::Component* {
      std::unique_ptr<abi::Component> made(detail::create<T, Adapter>(services));
      static_cast<Adapter&>(*made).object() = original;
      return made.release();
    };
    items_.push_back(item);
    return *this;
  }

  [[nodiscard]] const std::vector<std::shared_ptr<const Item>>& items() const { return items_; }

 private:
  std::vector<std::shared_ptr<const Item>> items_;
};

}  // namespace metaopt
