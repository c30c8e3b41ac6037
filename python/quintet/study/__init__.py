"""Studies over several sites' tables, with no server, and nobody seeing one site's totals.

A table is a path, a pandas, Polars or Arrow table, or a Spark DataFrame. A plan is a `Plan`, or the
path of one. Progress goes to the logger `quintet`, at the level INFO.
"""

from ._alone import Checked, check, draft, simulate
from ._apart import Party, Status, Turn, init, report, status
from ._plan import Plan
from ._report import Report

__all__ = [
    "Checked",
    "Party",
    "Plan",
    "Report",
    "Status",
    "Turn",
    "check",
    "draft",
    "init",
    "report",
    "simulate",
    "status",
]
