"""Finds the parameter sets on which SEAL runs the statistics job fastest."""

import itertools
import math
import timeit
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import seal

from lane import Lane, Settings

# The columns that a total multiplies: one for a sum, two for a sum of products.
Term = tuple[int, ...]
Plan = list[tuple[Settings, list[Term]]]

FLOOD_BITS = 40
WIDEST_PRIME_BITS = 60
NARROWEST_PRIME_BITS = 20
MOST_LANES = 4


@dataclass(frozen=True)
class Costs:
    """Measured seconds for each step of the job under one parameter set."""

    settings: Settings
    keys: float
    encrypt: float
    product: float
    release: float

    def estimate(self, terms: Sequence[Term], rows: int) -> float:
        columns = {column for term in terms for column in term}
        products = sum(len(term) == 2 for term in terms)
        chunk = len(columns) * self.encrypt + products * self.product
        chunks = math.ceil(rows / self.settings.degree)
        return self.keys + chunks * chunk + len(terms) * self.release


def plain_primes(degree: int, bits: int, taken: set[int]) -> Iterator[int]:
    """Primes below 2^bits that give slots, counting down."""
    for candidate in range(2**bits - 2 * degree + 1, 0, -2 * degree):
        if candidate not in taken and seal.Modulus(candidate).is_prime():
            yield candidate


def with_plain_prime(settings: Settings, bits: int, taken: set[int]) -> Settings:
    moduli = seal.CoeffModulus.Create(settings.degree, settings.prime_bits)
    primes = plain_primes(settings.degree, bits, taken | {p.value() for p in moduli})
    return replace(settings, plain_modulus=next(primes))


def releases_rightly(settings: Settings) -> bool:
    """In BGV, re-randomising a switched total under a wide t can spoil it."""
    lane, values = Lane(settings), np.arange(settings.degree)
    x = lane.encrypt(values)
    total = lane.open(lane.release(lane.product(x, x)))
    return total == int(values @ values) % settings.plain_modulus


def widest_settings(settings: Settings, room: int) -> Settings | None:
    """The widest t at which one product leaves `room` bits for flooding.

    This trusts SEAL's measured noise and allows nothing for the sum: both favour SEAL.
    """
    # A product takes twice the bits of t, and more than 20 besides.
    bits = min(WIDEST_PRIME_BITS, (sum(settings.prime_bits[:-1]) - room - 20) // 2)
    while bits >= NARROWEST_PRIME_BITS:
        lane = Lane(with_plain_prime(settings, bits, set()))
        budget = lane.keys.decryptor.invariant_noise_budget
        x = lane.encrypt(np.arange(settings.degree))
        total = lane.evaluator.relinearize(lane.product(x, x), lane.keys.relinearization)
        if budget(total) >= room:
            switches = 0
            while total.parms_id() != lane.context.last_parms_id():
                lane.evaluator.mod_switch_to_next_inplace(total)
                switches += budget(total) >= room
            choices = (replace(lane.settings, switches=it) for it in range(switches, -1, -1))
            return next(filter(releases_rightly, choices), None)
        bits -= math.ceil((room - budget(total)) / 2)
    return None


def steps(settings: Settings) -> list[Callable[[], object]]:
    """The steps whose times make up `Costs`, in its order."""
    lane, values = Lane(settings), np.arange(settings.degree)
    x, y = lane.encrypt(values), lane.encrypt(values)
    total = lane.product(x, y)
    return [
        lambda: Lane(settings),
        lambda: lane.encrypt(values),
        lambda: lane.evaluator.add_inplace(total, lane.product(x, y)),
        lambda: lane.open(lane.release(seal.Ciphertext(total))),
    ]


def least_seconds(runs: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """Each run's best time. They take turns, so that a slow spell misleads about none."""
    times = [[timeit.timeit(run, number=1) for run in runs] for _ in range(rounds)]
    return [min(column) for column in zip(*times)]


def measure(sets: Sequence[Settings]) -> list[Costs]:
    seconds = least_seconds([step for settings in sets for step in steps(settings)], rounds=5)
    return [
        Costs(settings, *row) for settings, row in zip(sets, np.split(np.array(seconds), len(sets)))
    ]


def candidates(room: int) -> Iterator[Settings]:
    """Each scheme, degree and number of primes that can do the job at 128 bits."""
    for scheme, degree, count in itertools.product(
        ("bgv", "bfv"), (4096, 8192, 16384), (1, 2, 3, 4)
    ):
        limit = seal.CoeffModulus.MaxBitCount(degree, seal.sec_level_type.tc128)
        width = min(WIDEST_PRIME_BITS, (limit - NARROWEST_PRIME_BITS) // count)
        special = min(WIDEST_PRIME_BITS, limit - count * width)
        shape = Settings(scheme, degree, (width,) * count + (special,), 0)
        if settings := widest_settings(shape, room):
            yield settings


def best_plans(spans: Mapping[Term, int], rows: int, count: int) -> list[Plan]:
    """The `count` plans of least estimated time whose moduli cover each total's span.

    A total goes into no more lanes than it needs, and a column only where a total uses it.
    """
    kinds = measure(list(candidates(FLOOD_BITS + math.ceil(math.log2(len(spans))))))
    found: list[tuple[float, Plan]] = []

    def extend(plan: Plan, seconds: float) -> None:
        taken = {settings.plain_modulus for settings, _ in plan}
        terms = [term for term, span in spans.items() if span >= math.prod(taken)]
        if not terms:
            found.append((seconds, plan))
            found.sort(key=lambda entry: entry[0])
            del found[count:]
        elif len(plan) < MOST_LANES:
            for kind in kinds:
                longer = seconds + kind.estimate(terms, rows)
                if len(found) < count or longer < found[-1][0]:
                    bits = kind.settings.plain_modulus.bit_length()
                    settings = with_plain_prime(kind.settings, bits, taken)
                    extend([*plan, (settings, terms)], longer)

    extend([], 0.0)
    return [plan for _, plan in found]
