"""The zip archive around a pack, as Deckplan writes it or as a file manager zips the unpacked folder again."""

import contextlib
import hashlib
import stat
import struct
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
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


def _is_garbled(entry: zipfile.ZipInfo) -> bool:
    """Windows writes names in a code page that it does not name, with ? or _ for each letter that the page lacks."""
    name = entry.orig_filename
    return not entry.flag_bits & _UTF8_NAME and (not name.isascii() or "?" in name or "_" in name)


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
    """An archive whose names and sizes have been checked. Names start at the manifest's folder."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        entries = archive.infolist()
        if (size := sum(entry.file_size for entry in entries)) > MAX_UNPACKED:
            limit = MAX_UNPACKED // MEGABYTE
            raise DataError("", f"it unpacks to {-(-size // MEGABYTE):,} MB, and the size limit is {limit} MB")
        files = []
        for entry in entries:
            name = inner_name(entry.orig_filename)
            if not entry.orig_filename.endswith(("/", "\\")) and not _is_clutter(name):
                _check_entry(name, entry)
                files.append((name, entry))
        if len(files) > MAX_FILES:
            raise DataError("", f"it holds {len(files):,} files, and the limit is {MAX_FILES:,}")
        outer = _outer_folder([name for name, _ in files])
        self._inside = [(name.removeprefix(outer), entry) for name, entry in files if name.startswith(outer)]
        check_names(name for name, entry in self._inside if not _is_garbled(entry))
        counts = Counter(name for name, _ in self._inside)
        self._by_name = {name: entry for name, entry in self._inside if counts[name] == 1}
        self._outside = [name for name, _ in files if not name.startswith(outer)]
        self._used: set[zipfile.ZipInfo] = set()

    @cached_property
    def _by_checksum(self) -> dict[str, list[zipfile.ZipInfo]]:
        found: dict[str, list[zipfile.ZipInfo]] = {}
        for name, entry in self._inside:
            found.setdefault(hashlib.sha256(self._content(name, entry)).hexdigest(), []).append(entry)
        return found

    def _content(self, name: str, entry: zipfile.ZipInfo) -> bytes:
        try:
            with self._archive.open(entry) as file:
                return file.read(entry.file_size + 1)  # never more than it declares, whatever it holds
        except (*_DAMAGE, OSError):
            raise DataError(name, "the pack is damaged here; fetch or build it again") from None

    def read(self, name: str, sha256: str = "", limit: int = MAX_UNPACKED) -> bytes:
        """The file of this name or, since zipping it again may have changed its name, the one with this checksum."""
        entries = [self._by_name[name]] if name in self._by_name else self._by_checksum.get(sha256)
        if not entries:
            raise DataError(name, "the manifest lists this file, and the pack does not hold it unchanged")
        if entries[0].file_size > limit:
            raise DataError(name, f"the file is larger than the limit of {limit // MEGABYTE} MB")
        self._used.update(entries)
        return self._content(name, entries[0])

    def unread(self) -> list[str]:
        return [name for name, entry in self._inside if entry not in self._used] + self._outside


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
