#pragma once

#include <concepts>
#include <optional>

#include <metaopt/abi/share_done.hpp>
#include <metaopt/abi/tasks.hpp>
#include <metaopt/detail/component_adapter.hpp>
#include <metaopt/detail/walk_islands.hpp>
#include <metaopt/search.hpp>

namespace metaopt::detail {

template <class T>
class AlgorithmAdapter final : public ComponentAdapter<T>,
                               public abi::Algorithm,
                               public abi::Islands,
                               public abi::Defaults,
                               public abi::TaskWorker,
                               public abi::ShareDone,
                               public abi::FindsFronts {
  using ComponentAdapter<T>::self_;
  static constexpr bool migrates = requires(const T own) { own.islands(); };
  static constexpr bool walks = requires(const T own) {
    { own.islands() } -> std::same_as<WalkIslands>;
  };
  static constexpr bool migrates_by_population = migrates && requires(T own) {
    own.population();
  } && !requires(T own, Search& search, std::span<Score> scores, void* rows) { own.emigrate(search, scores, rows); };

  static constexpr bool chooses_defaults =
      requires(const T own, const abi::Problem& problem, Recommendations& to) { own.choose_defaults(problem, to); };
  static constexpr bool has_tasks = requires(T own, const Search& search, Archive& archive, const StopFlag& pause) {
    own.work(search, archive, pause, archive);
  };
  static constexpr bool knows_share_done = requires(T own, const Search& search) { double{own.share_done(search)}; };

 public:
  using Interface = abi::Algorithm;

  void choose_defaults([[maybe_unused]] const abi::Problem& problem,
                       [[maybe_unused]] Recommendations& defaults) const override {
    if constexpr (chooses_defaults) guarded<T>([&] { self_.choose_defaults(problem, defaults); });
  }

  void* find(const char* wanted) override {
    if (chooses_defaults && names<abi::Defaults>(wanted)) return static_cast<abi::Defaults*>(this);
    if (SaysItFindsFronts<T> && names<abi::FindsFronts>(wanted)) return static_cast<abi::FindsFronts*>(this);
    if (has_tasks && names<abi::TaskWorker>(wanted)) return static_cast<abi::TaskWorker*>(this);
    if (knows_share_done && names<abi::ShareDone>(wanted)) return static_cast<abi::ShareDone*>(this);
    if (migrates && names<abi::Islands>(wanted)) return static_cast<abi::Islands*>(this);
    return names<Interface>(wanted) ? static_cast<Interface*>(this) : this->find_optional(wanted);
  }

  void prepare(const abi::Problem* problem, abi::Run* run) override {
    this->prepare_with(search_.emplace(*problem, *run));
  }

  [[nodiscard]] Plan plan() const override {
    if constexpr (requires { self_.plan(*search_); }) {
      return guarded<T>([&] { return self_.plan(*search_); });
    } else {
      return {.default_budget = {.evaluations = 1'000'000, .iterations = 1'000'000}};
    }
  }

  void start() override {
    search_->keep_batches();
    guarded<T>([&] { self_.start(*search_); });
    search_->collect();
  }

  void step() override {
    Search& search = *search_;
    guarded<T>([&] {
      while (search.proceed()) {
        search.keep_batches();
        self_.step(search);
      }
    });
    search.collect();
  }

  void report([[maybe_unused]] Figures& figures) const override {
    if constexpr (requires { self_.report(*search_, figures); }) guarded<T>([&] { self_.report(*search_, figures); });
  }

  void work([[maybe_unused]] Archive& request, [[maybe_unused]] const StopFlag& pause,
            [[maybe_unused]] Archive& reply) override {
    if constexpr (has_tasks) guarded<T>([&] { self_.work(*search_, request, pause, reply); });
  }

  double share_done() override {
    double share = 0;
    if constexpr (knows_share_done) guarded<T>([&] { share = self_.share_done(*search_); });
    return share;
  }

  [[nodiscard]] Layout layout() const override {
    if constexpr (migrates) {
      return self_.islands();
    } else {
      return {};
    }
  }

  void emigrate([[maybe_unused]] std::size_t count, [[maybe_unused]] void* genomes,
                [[maybe_unused]] Score* scores) override {
    if constexpr (migrates_by_population) {
      guarded<T>([&] { self_.population().emigrate(std::span(scores, count), genomes); });
    } else if constexpr (migrates && !walks) {
      guarded<T>([&] { self_.emigrate(*search_, std::span(scores, count), genomes); });
    }
  }

  void immigrate([[maybe_unused]] std::size_t count, [[maybe_unused]] const void* genomes,
                 [[maybe_unused]] const Score* scores) override {
    if constexpr (migrates_by_population) {
      guarded<T>([&] { self_.population().immigrate(std::span(scores, count), genomes); });
    } else if constexpr (migrates && !walks) {
      guarded<T>([&] { self_.immigrate(*search_, std::span(scores, count), genomes); });
    } else if constexpr (walks && requires { self_.move_to_best(*search_); }) {
      search_->remark("another island has done better, so it goes on from there");
      guarded<T>([&] { self_.move_to_best(*search_); });
      search_->collect();
    }
  }

 private:
  std::optional<Search> search_;
};

/// The host runs the stages in place of its steps.
template <class T>
class ChooserAdapter final : public ComponentAdapter<T>,
                             public abi::Algorithm,
                             public abi::Chooser,
                             public abi::FindsFronts {
 public:
  using Interface = abi::Algorithm;

  void* find(const char* wanted) override {
    if (SaysItFindsFronts<T> && names<abi::FindsFronts>(wanted)) return static_cast<abi::FindsFronts*>(this);
    if (names<abi::Chooser>(wanted)) return static_cast<abi::Chooser*>(this);
    return names<Interface>(wanted) ? static_cast<Interface*>(this) : this->find_optional(wanted);
  }

  void prepare(const abi::Problem* problem, abi::Run* run) override {
    if (run->nested) refuse();
    this->prepare_with(search_.emplace(*problem, *run));
  }

  void choose(abi::Stages& stages) const override {
    guarded<T>([&] { this->self_.choose(*search_, stages); });
  }

  [[nodiscard]] Plan plan() const override { return {}; }
  void start() override { refuse(); }
  void step() override { refuse(); }
  void report(Figures& /*figures*/) const override {}

 private:
  [[noreturn]] static void refuse() {
    throw InputError(std::string("'") + T::name +
                     "' chooses the algorithms of a whole run, so it cannot run inside one");
  }

  std::optional<Search> search_;
};

}  // namespace metaopt::detail
