#pragma once

#include <span>
#include <string>
#include <type_traits>

#include <metaopt/abi/narration.hpp>
#include <metaopt/detail/component_adapter.hpp>

namespace metaopt::detail {

/// Offers a problem's members that begin with `describe_`, and its `draw_change`, if it has any.
template <class T>
class WordsView final : public abi::Words {
  using Gene = typename T::Encoding::Gene;
  using Row = std::span<const Gene>;

 public:
  explicit WordsView(const T& problem) : problem_(problem) {}

  void set_length(std::size_t length) { length_ = length; }

  [[nodiscard]] const abi::Words* if_wanted(const char* wanted) const {
    return (has_objective || has_positions || has_values || has_changes || draws_changes) && names<abi::Words>(wanted)
               ? this
               : nullptr;
  }

  void objective([[maybe_unused]] abi::TextSink& sink) const override {
    if constexpr (has_objective) write(sink, [&] { return problem_.describe_objective(); });
  }

  void position([[maybe_unused]] std::size_t index, [[maybe_unused]] abi::TextSink& sink) const override {
    if constexpr (has_positions) write(sink, [&] { return problem_.describe_position(index); });
  }

  void value([[maybe_unused]] const void* genome, [[maybe_unused]] std::size_t index,
             [[maybe_unused]] abi::TextSink& sink) const override {
    if constexpr (has_values) write(sink, [&] { return problem_.describe_value(index, row(genome)[index]); });
  }

  void choice([[maybe_unused]] Choice made, [[maybe_unused]] abi::TextSink& sink) const override {
    if constexpr (has_values && std::is_integral_v<Gene>) {
      write(sink, [&] { return problem_.describe_value(made.position, static_cast<Gene>(made.value)); });
    }
  }

  [[nodiscard]] bool describes_changes() const override { return has_changes; }

  void change([[maybe_unused]] const void* before, [[maybe_unused]] const void* after,
              [[maybe_unused]] abi::TextSink& sink) const override {
    if constexpr (has_changes) write(sink, [&] { return problem_.describe_change(row(before), row(after)); });
  }

  void draw_change([[maybe_unused]] const void* before, [[maybe_unused]] const void* after,
                   [[maybe_unused]] abi::TextSink& sink) const override {
    if constexpr (draws_changes) write(sink, [&] { return problem_.draw_change(row(before), row(after)); });
  }

 private:
  static constexpr bool has_objective = requires(const T own) { std::string(own.describe_objective()); };
  static constexpr bool has_positions =
      requires(const T own, std::size_t index) { std::string(own.describe_position(index)); };
  static constexpr bool has_values =
      requires(const T own, std::size_t index, Gene gene) { std::string(own.describe_value(index, gene)); };
  static constexpr bool has_changes =
      requires(const T own, Row genes) { std::string(own.describe_change(genes, genes)); };
  static constexpr bool draws_changes =
      requires(const T own, Row genes) { std::string(own.draw_change(genes, genes)); };

  [[nodiscard]] Row row(const void* genome) const { return {static_cast<const Gene*>(genome), length_}; }

  template <class Call>
  static void write(abi::TextSink& sink, const Call& call) {
    put(sink, std::string(guarded<T>(call)));
  }

  const T& problem_;
  std::size_t length_ = 0;
};

}  // namespace metaopt::detail
