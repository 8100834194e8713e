import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def with_the_prefix(tmp_path, monkeypatch):
    if not shutil.which("minizinc"):
        pytest.skip("MiniZinc is not installed")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{os.environ['PREFIX']}/bin", prepend=":")
    monkeypatch.setenv("MZN_SOLVER_PATH", f"{os.environ['PREFIX']}/share/minizinc/solvers")


@pytest.fixture
def run():
    """Saves a model, and gives what a command with that as its last word prints: its errors, if it fails."""
    def run(command, text, name="model.mzn"):
        Path(name).write_text(text)
        done = subprocess.run([*command.split(), name], capture_output=True, text=True, timeout=120)
        return done.stdout if done.returncode == 0 else f"status {done.returncode}: {done.stderr}"
    return run
