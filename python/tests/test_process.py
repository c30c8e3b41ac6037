"""Signals, threads and forks."""

import multiprocessing
import signal
import subprocess
import sys
import threading

import pyarrow
import pytest
from support import CLINIC, command, plan_of

import quintet
from quintet import bv_rlwe, study

PLAN = plan_of()


def interrupt_soon():
    """Its thread can run only if the GIL is released."""
    threading.Timer(
        0.3, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT]
    ).start()


@pytest.mark.parametrize("job", [quintet.stats, study.draft, lambda it: study.check(PLAN, it)])
def test_ctrl_c_stops_work_on_a_billion_rows(job):
    batch = pyarrow.record_batch({"x": [1.5, 7.0, 3.5, 2.0] * 250_000})
    endless = pyarrow.Table.from_batches([batch] * 1000)
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        job(endless)


def test_ctrl_c_stops_a_party_that_waits(tmp_path):
    study.init(plan_of(), ["a", "b", "c"], tmp_path / "folder")
    party = study.Party(tmp_path / "folder", "a", tmp_path / "a", pyarrow.table({"x": [1, 5]}))
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        party.run(wait=True)
    assert party.run().waiting == "waiting for b, c (round join)"


def test_the_command_has_its_own_statuses_and_dies_of_ctrl_c(tmp_path):
    assert command("--version").stdout == f"quintet {quintet.__version__}\n"
    assert [command(*it).returncode for it in [["stats", "absent.csv"], ["stats"]]] == [1, 2]
    words = ["-m", "quintet", "study", "run", "--as", "a", "--wait"]
    words += ["--folder", tmp_path, "--state", tmp_path.with_name("state")]
    with subprocess.Popen([sys.executable, *words], stderr=subprocess.PIPE, text=True) as waiting:
        assert "waiting" in waiting.stderr.readline()
        waiting.send_signal(signal.SIGINT)
        assert waiting.wait() == -signal.SIGINT


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_children_of_a_fork_work_and_draw_their_own_randomness():
    _, public, _ = bv_rlwe.plan(inputs=(0, 1)).generate_keys()
    expected = quintet.stats(CLINIC).to_dict()
    context = multiprocessing.get_context("fork")
    outcomes = context.Queue()

    def child():
        outcomes.put((public.encrypt([1]).to_bytes(), quintet.stats(CLINIC).to_dict()))

    for _ in range(2):
        context.Process(target=child, daemon=True).start()
    (first, figures), (second, _) = outcomes.get(timeout=120), outcomes.get(timeout=120)
    assert first != second and figures == expected
