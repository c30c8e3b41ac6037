from typing import Any

from .. import _native
from .._paths import FilePath, expanded


class Plan:
    """A study's variables and analyses, from their TOML text."""

    def __init__(self, text: str) -> None:
        self._inner = _native.Plan.parse(text)

    @property
    def text(self) -> str:
        return self._inner.text

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Plan({self.text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Plan, (self.text,)


def loaded(plan: Plan | FilePath) -> _native.Plan:
    if isinstance(plan, str) and "\n" in plan:
        raise TypeError("a string is taken for a path; give a plan's text as Plan(text)")
    return plan._inner if isinstance(plan, Plan) else _native.Plan.read(expanded(plan))
