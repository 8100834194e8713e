#include <fmt/format.h>

#include <metaopt/abi/problem.hpp>

#include "base/files.hpp"
#include "base/services.hpp"
#include "base/shell_word.hpp"
#include "cli/command.hpp"
#include "host/plugins/component.hpp"
#include "host/plugins/loader.hpp"
#include "scaffold/project.hpp"

namespace metaopt::cli {
namespace {

/// The options that choose an installed problem in this encoding, at a size that gives an operator something to do.
std::string trial_problem(const host::Registry& registry, const std::string& encoding) {
  for (const host::Listing& listing : registry.all()) {
    if (!listing.built_in || listing.kind() != "problem" || listing.entry->encoding != encoding) continue;
    const bool sized = host::Component(listing).parameters.named("n") != nullptr;
    return listing.name() + (sized ? " --n 20" : "") + " --encoding " + encoding;
  }
  return "YOUR_PROBLEM";
}

std::string trial_options(const host::Registry& registry, const scaffold::Project& project) {
  if (project.kind == "problem" || project.kind == "encoding") return "--problem " + project.name;
  const std::string problem = trial_problem(registry, project.encoding);
  if (project.kind == "algorithm") return fmt::format("--problem {} --algo {}", problem, project.name);
  if (project.kind == "ruin" || project.kind == "recreate") {
    return fmt::format("--problem cvrp --n 50 --algo lns --{} {}", project.kind, project.name);
  }
  if (project.kind == "strategy") return "--problem function --algo de --strategy " + project.name;
  if (project.kind == "acceptance") return "--problem qap --n 20 --algo annealing --acceptance " + project.name;
  // A greedy start may leave a neighbourhood nothing to do.
  const char* algorithm = project.kind == "neighborhood" ? "hillclimb --init random" : "ga";
  return fmt::format("--problem {} --algo {} --{} {}", problem, algorithm,
                     project.kind == "initializer" ? "init" : project.kind, project.name);
}

/// Every path is absolute, so the commands work from any folder and with nothing on the PATH but cmake.
std::string next_steps(const host::Registry& registry, const scaffold::Project& project,
                       const std::filesystem::path& folder) {
  const std::filesystem::path prefix = host::built_in_folder().parent_path().parent_path();
  return fmt::format(R"(Wrote {name}/{name}.cpp, a working {kind} to make your own, and {name}/CMakeLists.txt.

Build, check and run it:
  cmake -S {folder} -B {build} -Dmetaopt_DIR={package}
  cmake --build {build}
  {program} check {library}
  {program} --plugin {library} {trial}

To have it found without --plugin from then on, run: cmake --install {build}
)",
                     fmt::arg("name", project.name), fmt::arg("kind", project.kind),
                     fmt::arg("folder", base::shell_word(folder)),
                     fmt::arg("build", base::shell_word(folder / "build")),
                     fmt::arg("package", base::shell_word(prefix / "lib" / "cmake" / "metaopt")),
                     fmt::arg("program", base::shell_word(std::filesystem::read_symlink("/proc/self/exe"))),
                     fmt::arg("library", base::shell_word(folder / "build" / (project.name + ".so"))),
                     fmt::arg("trial", trial_options(registry, project)));
}

std::string next_steps_for_model(const scaffold::Project& project, const std::filesystem::path& folder) {
  return fmt::format(R"(Wrote {name}/{name}.toml, a working model to make your own, and its program {name}/{name}.py.

Check and run it:
  {program} check {file}
  {program} --problem external --instance {file} --max-evals 60
)",
                     fmt::arg("name", project.name),
                     fmt::arg("file", base::shell_word(folder / (project.name + ".toml"))),
                     fmt::arg("program", base::shell_word(std::filesystem::read_symlink("/proc/self/exe"))));
}

void warn_of_namesakes(const host::Registry& registry, const scaffold::Project& project) {
  for (const host::Listing& listing : registry.all()) {
    if (listing.kind() != project.kind || listing.name() != project.name || !listing.fits(project.encoding)) continue;
    if (listing.is_installed) continue;  // the new one takes its place
    base::warn(listing.built_in
                   ? fmt::format("once loaded, your {} '{}' will hide the built-in one", project.kind, project.name)
                   : fmt::format("{} has a {} '{}' too, and the two cannot be loaded together", listing.library,
                                 project.kind, project.name));
  }
}

int create(host::Arguments arguments) {
  refuse_extra_words(arguments, 2);
  const std::string encoding = host::take(arguments.options, "encoding").value_or("");
  refuse_other_options(arguments.options, {"encoding"});
  if (arguments.words.size() < 2) {
    throw InputError("give a kind and a name, as in `metaopt new mutation mine`; `metaopt new --help` lists the kinds");
  }
  const scaffold::Project project(arguments.words[0], arguments.words[1], encoding);
  const host::Registry registry(std::vector<std::string>{});
  const std::filesystem::path folder = std::filesystem::absolute(project.name);
  project.write(folder);
  if (!encoding.empty() && !project.has_encoding()) {
    base::warn(fmt::format("--encoding changes nothing in the source of a new {}", project.kind));
  }
  warn_of_namesakes(registry, project);
  base::put(stdout,
            project.kind == "model" ? next_steps_for_model(project, folder) : next_steps(registry, project, folder));
  return finished;
}

std::string create_details() {
  return R"(It makes the folder NAME, never overwrites, and prints the commands that build, check and run the plugin.

  KIND           mutation, crossover, selection, replacement, neighborhood, ruin, recreate, initializer, repair,
                 acceptance, strategy, encoding, problem or algorithm; or model, for a problem that is a script and
                 needs no compiler
  NAME           What users will type: letters, digits, - and _
  --encoding E   Of a mutation, crossover, neighborhood, initializer, repair or problem: permutation (the default),
                 integer, bits or real. Without it, a problem is a model with named variables

Examples:
  metaopt new model can
  metaopt new mutation nudge
  metaopt new problem lamps --encoding bits
)";
}

}  // namespace

const Command new_command{"new", "new KIND NAME [--encoding E]", "Starts a plugin or a model from a working template",
                          create, create_details};

}  // namespace metaopt::cli
