"""Times a study with one site on Spark: `python benches/spark.py ROWS...`, on Linux.

It needs the package with its extra `spark`, and about 5 bytes of temporary disk for each row.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from pyspark.sql import SparkSession

from quintet import study

PLAN = """version = 1
max_rows = 2_000_000_000
[variables]
arm = { type = "category", levels = ["placebo", "drug"] }
age = { type = "number", min = 18, max = 100 }
weight = { type = "number", min = 30, max = 200, decimals = 1 }
systolic = { type = "number", min = 60, max = 250 }
[[analyses]]
name = "Baseline"
kind = "describe"
variables = ["age", "weight", "systolic"]
by = "arm"
[[analyses]]
name = "Pressure"
kind = "linear"
formula = "systolic ~ arm + age + weight"
"""
COLUMNS = [
    "if(pmod(hash(id, 1), 2) = 0, 'placebo', 'drug') as arm",
    "20 + pmod(hash(id, 2), 70) as age",
    "(450 + pmod(hash(id, 3), 800)) / 10 as weight",
    "90 + pmod(hash(id, 2), 70) div 2 + pmod(hash(id, 4), 60) as systolic",
]
SMALL_SITE = 1000
PARTITIONS = 16


def descendants(process: int) -> Iterator[int]:
    for threads in Path(f"/proc/{process}/task").glob("*/children"):
        for child in map(int, threads.read_text().split()):
            yield child
            yield from descendants(child)


def peak_megabytes(process: int) -> int:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 // 10**6


def executor_peaks() -> tuple[int, int]:
    """Of the larger executor's Java process, and of the largest Python process that any has."""
    is_executor = b"CoarseGrainedExecutorBackend"
    processes = descendants(os.getpid())
    executors = [it for it in processes if is_executor in Path(f"/proc/{it}/cmdline").read_bytes()]
    workers = [worker for it in executors for worker in descendants(it)]
    return max(map(peak_megabytes, executors)), max(map(peak_megabytes, workers))


def measure(spark: Any, rows: int, folder: str) -> None:
    spark.range(rows, numPartitions=PARTITIONS).selectExpr(*COLUMNS).write.parquet(folder)
    large = spark.read.parquet(folder)
    starts = (rows, rows + SMALL_SITE)
    small = [spark.range(at, at + SMALL_SITE).selectExpr(*COLUMNS) for at in starts]
    tables = [large, *(it.toArrow() for it in small)]
    study.check(study.Plan(PLAN), small[0])

    start = perf_counter()
    report = study.simulate(study.Plan(PLAN), tables).to_dict()
    seconds = perf_counter() - start
    java, python = executor_peaks()

    [[count, ages]] = (
        large.union(small[0]).union(small[1]).selectExpr("count(*)", "sum(age)").collect()
    )
    found = report["analyses"][0]["variables"][0]["overall"]
    if (found["count"], found["mean"]) != (count, ages / count):
        sys.exit("the count or the mean age differs from Spark's own")
    print(
        rows, report["rounds"], f"{seconds:.1f}", java, python, peak_megabytes(os.getpid()), sep=","
    )


def main() -> None:
    os.environ.update(
        PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1", SPARK_SCALA_VERSION="2.13"
    )
    builder = SparkSession.builder.master("local-cluster[2,1,1024]")
    quiet = {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false"}
    print("rows,rounds,seconds,executor_java_mb,executor_python_mb,driver_python_mb")
    with builder.config(map=quiet).getOrCreate() as spark:
        for rows in sys.argv[1:]:
            with TemporaryDirectory() as folder:
                measure(spark, int(float(rows)), f"{folder}/rows")


if __name__ == "__main__":
    main()
