#pragma once

#include <dlfcn.h>

#include <functional>
#include <memory>
#include <metaopt/abi/changes.hpp>
#include <metaopt/abi/pruning.hpp>
#include <metaopt/declared_model.hpp>
#include <metaopt/detail/gene_places.hpp>
#include <vector>

#include "base/model/maker.hpp"
#include "support/support.hpp"

namespace declared_test {

using namespace metaopt;

/// The least that a declared model needs of a host.
class EngineOnly final : public metaopt::abi::Services {
 public:
  EngineOnly() {
    void* library = dlopen((support::build_folder() / "lib/metaopt/declared.so").c_str(), RTLD_NOW);
    const auto entry =
        reinterpret_cast<const metaopt::abi::Descriptor* (*)()>(dlsym(library, metaopt::abi::entry_symbol));
    engine_.reset(entry()->entries[0].create(this));
  }

  void* find(const char* wanted) override {
    return detail::names<metaopt::abi::ModelMaker>(wanted) ? &model_maker_ : engine_->find(wanted);
  }
  void warn(const char* /*message*/) override {}
  void require_memory(double /*bytes*/, const char* /*what*/) override {}

 private:
  base::ModelMaker model_maker_{*this};
  std::unique_ptr<metaopt::abi::Component> engine_;
};

struct AnyRules {
  static constexpr auto name = "rules";
  static constexpr auto summary = "Whatever a test states";

  void prepare() { state(model); }

  DeclaredModel model;
  std::function<void(DeclaredModel&)> state;
};

/// The problem that a model makes.
class Stated {
 public:
  explicit Stated(std::function<void(DeclaredModel&)> state) {
    static EngineOnly host;
    detail::services = &host;
    adapter_.object().state = std::move(state);
    adapter_.prepare(nullptr, nullptr);
    problem_ = static_cast<const metaopt::abi::Problem*>(adapter_.find(metaopt::abi::Problem::id));
  }

  const metaopt::abi::Problem* operator->() const { return problem_; }
  [[nodiscard]] Genome new_genome() const { return Genome(problem_->encoding().genome_size()); }

  /// Of all variables, as they were declared.
  [[nodiscard]] std::vector<double> values_of(const Genome& genome) const {
    const metaopt::abi::Variables& view = *problem_->view<metaopt::abi::Variables>();
    std::vector<double> values;
    for (std::size_t variable = 0; variable < view.variable_count; ++variable) {
      for (std::size_t item = 0; item < view.variables[variable].shape.size(); ++item) {
        values.push_back(view.value(variable, view.gene(genome.data(), variable, item)).number);
      }
    }
    return values;
  }

  /// Goes through the tree, and visits each complete genome. Returns the choices tried.
  template <class Visit>
  std::size_t search(Pruning pruning, const Visit& visit, const double* cutoff = nullptr) const {
    const std::unique_ptr<metaopt::abi::Tree> tree(problem_->tree({pruning, cutoff == nullptr}));
    Genome genome = new_genome();
    std::size_t tried = 0;
    const std::function<void()> descend = [&] {
      if (auto* cutting = tree->as<metaopt::abi::Cutoff>(); cutting != nullptr && cutoff != nullptr)
        cutting->cut_off(*cutoff);
      if (tree->complete()) {
        tree->write(genome.data());
        return visit(genome);
      }
      if (cutoff != nullptr && tree->bound() >= *cutoff) return;
      for (std::size_t index = 0, count = tree->branch(); index < count; ++index, ++tried) {
        const Choice choice = tree->choice(index);
        if (!tree->allows(choice)) continue;
        tree->push(choice);
        descend();
        tree->pop(choice);
      }
    };
    descend();
    return tried;
  }

 private:
  detail::ModelAdapter<AnyRules> adapter_;
  const metaopt::abi::Problem* problem_;
};

}  // namespace declared_test
