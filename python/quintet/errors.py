"""What Quintet raises, besides the built-in exceptions for files and for bad arguments."""


class Error(Exception):
    """The base of Quintet's own exceptions."""


class TableError(Error):
    """A table is malformed, allows two readings, or does not fit the plan."""


class StatsError(Error):
    """The statistics that were asked for cannot be given."""


class PlanError(Error):
    """A study's plan has mistakes. The message gives each with its line."""


class StudyError(Error):
    """A study cannot go on, or has no such figures."""


class SchemeError(Error):
    """The encryption scheme refused an operation, or no parameters fit."""


class NoiseError(SchemeError):
    """The result might not decrypt correctly."""


class RangeError(SchemeError):
    """A value is outside its declared range, or an exact result might wrap around."""


class MissingKeyError(SchemeError):
    """The operation needs an evaluation key that is not at hand."""


class StoredDataError(SchemeError):
    """Bytes are damaged, or hold something else."""


class QuintetWarning(UserWarning):
    """Something to check about a plan or a table."""
