import runpy
from pathlib import Path


def test_a_script_written_for_an_earlier_release_still_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(Path(__file__).parents[1] / "frozen" / "script_2.py"))
    assert (tmp_path / "run.html").exists()


def test_a_script_with_declared_models_and_tuning_still_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(Path(__file__).parents[1] / "frozen" / "script_3.py"))
    assert (tmp_path / "tuned" / "report.html").exists()
