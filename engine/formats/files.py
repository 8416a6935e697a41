"""Reading and writing files so that nothing is lost and every failure has a clear message."""

import os
import re
import shutil
import time
import unicodedata
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from engine.core.errors import FileError
from engine.core.text import uncapital

MEGABYTE = 1024 * 1024
MAX_FILE = 16 * MEGABYTE

_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)

_DEVICE_NAMES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


def os_cause(failure: OSError) -> str:
    cause = failure.strerror or str(failure)
    return uncapital(cause)


def read_bytes(path: Path, limit: int = MAX_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            too_big = os.fstat(file.fileno()).st_size > limit
            content = b"" if too_big else file.read(limit + 1)
    except OSError as failure:
        raise FileError(path, f"cannot be read: {os_cause(failure)}") from None
    if too_big or len(content) > limit:
        raise FileError(path, f"the file is larger than the limit of {limit // MEGABYTE} MB")
    return content


def _with_retries(change: Callable[[], object]) -> None:
    """Windows denies access to a file for as long as a virus scanner or a sync client has it open."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            change()
            return
        time.sleep(seconds)
    change()


def delete_file(path: Path) -> None:
    """One that is missing is no error."""
    try:
        _with_retries(lambda: path.unlink(missing_ok=True))
    except OSError as failure:
        raise FileError(path, f"cannot be deleted: {os_cause(failure)}") from None


def move_file(path: Path, target: Path) -> None:
    try:
        _with_retries(lambda: path.replace(target))
    except OSError as failure:
        raise FileError(path, f"cannot be moved: {os_cause(failure)}") from None


def write_atomically(path: Path, content: bytes | str) -> None:
    """Afterwards the file holds either all of `content` or what it held before."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.tmp")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise FileError(path, f"cannot be written: it is {'read-only' if target.is_file() else 'not a file'}")
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                _with_retries(lambda: shutil.copymode(target, draft))
            _with_retries(lambda: draft.replace(target))
        finally:
            with suppress(OSError):  # a draft left behind must not hide why the write failed
                draft.unlink(missing_ok=True)
    except OSError as failure:
        raise FileError(path, f"cannot be written: {os_cause(failure)}") from None


def file_stem(title: str) -> str:
    """A title as a file name that every system accepts. Letters of any script are kept."""
    stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", title).lower()).strip("-")[:60].strip("-")
    return f"{stem}-scenario" if _DEVICE_NAMES.fullmatch(stem) else stem or "untitled"


def data_folder(installed: Path, in_checkout: str) -> Path:
    """A folder of data lies inside its package when installed, and at the top of a checkout."""
    return installed if installed.is_dir() else Path(__file__).parents[2] / in_checkout
