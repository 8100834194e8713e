#pragma once

#include <cstdio>
#include <map>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

#include "host/run/session.hpp"
#include "replay/event_describer.hpp"

namespace metaopt::replay {

/// Writes a run's steps as plain text while it goes. A failed write ends the log but not the run; `finish` reports it.
class Log final : public host::Listener {
 public:
  /// Replaces the file, or adds to it if the session was resumed.
  Log(const host::Session& session, std::string path);

  void on_stage(const host::HeardStage& stage) override;
  void on_event(const Event& event, const abi::Ledger& ledger) override;
  void on_front_point(const void* genome, fronts::Point costs, const abi::Ledger& ledger) override;
  void remark(const std::string& text) { write("# " + text + "\n"); }
  /// Throws a std::system_error if anything was lost.
  void finish(const host::Result& result);

 private:
  void write(std::string_view text);
  void write_genes(const void* genome);
  void write_point(const std::string& title, const void* genome, const std::vector<double>& values);
  void write_generation(const abi::Population& population);
  void write_population(std::string_view title);
  [[nodiscard]] std::string merit(Score score);

  const abi::Problem& problem_;
  std::map<std::size_t, EventDescriber> describers_;  ///< by stage
  EventDescriber* describer_ = nullptr;               ///< of the stage at work
  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::error_code failure_;
  /// Fitness is the distance from the worst possible objective. Without one, the log gives objectives.
  bool has_fitness_;
  const char* merit_name_ = has_fitness_ ? "fitness" : "objective";
  bool marked_violation_ = false;

  // The latest generation, since nobody knows which is the last until the run is over.
  Genome genomes_;
  std::vector<Score> scores_;
};

}  // namespace metaopt::replay
