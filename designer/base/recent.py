"""The files that were last opened or saved."""

import os
from pathlib import Path

from designer.base.context import Context

_MOST = 10


def recent_files(context: Context) -> list[Path]:
    """The latest first, and only those that still exist. Unlike Path.is_file, isfile takes any garbled name."""
    return [Path(name) for name in context.setting("recent", list[str]()) if os.path.isfile(name)]  # noqa: PTH113


def note_recent(context: Context, path: Path) -> None:
    paths = dict.fromkeys([path, *recent_files(context)])
    context.settings.setValue("recent", [str(known) for known in paths][:_MOST])
