#pragma once

#include <span>
#include <string>

#include <metaopt/abi/instance.hpp>
#include <metaopt/detail/component_adapter.hpp>

namespace metaopt::detail {

/// Offers a problem's `describe_instance`, if it has one.
template <class T>
class DescriptionView final : public abi::InstanceDescription {
 public:
  explicit DescriptionView(const T& problem) : problem_(problem) {}

  [[nodiscard]] const abi::InstanceDescription* if_wanted(const char* wanted) const {
    return is_offered && names<abi::InstanceDescription>(wanted) ? this : nullptr;
  }

  void describe([[maybe_unused]] abi::TextSink& sink) const override {
    if constexpr (is_offered) put(sink, guarded<T>([&] { return std::string(problem_.describe_instance()); }));
  }

 private:
  static constexpr bool is_offered = requires(const T own) { std::string(own.describe_instance()); };

  const T& problem_;
};

/// Offers a problem's `tabulate`, if it has one.
template <class T>
class TableView final : public abi::SolutionTable {
  using Gene = typename T::Encoding::Gene;

 public:
  explicit TableView(const T& problem) : problem_(problem) {}

  void set_length(std::size_t length) { length_ = length; }

  [[nodiscard]] const abi::SolutionTable* if_wanted(const char* wanted) const {
    return is_offered && names<abi::SolutionTable>(wanted) ? this : nullptr;
  }

  void tabulate([[maybe_unused]] const void* genome, [[maybe_unused]] abi::Rows& rows) const override {
    if constexpr (is_offered) {
      guarded<T>([&] { problem_.tabulate(std::span(static_cast<const Gene*>(genome), length_), rows); });
    }
  }

 private:
  static constexpr bool is_offered =
      requires(const T own, std::span<const Gene> genes, abi::Rows& rows) { own.tabulate(genes, rows); };

  const T& problem_;
  std::size_t length_ = 0;
};

}  // namespace metaopt::detail
