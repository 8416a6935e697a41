"""Opens and unpacks a pack. All of it is checked before anything is handed out or written."""

import contextlib
import hashlib
import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from engine.core.data import from_data, shown
from engine.core.errors import DataError, FileError
from engine.core.model import Scenario
from engine.formats.files import MAX_FILE, os_cause, write_atomically
from engine.formats.json_text import parse_json
from engine.formats.native.migration import migrated
from engine.formats.native.scenario_file import parse_scenario
from engine.formats.pack.archive import Archive, opened
from engine.formats.pack.model import MANIFEST, MAX_UNPACKED, About, Listing, Manifest, Member, Pack
from engine.formats.pack.names import check_names, inner_name


@dataclass(frozen=True)
class OpenedPack:
    """`files` are the manifest and all that it lists. `left_out` names what else the archive held."""

    pack: Pack
    files: dict[str, bytes]
    scenario_files: tuple[str, ...]
    left_out: tuple[str, ...]


class _Contents:
    """The files that the manifest vouches for."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.files = {MANIFEST: archive.read(MANIFEST, limit=MAX_FILE)}
        try:
            data = parse_json(self.files[MANIFEST], MANIFEST)
            data = migrated(data, "pack's manifest")
            self.manifest = from_data(Manifest, data)
            names = [inner_name(file.name) for file in self.manifest.files]
            check_names([MANIFEST, *names])
        except FileError as failure:
            raise DataError(MANIFEST, failure.cause) from None
        except DataError as failure:
            raise DataError(MANIFEST, str(failure)) from None
        if not self.manifest.scenarios:
            raise DataError(MANIFEST, "it lists no scenario")
        self.sums = {name: file.sha256.strip().lower() for name, file in zip(names, self.manifest.files, strict=True)}
        self.about = About(**{key: value for key, value in self.manifest if key in About.model_fields})

    def read(self, written: str) -> bytes:
        name = inner_name(written)
        if name not in self.sums:
            raise DataError(MANIFEST, f"it gives no checksum for {shown(written)}")
        if name in self.files:
            raise DataError(MANIFEST, f"it lists {shown(written)} twice")
        content = self._archive.read(name, self.sums[name], MAX_FILE if name.endswith(".json") else MAX_UNPACKED)
        if hashlib.sha256(content).hexdigest() != self.sums[name]:
            raise DataError(name, "wrong checksum: the file was changed or damaged after the pack was built")
        self.files[name] = content
        return content

    def scenario(self, listing: Listing) -> tuple[Scenario, bytes]:
        content = self.read(listing.file)
        try:
            return parse_scenario(content, listing.file), content
        except FileError as failure:
            raise DataError(listing.file, failure.cause) from None

    def member(self, listing: Listing) -> Member:
        return Member(
            *self.scenario(listing),
            stem=PurePosixPath(inner_name(listing.file)).stem,
            thumbnail=self.read(listing.thumbnail) if listing.thumbnail else None,
            sheets=self.read(listing.sheets) if listing.sheets else None,
            report=self.read(listing.report) if listing.report else None,
            recordings=tuple(map(self.read, listing.recordings)),
            balance=listing.balance,
        )


def read_pack(path: Path) -> OpenedPack:
    """Raises FileError."""
    with opened(path) as archive:
        contents = _Contents(archive)
        listings = contents.manifest.scenarios
        members = tuple(map(contents.member, listings))
        extras = {name: contents.read(name) for name in contents.sums if name not in contents.files}
        return OpenedPack(
            Pack(contents.about, members, extras),
            contents.files,
            tuple(inner_name(listing.file) for listing in listings),
            tuple(archive.unread()),
        )


def read_scenarios(path: Path) -> tuple[About, tuple[Scenario, ...]]:
    """Enough to list a pack, without the time that its sheets and reports take. Raises FileError."""
    with opened(path) as archive:
        contents = _Contents(archive)
        return contents.about, tuple(contents.scenario(listing)[0] for listing in contents.manifest.scenarios)


def in_the_way(files: dict[str, bytes], folder: Path) -> list[Path]:
    """The files that unpacking into `folder` would replace."""
    return [folder / name for name in files if os.path.lexists(folder / name)]


def _check_target(target: Path, folder: Path) -> None:
    if not Path(os.path.realpath(target)).is_relative_to(os.path.realpath(folder)):
        raise FileError(target, f"a link here leads out of {folder}")
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise FileError(target, f"cannot be replaced: it is {'read-only' if target.is_file() else 'not a file'}")
    for parent in target.parents:
        if os.path.lexists(parent) and not parent.is_dir():
            raise FileError(parent, "this should be a folder, and it is a file")


def unpack(files: dict[str, bytes], folder: Path, *, replace: bool = False) -> None:
    """Raises FileError, and then takes away the files and folders that it had added."""
    added: list[Path] = []
    try:
        if not replace and (existing := in_the_way(files, folder)):
            raise FileError(existing[0], "it exists already")
        for name in files:
            _check_target(folder / name, folder)
        for name, content in files.items():
            target = folder / name
            added += [path for path in (*reversed(target.parents), target) if not path.exists()]
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, content)
    except (OSError, FileError) as failure:
        for path in reversed(added):
            with contextlib.suppress(OSError):
                (path.rmdir if path.is_dir() else path.unlink)()
        if isinstance(failure, OSError):
            raise FileError(folder, f"cannot be written: {os_cause(failure)}") from None
        raise
