"""A parameter set, and the three keys that it makes."""

from typing import Any, NoReturn, Self

import numpy
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._paths import FilePath, expanded
from ._clear import Plaintext, clear
from ._values import Bound, Ciphertext


class _Stored:
    """It never changes, and it pickles as its stored form."""

    _inner: Any
    _kind: Any

    def to_bytes(self) -> bytes:
        """The stored form, which the Rust library and `quintet inspect` read too."""
        data: bytes = self._inner.to_bytes()
        return data

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Restores what `to_bytes` gave. It refuses parameters that rate below 128 bits."""
        return cls(cls._kind.from_bytes(data))

    def __init__(self, inner: Any) -> None:
        if not isinstance(inner, self._kind):
            raise TypeError("this comes from `plan`, `generate_keys` or `from_bytes`")
        self._inner = inner

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _: object) -> Self:
        return self


class Scheme(_Stored):
    """A checked parameter set, with the list of keys that it was planned for."""

    _inner: _native.Scheme
    _kind = _native.Scheme

    @property
    def slots(self) -> int:
        """How many values one ciphertext holds at most."""
        return self._inner.slots

    @property
    def security_bits(self) -> float:
        return self._inner.security_bits

    @property
    def depth(self) -> int | None:
        """How many times in a row a fresh ciphertext can be squared."""
        return self._inner.depth()

    @property
    def sizes(self) -> dict[str, int]:
        """The stored bytes of each key, and of a fresh ciphertext."""
        names = ["secret_key", "public_key", "evaluator", "ciphertext"]
        return dict(zip(names, self._inner.sizes(), strict=True))

    def generate_keys(self) -> tuple["SecretKey", "PublicKey", "Evaluator"]:
        """Makes keys from the system's randomness. Their ciphertexts know this evaluator."""
        secret, public, evaluator = self._inner.generate_keys()
        return SecretKey(secret, evaluator), PublicKey(public, evaluator), Evaluator(evaluator)

    def input(self, like: int | Plaintext) -> Bound:
        """The bound of a fresh ciphertext of this length, or of this plaintext's length and range."""
        return rehearsed_input(self._inner.rehearsal(), like)

    def load(self, data: bytes) -> Ciphertext:
        """Restores a ciphertext to decrypt. To compute on it, use `Evaluator.load`."""
        return Ciphertext(self._inner.load_ciphertext(data), self._inner, None)

    def __repr__(self) -> str:
        return f"<Scheme: {self._inner}; {self.security_bits:.0f} bits of security>"


def rehearsed_input(rehearsal: _native.Evaluator, like: int | Plaintext) -> Bound:
    scheme = rehearsal.scheme()
    if not isinstance(like, Plaintext):
        like = Plaintext(numpy.full(like, int(scheme.least_input())))
    return Bound(rehearsal.input_like(like._under(rehearsal)), scheme, rehearsal)


class _Encrypting(_Stored):
    _inner: _native.SecretKey | _native.PublicKey

    def __init__(self, inner: Any, evaluator: _native.Evaluator | None = None) -> None:
        super().__init__(inner)
        self._evaluator = evaluator

    @property
    def scheme(self) -> Scheme:
        return Scheme(self._inner.scheme())

    def encrypt(self, values: Plaintext | ArrayLike) -> Ciphertext:
        """Encrypts a vector of integers. Its bound follows the declared range, never the values."""
        value = self._inner.encrypt(clear(values)._vector())
        return Ciphertext(value, self._inner.scheme(), self._evaluator)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._inner.id}>"


class PublicKey(_Encrypting):
    """Held by whoever supplies inputs."""

    _kind = _native.PublicKey


class SecretKey(_Encrypting):
    """Held by whoever may see results. It is wiped when it is freed, and it never pickles."""

    _inner: _native.SecretKey
    _kind = _native.SecretKey

    def decrypt(self, ciphertext: Ciphertext) -> NDArray[numpy.int64]:
        """As many values as the ciphertext has."""
        return numpy.frombuffer(self._inner.decrypt(_checked(ciphertext)._value), numpy.int64)

    def save(self, path: FilePath) -> None:
        """Writes a new file, which on Unix only its owner can read. It replaces none."""
        self._inner.save(expanded(path))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        return cls(_native.SecretKey.load(expanded(path)))

    def to_bytes(self) -> bytes:
        """The secret itself, with no passphrase, in bytes that Python cannot wipe. Prefer `save`."""
        return self._inner.to_bytes()

    def __reduce__(self) -> NoReturn:
        self._inner.__reduce__()


class Evaluator(_Stored):
    """The keys with which a server computes. It holds no secret."""

    _inner: _native.Evaluator
    _kind = _native.Evaluator

    @property
    def scheme(self) -> Scheme:
        return Scheme(self._inner.scheme())

    @property
    def public_key(self) -> PublicKey:
        """Its ciphertexts know this evaluator."""
        return PublicKey(self._inner.public_key(), self._inner)

    def attach(self, ciphertext: Ciphertext) -> Ciphertext:
        """The same ciphertext, whose operators use these keys."""
        return Ciphertext(_checked(ciphertext)._value, ciphertext._scheme, self._inner)

    def load(self, data: bytes) -> Ciphertext:
        """Restores a ciphertext to compute on."""
        return self.attach(self.scheme.load(data))

    def __repr__(self) -> str:
        return f"<Evaluator {self._inner.public_key().id}>"


def _checked(ciphertext: object) -> Ciphertext:
    if not isinstance(ciphertext, Ciphertext):
        raise TypeError(f"expected a Ciphertext, not {type(ciphertext).__name__}")
    return ciphertext
