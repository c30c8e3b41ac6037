"""Every table in these tests is synthetic."""

import json
import subprocess
import sys
from pathlib import Path

import pyarrow

from quintet import study

ROOT = Path(__file__).parents[2]
CLINIC = ROOT / "examples/data/clinic.csv"
TRIAL = ROOT / "examples/trial"
SITES = ["north", "south", "east"]


def command(*arguments):
    words = [sys.executable, "-m", "quintet", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def command_json(*arguments):
    done = command(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def plan_of(variables="x = { type = 'number', min = 0, max = 100, decimals = 1 }", described="x"):
    return study.Plan(
        f"version = 1\n[variables]\n{variables}\n"
        f"[[analyses]]\nname = 'A'\nkind = 'describe'\nvariables = ['{described}']\n"
    )


def small_tables():
    """Their mean is 13.5."""
    return {name: pyarrow.table({"x": range(at, at + 8)}) for name, at in zip("abc", [1, 10, 19])}
