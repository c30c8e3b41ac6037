from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


class Table:
    """Figures in named columns. What is undefined or not shown is `None`."""

    def __init__(self, names: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
        self._names, self._rows = names, rows

    def __len__(self) -> int:
        return len(self._rows)

    def to_dict(self) -> dict[str, list[Any]]:
        """A list for each column."""
        return {name: [row[at] for row in self._rows] for at, name in enumerate(self._names)}

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame(self.to_dict())

    def to_polars(self) -> "polars.DataFrame":
        import polars

        return polars.DataFrame(self.to_dict())

    def to_arrow(self) -> "pyarrow.Table":
        import pyarrow

        return pyarrow.table(self.to_dict())

    def __repr__(self) -> str:
        return f"<Table of {len(self)} row(s): {', '.join(self._names)}>"

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Sequence[Any]) -> str:
            return "<tr>" + "".join(f"<{tag}>{_shown(it)}</{tag}>" for it in cells) + "</tr>"

        body = "".join(line("td", row) for row in self._rows)
        return f"<table><thead>{line('th', self._names)}</thead><tbody>{body}</tbody></table>"


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.8g}"
    return "" if value is None else escape(str(value))
