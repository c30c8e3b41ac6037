import operator
from typing import Any, TypeAlias

import numpy
from numpy.typing import ArrayLike, NDArray

from .. import _native

Range: TypeAlias = tuple[int, int]


def ends(pair: Range | None) -> Range | None:
    if pair is None:
        return None
    if len(pair) != 2:
        raise ValueError("a range is a pair: the least value and the greatest")
    return operator.index(pair[0]), operator.index(pair[1])


class Plaintext:
    """A clear vector or matrix of integers. Its encoding is kept, so using it again costs less.

    `range` declares its least and greatest value, in place of the scheme's inputs. Results' bounds
    show that range to everyone, so never work it out from secret values.
    """

    def __init__(self, values: ArrayLike, range: Range | None = None) -> None:
        self._values, self._range = _integers(values), ends(range)
        self._encoded: dict[str, tuple[str, Any]] = {}

    @property
    def shape(self) -> tuple[int, ...]:
        return self._values.shape

    def __repr__(self) -> str:
        return f"<Plaintext of shape {self.shape}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Plaintext, (self._values, self._range)

    def _vector(self) -> tuple[NDArray[numpy.int64], Range | None]:
        if self._values.ndim > 1:
            raise ValueError(f"expected a vector, not an array of shape {self.shape}")
        return self._values, self._range

    def _spread(self, length: int) -> "Plaintext":
        return Plaintext(self._values.repeat(length), self._range)

    def _under(self, evaluator: _native.Evaluator, form: str = "vector") -> Any:
        """`form` is `vector`, or for a matrix `rows` or `columns`."""
        scheme, kept = evaluator.scheme().id, self._encoded.get(form)
        if kept is None or kept[0] != scheme:
            if form == "vector":
                kept = scheme, evaluator.encode(self._vector())
            else:
                rows = self._values if form == "rows" else self._values.T
                kept = scheme, evaluator.prepare((rows, self._range))
            self._encoded[form] = kept
        return kept[1]


def clear(values: Plaintext | ArrayLike) -> Plaintext:
    return values if isinstance(values, Plaintext) else Plaintext(values)


def _integers(values: ArrayLike) -> NDArray[numpy.int64]:
    """No message quotes a value, since it may be secret."""
    if numpy.ma.is_masked(values):
        raise ValueError("the array has masked values; fill them first")
    array = numpy.atleast_1d(numpy.asarray(values))
    if array.ndim > 2 or array.size == 0:
        raise ValueError(f"expected a vector or a matrix with values, not the shape {array.shape}")
    if array.dtype.kind not in "biu":
        raise TypeError(
            f"expected integers of up to 64 bits, not {array.dtype}; scale and round decimals "
            "first, as in numpy.rint(100 * x).astype(int)"
        )
    if array.dtype.kind == "u" and int(array.max()) >= 2**63:
        raise OverflowError("a value does not fit in a signed integer of 64 bits")
    return array.astype(numpy.int64)
