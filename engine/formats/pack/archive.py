"""The zip archive around a pack, as Deckplan writes it or as a file manager zips the unpacked folder again."""

import contextlib
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from engine.core.data import shown
from engine.core.errors import DataError, FileError
from engine.formats.files import MEGABYTE, os_cause
from engine.formats.pack.model import MANIFEST, MAX_FILES, MAX_UNPACKED
from engine.formats.pack.names import check_names, inner_name

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_CLUTTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".directory"}
# A zip that does not shrink its files at all is larger than they are, by its headers.
_MAX_ZIPPED = MAX_UNPACKED + 16 * MEGABYTE
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, NotImplementedError, OverflowError)


def _written_name(entry: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write names in UTF-8 without saying so."""
    if not entry.flag_bits & _UTF8_NAME:
        with contextlib.suppress(UnicodeError):
            return entry.orig_filename.encode("cp437").decode()
    return entry.orig_filename


def _is_clutter(name: str) -> bool:
    return any(part.lower() in _CLUTTER or part.startswith("._") for part in name.split("/"))


def _check_entry(name: str, entry: zipfile.ZipInfo) -> None:
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise DataError("", f"{shown(name)} is a link, which could lead out of the pack's folder")
    if entry.flag_bits & _ENCRYPTED:
        raise DataError("", "it is locked with a password; zip it again without one")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise DataError("", f"{shown(name)} is compressed in a way that packs do not use; zip it with Deflate")


def _outer_folder(names: list[str]) -> str:
    """What stands before the manifest's name: nothing, or the folder that was zipped."""
    found = [name.removesuffix(MANIFEST) for name in names if name.rpartition("/")[2] == MANIFEST]
    if not found:
        raise DataError("", f"this zip archive is not a Deckplan pack: it has no {MANIFEST}")
    outer = min(found, key=len)
    if not all(folder.startswith(outer) for folder in found):
        raise DataError("", "this zip archive holds several packs; zip each folder on its own")
    return outer


class Archive:
    """An archive whose names and sizes have been checked. `names` start at the manifest's folder."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        entries = archive.infolist()
        if (size := sum(entry.file_size for entry in entries)) > MAX_UNPACKED:
            limit = MAX_UNPACKED // MEGABYTE
            raise DataError("", f"it unpacks to {-(-size // MEGABYTE):,} MB, and the size limit is {limit} MB")
        files = []
        for entry in entries:
            name = inner_name(_written_name(entry))
            if not entry.orig_filename.endswith(("/", "\\")) and not _is_clutter(name):
                _check_entry(name, entry)
                files.append((name, entry))
        if len(files) > MAX_FILES:
            raise DataError("", f"it holds {len(files):,} files, and the limit is {MAX_FILES:,}")
        outer = _outer_folder([name for name, _ in files])
        inside = [(name.removeprefix(outer), entry) for name, entry in files if name.startswith(outer)]
        check_names(name for name, _ in inside)
        self._entries = dict(inside)
        self.names = self._entries.keys()
        self.outside = [name for name, _ in files if not name.startswith(outer)]

    def read(self, name: str, limit: int = MAX_UNPACKED) -> bytes:
        entry = self._entries[name]
        if entry.file_size > limit:
            raise DataError(name, f"the file is larger than the limit of {limit // MEGABYTE} MB")
        try:
            with self._archive.open(entry) as file:
                return file.read(entry.file_size + 1)  # never more than it declares, whatever it holds
        except (*_DAMAGE, OSError):
            raise DataError(name, "the pack is damaged here; fetch or build it again") from None


def _why_no_zip(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(2)
    if start == b"PK":
        return "the pack is damaged or was cut short; fetch or build it again"
    return "this is not a pack: a pack is a zip archive" if start else "the file is empty"


@contextlib.contextmanager
def opened(path: Path) -> Iterator[Archive]:
    """Turns every failure, the caller's DataErrors included, into a FileError."""
    try:
        if path.stat().st_size > _MAX_ZIPPED:
            raise FileError(path, f"the file is larger than the size limit of {MAX_UNPACKED // MEGABYTE} MB")
        try:
            archive = zipfile.ZipFile(path)
        except _DAMAGE:
            raise FileError(path, _why_no_zip(path)) from None
        with archive:
            yield Archive(archive)
    except DataError as failure:
        raise FileError(path, failure) from None
    except OSError as failure:
        raise FileError(path, f"cannot be read: {os_cause(failure)}") from None
