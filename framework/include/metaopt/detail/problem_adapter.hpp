#pragma once

#include <cmath>
#include <optional>
#include <utility>
#include <variant>

#include <metaopt/detail/ability_adapters.hpp>
#include <metaopt/detail/encoding_adapter.hpp>
#include <metaopt/detail/insertions_adapter.hpp>
#include <metaopt/detail/instance_views.hpp>
#include <metaopt/detail/words_view.hpp>

namespace metaopt::detail {

template <class T>
class ProblemAdapter final : public ComponentAdapter<T>, public abi::Problem {
  using ComponentAdapter<T>::self_;
  static constexpr bool is_greedy = requires(const T own, Genes<T> genes, Rng rng) { own.greedy(genes, rng); };
  static constexpr bool repairs = requires(const T own, Genes<T> genes, Rng rng) { own.repair(genes, rng); };
  static constexpr bool is_symmetric = requires(const T own, ConstGenes<T> genes) { own.canonical(genes); };

 public:
  using Interface = abi::Problem;

  void* find(const char* wanted) override {
    return names<Interface>(wanted) ? static_cast<Interface*>(this) : this->find_optional(wanted);
  }

  void prepare(const abi::Problem* /*problem*/, abi::Run* /*run*/) override {
    this->prepare_with();
    guarded<T>([&] {
      encoding_.emplace(self_.encoding());
      table_.set_length(encoding_->length());
      words_.set_length(encoding_->length());
      traits_.maximizes = Maximizes<T>;
      if constexpr (HasSeveralObjectives<T> && NamesObjectives<T>) settle_objectives();
      traits_.satisfaction = requires { requires T::satisfaction; };
      traits_.thread_safe = requires { requires T::thread_safe; };
      traits_.greedy = is_greedy;
      traits_.repair = repairs;
      if (traits_.satisfaction) traits_.least_cost = 0;
      if constexpr (is_symmetric) traits_.symmetries = static_cast<std::uint32_t>(self_.symmetries());
      if constexpr (requires { self_.best_possible(); }) traits_.least_cost = as_cost<T>(self_.best_possible());
      if constexpr (requires { self_.worst_possible(); }) traits_.greatest_cost = as_cost<T>(self_.worst_possible());
      declare_calls<ConstGenes<T>>(self_, traits_);
    });
  }

  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] const abi::Encoding& encoding() const override { return *encoding_; }

  void evaluate_all(std::span<abi::Evaluation> rows, const StopFlag* stop) const override {
    for (abi::Evaluation& row : rows) {
      answer(row, MakesCalls<T, ConstGenes<T>>,
             [&] { return score_of(row.genome, row.outputs, {row.seed, stop, row.transcript}); });
      if (is_set(stop)) return;
    }
  }

  void greedy([[maybe_unused]] void* genome, [[maybe_unused]] Rng& rng) const override {
    if constexpr (is_greedy) guarded<T>([&] { self_.greedy(genes(genome), rng); });
  }

  void repair([[maybe_unused]] void* genome, [[maybe_unused]] Rng& rng) const override {
    if constexpr (repairs) guarded<T>([&] { self_.repair(genes(genome), rng); });
  }

  [[nodiscard]] bool canonical([[maybe_unused]] const void* genome) const override {
    bool stands_for_class = true;
    if constexpr (is_symmetric) guarded<T>([&] { stands_for_class = self_.canonical(genes(genome)); });
    return stands_for_class;
  }

  [[nodiscard]] abi::State* state() const override {
    if constexpr (requires { self_.state(); }) {
      if (traits_.calls.noisy) return nullptr;  // changes cannot be added to a noisy score
      return guarded<T>([&] { return new StateAdapter<T>(self_, encoding_->length()); });
    } else {
      return nullptr;
    }
  }

  [[nodiscard]] abi::Tree* tree([[maybe_unused]] TreeOptions options) const override {
    if constexpr (HasWholeTree<T>) {
      return guarded<T>([&] { return new TreeAdapter<T>(self_, options, encoding_->length()); });
    } else {
      return encoding_->enumerate();
    }
  }

  [[nodiscard]] abi::Counter* counter([[maybe_unused]] bool unique) const override {
    if constexpr (requires { self_.counter(unique).has_value(); }) {
      auto own = guarded<T>([&] { return self_.counter(unique); });
      if (own) return new CounterAdapter<T, typename decltype(own)::value_type>(std::move(*own));
    }
    return nullptr;
  }

  [[nodiscard]] const void* find_view(const char* view_id) const override {
    if (HasSeveralObjectives<T> && names<abi::Objectives>(view_id)) return &several_;
    if (const auto* description = description_.if_wanted(view_id)) return description;
    if (const auto* table = table_.if_wanted(view_id)) return table;
    if (const auto* pricing = insertions_.if_wanted(view_id)) return pricing;
    if (const auto* words = words_.if_wanted(view_id)) return words;
    if constexpr (requires { self_.view(std::string_view()); }) {
      return guarded<T>([&] { return self_.view(std::string_view(view_id)); });
    } else {
      return nullptr;
    }
  }

  void write_solution(const void* genome, abi::TextSink& sink) const override {
    if constexpr (requires { self_.write(genes(genome)); }) {
      put(sink, guarded<T>([&] { return self_.write(genes(genome)); }));
    } else {
      encoding_->write(genome, sink);
      put(sink, "\n");
    }
  }

  void read_solution(const char* text, std::size_t size, void* genome) const override {
    if constexpr (requires { self_.read(std::string_view(), genes(genome)); }) {
      guarded<T>([&] { self_.read(std::string_view(text, size), genes(genome)); });
    } else {
      encoding_->read(text, size, genome);
    }
  }

  void measure([[maybe_unused]] const void* genome, [[maybe_unused]] abi::Measures& measures) const override {
    if constexpr (requires { self_.measure(genes(genome), measures); }) {
      guarded<T>([&] { self_.measure(genes(genome), measures); });
    }
  }

  void draw(abi::Picture picture, const void* genome, const std::uint8_t* placed, abi::TextSink& sink) const override {
    [[maybe_unused]] const auto row = genes(genome);
    [[maybe_unused]] const std::span<const std::uint8_t> mask(placed, placed != nullptr ? row.size() : 0);
    std::string drawing;
    guarded<T>([&] {
      if (picture == abi::Picture::text) {
        if constexpr (requires { self_.draw_text(row); }) drawing = mask.empty() ? self_.draw_text(row) : "";
      } else if constexpr (requires { self_.draw_svg(row, mask); }) {
        drawing = self_.draw_svg(row, mask);
      } else if constexpr (requires { self_.draw_svg(row); }) {
        drawing = mask.empty() ? self_.draw_svg(row) : "";
      }
    });
    put(sink, drawing);
  }

 private:
  void settle_objectives() {
    std::as_const(self_).objectives(objective_list_);
    several_ = {objective_list_.all().data(), objective_list_.all().size()};
    if (several_.objective_count < 2) throw InputError("`objectives` must name two or more; for one, return a double");
    traits_.outputs = several_.objective_count;
    traits_.maximizes = several_.objectives[0].maximizes;
  }

  /// Returns the first one's cost. `numbers` may be null.
  template <class Values>
  double take_values(const Values& values, double* numbers) const {
    if (std::ranges::size(values) != several_.objective_count)
      refuse_number(T::name, "another number of objectives than it names");
    for (const auto* declared = several_.objectives; const auto given : values) {
      const auto value = static_cast<double>(given);
      if (std::isnan(value)) refuse_number(T::name, "NaN as an objective");
      if (declared->flipped_if_maximized(value) == -infinity) refuse_infinitely_good(T::name, declared->maximizes);
      if (numbers != nullptr) *numbers++ = value;
      ++declared;
    }
    return several_.objectives[0].flipped_if_maximized(static_cast<double>(*std::ranges::begin(values)));
  }

  [[nodiscard, gnu::always_inline]] Score score_of(const void* genome, [[maybe_unused]] double* numbers,
                                                   const abi::Call& details) const {
    Score score;
    guarded<T>([&] {
      ConstGenes<T> row = genes(genome);
      if constexpr (HasSeveralObjectives<T>) {
        score.cost = take_values(evaluate_in(self_, row, details), numbers);
      } else {
        score.cost = as_cost<T>(static_cast<double>(evaluate_in(self_, row, details)));
      }
      if constexpr (requires { self_.violation(genes(genome)); }) {
        score.violation = static_cast<double>(self_.violation(genes(genome)));
      }
    });
    if (std::isnan(score.cost)) refuse_number(T::name, "NaN as an objective");
    if (score.cost == -infinity) refuse_infinitely_good(T::name, Maximizes<T>);
    if (std::isnan(score.violation) || score.violation < 0) refuse_number(T::name, "NaN or less than 0 as a violation");
    return score;
  }

  [[nodiscard]] Genes<T> genes(void* genome) const { return encoding_->genes(genome); }
  [[nodiscard]] ConstGenes<T> genes(const void* genome) const { return encoding_->genes(genome); }

  std::optional<EncodingAdapter<typename T::Encoding>> encoding_;
  Traits traits_;
  abi::Objectives several_;
  std::conditional_t<HasSeveralObjectives<T>, ObjectiveList, std::monostate> objective_list_;
  DescriptionView<T> description_{self_};
  TableView<T> table_{self_};
  WordsView<T> words_{self_};
  InsertionsView<T> insertions_{self_};
};

}  // namespace metaopt::detail
