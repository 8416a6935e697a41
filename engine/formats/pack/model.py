"""A pack: scenarios of either game, in order, with what goes with each.

`writer` makes the bytes of a `.deckpack`, and `reader` reads one.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from pydantic import Field

from engine.core.errors import Unplayable
from engine.core.model import FORMAT, AlwaysWritten, Format, Model, Scenario, Text
from engine.core.problems import errors_in
from engine.formats.files import MEGABYTE, file_stem, read_bytes
from engine.formats.native.scenario_file import bundled, load_scenario, scenario_text
from engine.games import game_of

SUFFIX = ".deckpack"
MANIFEST = "manifest.json"
MAX_UNPACKED = 200 * MEGABYTE
MAX_FILES = 10_000

Line = Annotated[str, AlwaysWritten()]


class About(Model):
    title: Line = Field("Untitled pack", title="Title")
    author: Line = Field("", title="Author")
    version: Line = Field("1.0", title="Version")
    licence: Line = Field("", title="Licence")
    description: Annotated[Text, AlwaysWritten()] = Field("", title="Description")


class Balance(Model):
    """How games between the standard bots ended: `wins` by side and `draw`, and the lab's `verdict` with its `word`."""

    seed: int
    wins: dict[str, Annotated[int, Field(ge=0)]]
    verdict: str = Field("", max_length=300)
    word: str = Field("", max_length=40)

    @property
    def games(self) -> int:
        return sum(self.wins.values())


class Listing(Model):
    """A scenario as the manifest lists it: by the names of its files."""

    file: str
    thumbnail: str | None = None
    sheets: str | None = None
    report: str | None = None
    recordings: tuple[str, ...] = ()
    balance: Balance | None = None


class Checksum(Model):
    name: str
    sha256: str


class Manifest(About):
    """`scenarios` are in the pack's order. `files` gives the SHA-256 of every file but the manifest."""

    format: Format = FORMAT
    scenarios: tuple[Listing, ...]
    files: tuple[Checksum, ...]


@dataclass(frozen=True)
class Member:
    """A scenario in a pack. `content` is its file, and `stem` names that file and those that go with it."""

    scenario: Scenario
    content: bytes
    stem: str
    thumbnail: bytes | None = None
    sheets: bytes | None = None
    report: bytes | None = None
    recordings: tuple[bytes, ...] = ()
    balance: Balance | None = None


@dataclass(frozen=True)
class Pack:
    """`extras` are files that belong to no one scenario, by their names in the pack."""

    about: About
    members: tuple[Member, ...]
    extras: dict[str, bytes] = field(default_factory=dict)


def member_of(scenario: Scenario) -> Member:
    return Member(scenario, scenario_text(scenario).encode(), file_stem(scenario.title))


def load_member(name: Path | str) -> Member:
    """From a file or a bundled id. A clean file goes in byte for byte."""
    scenario = load_scenario(name)
    path = Path(name) if Path(name).exists() else bundled()[Path(name).as_posix()]
    content = read_bytes(path) if path.is_file() else b""
    is_utf8 = content.lstrip().startswith(b"{") and b"\0" not in content
    if not is_utf8 or b'"$schema"' in content:  # that key may hold a path of the author's machine
        content = scenario_text(scenario).encode()
    return Member(scenario, content, path.stem)


def refuse_errors(named: Iterable[tuple[object, Scenario]]) -> None:
    """Raises Unplayable, with the first error of each scenario that has one."""
    refusals = [
        f"{name}: {errors[0].where}: {errors[0].message}"
        for name, scenario in named
        if (errors := errors_in(game_of(scenario).check(scenario)))
    ]
    if refusals:
        raise Unplayable("\n".join(["a pack takes no scenario that has errors", *refusals]))
