import doctest
import re
import shutil

from support import CLINIC, ROOT, TRIAL


def test_the_manuals_code_runs_and_prints_what_it_shows(spark, tmp_path, monkeypatch):
    shutil.copytree(TRIAL, tmp_path, dirs_exist_ok=True)
    shutil.copy(CLINIC, tmp_path)
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs/python.md"
    text = page.read_text()
    assert "```python" not in text
    # A fence would pass for the last line of an output.
    test = doctest.DocTestParser().get_doctest(re.sub("(?m)^```.*", "", text), {}, "", str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    outcome = doctest.DocTestRunner(optionflags=flags).run(test)
    assert outcome.failed == 0 and outcome.attempted == text.count("\n>>> ")
