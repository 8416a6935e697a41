"""The files that were last opened or saved."""

from pathlib import Path

from designer.base.context import Context

_MOST = 10


def recent_files(context: Context) -> list[Path]:
    """The latest first, and only those that still exist."""
    names = context.settings.value("recent", [], list)
    return [path for name in (names if isinstance(names, list) else []) if (path := Path(str(name))).is_file()]


def note_recent(context: Context, path: Path) -> None:
    paths = dict.fromkeys([path, *recent_files(context)])
    context.settings.setValue("recent", [str(known) for known in paths][:_MOST])
