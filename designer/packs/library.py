"""Installed packs: copies in the user's own folder, which the start page lists."""

import itertools
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from designer.base.context import Context
from engine.core.errors import FileError
from engine.core.model import Scenario
from engine.formats.files import delete_file, file_stem, os_cause
from engine.formats.pack.model import SUFFIX, About
from engine.formats.pack.reader import read_scenarios


@dataclass(frozen=True)
class Installed:
    about: About
    path: Path
    scenarios: tuple[Scenario, ...]

    @property
    def title(self) -> str:
        return self.about.title


def folder_of(context: Context) -> Path:
    return context.home / "packs"


def is_installed(context: Context, path: Path) -> bool:
    return path.resolve().parent == folder_of(context).resolve()


@lru_cache(maxsize=64)
def _read(path: Path, _stamp: tuple[int, ...]) -> Installed:
    about, scenarios = read_scenarios(path)
    return Installed(about, path, scenarios)


def installed_packs(context: Context) -> list[Installed]:
    """By title. One that cannot be read is passed over, with a word in the status line."""
    packs = []
    for path in sorted(folder_of(context).glob(f"*{SUFFIX}")):
        try:
            status = path.stat()
            packs.append(_read(path, (status.st_ino, status.st_mtime_ns, status.st_size)))
        except (FileError, OSError) as failure:
            context.say(f"An installed pack cannot be read. {failure}")
    return sorted(packs, key=lambda pack: pack.title.casefold())


def free_place(context: Context, title: str) -> Path:
    """Raises FileError."""
    folder, stem = folder_of(context), file_stem(title)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as failure:
        raise FileError(folder, f"cannot be made: {os_cause(failure)}") from None
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}" for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def uninstall(path: Path) -> None:
    delete_file(path)
