"""Packs in the File menu and on the start page. What is heavy loads when it is first used."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from designer.base import dialogs
from designer.base.commands import Command
from designer.base.context import Context

if TYPE_CHECKING:
    from designer.packs.library import Installed


def installed_packs(context: Context) -> "list[Installed]":
    from designer.packs import library

    return library.installed_packs(context)


def open_pack(parent: QWidget, context: Context, path: Path) -> None:
    """Shows its gallery. Raises FileError."""
    from designer.packs.gallery import Gallery
    from designer.printing.progress import in_background
    from engine.formats.pack.reader import read_pack

    gallery = Gallery(parent, context, in_background(partial(read_pack, path)), path)
    dialogs.run_dialog(gallery)
    if gallery.next_step:
        gallery.next_step()


def _new_pack(parent: QWidget, context: Context) -> None:
    from designer.packs.builder import Builder

    dialogs.run_dialog(Builder(parent, context))


def _choose_pack(parent: QWidget, context: Context) -> None:
    for path in dialogs.files_to_open(
        parent, context, "Open a pack", f"{dialogs.PACK_FILTER};;Zip archives (*.zip);;All files (*)"
    ):
        context.file_asked.emit(path)


def commands(parent: QWidget, context: Context) -> list[Command]:
    new, choose = partial(_new_pack, parent, context), partial(_choose_pack, parent, context)
    making, opening = "Put scenarios into one file, to share", "Play, install or change a pack"
    return [
        Command("new-pack", "New pack…", new, "File", "share", icon="mdi6.package-variant-closed", tip=making),
        Command("open-pack", "Open pack…", choose, "File", "share", icon="mdi6.package-variant", tip=opening),
    ]
