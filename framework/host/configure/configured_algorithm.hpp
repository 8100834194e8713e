#pragma once

#include <functional>
#include <map>
#include <memory>
#include <metaopt/abi/algorithm.hpp>
#include <string>

#include "base/sections.hpp"
#include "host/configure/portfolio.hpp"
#include "host/configure/setup.hpp"
#include "host/evaluate/hosted_run.hpp"

namespace metaopt::host {

class ConfiguredAlgorithm;

/// An algorithm that another has as a parameter.
class NestedSearch : public abi::Subsearch {
 public:
  /// Hears the counters of a search, and its best genome if they say that it has one.
  using Finding = std::function<void(const abi::Ledger& ledger, const void* best)>;

  [[nodiscard]] virtual const ConfiguredAlgorithm& algorithm() const = 0;
  /// After an exception: tells what the searches that it broke off had found.
  virtual void salvage(const Finding& hear) = 0;
  /// Of every thread's copy.
  [[nodiscard]] virtual std::vector<Portfolio*> all_slots() const = 0;
};

using NestedSearchMaker = std::unique_ptr<NestedSearch> (*)(const Setup& setup, const AlgorithmSpec& spec,
                                                            const HostedRun& outer, int depth);

/// The settings that an operator has changed by recommending them, as flags.
struct OperatorSettings {
  std::string name;
  std::string flags;
};

/// An algorithm with every parameter settled: by the user, else by its operators' recommendations, else by the
/// problem's, else by its default for such a problem. It owns the operators and nested algorithms.
class ConfiguredAlgorithm {
 public:
  /// Prepares the algorithm for `run`. `depth` is 0 unless it is nested in another.
  ConfiguredAlgorithm(const Setup& setup, const AlgorithmSpec& spec, HostedRun& run, int depth,
                      NestedSearchMaker make_nested);
  ConfiguredAlgorithm(const ConfiguredAlgorithm&) = delete;
  ConfiguredAlgorithm& operator=(const ConfiguredAlgorithm&) = delete;

  abi::Algorithm* operator->() const { return algorithm_; }
  [[nodiscard]] const Component& component() const { return component_; }
  template <class Interface>
  [[nodiscard]] Interface* as() const {
    return component_.object->as<Interface>();
  }
  /// One island, unless it is to run as several.
  [[nodiscard]] abi::Islands::Layout islands() const;

  /// Every setting, as it was at the start.
  [[nodiscard]] const base::Record& record() const { return record_; }
  /// Those that the user did not give, and that would be otherwise without its operators' recommendations.
  [[nodiscard]] const std::vector<OperatorSettings>& set_by_operators() const { return set_by_operators_; }
  /// The SPEC that makes it again from any folder.
  [[nodiscard]] std::string spec_text() const;
  /// Throws an InputError if the algorithm has no such parameter for operators.
  [[nodiscard]] Portfolio& slot(const std::string& name) const;
  /// The slot behind --init or --repair, which every algorithm has that searches itself.
  [[nodiscard]] Portfolio& run_slot(const std::string& flag) const { return slot(run_slot_name(flag)); }
  /// Its own, and those of its nested algorithms.
  [[nodiscard]] std::vector<Portfolio*> all_slots() const;
  /// What `slot(name).fill(operators)` would make of the slot; throws if that would.
  [[nodiscard]] std::unique_ptr<Portfolio> try_out(const std::string& name, const std::string& operators) const;
  /// Those that its operators and nested algorithms read, and if asked its own.
  [[nodiscard]] Paths files(bool with_own) const;
  [[nodiscard]] std::vector<OperatorUse> uses() const;

  /// The operators' state and the algorithm's.
  void archive(base::SectionArchive& archive, const std::string& prefix);
  /// After an exception has left `start` or `step`: brings the run's best genome up to date, and tells what the nested
  /// searches had found. The algorithm can do nothing more.
  void salvage(const NestedSearch::Finding& hear);

 private:
  [[nodiscard]] std::string default_operator(const Parameter& parameter) const;
  [[nodiscard]] std::optional<std::string> usual_operator(const Parameter& parameter) const;
  [[nodiscard]] Options usual_settings() const;
  [[nodiscard]] Options settings_by_weight() const;
  [[nodiscard]] std::vector<OperatorSettings> changes_by_operators(const Options& settings) const;
  [[nodiscard]] std::string run_slot_name(const std::string& flag) const;
  void fill_run_slots(bool is_nested);
  Options fill_slots(Portfolio::Learning learning);

  const Setup& setup_;
  AlgorithmSpec spec_;
  HostedRun& run_;
  std::map<std::string, std::unique_ptr<Portfolio>> slots_;
  std::vector<std::unique_ptr<NestedSearch>> subsearches_;
  Component component_;
  abi::Algorithm* algorithm_;
  base::Record record_;
  std::vector<OperatorSettings> set_by_operators_;
};

}  // namespace metaopt::host
