"""The metaopt command of a wheel. It is outside the package, since importing NumPy takes longer than a short run."""

import importlib.util
import os
import signal
import sys


def main() -> None:
    package = importlib.util.find_spec("metaopt")
    # After `pip install -e`, the package has two folders.
    folders = package.submodule_search_locations or [] if package else []
    programs = [path for folder in folders if os.path.exists(path := os.path.join(folder, "bin", "metaopt"))]
    if not programs:
        sys.exit("metaopt: error: the Python package metaopt is missing; install it again")
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(programs[0], ["metaopt", *sys.argv[1:]])
