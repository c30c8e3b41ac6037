"""A study among parties who share only a folder."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NoReturn, Unpack

from .. import _native
from .._layout import Layout, texts
from .._paths import FilePath, expanded
from .._sources import TableLike, source
from ._events import tell
from ._plan import Plan, loaded
from ._report import Report


def init(plan: Plan | FilePath, parties: Iterable[str], folder: FilePath) -> None:
    """Proposes a study, by putting its plan and its parties in the shared folder."""
    _native.init(loaded(plan), [it.strip() for it in texts(parties)], expanded(folder), tell)


@dataclass(frozen=True, repr=False)
class Turn:
    """How far one run of a party came."""

    fingerprint: str | None
    """Once all have joined. Compare it with the others by another route, such as a call."""
    needs_approval: bool
    waiting: str | None
    """What it waits for, in words, until it has the report."""
    report: Report | None

    def __repr__(self) -> str:
        lines = [f"fingerprint: {self.fingerprint}"] if self.fingerprint else []
        lines.append(self.waiting or "The study is finished: see this turn's `report`")
        if self.needs_approval:
            lines.append(
                "Compare it with every other party by another route, such as a call, "
                "and then run again with approve=FINGERPRINT"
            )
        return "\n".join(lines)


class Party:
    """One party of a study. Without a table it is an analyst, and its first run settles that.

    `state` is its private folder, outside the shared one. That holds all that it needs between
    runs, so Python and the command line can take turns for the same party.
    """

    def __init__(
        self,
        folder: FilePath,
        name: str,
        state: FilePath,
        table: TableLike | None = None,
        **layout: Unpack[Layout],
    ) -> None:
        if table is None and layout:
            raise TypeError(
                f"{', '.join(layout)} needs a table; without one, a party is an analyst"
            )
        self.folder, self.state = (Path(expanded(it)).absolute() for it in (folder, state))
        self.name = name.strip()
        if isinstance(table, str | PathLike):
            table = Path(expanded(table)).absolute()
        self._table = None if table is None else source(table, layout)

    def run(self, *, approve: str | None = None, wait: bool = False) -> Turn:
        """Does every step that it can. It is always safe to stop it, and to run it again.

        Until a run is given the fingerprint to `approve`, the party makes no key and sends no
        total, and what approval would allow is printed to standard error. With `wait`, it stays
        for as long as it awaits the others' files.
        """
        request = {
            "folder": self.folder,
            "name": self.name,
            "state": self.state,
            "table": self._table,
            "approve": approve,
            "wait": wait,
        }
        turn = _native.run(request, tell)
        return Turn(**{**turn, "report": turn["report"] and Report(turn["report"])})

    def __repr__(self) -> str:
        return f"<Party {self.name!r} in {str(self.folder)!r}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a party does not pickle; make it again from its folder, name and state")


@dataclass(frozen=True, repr=False)
class Status:
    """Where a study stands, from the names of the files in its folder."""

    title: str
    parties: list[str]
    awaited: list[str]
    finished: bool
    _text: str

    def __repr__(self) -> str:
        return self._text


def status(folder: FilePath) -> Status:
    """Says which round a study is in, and who is awaited."""
    found = _native.status(expanded(folder))
    return Status(_text=found.pop("text"), **found)


def report(state: FilePath) -> Report:
    """The report of a finished study, from a party's private folder."""
    return Report(_native.report(expanded(state)))
