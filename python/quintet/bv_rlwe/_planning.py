from collections.abc import Callable, Iterable

from .. import _native
from ._clear import Plaintext, Range, ends
from ._keys import Scheme, rehearsed_input


def plan(
    computation: Callable[..., object] | None = None,
    lengths: Iterable[int | Plaintext] = (),
    *,
    inputs: Range | None = None,
    modulus: int | None = None,
    depth: int = 0,
    terms: int = 1,
    results: Range | None = None,
    slots: int | None = None,
    rotations: Iterable[int] = (),
    rerandomize: bool = False,
    security: int = 128,
) -> Scheme:
    """The cheapest parameters for a computation, rated at `security` bits and never below 128.

    Give `inputs`, the least and the greatest value of exact integers, or a `modulus` for residues
    that wrap. Then give the `computation` itself and the length of each of its arguments, or a
    `Plaintext` like it. It is run some hundreds of times, on bounds, and only the keys that it uses
    will be made.

    Or else outline it: the longest chain of products is `depth`, and `terms` results are added up
    at the end. `results` holds every value on the way, `slots` is the longest vector, `rotations`
    lists the steps that get a key, and `rerandomize` leaves room for that.
    """
    likes = list(lengths)
    if (computation is None) != (not likes):
        raise TypeError("give a computation together with the lengths of its arguments")

    def rehearse(rehearsal: _native.Evaluator) -> None:
        if computation is not None:
            computation(*(rehearsed_input(rehearsal, like) for like in likes))

    outline = {
        "inputs": ends(inputs),
        "modulus": modulus,
        "results": ends(results),
        "slots": slots,
        "depth": depth,
        "terms": terms,
        "rotations": list(rotations),
        "rerandomize": rerandomize,
        "security": security,
    }
    return Scheme(_native.plan(outline, rehearse))
