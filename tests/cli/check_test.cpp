#include "support/support.hpp"

namespace check_test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

support::Path gallery(const std::string& name) {
  return support::build_folder() / "tests" / ("gallery_" + name + ".so");
}

support::Outcome check(const std::string& library, const std::string& options = "") {
  return support::metaopt("check " + support::quote(gallery(library)) + " " + options);
}

struct Exhibit {
  std::string component;
  std::string fault;
  std::string detail = {};
};

const std::vector<Exhibit> exhibits = {
    {"mutation/duplicates", "mutate makes an invalid genome", "permutation of length 2\n"},
    {"mutation/needs-two", "mutate crashes", "permutation of length 1\n"},
    {"mutation/long-only", "mutate makes an invalid genome", "bits of length 33\n"},
    {"mutation/rare", "mutate makes an invalid genome", "permutation of length 1\n"},
    {"mutation/writes-after", "mutate writes outside the genome", "index 1\n"},
    {"mutation/reads-before", "mutate reads or writes outside the genome", "index -1\n"},
    {"mutation/not-a-number", "mutate makes an invalid genome", "nan"},
    {"mutation/uses-rand", "mutate is not repeatable"},
    {"mutation/counts-calls", "mutate is not repeatable"},
    {"mutation/seeded-once", "gives another result in another process"},
    {"mutation/reads-clock", "", "another result"},
    {"mutation/shares-buffer", "mutate is not thread-safe"},
    {"mutation/trusts-scratch", "mutate depends on what its output or scratch memory held"},
    {"mutation/forgets-lesson", "mutate differs in a copy that was saved and loaded"},
    {"mutation/inert", "mutate is inert"},
    {"mutation/throws", "mutate ended in an error", "no gene to spare"},
    {"mutation/exits", "mutate ends the process", "exit status 0\n"},
    {"mutation/trusts-view", "mutate crashes", "it offers no view"},
    {"crossover/skips-gene", "cross leaves part of the second child unwritten", "bits of length 7\n"},
    {"crossover/spoils-parent", "cross modifies the second parent"},
    {"crossover/ignores-parent", "cross ignores a parent"},
    {"crossover/copies", "cross is inert"},
    {"selection/naive-roulette", "select gives an index out of range"},
    {"selection/short-pool", "select leaves part of the pool unwritten", "population:    3\n"},
    {"replacement/past-end", "replace gives an index out of range", "indices below 4\n"},
    {"neighborhood/far-reach", "propose gives a move out of range", "swap(0, 1)"},
    {"ruin/wants-two", "ruin ended in an error", "there is no item 1"},
    {"ruin/removes-nothing", "ruin is inert"},
    {"recreate/skips-items", "recreate ended in an error", "was not put back"},
    {"initializer/skips-last", "initialize leaves part of the genome unwritten"},
    {"repair/unsorts", "repair makes an invalid genome", "permutation of length 2\n"},
    {"acceptance/forgets-level", "accepts differs once it was saved and loaded"},
    {"acceptance/refuses-all", "accepts is inert"},
    {"strategy/divides-by-gap", "make_mutant gives no number", "inf"},
    {"mutation/forgets-children", "mutate differs in a copy that was saved and loaded", "observe("},
    {"problem/other-score", "the scores of the lists do not add up"},
    {"problem/wrong-price", "price differs from what the insertion adds", "last inserted:"},
    {"encoding/invalid-draw", "randomize makes an invalid genome"},
    {"encoding/lossy-text", "the text round trip changes the genome"},
    {"problem/noisy", "evaluate is not repeatable"},
    {"problem/not-a-number", "evaluate ended in an error", "NaN"},
    {"problem/false-best", "a genome beats the best possible objective"},
    {"problem/bad-greedy", "greedy makes an invalid genome", "--n 2\n"},
    {"problem/adjacent-delta", "delta differs from full evaluation\n", "--n 2\n"},
    {"problem/stale-state", "delta differs from full evaluation after apply", "applied:"},
    {"problem/bad-suggestion", "suggest gives a move out of range"},
    {"problem/loses-solutions", "the tree loses", "--n 3\n"},
    {"problem/bad-undo", "pop does not restore the tree"},
    {"problem/cutting-bound", "the bound cuts a solution", "--n 1\n"},
    {"problem/miscounts", "the counter disagrees with enumeration", "24 solutions"},
    {"algorithm/overruns-evals", "overruns --max-evals"},
    {"algorithm/overruns-iterations", "overruns --max-iterations"},
    {"algorithm/evaluates-freely", "evaluates without counting"},
    {"algorithm/false-proof", "claims a proof that is false"},
    {"algorithm/forgets-field", "gives another run after save and load", "saved after:"},
    {"algorithm/one-worker", "start or step ended in an error", "--threads 3"},
    {"algorithm/one-thread", "start or step ended in an error", "away from home"},
    {"algorithm/shares-stream", "gives another run with --threads 3", "in turn, the last indices first"},
};

void expect_caught(const Exhibit& exhibit, const std::string& options = "") {
  const support::Outcome outcome = check("broken", "--only " + exhibit.component + options);
  EXPECT_EQ(outcome.status, 1) << exhibit.component;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("FAULT " + exhibit.component), HasSubstr(": " + exhibit.fault),
                                 HasSubstr(exhibit.detail), HasSubstr("expected:"), HasSubstr("got:")));
}

TEST(Check, CatchesEveryFaultOfTheGallery) {
  for (const Exhibit& exhibit : exhibits) expect_caught(exhibit);
}

TEST(Check, ReportsHangsWithTheirCase) {
  const std::string impatient = " --hang-after 0.25";
  expect_caught({"mutation/spins", "mutate hangs", "permutation of length 1\n"}, impatient);
  expect_caught({"mutation/sleeps", "mutate hangs", "of waiting"}, impatient);
  expect_caught({"algorithm/never-ends", "start or step hangs", "--max-iterations 1\n"}, impatient);
}

TEST(Check, ACrashWhileLoadingIsAFault) {
  const support::Outcome outcome = check("unloadable");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("loading the library crashes"), HasSubstr("no licence file")));
}

TEST(Check, ThePrintedCommandRepeatsTheFinding) {
  const support::Folder folder;
  const support::Path library = folder.path() / "it's $(odd).so";
  std::filesystem::copy_file(gallery("broken"), library);
  const support::Outcome first =
      support::metaopt("check " + support::quote(library) + " --problem adjacent-delta --n 5 --seed 9");
  ASSERT_THAT(first.out, AllOf(HasSubstr("adjacent-delta --n 5\n"), HasSubstr("--seed 9")));
  const std::size_t begin = first.out.find("metaopt check ");
  const support::Outcome again = support::shell(first.out.substr(begin, first.out.find('\n', begin) - begin));
  EXPECT_EQ(again.status, 1);
  EXPECT_EQ(again.out, first.out);
}

TEST(Check, RaisesNoFalseAlarm) {
  const support::Outcome outcome = check("sound", "--weight 2");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("\n16 passed, 0 failed, 0 not checked\n"));
}

/// What a component that passes is told.
std::string notes_on(const std::string& component) {
  const support::Outcome outcome = check("sound", "--only " + component);
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  return outcome.out;
}

TEST(Check, NotesANearMissOfAMembersName) {
  EXPECT_THAT(
      notes_on("problem/misnamed"),
      AllOf(HasSubstr("`violations`; did you mean `violation`?"), HasSubstr("`penalty`; did you mean `violation`?"),
            HasSubstr("`threadsafe`; did you mean `thread_safe`?"), HasSubstr("`minimize`; did you mean `maximize`?")));
  EXPECT_THAT(notes_on("problem/misnamed"),
              AllOf(HasSubstr("`alows`; did you mean `allows`?"), HasSubstr("its tree has no member `bound`")));
  EXPECT_THAT(notes_on("mutation/misnamed"), HasSubstr("`learns`; did you mean `learn`?"));
  EXPECT_THAT(notes_on("algorithm/misnamed"), HasSubstr("`reports`; did you mean `report`?"));
}

TEST(Check, NotesARecommendationThatNamesNoSetting) {
  const std::string unknown = "', which is no setting of any loaded algorithm";
  EXPECT_THAT(
      notes_on("problem/misnamed"),
      AllOf(HasSubstr("'ga.populaton" + unknown + "; did you mean ga.population?"),
            HasSubstr("'tabbu.tenure" + unknown + "; did you mean tabu.tenure?"), HasSubstr("'ga.tenure" + unknown)));
  EXPECT_THAT(notes_on("mutation/misnamed"), HasSubstr("'neighbourhood" + unknown + "; did you mean neighborhood?"));
}

TEST(Check, HasNoNoteOnNamesThatAreRight) { EXPECT_THAT(notes_on("problem/well-named"), Not(HasSubstr("note:"))); }

TEST(Check, AProblemThatNeedsOptionsNamesThem) {
  const support::Outcome outcome = check("sound", "--only problem/walled");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("after the library: --weight\n"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("FAULT")));
}

TEST(Check, TakesTheParametersOfOneComponent) {
  EXPECT_THAT(check("sound", "--only mutation/seldom:rate=0").out, HasSubstr("mutate is inert"));
  EXPECT_THAT(check("sound", "--only mutation/seldom:speed=0").err, HasSubstr("no parameter 'speed'"));
  const std::string ga = "check " + support::quote(support::build_folder() / "lib" / "metaopt" / "ga.so");
  const support::Outcome outcome = support::metaopt(ga + " --only algorithm/ga:selection=absent");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("unknown selection 'absent'"));
}

TEST(Check, RefusesBadUsage) {
  const support::Folder folder;
  const std::string sound = "check " + support::quote(gallery("sound"));
  EXPECT_TRUE(support::refused("check", "needs a library"));
  EXPECT_TRUE(support::refused("check " + folder.write("notes.so", "text"), "not a shared library"));
  EXPECT_TRUE(support::refused("check " + support::quote(folder.path() / "absent.so"), "No such file"));
  EXPECT_TRUE(support::refused(sound + " --only mutation/absent", "mutation/seldom"));
  EXPECT_TRUE(support::refused(sound + " --wieght 2", "did you mean --weight"));
  EXPECT_TRUE(support::refused(sound + " --seed -1", "--seed must be"));
}

/// Checks the library that each subfolder of `folder` is built into.
void expect_all_pass(const std::string& folder) {
  std::size_t libraries = 0;
  for (const auto& entry : std::filesystem::directory_iterator(support::source_folder() / folder)) {
    const std::string name = entry.path().filename();
    if (!std::filesystem::exists(entry.path() / "plugin.cpp") || name == "external" || name == "minizinc")
      continue;                        // which need a model
    if (name == "declared") continue;  // an engine for models, and no component
    ++libraries;
    const support::Path library = support::build_folder() / "lib" / "metaopt" / (name + ".so");
    const support::Outcome outcome = support::metaopt("check " + support::quote(library));
    EXPECT_EQ(outcome.status, 0) << name;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr(" 0 failed, 0 not checked\n"), Not(HasSubstr("note:"))));
  }
  EXPECT_GT(libraries, 4U);
}

TEST(Check, EveryBuiltInAlgorithmPasses) { expect_all_pass("plugins/algorithms"); }
TEST(Check, EveryBuiltInOperatorPasses) { expect_all_pass("plugins/operators"); }
TEST(Check, EveryBuiltInProblemPasses) { expect_all_pass("problems"); }

}  // namespace check_test
