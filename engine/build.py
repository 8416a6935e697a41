"""Which modules mypyc compiles, and whether this process runs them compiled.

setup.py runs this file too, so it imports only the standard library.
"""

import hashlib
import importlib
import os
import sys
from importlib import machinery
from pathlib import Path
from typing import Literal

Status = Literal["compiled", "asked", "missing", "stale"]

PACKAGE = Path(__file__).absolute().parent
_COMPILED = ("core/runtime/*.py", "core/goals/runtime/*.py", "core/search/*.py", "*/rules/**/*.py", "*/bots/**/*.py")
_WHY_SLOW = {
    "asked": "DECKPLAN_PURE=1 is set",
    "missing": "no C compiler was found when Deckplan was installed; install one, then install Deckplan again",
    "stale": "its sources have changed since it was compiled; install Deckplan again",
}

status: Status = "missing"


def compiled_sources() -> list[str]:
    files = {file for pattern in _COMPILED for file in PACKAGE.glob(pattern) if file.name != "__init__.py"}
    return sorted(file.relative_to(PACKAGE.parent).as_posix() for file in files)


def _digest(sources: list[str]) -> str:
    return hashlib.sha256(b"".join((PACKAGE.parent / source).read_bytes() for source in sources)).hexdigest()


def stamp(sources: list[str]) -> str:
    """Write the module that is compiled along with `sources` and remembers what they held. Returns its path."""
    text = f"SOURCES = {' '.join(sources)!r}\nDIGEST = {_digest(sources)!r}\n"
    (PACKAGE / "_stamp.py").write_text(text, encoding="utf-8")
    return "engine/_stamp.py"


def _find_status() -> Status:
    if os.environ.get("DECKPLAN_PURE") == "1":
        return "asked"
    if not any((PACKAGE / f"_stamp{suffix}").exists() for suffix in machinery.EXTENSION_SUFFIXES):
        return "missing"
    try:
        built = importlib.import_module("engine._stamp")
        return "compiled" if _digest(built.SOURCES.split()) == built.DIGEST else "stale"
    except ImportError:
        return "missing"
    except OSError:
        return "stale"


def _sources_only(folder: str) -> machinery.FileFinder:
    if not Path(folder).is_relative_to(PACKAGE):
        raise ImportError(folder)
    return machinery.FileFinder(folder, (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES))


def choose_engine() -> None:
    """Hide the compiled modules unless they match their sources, so that an edit is never ignored."""
    global status
    status = _find_status()
    if status != "compiled":
        sys.path_hooks.insert(0, _sources_only)


def is_compiled() -> bool:
    return status == "compiled"


def slow_notice() -> str | None:
    """What to tell the user when games run interpreted."""
    if is_compiled():
        return None
    return f"The engine runs as plain Python, many times slower than compiled, because {_WHY_SLOW[status]}."
