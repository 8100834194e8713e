"""The metaopt command of a wheel. It is outside the package, since importing NumPy takes longer than a short run."""

import importlib.util
import os
import signal
import sys


def main() -> None:
    package = importlib.util.find_spec("metaopt")
    if package is None or package.origin is None:
        sys.exit("metaopt: error: the Python package metaopt is missing; install it again")
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(package.origin), "bin", "metaopt"), ["metaopt", *sys.argv[1:]])
