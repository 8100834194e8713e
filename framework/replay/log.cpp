#include "replay/log.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <metaopt/shown_text.hpp>

#include "base/files.hpp"
#include "report/text.hpp"

namespace metaopt::replay {
namespace {

/// A move's line ends with the whole genome only up to this length, so that it costs no more than the move.
constexpr std::size_t most_genes_after_a_move = 100;

}  // namespace

Log::Log(const host::Session& session, std::string path)
    : problem_(session.problem()),

      path_(std::move(path)),
      file_(stdout, &std::fflush),
      has_fitness_(std::isfinite(problem_.traits().greatest_cost)) {
  const bool is_resumed = session.progress().evaluations > 0;
  if (path_ != "/dev/stdout") {
    file_ = {std::fopen(path_.c_str(), is_resumed || base::is_stream(path_) ? "ab" : "wb"), &std::fclose};
    if (!file_) throw std::system_error(errno, std::generic_category(), "cannot write " + path_);
  }
  const host::Setup& setup = session.setup();
  remark(fmt::format("{} on {}, {}, seed {}{}", setup.algorithm.name(), setup.problem.component().listing->name(),
                     report::counted(problem_.encoding().length(), "gene"), *setup.run.seed,
                     is_resumed ? ", resumed" : ""));
}

void Log::on_stage(const host::HeardStage& stage) {
  EventDescriber* const next =
      &describers_.try_emplace(stage.index, problem_, stage.own, Terms::Style::genes).first->second;
  if (std::exchange(describer_, next) == next || stage.count == 1) return;
  scores_.clear();
  remark(fmt::format("stage {} of {}: {}", stage.index + 1, stage.count, printable(stage.spec)));
}

void Log::on_event(const Event& event, const abi::Ledger& ledger) {
  if (failure_ || event.kind == Event::Kind::mated) return;
  if (event.kind == Event::Kind::generation && event.population.size == 0) return;
  describer_->follow(event, ledger);
  if (event.kind == Event::Kind::generation) return write_generation(event.population);
  write(describer_->sentence(event));
  const bool brief = event.kind == Event::Kind::moved && problem_.encoding().length() > most_genes_after_a_move;
  if (event.genome != nullptr && !brief) {
    write(": ");
    write_genes(event.genome);
  }
  write("\n");
}

void Log::on_front_point(const void* genome, fronts::Point costs, const abi::Ledger& ledger) {
  if (failure_) return;
  write_point(fmt::format("joins the front by evaluation {}", ledger.evaluations), genome,
              host::with_signs(*problem_.view<abi::Objectives>(), costs));
}

void Log::write_point(const std::string& title, const void* genome, const std::vector<double>& values) {
  write(title);
  for (std::size_t i = 0; i < values.size(); ++i) {
    write(fmt::format(", {} {}", problem_.view<abi::Objectives>()->objectives[i].name, number_text(values[i])));
  }
  write(": ");
  write_genes(genome);
  write("\n");
}

void Log::finish(const host::Result& result) {
  if (!scores_.empty()) write_population("final population");
  if (marked_violation_) remark("A * marks an individual that violates a constraint.");
  if (!result.front) {
    if (const std::string notice = describer_->notice(result); !notice.empty() && describers_.size() == 1)
      remark(notice);
    for (const std::string& note : describer_->notes(result)) remark(note);
  }
  write(fmt::format("result: {}, stop {}, {}, {}\n", name_of(result.status), name_of(result.stop),
                    report::counted(result.iterations, result.counts_generations ? "generation" : "iteration"),
                    report::counted(result.evaluations, "evaluation")));
  for (const auto& [name, value] : result.figures) write(fmt::format("{}: {}\n", name, base::to_text(value)));
  if (result.best) {
    write(fmt::format("best{}, {}: ", result.best->verified ? "" : " (unverified)",
                      describer_->terms().score_text(result.best->score)));
    write_genes(result.best->genome);
    write("\n");
  }
  for (std::size_t i = 0; result.front && i < result.front->points.size(); ++i) {
    write_point(fmt::format("point {}", i + 1), result.front->points[i].genome, result.front->points[i].objectives);
  }
  if (!failure_ && std::fflush(file_.get()) != 0) failure_.assign(errno, std::generic_category());
  if (failure_) throw std::system_error(failure_, "cannot write " + path_);
}

void Log::write(std::string_view text) {
  if (failure_ || text.empty()) return;
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) {
    failure_.assign(errno, std::generic_category());
  }
}

void Log::write_genes(const void* genome) {
  if (const auto& names = describer_->terms().names()) return write(names->line(genome));
  struct Sink final : abi::TextSink {
    explicit Sink(Log& to) : log(to) {}
    void write(const char* text, std::size_t size) override { log.write({text, size}); }
    Log& log;
  } sink(*this);
  problem_.encoding().write(genome, sink);
}

void Log::write_generation(const abi::Population& population) {
  const std::size_t size = problem_.encoding().genome_size();
  scores_.assign(population.scores, population.scores + population.size);
  genomes_.resize(population.size * size);
  for (std::size_t i = 0; i < population.size; ++i) std::memcpy(&genomes_[i * size], population.genomes[i], size);

  if (describer_->generation() == 0) write_population("initial population");
  write(fmt::format("generation {} {}:", describer_->generation(), merit_name_));
  for (const Score score : scores_) write(" " + merit(score));
  write("\n");
}

void Log::write_population(std::string_view title) {
  write(fmt::format("{} of {}\n", title, scores_.size()));
  for (std::size_t i = 0; i < scores_.size(); ++i) {
    write(fmt::format("  individual {}, {} {}: ", i + 1, merit_name_, merit(scores_[i])));
    write_genes(&genomes_[i * problem_.encoding().genome_size()]);
    write("\n");
  }
}

std::string Log::merit(Score score) {
  marked_violation_ |= score.violation > 0;
  const double value = has_fitness_ ? problem_.traits().greatest_cost - score.cost : problem_.objective(score.cost);
  return number_text(value) + (score.violation > 0 ? "*" : "");
}

}  // namespace metaopt::replay
