#include "check/cases/test_call.hpp"

#include <fmt/format.h>

#include <deque>
#include <future>
#include <thread>

#include "check/cases/genomes.hpp"
#include "check/cases/moves.hpp"
#include "check/sandbox/guarded_buffer.hpp"
#include "check/sandbox/monitor.hpp"

namespace metaopt::check {
namespace {

/// Where the buffers of a call lie, and what those that the function must fill hold before it.
struct Setting {
  Side side;
  std::byte filler;
};
constexpr Setting settings[] = {
    {Side::middle, std::byte{0xa5}}, {Side::end, std::byte{0}}, {Side::start, std::byte{0xff}}};

class GuardedScratch final : public abi::Scratch {
 public:
  void begin(Setting setting) {
    setting_ = setting;
    used_ = 0;
  }

  void* buffer(std::size_t index, std::size_t size) override {
    while (buffers_.size() <= index) buffers_.emplace_back();
    used_ = std::max(used_, index + 1);
    buffers_[index].inspect();
    const std::span<std::byte> bytes = buffers_[index].place("scratch memory (in bytes)", size, 1, setting_.side);
    return std::memset(bytes.data(), std::to_integer<int>(setting_.filler), size);
  }

  void inspect() const {
    for (std::size_t i = 0; i < used_; ++i) buffers_[i].inspect();
  }

 private:
  std::deque<GuardedBuffer> buffers_;
  std::size_t used_ = 0;
  Setting setting_{};
};

Results run_guarded(const TestCall& test, Setting setting) {
  static std::array<GuardedBuffer, std::tuple_size_v<decltype(PlacedArguments::pointers)>> buffers;
  static GuardedScratch scratch;
  scratch.begin(setting);
  PlacedArguments placed{.rng = Rng(test.seed.value_or(0)), .context = test.context};
  placed.context.scratch = &scratch;
  for (std::size_t i = 0; i < test.arguments.size(); ++i) {
    const Argument& argument = test.arguments[i];
    const std::size_t size = argument.bytes.size();
    placed.pointers[i] = buffers[i].place(argument.name, size, argument.item_size, setting.side).data();
    if (argument.role == Role::output) {
      std::memset(placed.pointers[i], std::to_integer<int>(setting.filler), size);
    } else {
      std::memcpy(placed.pointers[i], argument.bytes.data(), size);
    }
  }
  call(test.function, [&] { test.invoke(placed); });
  scratch.inspect();
  Results results(test.arguments.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Argument& argument = test.arguments[i];
    const std::byte* left = placed.at<std::byte>(i);
    buffers[i].inspect();
    if (argument.role == Role::input && std::memcmp(left, argument.bytes.data(), argument.bytes.size()) == 0) continue;
    results[i].assign(left, left + argument.bytes.size());
    if (argument.role != Role::input) continue;
    fail(fmt::format("{} modifies the {}", test.function, argument.name), argument_text(argument, argument.bytes),
         argument_text(argument, results[i]));
  }
  return results;
}

/// For any thread. The results hold the inputs too.
Results run_bare(const TestCall& test, abi::Scratch* scratch) {
  PlacedArguments placed{.rng = Rng(test.seed.value_or(0)), .context = test.context};
  placed.context.scratch = scratch;
  Results results(test.arguments.size());
  for (std::size_t i = 0; i < results.size(); ++i) placed.pointers[i] = (results[i] = test.arguments[i].bytes).data();
  test.invoke(placed);
  return results;
}

/// The first argument in which they differ.
std::optional<std::size_t> difference(const TestCall& test, const Results& one, const Results& other) {
  for (std::size_t i = 0; i < one.size(); ++i) {
    const Argument& argument = test.arguments[i];
    if (argument.role == Role::input || raw(one[i]) == raw(other[i])) continue;
    if (argument.encoding == nullptr || !same_genome(*argument.encoding, one[i], other[i])) return i;
  }
  return std::nullopt;
}

void require_equal(const TestCall& test, const Results& expected, const Results& got, std::string_view fault) {
  const std::optional<std::size_t> index = difference(test, expected, got);
  if (!index) return;
  const Argument& argument = test.arguments[*index];
  fail(fmt::format("{} {}", test.function, fault),
       fmt::format("{} {}", argument.name, argument_text(argument, expected[*index])),
       fmt::format("{} {}", argument.name, argument_text(argument, got[*index])));
}

/// An item that holds each call's filler after it was written by neither.
void require_written(const TestCall& test, const Results& first, const Results& second) {
  for (std::size_t i = 0; i < first.size(); ++i) {
    const Argument& argument = test.arguments[i];
    if (argument.role != Role::output || raw(first[i]) == raw(second[i])) continue;
    for (std::size_t begin = 0; begin < first[i].size(); begin += argument.item_size) {
      const auto untouched = [&](const Genome& bytes, Setting setting) {
        return std::ranges::all_of(std::span(bytes).subspan(begin, argument.item_size),
                                   [&](std::byte held) { return held == setting.filler; });
      };
      if (!untouched(first[i], settings[0]) || !untouched(second[i], settings[1])) continue;
      fail(fmt::format("{} leaves part of the {} unwritten", test.function, argument.name),
           fmt::format("all {} entries written", first[i].size() / argument.item_size),
           fmt::format("nothing at index {}", begin / argument.item_size));
    }
  }
}

void require_repeated(const TestCall& test, const Results& first, const Results& other, Setting setting) {
  if (!difference(test, first, other)) return;
  bool follows_memory = true;
  for (int i = 0; i < 16 && follows_memory; ++i) {
    const bool as_first = i % 5 < 2;  // no rhythm that a hidden counter would share
    follows_memory = !difference(test, as_first ? first : other, run_guarded(test, as_first ? settings[0] : setting));
  }
  require_equal(test, first, other,
                follows_memory ? "depends on what its output or scratch memory held before, or on where it lies"
                : test.seed    ? "is not repeatable: the same arguments and stream give another result. Draw only from "
                                 "the Rng, and keep no state between calls"
                               : "is not repeatable: the same arguments give another result");
}

}  // namespace

Argument genome_argument(const char* name, Role role, const abi::Encoding& encoding, Genome genome) {
  genome.resize(encoding.genome_size());
  return {name, role, std::move(genome), encoding.gene_size(), &encoding};
}

std::string item_text(double number) { return fmt::format("{}", number); }
std::string item_text(std::uint32_t index) { return fmt::format("{}", index); }
std::string item_text(Score score) { return fmt::format("({}, {})", score.violation, score.cost); }
std::string item_text(const Move& move) { return move_text(move); }

std::string argument_text(const Argument& argument, const Genome& bytes) {
  if (argument.encoding != nullptr) return genome_text(*argument.encoding, bytes);
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += argument.item_size) {
    text += (i > 0 ? " " : "") + argument.item_text(&bytes[i]);
  }
  return text;
}

namespace {

std::string call_text(const TestCall& test) {
  std::string text;
  for (const Argument& argument : test.arguments) {
    if (argument.role != Role::output) text += line(argument.name, argument_text(argument, argument.bytes));
  }
  if (!test.seed) return text;
  const std::uint64_t iteration = test.context.iteration;
  return text + line("stream", fmt::format("Rng({})", *test.seed) +
                                   (iteration > 0 ? fmt::format(", in iteration {}", iteration) : ""));
}

void require_valid_genomes(const TestCall& test, const Results& results) {
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Argument& argument = test.arguments[i];
    if (argument.role == Role::input || argument.encoding == nullptr || is_valid(*argument.encoding, results[i]))
      continue;
    fail(fmt::format("{} makes an invalid {}", test.function, argument.name),
         fmt::format("a valid {} genome", argument.encoding->name()), argument_text(argument, results[i]));
  }
}

}  // namespace

void require_harmless(const TestCall& test) {
  const Results results = run_guarded(test, settings[1]);
  require_valid_genomes(test, results);
  if (test.judge) test.judge(test, results);
}

Results examine(const TestCall& test) {
  const CaseLines case_lines([&] { return call_text(test); });
  Results first = run_guarded(test, settings[0]);
  const Results second = run_guarded(test, settings[1]);
  const Results third = run_guarded(test, settings[2]);
  require_written(test, first, second);
  require_repeated(test, first, second, settings[1]);
  require_repeated(test, first, third, settings[2]);
  require_valid_genomes(test, first);
  for (std::size_t i = 0; i < first.size(); ++i) {
    const Argument& argument = test.arguments[i];
    if (argument.role == Role::input || thorough()) continue;
    const auto show = [&] { return argument_text(argument, first[i]); };
    observe(argument.encoding != nullptr ? identity(*argument.encoding, first[i]) : std::string(raw(first[i])), show);
  }
  if (test.judge) test.judge(test, first);
  return first;
}

Results run_once(const TestCall& test) { return run_guarded(test, settings[0]); }

void require_again(const TestCall& test, const Results& expected, std::string_view fault) {
  const CaseLines case_lines([&] { return call_text(test); });
  require_equal(test, expected, run_once(test), fault);
}

void race(const std::vector<TestCall>& tests) {
  struct Mismatch {
    std::size_t test;
    Results results;
  };
  constexpr std::size_t racers = 3;
  std::vector<Results> in_turn;
  Workspace own(*tests.front().context.problem);
  for (const TestCall& test : tests)
    call(test.function, [&] { in_turn.push_back(run_bare(test, own.context.scratch)); });

  std::atomic<std::size_t> ready = 0;
  const auto run = [&](std::size_t racer) {
    Workspace workspace(*tests.front().context.problem);
    std::vector<Mismatch> suspects;  // padding alone may differ, which only the first thread may look into
    for (++ready; ready < racers;) std::this_thread::yield();
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(8);
    for (std::size_t i = racer; i == racer || (std::chrono::steady_clock::now() < end && suspects.size() < 256); ++i) {
      const std::size_t index = i % tests.size();
      Results results = run_bare(tests[index], workspace.context.scratch);
      const auto same = [](const Genome& one, const Genome& other) { return raw(one) == raw(other); };
      if (!std::ranges::equal(results, in_turn[index], same)) suspects.push_back({index, std::move(results)});
    }
    return suspects;
  };
  std::vector<Mismatch> mismatches;
  const CaseLines threads_line(
      [] { return line("threads", "several call it at once, so it must write to no static or member"); });
  call(tests.front().function, [&] {
    std::array<std::future<std::vector<Mismatch>>, racers> threads;
    for (std::size_t i = 0; i < racers; ++i) threads[i] = std::async(std::launch::async, run, i);
    for (auto& thread : threads) std::ranges::move(thread.get(), std::back_inserter(mismatches));
  });
  for (const auto& [index, results] : mismatches) {
    const TestCall& test = tests[index];
    const CaseLines case_lines([&] { return call_text(test); });
    require_equal(test, in_turn[index], results, "is not thread-safe");
  }
}

}  // namespace metaopt::check
