import os
from typing import TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]


def is_path(table: object) -> bool:
    return isinstance(table, str | os.PathLike)


def expanded(path: FilePath) -> str:
    """No shell has seen a leading `~`, and a secret must not land in a folder of that name."""
    return os.path.expanduser(path)
