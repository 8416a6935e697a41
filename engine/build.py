"""Whether this process runs the rules and bots compiled, and how it comes by them.

A wheel carries its compiled modules. A checkout installs without them, so that the window opens at once, and
`engine.compiler` makes them in the user's cache.
"""

import hashlib
import importlib
import os
import subprocess
import sys
import sysconfig
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib import machinery, util
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from platformdirs import user_cache_path

PACKAGE = Path(__file__).absolute().parent
SUFFIX = machinery.EXTENSION_SUFFIXES[0]
_COMPILED = ("core/runtime/*.py", "core/goals/runtime/*.py", "core/search/*.py", "*/rules/**/*.py", "*/bots/**/*.py")
_REPORT_SECONDS = 3
IS_BUNDLED = hasattr(sys, "frozen")  # in the application that tools/bundle makes, which has no Python of its own
MYPY_VERSION = "2.5.0"  # as pyproject.toml pins it; a build by another version may not load

_is_compiled = False


def is_compiled() -> bool:
    return _is_compiled


def wants_plain() -> bool:
    return os.environ.get("DECKPLAN_PURE") == "1"


def wants_quick() -> bool:
    """A quick build takes seconds after an edit, and plays at about half the speed."""
    return os.environ.get("DECKPLAN_QUICK") == "1"


def compiled_sources() -> list[str]:
    files = {file for pattern in _COMPILED for file in PACKAGE.glob(pattern) if file.name != "__init__.py"}
    return sorted(file.relative_to(PACKAGE.parent).as_posix() for file in files)


def digest() -> str:
    sources = (name.encode() + (PACKAGE.parent / name).read_bytes() for name in compiled_sources())
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]


def cache() -> Path:
    python = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}-mypy-{MYPY_VERSION}"
    return user_cache_path("deckplan", appauthor=False) / python


def build_folder(*, quick: bool) -> Path:
    """Where the build of the present sources is, once it is whole."""
    return cache() / "engines" / (digest() + ("-quick" if quick else ""))


def finished_build() -> Path | None:
    folders = (build_folder(quick=quick) for quick in (False, wants_quick()))
    return next((folder for folder in folders if folder.is_dir()), None)


def _came_compiled() -> bool:
    """The compiled modules beside the sources remember what they were made from, so that no edit is ignored."""
    if not (PACKAGE / f"_stamp{SUFFIX}").exists():
        return False
    try:
        return digest() == str(importlib.import_module("engine._stamp").DIGEST)
    except ImportError:
        return False


def _sources_only(folder: str) -> machinery.FileFinder:
    if not Path(folder).is_relative_to(PACKAGE):
        raise ImportError(folder)
    return machinery.FileFinder(folder, (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES))


class _BuildFinder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> machinery.ModuleSpec | None:
        file = self._folder / (name.replace(".", "/") + SUFFIX)
        return util.spec_from_file_location(name, file) if name.startswith("engine.") and file.exists() else None


def _take_up(folder: Path | None) -> None:
    global _is_compiled
    if folder is not None:
        sys.meta_path.insert(0, _BuildFinder(folder))
        _is_compiled = True


def choose_engine() -> None:
    global _is_compiled
    _is_compiled = IS_BUNDLED or (not wants_plain() and _came_compiled())
    if not _is_compiled:
        sys.path_hooks.insert(0, _sources_only)
        _take_up(None if wants_plain() else finished_build())


def start_building() -> subprocess.Popen[bytes]:
    """The build outlives this process, so that closing the window does not waste it."""
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS}
    nowhere = subprocess.DEVNULL
    command = [sys.executable, "-m", "engine.compiler"]
    return subprocess.Popen(command, cwd=PACKAGE.parent, stdin=nowhere, stdout=nowhere, stderr=nowhere, **apart)


def note(kind: Literal["progress", "failure"], text: str) -> None:
    (cache() / f"{kind}.txt").write_text(text, encoding="utf-8")


def _noted(kind: Literal["progress", "failure"]) -> str:
    try:
        return (cache() / f"{kind}.txt").read_text(encoding="utf-8")
    except OSError:
        return ""


def progress() -> str:
    """What a running build is doing."""
    return _noted("progress") or "starting"


def why_unbuilt() -> str:
    unfinished = _noted("progress") and f"its build has come to {progress()}"
    return unfinished or _noted("failure") or f"nothing can be written in {cache()}"


def wait_for_engine() -> None:
    """Build the engine if it is missing, and take it up. Call it before the rules are imported."""
    if _is_compiled or wants_plain() or "engine.core.runtime.state" in sys.modules:
        return
    builder, began = start_building(), time.monotonic()
    while builder.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            builder.wait(_REPORT_SECONDS)
        if builder.returncode is None:
            print(
                f"Building the fast engine, once only: {progress()} ({time.monotonic() - began:.0f} s)", file=sys.stderr
            )
    _take_up(finished_build())


def slow_notice() -> str | None:
    """What to tell the user when games run interpreted."""
    if _is_compiled or (not wants_plain() and finished_build()):  # workers take up a build that came since
        return None
    why = "DECKPLAN_PURE=1 is set" if wants_plain() else why_unbuilt()
    return f"The engine runs as plain Python, many times slower than compiled: {why}."
