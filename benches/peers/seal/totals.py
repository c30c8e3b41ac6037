"""SEAL's side of `versus stats`: from a CSV file to its exact totals, under encryption."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from time import perf_counter

import numpy as np
import pyarrow
import pyarrow.csv
import seal

from common import Message, serve
from lane import Lane, Values
from search import Plan, Term, best_plans, least_seconds

PLANS_TRIED = 3


@dataclass(frozen=True)
class Column:
    """A column's declaration. The range is in units of its last decimal."""

    name: str
    decimals: int
    low: int
    high: int

    @property
    def centre(self) -> int:
        return (self.low + self.high) // 2

    @property
    def radius(self) -> int:
        return self.high - self.centre


class Job:
    """Sums and sums of products of all columns, on values centred to narrow their range."""

    def setup(self, path: str, rows: int, columns: list[Message]) -> Message:
        self.path, self.columns = path, [Column(**column) for column in columns]
        indices = range(len(self.columns))
        terms: list[Term] = [(index,) for index in indices]
        terms += itertools.combinations_with_replacement(indices, 2)
        self.lowest: dict[Term, int] = {}
        spans = {}
        for term in terms:
            highest = rows * math.prod(self.columns[index].radius for index in term)
            is_square = len(set(term)) < len(term)
            self.lowest[term] = 0 if is_square else -highest
            spans[term] = highest - self.lowest[term]
        plans = best_plans(spans, rows, PLANS_TRIED)
        seconds = least_seconds([partial(self.run, plan) for plan in plans], rounds=2)
        self.plan = plans[seconds.index(min(seconds))]
        lanes = [f"{len(terms)} totals on {settings}" for settings, terms in self.plan]
        return {"parameters": lanes}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.stages[name] += perf_counter() - start

    def read(self) -> list[Values]:
        types = {column.name: pyarrow.float64() for column in self.columns}
        table = pyarrow.csv.read_csv(
            self.path,
            pyarrow.csv.ReadOptions(use_threads=False),
            convert_options=pyarrow.csv.ConvertOptions(column_types=types),
        )
        data = []
        for column in self.columns:
            # Going through floats is faster than decimals, and exact for these columns.
            scaled = table[column.name].to_numpy() * 10.0**column.decimals
            values = np.rint(scaled).astype(np.int64)
            if values.min() < column.low or values.max() > column.high:
                raise ValueError(f"{column.name} leaves its declared range")
            data.append(values - column.centre)
        return data

    def residues(self, lane: Lane, terms: list[Term], data: list[Values]) -> list[int]:
        used = {index for term in terms for index in term}
        totals: dict[Term, seal.Ciphertext] = {}
        for start in range(0, len(data[0]), lane.settings.degree):
            rows = slice(start, start + lane.settings.degree)
            with self.stage("encrypt"):
                chunk = {index: lane.encrypt(data[index][rows]) for index in used}
            with self.stage("aggregate"):
                for term in terms:
                    factors = [chunk[index] for index in term]
                    value = lane.product(*factors) if len(term) == 2 else factors[0]
                    if term in totals:
                        lane.evaluator.add_inplace(totals[term], value)
                    else:
                        totals[term] = value
        with self.stage("release"):
            released = [lane.release(totals[term]) for term in terms]
        with self.stage("decrypt"):
            return [lane.open(total) for total in released]

    def run(self, plan: Plan) -> Message:
        self.stages: dict[str, float] = defaultdict(float)
        start = perf_counter()
        with self.stage("read"):
            data = self.read()
        totals, modulus = dict(self.lowest), 1
        for settings, terms in plan:
            with self.stage("keygen"):
                lane = Lane(settings)
            t = settings.plain_modulus
            for term, residue in zip(terms, self.residues(lane, terms, data)):
                digit = (residue - totals[term]) * pow(modulus, -1, t) % t
                totals[term] += digit * modulus
            modulus *= t
        reply = self.uncentred(totals, len(data[0]))
        seconds = perf_counter() - start
        return {
            "seconds": seconds,
            "stages": list(self.stages.items()),
            "totals": reply,
        }

    def uncentred(self, totals: dict[Term, int], rows: int) -> Message:
        centres = [column.centre for column in self.columns]
        products = [
            totals[a, b]
            + centres[a] * totals[(b,)]
            + centres[b] * totals[(a,)]
            + rows * centres[a] * centres[b]
            for a, b in itertools.combinations_with_replacement(range(len(centres)), 2)
        ]
        sums = [totals[(a,)] + rows * centre for a, centre in enumerate(centres)]
        return {"rows": rows, "sums": sums, "products": products}


if __name__ == "__main__":
    pyarrow.set_cpu_count(1)
    pyarrow.set_io_thread_count(1)
    job = Job()
    serve({"setup": job.setup, "run": lambda: job.run(job.plan)})
