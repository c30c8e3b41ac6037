"""The peer of `versus study`: from the sites' CSV files to the figures, pooled and in the clear."""

import gc
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

import pandas as pd
import pyarrow
import pyarrow.csv
from threadpoolctl import threadpool_limits

from analyses import IN_PLAN_ORDER, LEVELS, Figures


def read(paths: list[str]) -> pd.DataFrame:
    """Calls pandas' fastest engine itself, which also saves making a string for each level."""
    level = pyarrow.dictionary(pyarrow.int32(), pyarrow.string())
    types = {name: level for name in LEVELS}
    types |= {name: pyarrow.float64() for name in ["age", "bmi", "systolic", "cholesterol"]}
    types |= {"readmitted": pyarrow.int8(), "days": pyarrow.int32(), "died": pyarrow.int8()}
    options = pyarrow.csv.ConvertOptions(column_types=types, strings_can_be_null=True)
    sites = [pyarrow.csv.read_csv(path, convert_options=options) for path in paths]
    table = pyarrow.concat_tables(
        site.append_column("site", pyarrow.repeat(number, len(site)))
        for number, site in enumerate(sites)
    ).to_pandas(split_blocks=True)
    for name, levels in LEVELS.items():
        table[name] = table[name].cat.set_categories(levels)
    return table


def run(paths: list[str], threads: int, side_by_side: bool) -> Figures:
    """Gives the threads to different analyses if `side_by_side`, and otherwise to the BLAS."""
    pyarrow.set_cpu_count(threads)
    workers = threads if side_by_side else 1
    with threadpool_limits(threads // workers), ThreadPoolExecutor(workers) as pool:
        start = perf_counter()
        table = read(paths)
        # The Cox model is last in the plan and takes longest, so it starts first.
        analyses = list(pool.map(lambda analysis: analysis(table), IN_PLAN_ORDER[::-1]))[::-1]
        return {"seconds": perf_counter() - start, "figures": {"analyses": analyses}}


if __name__ == "__main__":
    gc.disable()
    for line in sys.stdin:
        reply = run(**json.loads(line))
        gc.collect()
        print(json.dumps(reply, allow_nan=False), flush=True)
