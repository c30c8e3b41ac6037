"""Both sides of `versus python`. The benchmarks' README defines the cases."""

import gc
import json
import math
import sys
from itertools import count
from statistics import median
from time import perf_counter
from typing import Any, Protocol

import numpy
import tenseal

from quintet import bv_rlwe

Message = dict[str, Any]

# Each ring with primes within SEAL's limit for 128 bits. The last prime only switches keys.
CANDIDATES = [
    *((4096, [bits, bits, 109 - 2 * bits]) for bits in (37, 40, 42, 43, 44, 45, 46)),
    (4096, [60, 49]),
    (8192, [60, 60]),
    (8192, [60, 60, 60]),
    (8192, [50, 50, 50]),
    (8192, [43, 43, 44, 44, 44]),
]


class Side(Protocol):
    def encrypt(self) -> Any: ...
    def dot(self, operands: Any) -> Any: ...
    def decrypt(self, result: Any) -> list[int]: ...


class Quintet:
    def __init__(self, setup: Message) -> None:
        self.vectors = numpy.array([setup["a"], setup["b"]])
        lengths, inputs = [len(it) for it in self.vectors], (-setup["limit"], setup["limit"])
        scheme = bv_rlwe.plan(lambda x, y: x @ y, lengths, inputs=inputs)
        self.secret, self.public, _ = scheme.generate_keys()

    def __str__(self) -> str:
        return repr(self.secret.scheme)

    def encrypt(self) -> Any:
        return [self.public.encrypt(it) for it in self.vectors]

    def dot(self, operands: Any) -> Any:
        return operands[0] @ operands[1]

    def decrypt(self, result: Any) -> list[int]:
        return list(map(int, self.secret.decrypt(result)))


class TenSeal:
    """It cannot sum more than half a ring's slots, so each vector is cut into such pieces."""

    def __init__(self, setup: Message, degree: int, primes: list[int]) -> None:
        length, piece = len(setup["a"]), degree // 2
        modulus = slot_prime(2 * length * setup["limit"] ** 2, degree)
        self.name = f"n = {degree}, t = {modulus}, primes of {primes} bits"
        self.context = tenseal.context(
            tenseal.SCHEME_TYPE.BFV, degree, modulus, primes, n_threads=1
        )
        self.context.generate_galois_keys()
        self.pieces = [
            [setup[it][at : at + piece] for it in "ab"] for at in range(0, length, piece)
        ]

    def __str__(self) -> str:
        return self.name

    def encrypt(self) -> Any:
        return [[tenseal.bfv_vector(self.context, it) for it in pair] for pair in self.pieces]

    def dot(self, operands: Any) -> Any:
        total, *others = (x.mul_(y) for x, y in operands)
        for product in others:
            total.add_(product)
        return total.sum_()

    def decrypt(self, result: Any) -> list[int]:
        return list(result.decrypt())


def slot_prime(above: int, degree: int) -> int:
    candidates = count((above // (2 * degree) + 1) * 2 * degree + 1, 2 * degree)
    return next(it for it in candidates if all(it % d for d in range(3, math.isqrt(it) + 1, 2)))


def call(side: Side, case: str) -> tuple[float, list[int]]:
    start = perf_counter()
    operands = side.encrypt()
    encrypted = perf_counter()
    result = side.dot(operands)
    computed = perf_counter()
    values = side.decrypt(result)
    return computed - encrypted if case == "dot" else perf_counter() - start, values


def fastest_tenseal(setup: Message) -> Side:
    """Only its answers vouch for a candidate's noise."""
    expected = [sum(a * b for a, b in zip(setup["a"], setup["b"], strict=True))]
    times: dict[Side, list[float]] = {TenSeal(setup, *it): [] for it in CANDIDATES}
    for _ in range(12):
        for side in list(times):
            seconds, values = call(side, setup["case"])
            times[side].append(seconds)
            if values != expected:
                del times[side]
    return min(times, key=lambda it: median(times[it]))


def turn(side: Side, case: str, seconds: float) -> Message:
    call(side, case)
    times, deadline = [], perf_counter() + seconds
    while True:
        time, values = call(side, case)
        times.append(time)
        if perf_counter() >= deadline:
            return {"times": times, "values": values}


def main() -> None:
    gc.disable()
    for line in sys.stdin:
        request = json.loads(line)
        reply: object
        if "side" in request:
            side = Quintet(request) if request["side"] == "Quintet" else fastest_tenseal(request)
            case, reply = request["case"], str(side)
        else:
            reply = turn(side, case, request["seconds"])
        gc.collect()
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
