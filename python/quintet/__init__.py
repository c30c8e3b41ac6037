"""Pooled studies and exact statistics on encrypted data.

`stats` summarises one table under encryption, `study` pools several sites' tables, `bv_rlwe`
computes on encrypted NumPy arrays, and `spark` keeps a site's rows in its cluster.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import study
from ._layout import Layout
from ._native import __version__
from ._stats import Statistics, stats
from ._tables import Table
from .errors import (
    Error,
    MissingKeyError,
    NoiseError,
    PlanError,
    QuintetWarning,
    RangeError,
    SchemeError,
    StatsError,
    StoredDataError,
    StudyError,
    TableError,
)

__all__ = [
    "Error",
    "Layout",
    "MissingKeyError",
    "NoiseError",
    "PlanError",
    "QuintetWarning",
    "RangeError",
    "SchemeError",
    "Statistics",
    "StatsError",
    "StoredDataError",
    "StudyError",
    "Table",
    "TableError",
    "__version__",
    "stats",
    "study",
]

if TYPE_CHECKING:
    from . import bv_rlwe as bv_rlwe
    from . import spark as spark
else:

    def __getattr__(name: str) -> object:
        # PySpark is optional, and NumPy starts threads that would take the command line's signals.
        if name in ("bv_rlwe", "spark"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
