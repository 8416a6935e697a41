"""What a module for another tool's format offers, as its `FORMAT`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.core.model import Scenario


@dataclass(frozen=True)
class Imported:
    """`warnings` name all that was changed or left out."""

    scenario: Scenario
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class ForeignFormat:
    """`recognises` gets a file's parsed JSON, or else its XML root's tag without the namespace.

    `read` gets the path and the floor layer's name, if one was chosen. `write` gives the content of each file that an
    export to that path is made of, and writes nothing. All raise FileError.
    """

    name: str
    game: str
    suffixes: tuple[str, ...]
    recognises: Callable[[Any], bool]
    read: Callable[[Path, str | None], Imported]
    write: Callable[[Any, Path], dict[Path, bytes]] | None = None
    floor_layers: Callable[[Path], Sequence[str]] | None = None
