"""What a scenario can be compared with: its pinned revisions, its own past, and other scenarios."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, cast

from designer.base.context import Context
from designer.base.document import Document
from engine.core.errors import FileError
from engine.core.model import Scenario
from engine.formats.files import os_cause
from engine.formats.native.scenario_file import bundled_for, read_scenario, save_scenario

_STAMP = "%Y-%m-%d-%H%M%S-%f"


@dataclass(frozen=True)
class Revision:
    """`name` fits after "A is". `load` may raise FileError. A pinned one has its `pin` file."""

    name: str
    load: Callable[[], Scenario]
    pin: Path | None = None


def file_key(path: Path) -> str:
    """Names what the designer's folder keeps about a file."""
    return hashlib.sha256(bytes(path.resolve())).hexdigest()[:32]


def _pin_folders(context: Context, document: Document[Any]) -> list[Path]:
    """Pins follow the file from one day to the next. The first folder has those made before it had one."""
    keys = [document.id]
    if document.path:
        keys.append(file_key(document.path))
    return [context.home / "pins" / key for key in keys]


def pin(context: Context, document: Document[Any]) -> Path:
    """Keep the scenario as it is now. Raises FileError."""
    path = _pin_folders(context, document)[-1] / f"{datetime.now().strftime(_STAMP)}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as failure:
        raise FileError(path.parent, f"cannot be made: {os_cause(failure)}") from None
    save_scenario(document.scenario, path)
    return path


def _pins(context: Context, document: Document[Any]) -> Iterator[Revision]:
    files = [file for folder in _pin_folders(context, document) for file in folder.glob("*.json")]
    for file in sorted(files, key=lambda file: file.name, reverse=True):
        try:
            when = datetime.strptime(file.stem, _STAMP)
        except ValueError:
            continue
        yield Revision(f"the revision pinned {when.day} {when:%b, %H:%M:%S}", partial(read_scenario, file), file)


def _fixed(name: str, scenario: Scenario) -> Revision:
    return Revision(name, lambda: scenario)


def revisions(context: Context, document: Document[Any]) -> list[Revision]:
    """The likeliest first."""
    found = list(_pins(context, document))
    stack = document.undo_stack
    if earlier := [cast(Any, stack.command(step)).before for step in range(stack.index())]:
        found.append(_fixed("the scenario as it was opened", earlier[0]))
        found += [_fixed("the scenario before the last edit", earlier[-1])] if len(earlier) > 1 else []
    if document.path and document.is_modified:
        found.append(Revision("the scenario as last saved", partial(read_scenario, document.path)))
    for other in context.documents:
        if other is not document and other.game is document.game:
            found.append(_fixed(f"the tab “{other.name}”", other.scenario))
    readable, _ = bundled_for(document.game.id)  # the start page tells of a damaged install
    return found + [_fixed(f"the bundled {each.title}", each) for each in readable]


def told_apart(found: list[Revision]) -> list[Revision]:
    """Two tabs or files may have one name, and the choice is kept by name."""
    seen, named = Counter[str](), []
    for each in found:
        seen[each.name] += 1
        named.append(replace(each, name=f"{each.name} ({seen[each.name]})") if seen[each.name] > 1 else each)
    return named
