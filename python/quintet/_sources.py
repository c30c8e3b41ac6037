"""From what a user holds to a table that the library can read."""

import sys
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, Union

from . import _native
from ._layout import Layout, declared
from ._paths import FilePath, expanded, is_path
from .errors import TableError

if TYPE_CHECKING:
    from . import spark


class Frame(Protocol):
    """A pandas, Polars or Arrow table, or anything else with Arrow's C stream."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


TableLike: TypeAlias = Union[FilePath, Frame, "spark.Table"]


def source(table: Any, layout: Layout) -> _native.Source:
    if is_path(table):
        return _native.Source.file(expanded(table), declared(layout))
    # Spark's frames have the C stream too, and it would bring every row to the driver.
    modules = [kind.__module__ for kind in type(table).__mro__]
    if any(it.partition(".")[0] == "pyspark" or it == "quintet.spark" for it in modules):
        from . import spark

        return (table if isinstance(table, spark.Table) else spark.Table(table))._source(layout)
    if not hasattr(table, "__arrow_c_stream__"):
        kind = type(table).__name__
        raise TypeError(f"expected a path, or a pandas, Polars, Arrow or Spark table, not {kind}")
    if (polars := sys.modules.get("polars")) and isinstance(table, polars.DataFrame):
        # Polars exports its type for nulls alone with a buffer that Arrow does not allow.
        table = table.cast({polars.Null: polars.Boolean})
    settings = declared(layout)
    try:
        return _native.Source.frame(table, settings)
    except (ValueError, TypeError, NotImplementedError, OverflowError) as error:
        raise TableError(f"this cannot be read as an Arrow table: {error}") from error


def without_index(table: Any, but: list[str | None]) -> Any:
    """pandas exports a named index as a column, where it would count as a variable."""
    if not (pandas := sys.modules.get("pandas")) or not isinstance(table, pandas.DataFrame):
        return table
    labels = [at for at, name in enumerate(table.index.names) if name is None or name not in but]
    return table.reset_index(level=labels, drop=True) if labels else table
