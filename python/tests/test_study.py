import html
import pickle
from concurrent.futures import ThreadPoolExecutor

import pandas
import polars
import pyarrow
import pytest
from support import SITES, TRIAL, command, command_json, plan_of, small_tables

import quintet
from quintet import study


@pytest.fixture(scope="module")
def report():
    tables = {
        "north": pandas.read_csv(TRIAL / "north.csv", parse_dates=["enrolled", "last_seen"]),
        "south": TRIAL / "south.csv",
        "east": polars.read_csv(TRIAL / "east.csv", try_parse_dates=True),
    }
    return study.simulate(TRIAL / "plan.toml", tables)


def test_frames_give_the_command_lines_json(report, trial):
    assert report.to_dict() == trial
    assert pickle.loads(pickle.dumps(report)).to_dict() == trial


def test_tables_hold_the_figures_to_the_bit(report, trial):
    baseline, survival, cox, *_ = trial["analyses"]
    terms = report.table("Risk of death").to_pandas().set_index("term")
    assert terms["ratio"].to_dict() == {k: v["ratio"]["estimate"] for k, v in cox["terms"].items()}
    assert report.table("Risk of death", "fit").to_dict()["events"] == [cox["events"]]
    curve = report.table("Overall survival", "curves").to_polars().filter(group="drug")
    assert list(curve["survival"]) == [it["survival"] for it in survival["groups"][1]["curve"]]
    first = report.table("Patients at baseline").to_arrow().to_pylist()[0]
    assert (first["group"], first["mean"]) == (None, baseline["variables"][0]["overall"]["mean"])
    assert len(report.table("Patients at baseline", "histograms")) > 0
    assert len(report.table("Overall survival", "at-risk")) > 0
    assert report.rows.to_dict()["count"][0] == trial["rows"]
    with pytest.raises(KeyError, match="curves"):
        report.table("Overall survival", "curve")


def test_a_report_shows_and_writes_itself(report, tmp_path):
    assert html.escape(report.to_html()) in report._repr_html_()
    assert "Risk of death" in repr(report)
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(quintet.StudyError, match="force=True"):
        report.write(tmp_path)
    report.write(tmp_path, force=True)
    assert (tmp_path / "report.html").read_text() == report.to_html()


def test_levels_stay_text_in_tables():
    levels = ["007", "=1+1", "'a"]
    plan = plan_of(f"x = {{ type = 'category', levels = {levels} }}")
    tables = [pyarrow.table({"x": levels * copies}) for copies in (3, 4, 5)]
    report = study.simulate(plan, tables)
    assert report.to_dict()["sites"] == ["site 1", "site 2", "site 3"]
    table = report.table("A").to_dict()
    assert (table["level"], table["level_count"]) == (levels, [12, 12, 12])


def test_the_guards_are_on():
    with pytest.raises(quintet.StudyError, match="three tables"):
        study.simulate(plan_of(), list(small_tables().values())[:2])
    plan = plan_of("x = { type = 'category', levels = ['common', 'rare'] }")
    tables = [pyarrow.table({"x": ["common"] * copies + ["rare"]}) for copies in (7, 8, 9)]
    report = study.simulate(plan, tables)
    [variable] = report.to_dict()["analyses"][0]["variables"]
    assert variable["withheld"] and "groups" not in variable
    assert "rare" in report.not_shown.to_dict()["small_cells"][0]
    with pytest.raises(quintet.StudyError, match="has no figures. ."):
        report.table("A")


def test_warnings_point_at_the_caller():
    tables = small_tables()
    with pytest.warns(quintet.QuintetWarning, match="a and c have the same values") as caught:
        study.simulate(plan_of(), {**tables, "c": tables["a"]})
    assert caught[0].filename == __file__


def test_a_timestamps_day_is_that_of_its_own_zone():
    plan = plan_of(
        "day = { type = 'date' }\nx = { type = 'boolean', from = \"day = '2020-07-01'\" }"
    )
    midnight = pandas.Series(pandas.to_datetime(["2020-07-01 00:00", "2020-07-01 23:59", None]))
    for zone in [None, "UTC", "Asia/Tokyo", "America/New_York", "+02:00"]:
        checked = study.check(plan, pandas.DataFrame({"day": midnight.dt.tz_localize(zone)}))
        assert checked.levels == {"x": {"no": 0, "yes": 2}}
        assert (checked.rows, checked.missing["day"]) == (3, 1)


def test_drafts_and_checks_equal_the_command_lines():
    south = TRIAL / "south.csv"
    drafted = study.draft(polars.read_csv(TRIAL / "north.csv"))
    assert drafted.text == command("study", "draft", TRIAL / "north.csv", "--out", "-").stdout
    assert pickle.loads(pickle.dumps(drafted)).text == drafted.text
    printed = command("study", "check", TRIAL / "plan.toml", south).stdout.strip()
    assert repr(study.check(TRIAL / "plan.toml", south)) == printed
    assert repr(study.check(TRIAL / "plan.toml", pandas.read_csv(south), "south")) == printed


def test_mistakes_are_typed_and_placed():
    with pytest.raises(quintet.PlanError, match='line 7: "y" is no variable'):
        plan_of(described="y")
    with pytest.raises(quintet.TableError, match='of "b": line 3.*outside its range') as caught:
        study.simulate(plan_of(), {**small_tables(), "b": pyarrow.table({"x": [1, 4321]})})
    assert "4321" not in str(caught.value)
    with pytest.raises(TypeError, match="Plan"):
        study.simulate(plan_of().text, small_tables())
    with pytest.raises(TypeError, match="each site"):
        study.simulate(plan_of(), pandas.DataFrame({"x": [1]}))
    with pytest.raises(FileNotFoundError):
        study.simulate("absent.toml", SITES)


def test_parties_take_turns_with_the_command_line(tmp_path, capsys):
    folder, tables = tmp_path / "exchange", small_tables()
    tables["c"].to_pandas().to_csv(tmp_path / "c.csv", index=False)
    c = ["study", "run", "--folder", folder, "--as", "c", "--state", tmp_path / "c"]
    c += ["--table", tmp_path / "c.csv"]
    study.init(plan_of(), ["a", "b", "c", "d"], folder)
    a, b, d = (study.Party(folder, it, tmp_path / it, tables.get(it)) for it in "abd")

    first = a.run()
    assert (first.fingerprint, first.waiting) == (None, "waiting for b, c, d (round join)")
    assert "Every party will see the following" in capsys.readouterr().err
    b.run()
    assert command(*c).returncode == 3
    assert study.status(folder).awaited == ["d"]
    with pytest.warns(quintet.QuintetWarning, match="analyst"):
        fingerprint = d.run().fingerprint
    assert "The plan keeps every guard" in capsys.readouterr().err

    sent = sorted(folder.iterdir())
    turn = a.run(wait=True)
    assert turn.needs_approval and turn.fingerprint == fingerprint and fingerprint in repr(turn)
    wrong = ("1" if fingerprint[0] == "0" else "0") + fingerprint[1:]
    with pytest.raises(quintet.StudyError, match="fingerprint"):
        a.run(approve=wrong)
    with pytest.raises(TypeError):
        a.run(approve=True)
    with pytest.raises(quintet.StudyError, match="not finished"):
        study.report(a.state)
    assert sorted(folder.iterdir()) == sent

    with ThreadPoolExecutor(4) as pool:
        turns = [pool.submit(it.run, approve=fingerprint, wait=True) for it in (a, b, d)]
        assert command(*c, "--approve", fingerprint, "--wait").returncode == 0
    expected = command_json("study", "report", "--state", tmp_path / "c")
    assert expected["analyses"][0]["variables"][0]["groups"][0]["mean"] == 13.5
    assert [it.result().report.to_dict() for it in turns] == [expected] * 3
    assert study.report(tmp_path / "c").to_dict() == expected
    assert study.status(folder).finished
    with pytest.raises(TypeError, match="does not pickle"):
        pickle.dumps(a)


def test_a_misspelt_table_makes_no_analyst(tmp_path):
    with pytest.raises(TypeError, match="data needs a table"):
        study.Party(tmp_path / "folder", "a", tmp_path / "a", data=TRIAL / "north.csv")
