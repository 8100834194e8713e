#include <cstdio>
#include <cstdlib>
#include <metaopt/solver.hpp>
#include <metaopt/text_reader.hpp>
#include <new>

#include "base/copy_genome.hpp"
#include "base/files.hpp"
#include "base/services.hpp"
#include "check/rebuilds/watcher.hpp"
#include "embed/arguments.hpp"
#include "embed/collector.hpp"
#include "report/json.hpp"

namespace metaopt {
namespace {

bool resumes(const std::vector<std::string>& words) { return words.size() > 1 && words.front() == "resume"; }

std::string json_of(const host::Result& result, const embed::Collector& collector) {
  struct Buffer {
    ~Buffer() { std::free(text); }
    char* text = nullptr;
    std::size_t size = 0;
  } buffer;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(open_memstream(&buffer.text, &buffer.size), &std::fclose);
  if (!file) throw std::bad_alloc();
  report::JsonWriter writer(file.get());
  writer.field("format", std::int64_t{1});
  collector.write_solutions(writer);
  report::write_result(writer, result);
  writer.finish();
  base::flush(file.get());
  return {buffer.text, buffer.size};
}

/// `best` may be null. Without the JSON.
Result owned_copy(const host::Result& borrowed, const host::Assessment* best, const abi::Encoding& encoding) {
  Result result;
  result.iterations = borrowed.iterations;
  result.evaluations = borrowed.evaluations;
  result.seconds = borrowed.seconds;
  result.status = name_of(borrowed.status);
  result.stop = name_of(borrowed.stop);
  result.feasible = best != nullptr  ? best->feasible
                    : borrowed.front ? !borrowed.front->points.empty()
                                     : borrowed.status == host::Status::optimal;
  result.seed = borrowed.seed;
  result.encoding = encoding.name();
  if (best != nullptr) {
    if (!borrowed.front) result.objective = best->objective;
    result.violation = best->score.violation;
    result.genome = base::copy_genome(encoding, best->genome);
    StringSink sink;
    encoding.write(best->genome, sink);
    result.solution = std::move(sink.text);
  }
  for (const auto& [kind, name, uses, improvements, unmeasured] : borrowed.operators) {
    result.operators.push_back({kind, name, uses, improvements, uses - unmeasured});
  }
  return result;
}

}  // namespace

struct Solver::Run {
  Run(host::Arguments arguments, Components listed, const ComponentSet& own)
      : registry(embed::registry_for(arguments.options, own)) {
    if (listed != nullptr) {
      if (listed->abi_version != abi::version)
        throw InputError("this program has the headers of another metaopt; rebuild it");
      registry.add(*listed, "");
    }
    opened = arguments.words.empty() ? runner::OpenedRun::start(registry, arguments)
                                     : runner::OpenedRun::resume(registry, arguments.words.back(), arguments);
    if (opened.outputs.json) throw InputError("--json is for the metaopt program; a result has its JSON");
    watcher.emplace(opened);
    files.emplace(opened);
  }

  void between_steps() {
    for (const std::string& news : watcher->look()) base::warn(news);
    files->between_steps();
  }

  [[nodiscard]] host::Session& session() const { return *opened.session; }

  [[nodiscard]] Result with_json(const host::Result& borrowed) const {
    Result result = owned_copy(borrowed, borrowed.best ? &*borrowed.best : nullptr, session().problem().encoding());
    result.json = json_of(borrowed, *files);
    return result;
  }

  /// Calls `search`, which returns whether there is more to do, unless the run is over.
  template <class Work>
  bool work(const Work& search) {
    if (working) throw std::logic_error("step and solve cannot be called from within the run");
    if (over) return false;
    working = over = true;  // after an exception the algorithm may be halfway through a step
    runner::Failures failures;
    try {
      over = !search();
    } catch (...) {
      failures.add(std::current_exception());
    }
    working = false;
    if (!over) return true;
    const auto lock = std::move(opened.checkpoint_lock);
    if (!files->is_empty()) files->finish(failures);
    if (failures.first()) std::rethrow_exception(failures.first());
    files->require_saved();
    return false;
  }

  host::Registry registry;
  runner::OpenedRun opened;
  std::optional<check::Watcher> watcher;
  std::optional<embed::Collector> files;
  bool working = false;
  bool over = false;
};

Solver::Solver(const std::vector<std::string>& arguments, Components own)
    : run_(std::make_unique<Run>(embed::arguments_from(arguments, resumes(arguments) ? 2 : 0), own, ComponentSet())) {}

Solver::Solver(const std::vector<std::string>& arguments, const ComponentSet& own)
    : run_(std::make_unique<Run>(embed::arguments_from(arguments, resumes(arguments) ? 2 : 0), nullptr, own)) {}

Solver::~Solver() = default;
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;

bool Solver::step(std::uint64_t iterations) {
  return run_->work([&] {
    const bool goes_on = run_->session().step(iterations);
    if (goes_on) run_->between_steps();
    return goes_on;
  });
}

void Solver::swap(const std::string& slot, const std::string& operators) { run_->session().swap(slot, operators); }

void Solver::add(const ComponentSet& more) { run_->registry.add(more); }

void Solver::stop() { run_->session().request_stop(); }

Progress Solver::progress() const {
  const host::Progress now = run_->session().progress();
  return {now.iterations, now.evaluations, now.seconds, now.objective, now.violation};
}

Result Solver::best_so_far() const { return run_->with_json(run_->session().best_so_far()); }

std::vector<Solver::Point> Solver::front() const {
  const host::Result result = run_->session().best_so_far();
  std::vector<Point> points(result.front ? result.front->points.size() : 0);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const host::Assessment& point = result.front->points[i];
    points[i] = {point.objectives, owned_copy(result, &point, run_->session().problem().encoding())};
  }
  return points;
}

std::string Solver::picture() const {
  const host::Result result = run_->session().best_so_far();
  const bool has_points = result.front && !result.front->points.empty();
  const host::Assessment* shown = has_points    ? &result.front->points[result.front->balanced]
                                  : result.best ? &*result.best
                                                : nullptr;
  StringSink svg;
  if (shown != nullptr && shown->valid) shown->problem->draw(abi::Picture::svg, shown->genome, nullptr, svg);
  return std::move(svg.text);
}

void Solver::search(const std::function<void(const Progress&)>& watch) {
  constexpr double seconds_between_calls = 0.1;
  run_->work([&] {
    run_->session().run(std::min({watch ? seconds_between_calls : infinity, run_->files->seconds_between(),
                                  run_->watcher->seconds_between()}),
                        [&] {
                          run_->between_steps();
                          if (watch) watch(progress());
                        });
    return false;
  });
}

Result Solver::solve(const std::function<void(const Progress&)>& watch) {
  search(watch);
  Result result = run_->with_json(run_->session().result());
  if (watch) watch(result);
  return result;
}

}  // namespace metaopt
