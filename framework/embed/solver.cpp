#include <cstdio>
#include <cstdlib>
#include <metaopt/solver.hpp>
#include <metaopt/text_reader.hpp>
#include <new>

#include "base/files.hpp"
#include "base/services.hpp"
#include "host/run/session.hpp"
#include "host/settings/arguments.hpp"
#include "report/json.hpp"

namespace metaopt {
namespace {

host::Options options_from(const std::vector<std::string>& words) {
  host::Arguments arguments = host::parse_arguments(words);
  if (!arguments.words.empty()) {
    throw InputError("unexpected " + excerpt(arguments.words.front()) + "; options start with --");
  }
  return host::with_config(std::move(arguments.options));
}

/// Takes --plugin out of the options.
host::Registry registry_for(host::Options& options, Components own) {
  host::Registry registry(host::take_all(options, "plugin"));
  if (own == nullptr) return registry;
  if (own->abi_version != abi::version) throw InputError("this program has the headers of another metaopt; rebuild it");
  registry.add(*own, "");
  return registry;
}

std::string json_of(const host::Result& result) {
  struct Buffer {
    ~Buffer() { std::free(text); }
    char* text = nullptr;
    std::size_t size = 0;
  } buffer;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(open_memstream(&buffer.text, &buffer.size), &std::fclose);
  if (!file) throw std::bad_alloc();
  report::JsonWriter writer(file.get());
  writer.field("format", std::int64_t{1});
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
    const auto* bytes = static_cast<const std::byte*>(best->genome);
    result.genome.assign(bytes, bytes + encoding.genome_size());
    base::StringSink sink;
    encoding.write(bytes, sink);
    result.solution = std::move(sink.text);
  }
  for (const auto& [kind, name, uses, improvements] : borrowed.operators) {
    result.operators.push_back({kind, name, uses, improvements});
  }
  return result;
}

Result owned_copy(const host::Result& borrowed, const abi::Encoding& encoding) {
  Result result = owned_copy(borrowed, borrowed.best ? &*borrowed.best : nullptr, encoding);
  result.json = json_of(borrowed);
  return result;
}

}  // namespace

struct Solver::Run {
  Run(host::Options options, Components own)
      : registry(registry_for(options, own)), session(registry, options, {"plugin", "config"}) {
    if (session.emits_solutions()) throw InputError("a Solver keeps one solution; the metaopt program can list all");
  }

  /// Calls `search`, which returns whether there is more to do, unless the run is over.
  template <class Work>
  bool work(const Work& search) {
    if (working) throw std::logic_error("step and solve cannot be called from within the run");
    if (over) return false;
    working = over = true;  // after an exception the algorithm may be halfway through a step
    try {
      over = !search();
    } catch (...) {
      working = false;
      throw;
    }
    working = false;
    return !over;
  }

  host::Registry registry;
  host::Session session;
  bool working = false;
  bool over = false;
};

Solver::Solver(const std::vector<std::string>& arguments, Components own)
    : run_(std::make_unique<Run>(options_from(arguments), own)) {}

Solver::~Solver() = default;
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;

bool Solver::step(std::uint64_t iterations) {
  return run_->work([&] { return run_->session.step(iterations); });
}

void Solver::swap(const std::string& slot, const std::string& operators) { run_->session.swap(slot, operators); }

void Solver::stop() { run_->session.request_stop(); }

Progress Solver::progress() const {
  const host::Progress now = run_->session.progress();
  return {now.iterations, now.evaluations, now.seconds, now.objective, now.violation};
}

Result Solver::best_so_far() const {
  return owned_copy(run_->session.best_so_far(), run_->session.problem().encoding());
}

std::vector<Solver::Point> Solver::front() const {
  const host::Result result = run_->session.best_so_far();
  std::vector<Point> points(result.front ? result.front->points.size() : 0);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const host::Assessment& point = result.front->points[i];
    points[i] = {point.objectives, owned_copy(result, &point, run_->session.problem().encoding())};
  }
  return points;
}

Result Solver::solve(const std::function<void(const Progress&)>& watch) {
  constexpr double seconds_between_calls = 0.1;
  run_->work([&] {
    if (watch) {
      run_->session.run(seconds_between_calls, [&] { watch(progress()); });
    } else {
      run_->session.run();
    }
    return false;
  });
  Result result = owned_copy(run_->session.result(), run_->session.problem().encoding());
  if (watch) watch(result);
  return result;
}

}  // namespace metaopt
