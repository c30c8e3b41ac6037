"""The steps that need no other party."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Unpack

from .. import _native
from .._layout import Layout
from .._paths import FilePath, is_path
from .._sources import Frame, TableLike, source
from ..errors import QuintetWarning
from ._events import tell
from ._plan import Plan, loaded
from ._report import Report


def draft(table: FilePath | Frame, **layout: Unpack[Layout]) -> Plan:
    """A commented plan to start from. Read it before other sites see it."""
    return Plan(_native.draft(source(table, layout)))


@dataclass(frozen=True, repr=False)
class Checked:
    """What a table holds that fits its plan. No guard has seen it, so it is for that site alone."""

    rows: int
    dropped: int
    missing: dict[str, int]
    levels: dict[str, dict[str, int]]
    _text: str

    def __repr__(self) -> str:
        return self._text


def check(
    plan: Plan | FilePath, table: TableLike, site: str | None = None, **layout: Unpack[Layout]
) -> Checked:
    """Finds the mistakes in a plan and in one site's table. It sends nothing.

    The plan's settings for `site` apply. A file's site is by default its name.
    """
    if site is None:
        site = _native.site_names([table])[0] if is_path(table) else ""
    found = _native.check(loaded(plan), site, source(table, layout))
    for text in found["warnings"]:
        warnings.warn(text, QuintetWarning, stacklevel=2)
    levels = {name: dict(counts) for name, counts in found["levels"]}
    return Checked(found["rows"], found["dropped"], dict(found["missing"]), levels, found["text"])


def simulate(
    plan: Plan | FilePath,
    tables: Mapping[str, TableLike] | Iterable[TableLike],
    **layout: Unpack[Layout],
) -> Report:
    """Plays every party in this process, with real keys and every guard.

    `tables` maps each site's name to its table. In a list, a file takes its own name, and any other
    table is `site 1`, `site 2` and so on, by its place.
    """
    inner = loaded(plan)
    sites = [(name, source(table, layout)) for name, table in _named(tables)]
    return Report(_native.simulate(inner, sites, tell))


def _named(tables: Any) -> list[tuple[str, Any]]:
    if isinstance(tables, Mapping):
        return list(tables.items())
    # To iterate over a frame would give its columns, or fetch a cluster's rows.
    if is_path(tables) or hasattr(type(tables), "columns") or not isinstance(tables, Iterable):
        raise TypeError("expected a table for each site, in a dict or a list")
    tables = list(tables)
    stems = iter(_native.site_names([it for it in tables if is_path(it)]))
    return [(next(stems) if is_path(it) else f"site {at}", it) for at, it in enumerate(tables, 1)]
