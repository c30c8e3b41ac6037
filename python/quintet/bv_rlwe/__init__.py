"""Homomorphic encryption of NumPy's integer arrays, which never gives a silently wrong answer.

Start with `plan`. Every ciphertext carries public bounds on its noise and its values, and an
operation that could go wrong raises a `quintet.SchemeError`.
"""

from ._clear import Plaintext
from ._keys import Evaluator, PublicKey, Scheme, SecretKey
from ._planning import plan
from ._values import Bound, Ciphertext, Vector

__all__ = [
    "Bound",
    "Ciphertext",
    "Evaluator",
    "Plaintext",
    "PublicKey",
    "Scheme",
    "SecretKey",
    "Vector",
    "plan",
]
