import os
import sys

import pytest
from support import SITES, TRIAL, command_json


@pytest.fixture(scope="session")
def trial():
    """The synthetic trial's figures, as the command line gives them."""
    tables = [TRIAL / f"{site}.csv" for site in SITES]
    return command_json("study", "simulate", TRIAL / "plan.toml", *tables)


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    """A real cluster on this machine: a master, and two executors in processes of their own."""
    from pyspark.sql import SparkSession

    # The last spares Spark a search for the folder of its own build.
    os.environ.update(
        PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1", SPARK_SCALA_VERSION="2.13"
    )
    quick_start = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        "spark.sql.execution.arrow.maxRecordsPerBatch": "50",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.scheduler.maxRegisteredResourcesWaitingTime": "300s",
        "spark.cores.max": "2",
        "spark.locality.wait": "0",
        "spark.driver.extraJavaOptions": quick_start,
        "spark.executor.extraJavaOptions": quick_start,
    }
    session = (
        SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate()
    )
    yield session
    session.stop()
