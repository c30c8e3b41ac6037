"""A PySpark DataFrame as a site's table in a study.

In each round the executors add up their partitions, one more task merges those subtotals, and the
driver gets that one sum and encrypts it. Spark does all the scheduling, retries included. Every
executor needs this same release of Quintet.
"""

from collections.abc import Iterator
from typing import Unpack

try:
    import pyarrow
    from pyspark import TaskContext
    from pyspark.sql import DataFrame
except ImportError as error:
    raise ImportError("quintet.spark needs the extra `spark`: PySpark and PyArrow") from error

from . import _native
from ._layout import Layout, declared

__all__ = ["Table"]

_SUBTOTAL = "subtotal binary"


class Table:
    """A DataFrame whose rows stay on the executors. A study wraps a bare DataFrame in this itself.

    It is evaluated once in each round, and refused if it does not give the same rows each time.
    """

    def __init__(self, frame: DataFrame, **layout: Unpack[Layout]) -> None:
        if not isinstance(frame, DataFrame):
            kind = f"{type(frame).__module__}.{type(frame).__name__}"
            raise TypeError(f"expected a pyspark.sql.DataFrame, as from to_spark(), not {kind}")
        self._frame, self._layout = frame, layout

    def __repr__(self) -> str:
        return f"quintet.spark.Table({self._frame.columns})"

    def _source(self, shared: Layout) -> _native.Source:
        layout: Layout = {**shared, **self._layout}
        # A bad keyword is refused here, and not in every task.
        declared(layout)
        names = self._frame.columns
        # Spark's names ignore letter case, and give dots a meaning.
        numbered = self._frame.toDF(*(f"c{at}" for at in range(len(names))))

        def run(task: bytes, columns: list[int]) -> bytes:
            used = numbered.select([f"c{at}" for at in columns])
            partitions = used.mapInArrow(lambda rows: _add_up(task, layout, rows), _SUBTOTAL)
            merged = partitions.repartition(1).mapInArrow(_merge, _SUBTOTAL).collect()
            # That is one row, or none if Spark finds that the table is empty.
            return _native.merge(bytes(row[0]) for row in merged)

        return _native.Source.cluster(names, run)


def _add_up(
    task: bytes, layout: Layout, batches: Iterator[pyarrow.RecordBatch]
) -> Iterator[pyarrow.RecordBatch]:
    """It yields only at the partition's end, so an attempt that fails leaves nothing to count."""
    context = TaskContext.get()
    assert context is not None
    partition, threads = context.partitionId(), max(1, int(context.cpus()))
    yield _batch(_native.add_up(task, partition, iter(batches), declared(layout), threads))


def _merge(batches: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
    yield _batch(_native.merge(it.as_py() for batch in batches for it in batch.column(0)))


def _batch(subtotal: bytes) -> pyarrow.RecordBatch:
    return pyarrow.record_batch({"subtotal": pyarrow.array([subtotal], pyarrow.binary())})
