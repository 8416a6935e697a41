"""Writes a pack. Its bytes depend on nothing but what it holds: no date, no path, no order of the file system's."""

import hashlib
import io
import itertools
import unicodedata
import zipfile
from dataclasses import replace
from pathlib import Path

from engine.core.data import to_data
from engine.core.errors import DataError, FileError
from engine.formats.files import MAX_FILE, MEGABYTE, file_stem, write_atomically
from engine.formats.json_text import format_json
from engine.formats.native.recording_file import parse_recording, recording_text
from engine.formats.native.scenario_file import scenario_text
from engine.formats.pack.model import (
    MANIFEST,
    MAX_FILES,
    MAX_UNPACKED,
    Checksum,
    Listing,
    Manifest,
    Member,
    Pack,
    refuse_errors,
)
from engine.formats.pack.names import check_names, folded, is_plain

_ZIP_EPOCH = (1980, 1, 1, 0, 0, 0)
_UNIX = 3
_ORDINARY_FILE = 0o100644 << 16


class _Files:
    """The files of a pack under way. A name that is taken gets a number."""

    def __init__(self, extras: dict[str, bytes]) -> None:
        self.contents = dict(extras)
        self._taken = set(map(folded, extras))

    def add(self, stem: str, suffix: str, content: bytes) -> str:
        names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in itertools.count(1))
        name = next(name for name in names if folded(name) not in self._taken)
        self._taken.add(folded(name))
        self.contents[name] = content
        return name

    def add_member(self, member: Member) -> Listing:
        stem = unicodedata.normalize("NFC", member.stem)
        if not is_plain(f"{stem}-99-99.json") or not is_plain(stem):
            stem = file_stem(stem)
        file = self.add(f"scenarios/{stem}", ".json", member.content)
        stem = Path(file).stem
        return Listing(
            file=file,
            thumbnail=self.add(f"thumbnails/{stem}", ".png", member.thumbnail) if member.thumbnail else None,
            sheets=self.add(f"sheets/{stem}", ".pdf", member.sheets) if member.sheets else None,
            report=self.add(f"reports/{stem}", ".html", member.report) if member.report else None,
            recordings=tuple(self.add(f"recordings/{stem}", ".json", game) for game in member.recordings),
            balance=member.balance,
        )


def pack_files(pack: Pack) -> dict[str, bytes]:
    """Every file, the manifest first. Raises DataError for a pack that could not be opened again."""
    if not pack.members:
        raise DataError("", "a pack needs at least one scenario")
    files = _Files(pack.extras)
    listings = tuple(map(files.add_member, pack.members))
    contents = dict(sorted(files.contents.items()))
    sums = tuple(Checksum(name=name, sha256=hashlib.sha256(data).hexdigest()) for name, data in contents.items())
    manifest = Manifest.model_construct(**dict(pack.about), scenarios=listings, files=sums)
    try:
        written = format_json(to_data(manifest)).encode()
    except UnicodeEncodeError:
        raise DataError("", "its title or description holds bytes that are not text") from None
    check_names([MANIFEST, *contents])
    contents = {MANIFEST: written} | contents
    for name, content in contents.items():
        if name.endswith(".json") and len(content) > MAX_FILE:
            raise DataError(name, f"it would be larger than the limit of {MAX_FILE // MEGABYTE} MB")
    if len(contents) > MAX_FILES:
        raise DataError("", f"it would hold {len(contents):,} files, and the limit is {MAX_FILES:,}")
    if sum(map(len, contents.values())) > MAX_UNPACKED:
        raise DataError("", f"it would unpack to more than the limit of {MAX_UNPACKED // MEGABYTE} MB")
    return contents


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, _ZIP_EPOCH)
            entry.create_system, entry.external_attr = _UNIX, _ORDINARY_FILE
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _recording_without_notes(content: bytes, name: str) -> bytes:
    recording = parse_recording(content, name)
    bare = recording.replace(notes=(), scenario=recording.scenario.replace(notes=""))
    return content if bare == recording else recording_text(bare).encode()


def without_notes(member: Member) -> Member:
    """A file that holds no notes stays as it is, byte for byte."""
    scenario, name = member.scenario.replace(notes=""), f"an example game of “{member.scenario.title}”"
    return replace(
        member,
        scenario=scenario,
        content=scenario_text(scenario).encode() if member.scenario.notes else member.content,
        recordings=tuple(_recording_without_notes(content, name) for content in member.recordings),
    )


def has_notes(member: Member) -> bool:
    try:
        return without_notes(member) != member
    except FileError:  # an example game that cannot be read may hold some
        return True


def save_pack(pack: Pack, path: Path, *, notes: bool = False) -> None:
    """The designer's notes go in only with `notes`. Raises Unplayable if a scenario has errors, or else FileError."""
    if not notes:
        pack = replace(pack, members=tuple(map(without_notes, pack.members)))
    refuse_errors((member.scenario.title, member.scenario) for member in pack.members)
    try:
        write_atomically(path, zipped(pack_files(pack)))
    except DataError as failure:
        raise FileError(path, failure) from None
