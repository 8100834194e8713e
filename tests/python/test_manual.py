import re
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"


@pytest.mark.parametrize("page", ["python.md", "declared.md", "declared-routes.md", "declared-schedules.md",
                                  "coming-from.md"])
def test_the_examples_run_and_print_what_the_page_shows(page, capsys):
    names, printed = {}, ""
    text = (DOCS / page).read_text().partition("## In C++")[0]
    blocks = re.findall(r"^```(python|text)\n(.*?)^```", text, re.M | re.S)
    assert len(blocks) > 5
    for language, block in blocks:
        if re.match("(from|import) (scipy|optuna|pymoo)", block):
            continue
        if language == "python":
            exec(block, names)
            printed = capsys.readouterr().out
        else:
            assert printed.strip() == block.strip()
