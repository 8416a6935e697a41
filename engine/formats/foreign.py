"""What a module for another tool's format offers, as its `FORMAT`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.core.model import Scenario

_MOST_NAMED = 10


class Warnings:
    """What an import changed or left out. Things of one sort share a line, and nothing is said twice."""

    def __init__(self) -> None:
        self._lines: dict[str, dict[str, None]] = {}

    def add(self, line: str) -> None:
        self._lines.setdefault(line, {})

    def note(self, sort: str, *things: str) -> None:
        for thing in things:
            self._lines.setdefault(sort, {})[thing] = None

    def __iter__(self) -> Iterator[str]:
        for line, things in self._lines.items():
            more = f" and {len(things) - _MOST_NAMED:,} more" if len(things) > _MOST_NAMED else ""
            yield f"{line}: {', '.join(list(things)[:_MOST_NAMED])}{more}" if things else line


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
    recognises: Callable[[object], bool]
    read: Callable[[Path, str | None], Imported]
    write: Callable[[Any, Path], dict[Path, bytes]] | None = None
    floor_layers: Callable[[Path], Sequence[str]] | None = None
