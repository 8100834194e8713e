#include <metaopt/shown_text.hpp>
#include <metaopt/text_reader.hpp>

#include "base/files.hpp"
#include "base/services.hpp"
#include "cli/command.hpp"
#include "host/configure/design_table.hpp"
#include "host/configure/routing.hpp"
#include "host/configure/setup.hpp"
#include "host/run/result.hpp"
#include "report/json.hpp"
#include "report/text.hpp"

namespace metaopt::cli {
namespace {

/// One call, with no retry.
host::Assessment assess(const host::LoadedProblem& problem, const Genome& genome, abi::TextSink& transcript) {
  std::vector<double> outputs(problem->traits().outputs);
  StringSink cause;
  abi::Evaluation row{genome.data(), outputs.data(), problem.calls().seed_for(genome.data()), &transcript, &cause};
  problem->evaluate_all({&row, 1}, nullptr);
  if (row.status == abi::Evaluation::Status::failed) throw PluginError("the call failed: " + cause.text);
  host::Assessment assessment(*problem, genome.data(), row.score, std::move(outputs));
  assessment.measure();
  return assessment;
}

void print_assessment(const host::LoadedProblem& problem, const Genome& genome, bool json) {
  StringSink transcript;
  const host::Assessment assessment = assess(problem, genome, transcript);
  if (!json) {
    if (!transcript.text.empty()) base::put(stdout, "call\n" + printable(transcript.text, "\n\t") + "\n\n");
    base::put(stdout, report::assessment_text(assessment));
    return;
  }
  report::JsonWriter writer(stdout);
  writer.fields({{"format", std::int64_t{1}},
                 {"problem", problem.component().listing->name()},
                 {"encoding", std::string(problem->encoding().name())}});
  base::Record taken;
  if (std::string read_as = host::describe_instance(*problem); !read_as.empty()) taken.push_back({"read_as", read_as});
  if (!transcript.text.empty()) taken.push_back({"transcript", transcript.text});
  writer.fields(taken);
  report::write_assessment(writer, assessment, taken);
  writer.finish();
}

int evaluate(host::Arguments arguments) {
  refuse_extra_words(arguments, 0);
  host::Options& options = arguments.options;
  const bool json = host::take_flag(options, "json");
  const host::Registry registry(host::take_all(options, "plugin"));
  const std::optional<std::string> name = host::take(options, "problem");
  const std::optional<std::string> typed = host::take(options, "solution");
  const std::optional<std::string> path = host::take(options, "solution-file");
  if (!name) throw InputError("eval needs --problem NAME");
  const auto listings = host::problem_listings(registry, *name, host::take(options, "encoding"));
  const auto own_options = [&](const host::Listing& listing) {
    const host::Component declared(listing);
    for (const std::string& flag : host::RunOptions().front_parameters().names()) {
      if (host::value_of(options, flag) && declared.parameters.named(flag) == nullptr)
        throw InputError("--" + flag + " is for a run; eval shows each objective as it is");
    }
    host::Options own =
        host::route(registry, options, &declared, nullptr, {"solution", "solution-file", "encoding", "json"}).problem;
    // As a permutation, a declared model could not hold a solution with a value twice, nor name the rule against it.
    if (declared.parameters.named("keep-integers") != nullptr && !host::value_of(own, "keep-integers"))
      own.push_back({"keep-integers", "true"});
    return own;
  };
  own_options(*listings.front());  // a mistyped flag explains more than a missing solution
  if (!typed && !path) {
    // Trying a program out needs no particular solution.
    const host::LoadedProblem problem(*listings.front(), own_options(*listings.front()));
    if (problem->traits().makes_calls) {
      Genome genome(problem->encoding().genome_size());
      Rng rng(1);
      problem->encoding().randomize(genome.data(), rng);
      print_assessment(problem, genome, json);
      return finished;
    }
  }
  if (typed.has_value() == path.has_value())
    throw InputError("eval needs either --solution \"...\" or --solution-file FILE");
  const std::string text = typed ? *typed : read_text_file(*path);

  for (const host::Listing* listing : listings) {
    const host::LoadedProblem problem(*listing, own_options(*listing));
    std::vector<Genome> designs;
    try {
      designs = host::read_designs(problem, text, typed ? "--solution" : *path);
    } catch (const InputError&) {
      if (listing == listings.back()) throw;
      continue;  // it may fit the next encoding
    }
    if (designs.size() > 1) throw InputError("the table has several solutions, and eval scores one");
    print_assessment(problem, designs.front(), json);
    break;
  }
  return finished;
}

}  // namespace

const Command eval_command{"eval",
                           "eval --problem NAME [its options] (--solution \"2 4 1 3\" | --solution-file FILE) [--json]",
                           "Scores a solution, in the first of the problem's encodings that it fits", evaluate};

}  // namespace metaopt::cli
