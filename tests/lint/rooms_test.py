"""Runs rooms.py on small trees, with and without each kind of fault."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOUND = {
    "framework/include/metaopt/rng.hpp": "#include <vector>",
    "framework/base/files.hpp": "#include <metaopt/rng.hpp>",
    "framework/base/files.cpp": '#include "base/files.hpp"',
    "framework/base/clock.hpp": '#include "files.hpp"',
    "framework/host/parallel/jobs.hpp": '#include "base/clock.hpp"',
    "framework/cluster/ranks.hpp": '#include "host/parallel/jobs.hpp"',
    "framework/cli/commands/solve.hpp": '#include "cluster/ranks.hpp"',
    "plugins/algorithms/ga/plugin.cpp": '#include <metaopt/rng.hpp>\n#include "breeder.hpp"',
    "plugins/algorithms/ga/breeder.hpp": "",
    "problems/tsp/moves/state.hpp": '#include "tsp/map.hpp"',
    "problems/tsp/map.hpp": "",
}


def check(files: dict[str, str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as root:
        for name, text in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        command = [sys.executable, str(Path(__file__).with_name("rooms.py")), root]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class Rooms(unittest.TestCase):
    def test_a_sound_tree_passes(self) -> None:
        done = check(SOUND)
        self.assertEqual((done.returncode, done.stdout), (0, "rooms: 0 faults\n"))

    def test_an_empty_tree_fails(self) -> None:
        self.assertEqual(check({}).returncode, 1)

    def test_each_fault_is_named(self) -> None:
        for file, header, message in (
            ("framework/host/parallel/pool.cpp", "cluster/ranks.hpp", "not include framework/cluster/ranks"),
            ("framework/include/metaopt/score.hpp", "../../base/files.hpp", "not include framework/base/files.hpp"),
            ("framework/embed/solver.cpp", "cli/commands/solve.hpp", "not include framework/cli/commands/solve.hpp"),
            ("problems/qap/plugin.cpp", "base/files.hpp", "not include framework/base/files.hpp"),
            ("problems/qap/plugin.cpp", "tsp/map.hpp", "not include problems/tsp/map.hpp"),
            ("plugins/algorithms/ils/plugin.cpp", "../ga/breeder.hpp", "not include plugins/algorithms/ga/breeder.hpp"),
            ("framework/host/stray.cpp", "base/files.hpp", "stray.cpp is in no room"),
            ("framework/base/files.cpp", "base/clock.hpp", "cycle: .*base/files -> framework/base/clock"),
        ):
            with self.subTest(file=file, header=header):
                done = check(SOUND | {file: f'#include "{header}"'})
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stdout, message + ".*\nrooms: 1 faults")


if __name__ == "__main__":
    unittest.main()
