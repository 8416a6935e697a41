"""The names of files in a pack, which must be safe to unpack on every system."""

import re
import unicodedata
from collections.abc import Iterable

from engine.core.data import shown
from engine.core.errors import DataError

_MAX_NAME_BYTES = 255
_MAX_DEPTH = 16
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"|?*\\\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def _is_portable(part: str) -> bool:
    if not part or part[-1] in ". " or _FORBIDDEN.search(part) or _DEVICE.fullmatch(part):
        return False
    return len(part.encode()) <= _MAX_NAME_BYTES


def is_plain(name: str) -> bool:
    """Whether it names a file on every system, and no folder or hidden file."""
    return "/" not in name and not name.startswith(".") and _is_portable(name)


def inner_name(written: str) -> str:
    """One spelling for a name, whichever system zipped it. Raises DataError for one that leaves the folder."""
    name = unicodedata.normalize("NFC", written.replace("\\", "/"))
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if name.startswith("/") or ".." in parts or re.match(r"[A-Za-z]:", name):
        raise DataError("", f"the name {shown(written)} leads out of the pack's folder")
    return "/".join(parts)


def folded(name: str) -> str:
    """The same for all names that Windows or macOS takes for one."""
    return unicodedata.normalize("NFC", name).upper().casefold()


def check_names(names: Iterable[str]) -> None:
    """Raises DataError unless all these files can lie in one folder, on any system."""
    files: set[str] = set()
    folders: set[str] = set()
    spellings: dict[str, str] = {}
    for name in names:
        parts = name.split("/")
        if len(parts) > _MAX_DEPTH or not all(map(_is_portable, parts)):
            raise DataError("", f"the name {shown(name)} is not one that every system can give to a file")
        if name in files:
            raise DataError("", f"it holds two files named {shown(name)}")
        files.add(name)
        above = ["/".join(parts[:depth]) for depth in range(1, len(parts))]
        folders.update(above)
        for path in (*above, name):
            if (other := spellings.setdefault(folded(path), path)) != path:
                raise DataError("", f"the names {shown(other)} and {shown(path)} differ only in letter case")
    if both := files & folders:
        raise DataError("", f"{shown(min(both))} is both a file and a folder")
