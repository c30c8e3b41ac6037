import csv
import io
import json
from html import escape
from typing import Any

from .. import _native
from .._paths import FilePath, expanded
from .._tables import Table
from ..errors import StudyError

_TEXT_COLUMNS = {"variable", "group", "level", "test", "term", "formula", "analysis", "rows_that"}
_TEXT_COLUMNS |= {"result", "reason", "small_cells", "remedy"}


class Report:
    """A study's figures. Every party has the same."""

    def __init__(self, inner: _native.Publication) -> None:
        self._inner, self._files = inner, dict(inner.files)

    def to_dict(self) -> dict[str, Any]:
        """What `quintet study report --json` prints."""
        figures: dict[str, Any] = json.loads(self._inner.json)
        return figures

    def to_html(self) -> str:
        """The page `report.html`."""
        return self._files["report.html"]

    def write(self, folder: FilePath, *, force: bool = False) -> None:
        """Writes that page, each table as CSV and each plot as SVG.

        They replace an earlier report's files, but others, and edited ones, only with `force`.
        """
        self._inner.write(expanded(folder), force)

    @property
    def analyses(self) -> list[str]:
        """Their names, in the plan's order."""
        return [it["name"] for it in self.to_dict()["analyses"]]

    def table(self, analysis: str, part: str | None = None) -> Table:
        """The main table of an analysis, or one of its other parts.

        Those are `histograms` for a description, `fit` for a model, and `curves` and `at-risk` for
        survival. An analysis that was withheld, or not fitted, raises `StudyError` with the reason.
        """
        names = self.analyses
        if analysis not in names:
            raise KeyError(f"no analysis is named {analysis!r}; there are {names}")
        number = names.index(analysis) + 1
        own = [it.removesuffix(".csv") for it in self._files if it.endswith(".csv")]
        own = [it for it in own if it.partition("-")[0].lstrip("0") == str(number)]
        if not own:
            absent = self.not_shown.to_dict()
            rows = zip(absent["analysis"], absent["reason"], absent["remedy"], strict=True)
            reasons = [f"{why} {remedy or ''}" for name, why, remedy in rows if name == analysis]
            raise StudyError(f"{analysis!r} has no figures. {' '.join(reasons)}".strip())
        parts = {it.removeprefix(own[0]).removeprefix("-") or None: it for it in own}
        if part not in parts:
            raise KeyError(f"{analysis!r} has no part {part!r}; there are {list(parts)[1:]}")
        return _table(self._files[f"{parts[part]}.csv"])

    @property
    def rows(self) -> Table:
        """The rows that the study and each analysis used and lost."""
        return _table(self._files["rows.csv"])

    @property
    def not_shown(self) -> Table:
        """What was withheld or could not be fitted, with the reason and the remedy."""
        nothing = "analysis,variable,result,reason,small_cells,remedy"
        return _table(self._files.get("not-shown.csv", nothing))

    def __repr__(self) -> str:
        return self._inner.text

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles away from the notebook's.
        style = "width: 100%; height: 640px; border: 1px solid #ccc; resize: vertical"
        return f'<iframe sandbox style="{style}" srcdoc="{escape(self.to_html())}"></iframe>'

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._inner.to_bytes(),)


def _restore(data: bytes) -> Report:
    return Report(_native.Publication.from_bytes(data))


def _table(sheet: str) -> Table:
    """A party keeps its report as these sheets, which have every digit of each figure."""
    names, *rows = csv.reader(io.StringIO(sheet))
    return Table(names, [list(map(_cell, names, row)) for row in rows])


def _cell(column: str, text: str) -> str | float | None:
    if not text:
        return None
    if column in _TEXT_COLUMNS:
        # The sheet has an apostrophe before whatever a spreadsheet would take for a formula.
        return text.removeprefix("'")
    return int(text) if text.isdecimal() else float(text)
