import json
import warnings
from collections.abc import Callable, Iterable
from html import escape
from typing import Any, Unpack

from . import _native
from ._layout import Layout, texts
from ._paths import FilePath
from ._sources import Frame, source, without_index
from ._tables import Table
from .errors import QuintetWarning


class Statistics:
    """What `stats` gives. With `by`, its tables start with `group` and `overall`."""

    skipped: list[str]
    """The columns that got no figures, each with the reason."""
    dropped_rows: int
    """The rows that were left out because they were not complete."""

    def __init__(self, summary: dict[str, Any]) -> None:
        self._json, self._text = summary["json"], summary["text"]
        self.skipped, self.dropped_rows = summary["skipped"], summary["dropped_rows"]

    def to_dict(self) -> dict[str, Any]:
        """What `quintet stats --json` prints. Each `sum` is an exact decimal in a string."""
        figures: dict[str, Any] = json.loads(self._json)
        return figures

    @property
    def columns(self) -> Table:
        """Each column's count, sum, mean, variance and standard deviation."""
        return self._table(
            ["name", "count", "sum", "mean", "variance", "std_dev"],
            lambda it: [{**column, "sum": float(column["sum"])} for column in it["columns"]],
        )

    @property
    def pairs(self) -> Table:
        """Each pair's covariance and correlation. It has no rows without `covariance=True`."""
        return self._table(["a", "b", "count", "covariance", "correlation"], lambda it: it["pairs"])

    @property
    def fit(self) -> Table:
        """The terms of the least-squares fit. It has no rows without `fit`."""
        return self._table(["term", "coefficient", "std_error", "count", "r_squared"], _terms)

    def _table(self, names: list[str], records: Callable[[Any], list[dict[str, Any]]]) -> Table:
        whole = self.to_dict()
        rows = [
            {**record, "group": part.get("level"), "overall": part is whole}
            for part in [whole, *whole.get("groups", [])]
            for record in records(part)
        ]
        names = ["group", "overall", *names] if "groups" in whole else names
        return Table(names, [[row[name] for name in names] for row in rows])

    def _notes(self) -> list[str]:
        notes = [f"Skipped {', '.join(self.skipped)}"] if self.skipped else []
        return notes + [f"Dropped {self.dropped_rows} incomplete row(s)"] * (self.dropped_rows > 0)

    def __repr__(self) -> str:
        return "\n\n".join([self._text, *self._notes()])

    def _repr_html_(self) -> str:
        tables = [it._repr_html_() for it in (self.columns, self.pairs, self.fit) if it]
        return "".join(tables + [f"<p>{escape(note)}</p>" for note in self._notes()])


def _terms(figures: dict[str, Any]) -> list[dict[str, Any]]:
    if not (fit := figures.get("fit")):
        return []
    terms = [("(intercept)", fit["intercept"], fit["intercept_std_error"])]
    terms += [(name, value, fit["std_errors"][name]) for name, value in fit["coefficients"].items()]
    return [{**fit, "term": it[0], "coefficient": it[1], "std_error": it[2]} for it in terms]


def stats(
    table: FilePath | Frame,
    *,
    columns: str | Iterable[str] | None = None,
    by: str | None = None,
    levels: Iterable[str | float] | None = None,
    covariance: bool = False,
    fit: str | None = None,
    complete_rows: bool = False,
    **layout: Unpack[Layout],
) -> Statistics:
    """Encrypts a table, computes its exact statistics and decrypts them, all in this process.

    `columns` defaults to every numeric one. `by` gives the figures for each level of a column too,
    and `levels` lists those in order. `fit` names a column to fit on the others by least squares,
    and drops incomplete rows as `complete_rows` does.
    """
    if levels is not None and by is None:
        raise TypeError("levels needs by")
    request = {
        "columns": None if columns is None else texts(columns),
        "by": by,
        "levels": None if levels is None else texts(levels),
        "covariance": covariance,
        "fit": fit,
        "complete_rows": complete_rows,
    }
    if columns is None:
        table = without_index(table, but=[by, fit])
    summary = _native.stats(source(table, layout), request)
    for text in summary["warnings"]:
        warnings.warn(text, QuintetWarning, stacklevel=2)
    return Statistics(summary)
