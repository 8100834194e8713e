#include "check/watch.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <metaopt/move.hpp>
#include <vector>

namespace metaopt::check {
namespace {

struct Watch {
  Board* board = nullptr;
  Pass pass;
  std::vector<std::function<std::string()>> scenes;
  double patience = 1;
  double weight = 1;
  std::uint64_t rounds = 0;
  bool ending = false;
} watch;

/// Showing a genome runs the plugin's code, which may crash in its turn, so each part is posted as soon as it is known.
[[noreturn]] void end_with_scene() {
  if (!std::exchange(watch.ending, true)) {
    for (const auto& describe : watch.scenes) board().scene.append(describe());
  }
  _exit(0);
}

}  // namespace

void begin_watch(Board& board, const Pass& pass) {
  watch.board = &board;
  watch.pass = pass;
}

Board& board() { return *watch.board; }

Rng stream(std::string_view test, std::size_t size) { return Rng(watch.pass.seed).fork(move_kind(test)).fork(size); }

bool shrinking() { return watch.pass.size_limit != Pass().size_limit; }

bool thorough() { return watch.pass.effort >= 1 && !shrinking(); }

bool at_size(std::size_t size) {
  if (size >= watch.pass.size_limit) return false;
  board().size = size;
  return true;
}

Scene::Scene(std::function<std::string()> describe) { watch.scenes.push_back(std::move(describe)); }
Scene::~Scene() { watch.scenes.pop_back(); }

std::string line(std::string_view label, std::string_view text) {
  constexpr std::size_t longest = 600;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
  return fmt::format("  {:<14} {}{}\n", std::string(label) + ":", shown, text.size() > longest ? " ..." : "");
}

void conclude(Verdict verdict, std::string_view headline) {
  board().headline.append(headline);
  board().verdict = verdict;
  _exit(0);
}

void fail(std::string_view fault, std::string_view expected, std::string_view got) {
  if (watch.ending || watch.pass.narrates) _exit(0);
  board().headline.append(fault);
  board().comparison.append(line("expected", expected) + line("got", got));
  board().verdict = Verdict::faulty;
  end_with_scene();
}

void note(std::string_view text) {
  const std::string noted = line("note", text);
  if (board().notes.text().find(noted) == std::string::npos) board().notes.append(noted);
}

void observe(std::string_view result, const std::function<std::string()>& show) {
  if (watch.pass.effort >= 1) return;  // only brief passes are compared
  const auto digest = static_cast<std::uint32_t>(std::hash<std::string_view>()(result));
  const std::size_t index = board().results.size;
  board().results.add(digest);
  const Board* earlier = watch.pass.earlier;
  if (earlier == nullptr || index >= earlier->results.size || earlier->results.items[index] == digest) return;
  fail("gives another result in another process: it depends on the clock, std::random_device or rand()",
       "the result of the first process", show());
}

void announce(const char* function, double patience) {
  Board& shared = board();
  shared.function = function;
  shared.patience.store(std::max(patience, watch.patience), std::memory_order_relaxed);
  const std::uint64_t number = shared.calls.load(std::memory_order_relaxed) + 1;
  shared.calls.store(number, std::memory_order_relaxed);
  if (watch.pass.narrates && number == watch.pass.earlier->calls) end_with_scene();
}

void set_patience(double factor) { watch.patience = factor; }
void set_weight(double factor) { watch.weight = factor; }
double weight() { return watch.weight; }

Rounds::Rounds(double count, double seconds)
    : count_(static_cast<std::uint64_t>(std::ceil(count * watch.pass.effort * watch.weight))),
      seconds_(seconds * std::sqrt(watch.weight) *
               (shrinking() ? watch.pass.effort : std::min(watch.pass.effort, 1.0))) {}

Rounds::Usage Rounds::usage() {
  rusage used{};
  getrusage(RUSAGE_SELF, &used);
  return {static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
              1e-6 * static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec),
          used.ru_nvcsw};
}

/// Waiting for a processor does not count, so a busy machine sees the same cases. A plugin's own sleep does.
bool Rounds::out_of_time() const {
  if (const Board* earlier = watch.pass.earlier) {
    return std::binary_search(earlier->cuts.items.data(), earlier->cuts.items.data() + earlier->cuts.size,
                              watch.rounds);
  }
  if (std::chrono::steady_clock::now() - start_ < std::chrono::duration<double>(seconds_)) return false;
  const Usage now = usage();
  return now.seconds - before_.seconds > seconds_ || 4 * (now.sleeps - before_.sleeps) > static_cast<long>(done_) + 8;
}

bool Rounds::next() {
  if (cut_short_ || done_ == count_) return false;
  ++watch.rounds;
  cut_short_ = done_ > 0 && out_of_time();
  if (cut_short_) board().cuts.add(watch.rounds);
  ++done_;
  return !cut_short_;
}

}  // namespace metaopt::check
