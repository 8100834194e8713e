#include <pybind11/stl.h>

#include <metaopt/solver.hpp>
#include <metaopt/tools.hpp>

#include "add_operator.hpp"
#include "declared_problem.hpp"
#include "errors.hpp"
#include "forks.hpp"
#include "function_problem.hpp"
#include "interrupts.hpp"
#include "process.hpp"

// metaopt._core, whose types are in _core.pyi. Only Rng, Draft, InputError and PluginError are public.

namespace metaopt::python {
namespace {

using Words = std::vector<std::string>;
using WithoutLock = py::call_guard<Unlocked>;

/// Calls `work` without the interpreter's lock.
void interruptibly(bool handles_ctrl_c, const std::function<void()>& stop, const std::function<void()>& work) {
  try {
    const Unlocked unlocked;
    std::optional<Interrupts> interrupts;
    if (handles_ctrl_c) interrupts.emplace(stop);
    work();
  } catch (const std::exception&) {
    // Or a second KeyboardInterrupt would hit the code that handles the first.
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    throw;
  }
}

/// `callback` is None, or is called after `every` so many iterations. `tick` is called several times a second.
void run(Solver& solver, const py::object& callback, std::uint64_t every, const py::object& tick, bool handles_ctrl_c) {
  const bool has_callback = !callback.is_none();
  interruptibly(
      handles_ctrl_c, [&] { solver.stop(); },
      [&] {
        const auto heed_signals = [&](const Progress& /*now*/) {
          in_python([&] {
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            call_python(tick);
          });
        };
        try {
          while (has_callback && solver.step(every))
            in_python([&] {
              call_python(tick);
              call_python(callback);
            });
        } catch (const PythonError&) {
          solver.stop();
          solver.search();  // writes the files
          throw;
        }
        solver.search(heed_signals);
      });
}

void bind_solver(py::module_& module) {
  py::class_<Progress>(module, "Progress")
      .def_readonly("iterations", &Progress::iterations)
      .def_readonly("evaluations", &Progress::evaluations)
      .def_readonly("seconds", &Progress::seconds)
      .def_readonly("objective", &Progress::objective)
      .def_readonly("violation", &Progress::violation);
  // A file's words need not be UTF-8.
  const auto as_bytes = [](auto get) {
    return [get](Solver& solver) {
      std::string text;
      {
        const Unlocked unlocked;
        text = get(solver);
      }
      return py::bytes(text);
    };
  };
  py::class_<Solver>(module, "Solver")
      .def(py::init([](const Words& words, const ComponentSet& own) {
        const Unlocked unlocked;
        return Solver(words, own);
      }))
      .def("run", run)
      .def("add", &Solver::add)
      .def("swap", &Solver::swap, WithoutLock())
      .def("stop", &Solver::stop)
      .def("progress", &Solver::progress)
      .def("result", as_bytes([](Solver& solver) { return solver.solve().json; }))
      .def("best_so_far", as_bytes([](Solver& solver) { return solver.best_so_far().json; }))
      .def("picture", as_bytes([](Solver& solver) { return solver.picture(); }));
}

void bind_components(py::module_& module) {
  py::class_<FunctionModel>(module, "FunctionModel")
      .def(py::init([](bool noisy, bool expensive, std::uint32_t workers, std::uint32_t retries, std::uint32_t samples,
                       bool told, bool has_pool) {
        FunctionModel function;
        function.policy = {.noisy = noisy,
                           .expensive = expensive,
                           .workers = workers,
                           .retries = retries,
                           .samples = samples,
                           .told = told};
        function.has_pool = has_pool;
        return function;
      }))
      .def("real", &FunctionModel::real)
      .def("integer", &FunctionModel::integer)
      .def("boolean", &FunctionModel::boolean)
      .def("choice", &FunctionModel::choice)
      .def("permutation", &FunctionModel::permutation)
      .def("bound_items", &FunctionModel::bound_items)
      .def("only_when", &FunctionModel::only_when)
      .def("start_from", &FunctionModel::start_from)
      .def("objective", &FunctionModel::objective)
      .def("constraint", &FunctionModel::constraint)
      .def("call", &FunctionModel::call);
  bind_graph(module);
  bind_rule_model(module);
  py::class_<ComponentSet>(module, "ComponentSet")
      .def(py::init())
      .def("add_function", add_function)
      .def("add_declared", add_declared)
      .def("add_operator", add_operator);
}

void bind_rng(py::module_& module) {
  using py::arg;
  const auto below = [](Rng& rng, std::int64_t bound) {
    if (bound < 1) throw py::value_error("there is no number from 0 to below " + std::to_string(bound));
    return rng.below(static_cast<std::uint64_t>(bound));
  };
  const auto between = [](Rng& rng, std::int64_t low, std::int64_t high) {
    if (high < low) throw py::value_error("high is less than low");
    return rng.between(low, high);
  };
  py::class_<Rng>(module, "Rng",
                  "A stream of random numbers. An operator that draws only from it repeats with the seed.")
      .def(py::init<std::uint64_t>(), arg("seed") = 0)
      .def("below", below, arg("bound"), "One of 0 to bound - 1.")
      .def("between", between, arg("low"), arg("high"), "One of low to high, both included.")
      .def("two_below", &Rng::two_below, arg("bound"),
           "Two different numbers below bound; 0 and 0 if there are no two.")
      .def("uniform", py::overload_cast<double, double>(&Rng::uniform), arg("low") = 0, arg("high") = 1,
           "From low up to high.")
      .def("chance", &Rng::chance, arg("probability"), "True with this probability.")
      .def("normal", &Rng::normal, "From the standard normal distribution.")
      .def("bits", &Rng::bits, "64 random bits, for example to seed numpy.random.default_rng.");
}

void bind_draft(py::module_& module) {
  using py::arg;
  using Number = std::size_t;
  using Place = std::pair<std::uint32_t, std::uint32_t>;
  static const auto listed = [](Draft::Items items) { return std::vector(items.begin(), items.end()); };
  static const auto pair_of = [](Score price) { return std::pair(price.violation, price.cost); };
  py::class_<LentDraft>(module, "Draft",
                        "A solution from which items are removed and put back. All are counted from 0.")
      .def(
          "items", [](const LentDraft& draft) { return draft->items(); }, "The number of items.")
      .def(
          "lists", [](const LentDraft& draft) { return draft->lists(); }, "The number of lists.")
      .def(
          "list", [](const LentDraft& draft, Number list) { return listed(draft->list(list)); }, arg("number"),
          "The items of a list.")
      .def(
          "removed", [](const LentDraft& draft) { return listed(draft->removed()); }, "The items that are out.")
      .def(
          "is_placed", [](const LentDraft& draft, Number item) { return draft->is_placed(item); }, arg("item"),
          "Whether it is in a list.")
      .def(
          "list_of", [](const LentDraft& draft, Number item) { return draft->list_of(item); }, arg("item"),
          "The number of its list.")
      .def(
          "index_of", [](const LentDraft& draft, Number item) { return draft->index_of(item); }, arg("item"),
          "Its place in its list.")
      .def(
          "related", [](const LentDraft& draft, Number item) { return listed(draft->related(item)); }, arg("item"),
          "Other items, the nearest first.")
      .def(
          "remove", [](const LentDraft& draft, Number item) { draft->remove(item); }, arg("item"),
          "Takes it out, unless it is out already.")
      .def(
          "price_of_removal",
          [](const LentDraft& draft, Number item) { return pair_of(draft->price_of_removal(item)); }, arg("item"),
          "A violation and a cost; less means that its removal gains more.")
      .def(
          "cheapest",
          [](const LentDraft& draft, Number item, double blink, Rng& rng) {
            const abi::Place place = draft->cheapest(item, blink, rng).place;
            return Place(place.list, place.index);
          },
          arg("item"), arg("blink"), arg("rng"),
          "The best list and index for it, where each is overlooked with the chance blink.")
      .def(
          "insert",
          [](const LentDraft& draft, Number item, Place place) { draft->insert(item, {place.first, place.second}); },
          arg("item"), arg("place"), "Puts it back at a list and an index.");
}

py::list take_warnings() {
  py::list texts;
  for (const std::string& text : detail::take_warnings())
    texts.append(py::bytes(text).attr("decode")("utf-8", "replace"));
  return texts;
}

template <auto Work>
py::tuple run_experiment(const Words& words, const ComponentSet& own, bool handles_ctrl_c) {
  const PythonInForks forks;
  StopFlag stop = false;
  Comparison done;
  interruptibly(handles_ctrl_c, [&] { stop = true; }, [&] { done = Work(words, own, &stop); });
  return py::make_tuple(py::bytes(done.json), py::bytes(done.text));
}

std::vector<std::pair<bool, std::string>> check(const ComponentSet& own, std::uint64_t seed) {
  const PythonInForks forks;
  std::vector<std::pair<bool, std::string>> results;
  for (const CheckResult& result : check_components(own, seed)) {
    results.emplace_back(result.verdict == CheckResult::Verdict::passed, result.text);
  }
  return results;
}

}  // namespace
}  // namespace metaopt::python

PYBIND11_MODULE(_core, module) {
  using namespace metaopt::python;
  module.attr("version") = METAOPT_VERSION;
  metaopt::detail::services = &metaopt::detail::process_services();
  numpy.load();
  bind_errors(module);
  bind_process(module);
  bind_rng(module);
  bind_draft(module);
  bind_components(module);
  bind_solver(module);
  module.def("compare", run_experiment<metaopt::compare_algorithms>);
  module.def("tune", run_experiment<metaopt::tune_algorithm>);
  module.def("check", check, WithoutLock());
  module.def("hold_warnings", metaopt::detail::hold_warnings);
  module.def("take_warnings", take_warnings);
}
