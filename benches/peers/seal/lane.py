"""Encrypted totals modulo one plaintext prime, on SEAL."""

import math
import secrets
from dataclasses import dataclass

import numpy as np
import seal
from numpy.typing import NDArray

from common import Keys, ciphertext_primes, make_context

Values = NDArray[np.int64]


@dataclass(frozen=True)
class Settings:
    """A parameter set, and how many primes a total drops before it is released."""

    scheme: str
    degree: int
    prime_bits: tuple[int, ...]
    plain_modulus: int
    switches: int = 0

    def __str__(self) -> str:
        return (
            f"{self.scheme.upper()}, n = {self.degree}, primes of {self.prime_bits} bits, "
            f"t of {self.plain_modulus.bit_length()} bits"
        )


class Lane:
    """The keys of one parameter set, and the steps of the job under them."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.context = make_context(
            settings.scheme,
            settings.degree,
            settings.prime_bits,
            settings.plain_modulus,
        )
        self.primes = ciphertext_primes(self.context)
        self.encoder = seal.BatchEncoder(self.context)
        self.evaluator = seal.Evaluator(self.context)
        self.keys = Keys(self.context)

    def encrypt(self, values: Values) -> seal.Ciphertext:
        residues = (values % self.settings.plain_modulus).view(np.uint64)
        return self.keys.encryptor.encrypt(self.encoder.encode(residues))

    def product(self, x: seal.Ciphertext, y: seal.Ciphertext) -> seal.Ciphertext:
        return self.evaluator.square(x) if x is y else self.evaluator.multiply(x, y)

    def release(self, total: seal.Ciphertext) -> bytes:
        """Re-randomises, and keeps of c0 only its constant coefficient, flooded.

        SEAL has no call for the last two steps, so they edit the stored ciphertext.
        """
        if total.size() > 2:
            self.evaluator.relinearize_inplace(total, self.keys.relinearization)
        for _ in range(self.settings.switches):
            self.evaluator.mod_switch_to_next_inplace(total)
        zero = self.keys.encryptor.encrypt_zero(total.parms_id())
        self.evaluator.add_inplace(total, zero)

        degree, t = self.settings.degree, self.settings.plain_modulus
        primes = self.primes[: total.coeff_modulus_size()]
        stored = bytearray(total.to_string())
        header = len(stored) - 2 * len(primes) * degree * 8
        parts = np.frombuffer(stored, np.uint64, offset=header).reshape(2, -1, degree)
        flood = secrets.randbelow(math.prod(primes) // (4 * t))
        for c0, prime in zip(parts[0], primes):
            if self.settings.scheme == "bgv":
                # In the transformed form, the constant coefficient is the values' mean.
                halves = c0.view(np.uint32)
                value_sum = int(halves[::2].sum()) + (int(halves[1::2].sum()) << 32)
                c0[:] = (value_sum * pow(degree, -1, prime) + t * flood) % prime
            else:
                c0[0] = (int(c0[0]) + flood) % prime
                c0[1:] = 0
        return bytes(stored)

    def open(self, released: bytes) -> int:
        """The sum of the slots, which is n times the constant coefficient."""
        total = seal.Ciphertext()
        total.load_bytes(self.context, released)
        plain = self.keys.decryptor.decrypt(total)
        coefficients = plain.to_bytes()[-8 * plain.coeff_count() :]
        constant = int.from_bytes(coefficients[:8], "little")
        return constant * self.settings.degree % self.settings.plain_modulus
