import logging
import sys
import warnings

from ..errors import QuintetWarning


def tell(kind: str, text: str) -> None:
    """The library calls this from within one of the public functions."""
    if kind == "warning":
        warnings.warn(text, QuintetWarning, stacklevel=3)
    elif kind == "consent":
        # No level of logging may hide what a party is about to approve.
        print(text, file=sys.stderr)
    else:
        logging.getLogger("quintet").info("%s", text)
