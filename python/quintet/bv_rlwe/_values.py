"""NumPy's operators, on ciphertexts and on their bounds alike."""

import operator
from functools import lru_cache
from numbers import Integral
from typing import Any, NoReturn, Self, TypeAlias

import numpy
from numpy.typing import ArrayLike

from .. import _native
from ..errors import MissingKeyError
from ._clear import Plaintext, Range, clear

Operand: TypeAlias = "Vector | Plaintext | ArrayLike"


class Vector:
    """What a `Ciphertext` and its `Bound` can both do. Neither ever changes.

    `+`, `-` and `*` go value by value, with another vector, a clear array or an integer. Lengths
    must agree, or one must be 1. An integer is a public constant, which the result's bound shows; an
    array shows only its declared range.
    """

    # NumPy and pandas then leave `array * vector` to this class.
    __array_ufunc__ = None
    __pandas_priority__ = 5000
    __iter__ = None

    def __init__(
        self, value: _native.Value, scheme: _native.Scheme, evaluator: _native.Evaluator | None
    ) -> None:
        self._value, self._scheme, self._evaluator = value, scheme, evaluator

    def __len__(self) -> int:
        return self._value.count

    @property
    def range(self) -> Range | None:
        """The least and the greatest that a value can be, or `None` for residues."""
        ends = self._value.range
        return ends and (int(ends[0]), int(ends[1]))

    @property
    def noise_bits(self) -> float:
        """The base-2 logarithm of the bound on the noise."""
        return self._value.noise_bits

    @property
    def budget_bits(self) -> float:
        """By how many bits the noise may still grow."""
        return self._value.budget_bits

    def __repr__(self) -> str:
        values = "residue(s)" if self.range is None else "value(s) in {} to {}".format(*self.range)
        return f"<{type(self).__name__} of {len(self)} {values}, {self.budget_bits:.0f} bits left>"

    def __add__(self, other: Operand) -> Self:
        return self._pairwise("add", other)

    def __sub__(self, other: Operand) -> Self:
        if isinstance(other, Integral):
            return self._apply("add_constant", -int(other))
        return self._pairwise("sub", other)

    def __rsub__(self, other: Operand) -> Self:
        return -self + other

    def __mul__(self, other: Operand) -> Self:
        return self._pairwise("mul", other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Self:
        return self * -1

    def __pow__(self, exponent: int) -> Self:
        return self._apply("pow", exponent)

    def __matmul__(self, other: Operand) -> Self:
        """The dot product with a vector, as one value, or the product with a clear matrix."""
        return self._product(other, "columns")

    def __rmatmul__(self, other: Operand) -> Self:
        return self._product(other, "rows")

    def sum(self) -> Self:
        """The sum of the values, as one value."""
        return self._apply("sum_slots")

    def roll(self, shift: int) -> Self:
        """As `numpy.roll`."""
        return self[numpy.roll(numpy.arange(len(self)), operator.index(shift))]

    def rotate(self, steps: int) -> Self:
        """Gives slot `i` the value of slot `i + steps`, within each of the scheme's two rows.

        It costs far less than `roll`. Unused slots count as zeros, and the result fills its rows.
        """
        return self._apply("rotate", steps)

    def __getitem__(self, places: int | slice | ArrayLike) -> Self:
        """The values at an index, a slice, a list of indices or a clear mask."""
        sources = numpy.atleast_1d(numpy.arange(len(self))[places])  # type: ignore[index]
        if sources.ndim > 1 or sources.size == 0:
            raise IndexError("that selects no vector")
        if (numpy.diff(sources) == 1).all():
            return self._apply("slice", sources[0], sources[-1] + 1)
        return self._apply("gather", sources.tolist())

    def rerandomize(self) -> Self:
        """The same values, with all else hidden from the key holder but the bound.

        Without it, the noise and the unused slots tell of the operands and of partial sums.
        """
        return self._apply("rerandomize")

    def shrink(self) -> Self:
        """The same values in the fewest bytes. It spends the budget that is left."""
        return self._apply("shrink")

    def _machine(self) -> _native.Evaluator:
        if self._evaluator is None:
            raise MissingKeyError(
                "this ciphertext has no evaluator; compute on `evaluator.attach(ciphertext)`"
            )
        return self._evaluator

    def _apply(self, operation: str, *arguments: object) -> Self:
        value = getattr(self._machine(), operation)(self._value, *arguments)
        return type(self)(value, self._scheme, self._evaluator)

    def _beside(self, other: "Vector") -> Self:
        """One operand's evaluator serves both."""
        return type(self)(self._value, self._scheme, self._evaluator or other._evaluator)

    def _pairwise(self, operation: str, other: Operand) -> Self:
        """The library pads the shorter term of a sum with zeros, where NumPy repeats or refuses."""
        if isinstance(other, Integral):
            return self._apply(f"{operation}_constant", int(other))
        if isinstance(other, Vector):
            left, right = self._beside(other), other._beside(self)
            return left._spread(len(right))._apply(operation, right._spread(len(left))._value)
        plain = clear(other)
        length = len(plain._vector()[0])
        plain = plain._spread(len(self)) if length == 1 < len(self) else plain
        return self._spread(length)._apply(f"{operation}_plain", plain._under(self._machine()))

    def _spread(self, length: int) -> Self:
        if length in (1, len(self)):
            return self
        if len(self) > 1:
            raise ValueError(f"the lengths {len(self)} and {length} differ, and neither is 1")
        return self._apply("replicate", length)

    def _product(self, other: Operand, form: str) -> Self:
        if isinstance(other, Vector):
            return self._beside(other)._apply("dot", other._value)
        plain = clear(other)
        if len(plain.shape) == 1:
            return self._apply("dot_plain", plain._under(self._machine()))
        return self._apply("mul_matrix", plain._under(self._machine(), form))

    def _unknown(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("the values are not known here; decrypt them first")

    __array__ = __bool__ = _unknown

    def __eq__(self, other: object) -> NoReturn:
        self._unknown()


class Bound(Vector):
    """A ciphertext's public part alone. Computing on it takes no key and almost no time."""


class Ciphertext(Vector):
    """Encrypted integers. It pickles with its parameters, and without its evaluator's keys."""

    @property
    def bound(self) -> Bound:
        """For finding out whether further operations would fit."""
        return Bound(self._value.bound(), self._scheme, self._scheme.rehearsal())

    def to_bytes(self) -> bytes:
        """The stored form, for `Scheme.load` or `Evaluator.load`."""
        return self._value.to_bytes()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._scheme.to_bytes(), self.to_bytes())

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _: object) -> Self:
        return self


# Parameters take longer to load than a ciphertext does.
_parameters = lru_cache(maxsize=4)(_native.Scheme.from_bytes)


def _restore(parameters: bytes, data: bytes) -> Ciphertext:
    scheme = _parameters(parameters)
    return Ciphertext(scheme.load_ciphertext(data), scheme, None)
