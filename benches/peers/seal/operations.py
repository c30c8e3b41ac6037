"""SEAL's side of `versus bv-rlwe`. The benchmarks' README defines the operations."""

import math
from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
import seal

from common import Keys, Message, ciphertext_primes, make_context, serve

Input = TypeVar("Input")
Output = TypeVar("Output")


def repeat(
    seconds: float, prepare: Callable[[], Input], run: Callable[[Input], Output]
) -> tuple[list[float], Output]:
    """Warms `run` up and times it, but not `prepare`, until `seconds` are spent."""
    run(prepare())
    times = []
    deadline = perf_counter() + seconds
    while True:
        operand = prepare()
        start = perf_counter()
        output = run(operand)
        end = perf_counter()
        times.append(end - start)
        if end >= deadline:
            return times, output
        del output


class Bench:
    """One parameter set, its keys and two encrypted operands."""

    def setup(
        self,
        degree: int,
        plain_modulus: int,
        prime_bits: list[int],
        special_bits: int,
        a: list[int],
        b: list[int],
    ) -> Message:
        self.degree, self.plain_modulus = degree, plain_modulus
        self.prime_bits = [*prime_bits, special_bits]
        self.context = make_context("bgv", degree, self.prime_bits, plain_modulus)
        self.encoder = seal.BatchEncoder(self.context)
        self.evaluator = seal.Evaluator(self.context)
        self.keys = Keys(self.context)
        self.rotation = seal.GaloisKeys()
        self.keys.generator.create_galois_keys([1], self.rotation)
        self.a, self.b = seal.VectorUInt(a), seal.VectorUInt(b)
        self.plain = seal.Plaintext()
        self.x, self.y = (
            self.encrypt(self.keys, self.a),
            self.encrypt(self.keys, self.b),
        )
        return {"modulus_bits": math.log2(math.prod(ciphertext_primes(self.context)))}

    def encrypt(self, keys: Keys, values: seal.VectorUInt) -> seal.Ciphertext:
        self.encoder.encode(values, self.plain)
        return keys.encryptor.encrypt(self.plain)

    def decrypt(self, keys: Keys, ciphertext: seal.Ciphertext) -> Any:
        keys.decryptor.decrypt(ciphertext, self.plain)
        return self.encoder.decode_uint64(self.plain)

    def multiply(self, keys: Keys, x: seal.Ciphertext, y: seal.Ciphertext) -> seal.Ciphertext:
        self.evaluator.multiply_inplace(x, y)
        self.evaluator.relinearize_inplace(x, keys.relinearization)
        return x

    def rotate(self, x: seal.Ciphertext) -> seal.Ciphertext:
        self.evaluator.rotate_rows_inplace(x, 1, self.rotation)
        return x

    def mod_switch(self, x: seal.Ciphertext) -> seal.Ciphertext:
        self.evaluator.mod_switch_to_next_inplace(x)
        return x

    def time(self, operation: str, seconds: float) -> Message:
        keys = self.keys
        if operation == "decrypt":
            times, values = repeat(seconds, lambda: self.x, lambda x: self.decrypt(keys, x))
            return {"times": times, "values": values.tolist()}
        if operation == "keygen":
            times, keys = repeat(seconds, lambda: self.context, Keys)
            x, y = self.encrypt(keys, self.a), self.encrypt(keys, self.b)
            result = self.multiply(keys, x, y)
        elif operation == "encrypt":
            times, result = repeat(seconds, lambda: self.a, lambda a: self.encrypt(keys, a))
        else:
            in_place: dict[str, Callable[[seal.Ciphertext], seal.Ciphertext]] = {
                "mul_relin": lambda x: self.multiply(keys, x, self.y),
                "rotate": self.rotate,
                "mod_switch": self.mod_switch,
            }
            times, result = repeat(seconds, lambda: seal.Ciphertext(self.x), in_place[operation])
        return {"times": times, "values": self.decrypt(keys, result).tolist()}

    def squarings(self, switching: bool) -> int:
        """How many successive squarings decrypt correctly."""
        x, expected = seal.Ciphertext(self.x), np.array(self.a, dtype=np.uint64)
        count = 0
        while True:
            self.evaluator.square_inplace(x)
            self.evaluator.relinearize_inplace(x, self.keys.relinearization)
            expected = expected * expected % np.uint64(self.plain_modulus)
            if not np.array_equal(self.decrypt(self.keys, x), expected):
                return count
            count += 1
            if switching and x.coeff_modulus_size() > 1:
                self.mod_switch(x)

    def capacity(self) -> Message:
        default = [p.bit_count() for p in seal.CoeffModulus.BFVDefault(self.degree)]
        if self.prime_bits != default:
            raise ValueError(f"SEAL's default is {default}, not {self.prime_bits}")
        return {
            "squarings": max(self.squarings(True), self.squarings(False)),
            "ciphertext_bytes": len(self.x.to_string(seal.compr_mode_type.none)),
        }


if __name__ == "__main__":
    bench = Bench()
    serve({"setup": bench.setup, "time": bench.time, "capacity": bench.capacity})
