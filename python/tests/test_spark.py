import os

import pytest
from pyspark import TaskContext
from pyspark.sql import functions
from support import TRIAL, plan_of, small_tables

import quintet
from quintet import study


def read(spark, site):
    return spark.read.csv(str(TRIAL / f"{site}.csv"), header=True, inferSchema=site == "north")


def failing_once(frame, folder):
    """The first attempt at partition 1 dies after some rows. Each attempt leaves a file."""

    def relay(batches):
        task = TaskContext.get()
        with open(f"/proc/{os.getppid()}/stat") as daemon:
            executor = daemon.read().rpartition(")")[2].split()[1]
        (folder / f"{executor}-{task.attemptNumber()}-{task.taskAttemptId()}").touch()
        yield next(batches)
        if (task.partitionId(), task.attemptNumber()) == (1, 0) and not (
            folder / "failed"
        ).exists():
            (folder / "failed").touch()
            raise RuntimeError("a planned failure")
        yield from batches

    return frame.mapInArrow(relay, frame.schema)


def test_figures_equal_one_machines_for_any_partitioning_and_after_a_retry(spark, trial, tmp_path):
    tables = {
        # Typed columns; two partitions by a value, and two with no rows.
        "north": read(spark, "north").repartition(4, "died").cache(),
        # Text in one partition.
        "south": read(spark, "south"),
        "east": failing_once(read(spark, "east").repartition(3).cache(), tmp_path),
    }
    assert study.simulate(TRIAL / "plan.toml", tables).to_dict() == trial
    attempts = [it.name.split("-") for it in tmp_path.glob("*-*")]
    assert len({executor for executor, _, _ in attempts}) == 2
    assert [attempt for _, attempt, _ in attempts].count("1") == 1


def test_the_driver_gets_one_sum_whatever_the_rows(spark, monkeypatch):
    kind, fetched = type(spark.range(1)), []
    collect = kind.collect

    def watched(frame):
        rows = collect(frame)
        fetched.append([len(row[0]) for row in rows])
        return rows

    monkeypatch.setattr(kind, "collect", watched)
    for name in ["toArrow", "toPandas", "toLocalIterator", "__arrow_c_stream__"]:
        monkeypatch.setattr(kind, name, None, raising=False)
    # The plan does not name the last column, so it is never worked out.
    columns = ["id % 100 as X", "null as `a.b`", "raise_error('it was read') as secret"]
    frame = spark.range(10_000, numPartitions=5).selectExpr(*columns)
    assert study.check(plan_of(), frame).rows == 10_000
    [[size]] = fetched
    assert size < 100
    for job in (quintet.stats, study.draft):
        with pytest.raises(TypeError, match="one machine"):
            job(frame)
    with pytest.raises(TypeError, match="each site"):
        study.simulate(plan_of(), frame)
    assert len(fetched) == 1


def test_mistakes_come_back_typed(spark):
    texts = spark.range(4, numPartitions=2).selectExpr("if(id = 3, '1,5', '2') as x")
    with pytest.raises(quintet.TableError, match='partition 1: line 3.*"1,5" is ambiguous'):
        study.check(plan_of(), texts)
    assert study.check(plan_of(), quintet.spark.Table(texts, decimal_mark="comma")).rows == 4
    with pytest.raises(quintet.TableError, match="filter them out"):
        study.check(plan_of(), texts, skip_rows=1)
    with pytest.raises(quintet.TableError, match='no column is named "x"'):
        study.check(plan_of(), texts.toDF("y"))
    with pytest.raises(quintet.TableError, match="no rows"):
        study.check(plan_of(), texts.where("false"))


def test_a_party_on_spark_is_held_to_the_rows_that_it_approved(spark, tmp_path):
    folder, rows = tmp_path / "exchange", spark.range(1, 9, numPartitions=2).toDF("x")
    tables = {**small_tables(), "a": rows}
    study.init(plan_of(), tables, folder)
    parties = [study.Party(folder, name, tmp_path / name, it) for name, it in tables.items()]
    fingerprint = [it.run().fingerprint for it in parties][-1]
    for _ in range(2):
        for party in parties:
            party.run(approve=fingerprint)

    changed = study.Party(folder, "a", tmp_path / "a", rows.withColumn("x", functions.col("x") + 1))
    with pytest.raises(quintet.StudyError, match="has changed"):
        changed.run()
    for _ in range(10):
        turns = [party.run() for party in parties]
    assert [it.report.table("A").to_dict()["mean"] for it in turns] == [[13.5]] * 3
