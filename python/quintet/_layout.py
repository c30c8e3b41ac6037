from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypedDict

from . import _native


class Layout(TypedDict, total=False):
    """The keywords that say how a table is written, where it is in doubt.

    Each means what the command line's option of that name does. Those for text and workbooks have
    no effect on a frame.
    """

    sheet: str | int
    encoding: str
    separator: Literal["comma", "semicolon", "tab", "bar", "spaces", "none", ",", ";", "\t", "|"]
    quotes: Literal["enclose", "text"]
    decimal_mark: Literal["point", "comma", ".", ","]
    header_line: int
    row_names: bool
    skip_rows: int
    skip_lines: list[int]
    skip_comments: bool
    all_rows: bool
    missing: str | float | list[str | float]
    round: int
    join_spellings: bool


def texts(items: object, decimal_mark: str = ".") -> list[str]:
    """One name or code, or several. A number is spelt with `decimal_mark`."""
    several = items if isinstance(items, Iterable) and not isinstance(items, str) else [items]
    return [
        str(it) if isinstance(it, str) else str(it).replace(".", decimal_mark) for it in several
    ]


def declared(layout: Layout) -> _native.Layout:
    keywords: dict[str, Any] = dict(layout)
    if (codes := keywords.get("missing")) is not None:
        if isinstance(codes, Iterator):
            raise TypeError("missing is read for each table, so give a list and not an iterator")
        mark = "," if keywords.get("decimal_mark") in ("comma", ",") else "."
        keywords["missing"] = texts(codes, mark)
    return _native.Layout(keywords)
