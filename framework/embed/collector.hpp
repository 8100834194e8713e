#pragma once

#include <optional>
#include <vector>

#include "base/copy_genome.hpp"
#include "report/json.hpp"
#include "report/named_values.hpp"
#include "runner/run_files.hpp"

namespace metaopt::embed {

/// A run's files, and with --all the solutions that it has found.
class Collector final : public runner::RunFiles {
 public:
  explicit Collector(const runner::OpenedRun& run) : RunFiles(run), session_(*run.session) {}

  void on_solution(const void* genome) override {
    RunFiles::on_solution(genome);
    solutions_.push_back(base::copy_genome(session_.problem().encoding(), genome));
  }

  /// A model's by the names of its variables.
  void write_solutions(report::JsonWriter& writer) const {
    if (!session_.emits_solutions()) return;
    const std::optional<report::NamedValues> names = report::NamedValues::of(session_.problem());
    writer.open_list("solutions");
    for (const Genome& genome : solutions_) {
      names ? writer.add_to_list(names->json(genome.data())) : writer.add_to_list(session_.problem(), genome.data());
    }
  }

 private:
  const host::Session& session_;
  std::vector<Genome> solutions_;
};

}  // namespace metaopt::embed
