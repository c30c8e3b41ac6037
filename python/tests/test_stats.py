import datetime
import pickle
from decimal import Decimal

import numpy
import pandas
import polars
import pyarrow
import pytest
from support import CLINIC, command, command_json

import quintet


def sums(table, **options):
    return {it["name"]: it["sum"] for it in quintet.stats(table, **options).to_dict()["columns"]}


def test_paths_and_frames_give_the_command_lines_json():
    expected = command_json("stats", CLINIC, "--covariance")
    frame = polars.read_csv(CLINIC)
    chunks = frame.to_arrow().to_batches(max_chunksize=7)
    once_only = pyarrow.RecordBatchReader.from_batches(chunks[0].schema, iter(chunks))
    for table in [CLINIC, str(CLINIC), pandas.read_csv(CLINIC), frame, once_only]:
        assert quintet.stats(table, covariance=True).to_dict() == expected


def test_groups_and_fits_equal_the_command_lines_and_pandas():
    frame = pandas.read_csv(CLINIC, dtype={"ward": "category"})
    found = quintet.stats(frame, columns=["age", "glucose_mmol_l"], by="ward", fit="systolic")
    options = [CLINIC, "--columns", "age,glucose_mmol_l", "--by", "ward", "--fit", "systolic"]
    assert found.to_dict() == command_json("stats", *options)
    assert repr(found).startswith(command("stats", *options).stdout.strip())
    assert found.dropped_rows == 4

    used = frame.dropna(subset=["age", "glucose_mmol_l", "systolic"])
    means = found.columns.to_pandas().query("name == 'age' and not overall").set_index("group")
    assert means["mean"].to_dict() == pytest.approx(used.groupby("ward")["age"].mean().to_dict())
    design = numpy.c_[numpy.ones(len(used)), used["age"], used["glucose_mmol_l"]]
    fitted = found.fit.to_polars().filter("overall")["coefficient"]
    assert list(fitted) == pytest.approx(numpy.linalg.lstsq(design, used["systolic"])[0])
    assert found.pairs.to_arrow().num_rows == 0


def test_a_float_stands_for_its_shortest_decimal():
    values = [0.1, 0.2, None, 0.4, float("nan"), 1.234]
    table = pyarrow.table({"f64": values, "f32": pyarrow.array(values, pyarrow.float32())})
    assert sums(table) == {"f64": "1.934", "f32": "1.934"}
    assert sums(table, round=1, missing=0.4) == {"f64": "1.5", "f32": "1.5"}


def test_each_type_is_read_exactly_or_skipped_by_name():
    cents = [Decimal("0.10"), None, Decimal("-7.25")]
    table = pyarrow.table(
        {
            "i8": pyarrow.array([-128, 127, None], pyarrow.int8()),
            "u64": pyarrow.array([2**64 - 1, 1, 7], pyarrow.uint64()),
            "d128": cents,
            "d256": pyarrow.array(cents, pyarrow.decimal256(40, 2)),
            "digits": pyarrow.array(["1.5", " 2 ", "NA"], pyarrow.large_string()),
            "coded": pyarrow.array([5, None, 5]).dictionary_encode(),
            "truth": [True, False, True],
            "day": [datetime.date(2020, 1, 1)] * 3,
            "span": [datetime.timedelta(days=1)] * 3,
            "list": [[1], [2], []],
            "null": [None] * 3,
        }
    )
    expected = {"i8": "-1", "u64": str(2**64 + 7), "d128": "-7.15", "d256": "-7.15"}
    assert sums(table) == {**expected, "digits": "3.5", "coded": "10"}
    assert sums(table.slice(1), columns=["truth", "coded"]) == {"truth": "1", "coded": "5"}
    skipped = [it.split('"')[1] for it in quintet.stats(table).skipped]
    assert skipped == ["truth", "day", "span", "list", "null"]


def test_what_pandas_and_polars_add_is_not_taken_for_numbers():
    months = pandas.period_range("2020-01", periods=3, freq="M")
    frame = pandas.DataFrame({"x": pandas.array([4, None, 9], "Int64"), "month": months})
    assert sums(frame.set_axis([7, 3, 5])) == {"x": "13"}
    columns = {
        "x": [4, 9],
        "none": [None, None],
        "arm": polars.Series(["a", "b"]).cast(polars.Categorical),
    }
    assert sums(polars.DataFrame(columns)) == {"x": "13"}


def test_keywords_settle_doubts(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("Synthetic\n\nx;y\n1,234;-99\n2,500;3\n")
    with pytest.raises(quintet.TableError, match=r"(?s)t.csv: line 4.*ambiguous.*decimal_mark="):
        quintet.stats(path)
    with pytest.warns(quintet.QuintetWarning, match="line 3") as caught:
        assert sums(path, decimal_mark=",", missing=[-99]) == {"x": "3.734", "y": "3"}
    assert caught[0].filename == __file__

    totalled = pandas.DataFrame({"who": ["a", "b", "c", "Total"], "x": [10, 21, 33, 64]})
    with pytest.raises(quintet.TableError, match="(?s)line 5.*summary.*all_rows="):
        quintet.stats(totalled)
    assert sums(totalled, skip_lines=[5]) == {"x": "64"}


@pytest.mark.parametrize(
    ("table", "options", "error", "message"),
    [
        ("absent.csv", {}, FileNotFoundError, "absent.csv"),
        (CLINIC.parent, {}, quintet.TableError, "not a regular file"),
        ({"x": [1]}, {}, TypeError, "not dict"),
        (CLINIC, {"covarance": True}, TypeError, "covarance"),
        (CLINIC, {"separator": "x"}, ValueError, "separator: expected one of comma"),
        (CLINIC, {"columns": "weight"}, quintet.TableError, "no column is named"),
        (CLINIC, {"columns": ["age", "age"]}, quintet.StatsError, "listed twice"),
        (pandas.DataFrame(), {}, quintet.TableError, "no rows"),
        (pandas.DataFrame({"x": []}), {}, quintet.TableError, "no rows"),
        (pandas.DataFrame({"x": [1, "a"]}), {}, quintet.TableError, "column x"),
        (pandas.Series([1]), {}, quintet.TableError, "Arrow table"),
        (pandas.DataFrame({"x": [1, 5, numpy.inf]}), {}, quintet.TableError, "not a number"),
        (pandas.DataFrame({"x": [1e30, 1e-30]}), {}, quintet.TableError, "round="),
    ],
)
def test_bad_input_is_named(table, options, error, message):
    with pytest.raises(error, match=message):
        quintet.stats(table, **options)


def test_a_stream_that_fails_halfway_gives_no_figures():
    def batches():
        yield pyarrow.record_batch({"x": [1, 5]})
        raise RuntimeError("the line dropped")

    schema = pyarrow.schema({"x": pyarrow.int64()})
    with pytest.raises(quintet.TableError, match="the line dropped"):
        quintet.stats(pyarrow.RecordBatchReader.from_batches(schema, batches()))


def test_names_stay_text_in_a_notebook_and_a_terminal():
    found = quintet.stats(pyarrow.table({"<b>\x1b": [1, 5], "<i>": ["a", "b"]}))
    html = pickle.loads(pickle.dumps(found))._repr_html_()
    assert "&lt;b&gt;" in html and "&lt;i&gt;" in html and "<b>" not in html and "<i>" not in html
    assert "\x1b" not in repr(found)


def test_a_fractional_code_is_missing_under_a_decimal_comma(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("a;b\n1,5;1\n-99,9;2\n9,999;3\n2;4\n")
    for codes in [[-99.9, 9.999], ["-99.9", "9,999"]]:
        assert sums(path, decimal_mark="comma", missing=codes)["a"] == "3.5"
    with pytest.raises(TypeError, match="not an iterator"):
        quintet.stats(path, missing=iter([-99]))


def test_an_index_counts_only_where_it_is_named():
    frame = pandas.DataFrame({"id": [7, 3, 9], "g": list("aab"), "x": [1, 2, 4]})
    assert sums(frame.set_index("id")) == {"x": "7"}
    assert sums(frame.set_index(["id", "g"]), by="g") == {"x": "7"}
    assert sums(frame.set_index("id"), columns=["id"]) == {"id": "19"}


def test_a_row_of_a_frame_is_never_a_header():
    assert sums(pandas.DataFrame(numpy.array([0, 1, 5]))) == {"0": "6"}


def test_the_last_date_is_read():
    days = [datetime.date(9999, 12, 31), datetime.date(2020, 1, 2)]
    groups = quintet.stats(pyarrow.table({"day": days, "x": [1, 2]}), by="day").to_dict()["groups"]
    assert {it["level"] for it in groups} == {"9999-12-31", "2020-01-02"}
