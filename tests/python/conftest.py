import json
import os
import signal
import subprocess
from pathlib import Path

import metaopt
import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_ctrl_c():
    """A shell starts a background job with SIGINT ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def command():
    """Runs the command line, and gives its JSON or else its error."""
    def run(arguments):
        program = Path(metaopt.__file__).parent / "bin" / "metaopt"
        done = subprocess.run([program, *arguments.split(), "--json"], capture_output=True, text=True)
        return json.loads(done.stdout) if done.returncode == 0 else done.stderr.strip()
    return run


@pytest.fixture
def plugins():
    return Path(os.environ["TEST_PLUGINS"])
