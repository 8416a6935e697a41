"""Generate in the File menu and on the start page. What is heavy loads when it is first used."""

from functools import partial

from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.base.context import Context


def _show(parent: QWidget, context: Context) -> None:
    from designer.generate.gallery import GenerateDialog

    dialog = parent.findChild(GenerateDialog) or GenerateDialog(parent, context)  # it keeps its candidates
    dialog.open()


def command(parent: QWidget, context: Context) -> Command:
    tip = "Choose among new scenarios that the standard bots have tried"
    return Command(
        "generate", "Generate…", partial(_show, parent, context), "File", "new", icon="mdi6.auto-fix", tip=tip
    )
