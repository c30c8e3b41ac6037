"""Draws docs/benchmarks/chart.svg from the CSV files beside it. Needs matplotlib."""

import csv
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "benchmarks"

# Each column of the chart, as its panels' files and titles.
COLUMNS = [
    [
        ("stats", "Statistics, beside SEAL+HEXL"),
        ("bv-rlwe", "bv-rlwe, beside the fastest peer"),
    ],
    [
        ("stats-avx2", "Statistics, on AVX2 alone"),
        ("bv-rlwe-avx2", "bv-rlwe, on AVX2 alone"),
    ],
    [
        ("bgn2", "bgn2, beside mcl"),
        ("bgn2-without-ifma", "The same without AVX-512 IFMA"),
    ],
    [
        ("dghv", "dghv, beside its paper's algorithm"),
        ("batch-dghv", "batch-dghv, likewise"),
        ("leveled-integer", "leveled-integer, likewise"),
    ],
]


def speedups(name: str) -> dict[str, float]:
    """Each case on one thread, against its fastest peer."""
    least: dict[str, float] = {}
    with (FOLDER / f"{name}.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            if row["threads"] == "1":
                speedup = float(row["speedup"])
                least[row["case"]] = min(speedup, least.get(row["case"], speedup))
    return least


def draw(axes: Axes, title: str, cases: dict[str, float]) -> None:
    """Bars start at 1, so that a loss points left."""
    ratios = list(cases.values())
    colours = ["#2b6cb0" if ratio >= 1 else "#c05621" for ratio in ratios]
    lengths = [ratio - 1 for ratio in ratios]
    bars = axes.barh(list(cases), lengths, left=1, color=colours)
    labels = [f"{ratio:.2g}" if ratio < 10 else f"{ratio:.0f}" for ratio in ratios]
    axes.bar_label(bars, labels, padding=2)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(title=title, xscale="log", xlim=(0.1, 1500), ylim=(len(cases) - 0.4, -0.6))
    axes.set_xticks([0.1, 1, 10, 100, 1000], ["0.1", "1", "10", "100", "1000"])
    axes.minorticks_off()


def main() -> None:
    plt.rc("svg", fonttype="none", hashsalt="quintet")
    plt.rc("font", size=9)
    figure = plt.figure(figsize=(16, 6), layout="constrained")
    figure.suptitle("The peer's time over Quintet's, on one thread")
    grid = figure.add_gridspec(1, len(COLUMNS))
    for place, column in enumerate(COLUMNS):
        panels = [(title, speedups(name)) for name, title in column]
        heights = [len(cases) for _, cases in panels]
        rows = grid[place].subgridspec(len(panels), 1, height_ratios=heights)
        for row, (title, cases) in enumerate(panels):
            draw(figure.add_subplot(rows[row]), title, cases)
    figure.savefig(FOLDER / "chart.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
