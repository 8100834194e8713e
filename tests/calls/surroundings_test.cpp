// What a program inherits, and what is left when it has gone.

#include "model_fixture.hpp"

namespace surroundings_test {

using testing::HasSubstr;

TEST_F(ExternalModel, AProgramIgnoresNoSignalThatMetaoptDoes) {
  // The first 28 signals; the C library keeps some later ones for itself.
  write_model("echo $(( 0x$(sed -n 's/^SigIgn:.*\\(.\\{7\\}\\)$/\\1/p' /proc/$$/status) ))");
  EXPECT_EQ(result_of("trap '' PIPE INT HUP; " + run("--max-evals 1"))["objective"], 0);
}

TEST_F(ExternalModel, AProgramKnowsOfNoLauncherButKeepsTheUsersSettings) {
  write_model("env | grep -E '^(OMPI|PMI)' | sort >seen; echo 1");
  const std::string variables = "OMPI_COMM_WORLD_SIZE=1 OMPI_MCA_ess=pmi PMIX_RANK=0 PMI_FD=5 OMPI_MCA_btl=self ";
  result_of("env -i PATH=\"$PATH\" " + variables + run("--max-evals 1"));
  EXPECT_THAT(lines("seen"), testing::ElementsAre("OMPI_MCA_btl=self"));
}

TEST_F(ExternalModel, NoCallFailsForWantOfFiles) {
  write_model("sleep 0.1; echo 1", "workers = 40\nretries = 0");
  for (const std::string limit : {"-Sn", "-n"}) {
    const support::Outcome outcome = shell("ulimit " + limit + " 200; " + run("--algo random --max-evals 40 --json"));
    EXPECT_EQ(support::Json::parse(outcome.out)["failures"], 0);
    EXPECT_EQ(outcome.err.find("ulimit -n") != std::string::npos, limit == "-n") << outcome.err;
  }
}

TEST_F(ExternalModel, ScratchFoldersGoAfterAKill) {
  folder_.write("model.sh", "touch \"$1/mesh\" begun; sleep 1000");
  write_file(R"(command = ["sh", "model.sh", "{scratch}"])", "", two_integers);
  const support::Outcome outcome = shell("mkdir temporary; TMPDIR=$PWD/temporary " + run("") + R"( &
until [ -e begun ]; do sleep 0.01; done; find temporary -name mesh; kill -9 $!
timeout 60 sh -c 'until rmdir temporary; do sleep 0.01; done')");
  EXPECT_THAT(outcome.out, HasSubstr("mesh"));
  EXPECT_EQ(outcome.status, 0);
}

TEST_F(ExternalModel, AFailureToStartGetsTheAdviceThatFits) {
  for (const auto& [text, mode, advice] : {std::tuple("#!/bin/sh\n", "-x", "make it executable"),
                                           {"echo 1\n", "+x", "begin it with #!"},
                                           {"#!/bin/sh\r\necho 1\r\n", "+x", "the interpreter that it names"}}) {
    folder_.write("program", text);
    write_file(R"(command = ["./program"])", "", two_integers);
    EXPECT_THAT(shell(std::string("chmod ") + mode + " program; " + run("--max-evals 1")).err, HasSubstr(advice));
  }
}

}  // namespace surroundings_test
