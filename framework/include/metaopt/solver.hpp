#pragma once

// metaopt inside a program of your own, which links metaopt::host. docs/embedding.md is its reference.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <metaopt/component_set.hpp>
#include <metaopt/plugin.hpp>

namespace metaopt {

/// Problems, operators, encodings and algorithms that are part of the program.
using Components = const abi::Descriptor*;

/// What METAOPT_PLUGIN is to a shared library.
template <class... Structs>
Components components() {
  return detail::describe<Structs...>();
}

struct Progress {
  std::uint64_t iterations = 0;
  std::uint64_t evaluations = 0;
  double seconds = 0;
  std::optional<double> objective;  ///< of the best so far
  double violation = 0;             ///< of the same; 0 if it breaks no constraint
};

/// The end of a run. It owns its data, so it may outlive the solver. The words are those of the JSON result.
struct Result : Progress {
  struct Operator {
    std::string kind;
    std::string name;
    std::uint64_t uses = 0;
    std::uint64_t improvements = 0;
    std::uint64_t measured_uses = 0;  ///< the uses whose success is known
  };

  std::string status;  ///< optimal, infeasible, best-found or unknown
  std::string stop;    ///< why it ended
  bool feasible = false;
  std::uint64_t seed = 0;
  std::string solution;  ///< as people see it; empty if there is none
  std::string encoding;
  Genome genome;
  std::vector<Operator> operators;
  std::string json;  ///< what --json prints

  /// The solution as the problem's `evaluate` gets it; empty if there is none.
  template <metaopt::Encoding Chosen>
  [[nodiscard]] std::vector<typename Chosen::Gene> genes() const {
    if (encoding != Chosen::name) {
      throw std::invalid_argument("the solution's encoding is " + encoding + ", not " + Chosen::name);
    }
    std::vector<typename Chosen::Gene> typed(genome.size() / sizeof(typename Chosen::Gene));
    if (!typed.empty()) std::memcpy(typed.data(), genome.data(), genome.size());
    return typed;
  }
};

/// One run. Bad options throw an InputError, and a component's fault a PluginError. An exception that leaves `step` or
/// `solve` ends the run. While another thread uses the solver, call only `stop`; or `best_so_far`, while an expensive
/// problem that is not thread-safe waits in `evaluate`.
class __attribute__((visibility("default"))) Solver {
 public:
  /// `arguments` are those of the command line: {"--problem", "mine", "--algo", "ga"}, or {"resume", "run.ckpt"}.
  explicit Solver(const std::vector<std::string>& arguments, Components own = nullptr);
  Solver(const std::vector<std::string>& arguments, const ComponentSet& own);
  ~Solver();
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;

  /// Works for at most so many iterations, and returns whether there is more to do.
  bool step(std::uint64_t iterations = 1);
  /// Changes the operators of one of the algorithm's flags, and keeps the population: swap("mutation", "inversion").
  void swap(const std::string& slot, const std::string& operators);
  /// Makes more components known, for `swap` to name.
  void add(const ComponentSet& more);
  /// Ends the run for good, as interrupted.
  void stop();
  [[nodiscard]] Progress progress() const;

  /// Works to the end. Calls `watch` on this thread about ten times a second, and once at the end; it may `swap` and
  /// `stop`.
  Result solve(const std::function<void(const Progress&)>& watch = {});
  /// The same, but it leaves the result to `best_so_far`, and so does not evaluate the best again unless a file needs
  /// it.
  void search(const std::function<void(const Progress&)>& watch = {});

  /// The result as it stands, also after `step` or `solve` has thrown. Its `json` then has the `error`, and says
  /// whether the solution is `verified`.
  [[nodiscard]] Result best_so_far() const;

  /// An SVG picture of the best so far, or of a front's balanced point; empty if the problem draws none.
  [[nodiscard]] std::string picture() const;

  /// A point of a front. Its `result` is as if that point were the run's best, but without an objective or JSON.
  struct Point {
    std::vector<double> objectives;  ///< in the order of their declaration
    Result result;
  };
  /// With several objectives: the front as it stands, which is the result's once the run is over. Otherwise empty.
  [[nodiscard]] std::vector<Point> front() const;

 private:
  struct __attribute__((visibility("hidden"))) Run;
  std::unique_ptr<Run> run_;
};

}  // namespace metaopt
