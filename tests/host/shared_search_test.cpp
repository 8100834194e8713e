#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <metaopt/plugin.hpp>

#include "host/parallel/threads.hpp"
#include "host/run/session.hpp"

// Backtracking in rounds so short that even a small tree is cut in many places.

namespace shared_search_test {

using namespace metaopt;

std::atomic<int> trees_made = 0;

/// Every prefix of a genome has a random cost, a random number of choices, and some that are not allowed.
struct Thicket {
  static constexpr auto name = "thicket";
  static constexpr auto summary = "";
  static constexpr bool thread_safe = true;
  static constexpr std::size_t length = 15;
  using Encoding = Integers;
  enum class Fault { none, throws, remembers };

  struct Step {
    Rng key;
    double cost = 0;

    [[nodiscard]] Step after(int gene) const {
      Rng own = key.fork(gene);
      const auto added = static_cast<double>(own.below(10));
      return {own, cost + added};
    }
  };

  struct Tree {
    [[nodiscard]] bool complete() const { return genes.size() == length; }
    [[nodiscard]] std::size_t branch() const { return genes.size() < 3 ? 4 : 1 + Rng(steps.back().key).below(4); }
    [[nodiscard]] Choice choice(std::size_t index) const {
      return {static_cast<std::uint32_t>(genes.size()), static_cast<std::int32_t>((index + shift) % 4)};
    }
    [[nodiscard]] bool allows(Choice next) const { return steps.back().key.fork(9 + next.value).chance(0.85); }
    void push(Choice next) {
      genes.push_back(next.value);
      steps.push_back(steps.back().after(next.value));
    }
    void pop(Choice /*last*/) {
      genes.pop_back();
      steps.pop_back();
    }
    [[nodiscard]] double bound() const { return steps.back().cost / 2; }
    void write(std::span<int> out) const { std::ranges::copy(genes, out.begin()); }

    std::vector<Step> steps;
    std::size_t shift = 0;
    std::vector<int> genes = {};
  };

  void declare(Parameters& parameters) {
    parameters.number("shape", shape, {0, 99}, "");
    parameters.choice("fault", fault, {"none", "throws", "remembers"}, "");
  }
  [[nodiscard]] Encoding encoding() const { return {length, 0, 3}; }
  [[nodiscard]] double evaluate(std::span<const int> genes) const {
    if (fault == Fault::throws && genes[0] == 2) throw std::runtime_error("a thorn");
    Step step{Rng(shape)};
    for (const int gene : genes) step = step.after(gene);
    return step.cost;
  }
  [[nodiscard]] Tree tree(TreeOptions /*options*/) const {
    const bool is_first = trees_made++ == 0;
    return {{{Rng(shape)}}, fault == Fault::remembers && !is_first ? 1U : 0U};
  }

  std::uint64_t shape = 0;
  Fault fault = Fault::none;
};

class SharedSearch : public testing::Test, private host::Listener {
 protected:
  SharedSearch() {
    registry_.add(*detail::describe<Thicket>(), "");
    host::LoopRunner::share(host::LoopRunner::Sharing::always_together);
  }
  ~SharedSearch() override { host::LoopRunner::share(host::LoopRunner::Sharing::when_it_pays); }

  std::unique_ptr<host::Session> open(host::Options options, const char* threads) {
    options.insert(options.end(),
                   {{"problem", "thicket"}, {"algo", "backtracking"}, {"seed", "1"}, {"threads", threads}});
    trees_made = 0;
    listed_.clear();
    auto session = std::make_unique<host::Session>(registry_, options);
    session->listen(this, false);
    return session;
  }

  /// All that a user sees.
  std::string summary_of(const host::Session& session) const {
    const host::Result result = session.best_so_far();
    std::string text = std::string(name_of(result.stop)) + " " + std::to_string(result.evaluations);
    for (const auto& [name, value] : result.figures) text += " " + name + " " + base::to_text(value);
    if (result.best) text += " best " + genes_of(result.best->genome);
    return text + " listed " + std::to_string(std::hash<std::string>()(listed_));
  }

  std::string run(const host::Options& options, const char* threads) {
    const auto session = open(options, threads);
    session->run();
    return summary_of(*session);
  }

 private:
  static std::string genes_of(const void* genome) {
    std::string text;
    for (const int gene : std::span(static_cast<const int*>(genome), Thicket::length)) text += std::to_string(gene);
    return text;
  }
  void on_solution(const void* genome) override { listed_ += genes_of(genome); }

  host::Registry registry_{{}};
  std::string listed_;
};

TEST_F(SharedSearch, FindsCountsAndListsWhatOneThreadDoes) {
  const std::vector<host::Options> aims{{},
                                        {{"count", std::nullopt}},
                                        {{"all", std::nullopt}},
                                        {{"target", "28"}},
                                        {{"max-evals", "30001"}},
                                        {{"max-iterations", "20001"}},
                                        {{"stall", "9000"}}};
  for (std::size_t shape = 0; shape < 2 * aims.size(); ++shape) {
    host::Options options = aims[shape % aims.size()];
    options.push_back({"shape", std::to_string(shape)});
    const std::string alone = run(options, "1");
    EXPECT_EQ(run(options, "3"), alone) << shape;
    EXPECT_GT(trees_made, 1) << "no helper has worked on " << shape;
  }
}

TEST_F(SharedSearch, IsSavedBetweenRoundsAndGoesOnWithAnyThreads) {
  const std::string alone = run({}, "1");
  auto session = open({}, "3");
  int saves = 0;
  for (; session->step(2500); ++saves) {
    const base::Sections state = session->save();
    session = open({}, saves % 3 == 0 ? "1" : "2");
    session->restore(base::SectionArchive::loading_from(state));
  }
  EXPECT_GT(saves, 2);
  EXPECT_EQ(summary_of(*session), alone);
}

TEST_F(SharedSearch, AnErrorCountsOnlyWhereOneThreadWouldMeetIt) {
  const host::Options short_of_it{{"fault", "throws"}, {"max-evals", "20000"}};
  EXPECT_EQ(run(short_of_it, "3"), run(short_of_it, "1"));
  std::vector<std::string> ends;
  for (const char* threads : {"1", "3"}) {
    const auto session = open({{"fault", "throws"}}, threads);
    EXPECT_THAT([&] { session->run(); }, testing::ThrowsMessage<PluginError>(testing::HasSubstr("a thorn")));
    ends.push_back(summary_of(*session));
  }
  EXPECT_EQ(ends[0], ends[1]);
}

TEST_F(SharedSearch, ATreeThatCannotBeWalkedAgainIsSearchedAlone) {
  const auto session = open({{"fault", "remembers"}}, "3");
  session->step(10);  // too few to share, and the path is then one that no other tree has
  session->run();
  const std::string shared = summary_of(*session);
  EXPECT_EQ(shared, run({{"fault", "remembers"}}, "1"));
}

TEST_F(SharedSearch, TheShareDoneIsEstimatedWithoutChangingTheSearch) {
  const host::Options count{{"count", std::nullopt}};
  const auto session = open(count, "1");
  std::vector<std::pair<double, double>> guesses;
  while (session->step(20'000)) guesses.emplace_back(session->progress().evaluations, session->share_done());
  const auto total = static_cast<double>(session->progress().evaluations);
  const std::string watched = summary_of(*session);
  ASSERT_GT(guesses.size(), 6U);
  for (const auto& [done, share] : std::span(guesses).subspan(guesses.size() / 2))
    EXPECT_NEAR(share, done / total, 0.2);
  EXPECT_EQ(watched, run(count, "1"));
}

}  // namespace shared_search_test
