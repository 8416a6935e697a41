"""Every question and message to the user goes through here, as plain text."""

import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QToolButton, QWidget

from designer.base.context import Context
from designer.base.icons import icon
from designer.base.text import isolated
from designer.base.widgets import no_mnemonic

PACK_FILTER = "Deckplan packs (*.deckpack)"

_Role = QMessageBox.ButtonRole
_ARROWS = {"backButton": "mdi6.arrow-left", "forwardButton": "mdi6.arrow-right", "toParentButton": "mdi6.arrow-up"}


def run_dialog(dialog: QDialog) -> bool:
    """Show it until it is closed, and delete it once the caller has read it."""
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def _box(parent: QWidget | None, kind: QMessageBox.Icon, heading: str, text: str) -> QMessageBox:
    box = QMessageBox(kind, "Deckplan", isolated(f"{heading}\n\n{text}" if text else heading), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def tell(parent: QWidget | None, heading: str, text: object = "", *, details: str = "", bad: bool = True) -> None:
    box = _box(parent, QMessageBox.Icon.Warning if bad else QMessageBox.Icon.Information, heading, str(text))
    box.setDetailedText(details)
    box.setStandardButtons(QMessageBox.StandardButton.Ok)
    run_dialog(box)


def ask(parent: QWidget | None, heading: str, text: str, answers: Sequence[str], cancel: str = "Cancel") -> str | None:
    """One of `answers`, of which the first is the default, or None."""
    box = _box(parent, QMessageBox.Icon.Question, heading, text)
    buttons = {
        answer: box.addButton(no_mnemonic(answer), _Role.DestructiveRole if index else _Role.AcceptRole)
        for index, answer in enumerate(answers)
    }
    box.setEscapeButton(box.addButton(cancel, _Role.RejectRole))
    box.setDefaultButton(buttons[answers[0]])
    run_dialog(box)
    return next((answer for answer, made in buttons.items() if made is box.clickedButton()), None)


def _chosen(context: Context, dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if run_dialog(dialog) else []
    if paths:
        context.settings.setValue("folder", str(paths[0].parent))
    return paths


def _file_dialog(parent: QWidget | None, context: Context, title: str, filters: str) -> QFileDialog:
    dialog = QFileDialog(parent, title, context.setting("folder", str(Path.home()), os.path.isdir), filters)
    for arrow in dialog.findChildren(QToolButton):  # those of Qt's own dialog are black on our dark theme
        if picture := _ARROWS.get(arrow.objectName()):
            arrow.setIcon(icon(picture))
    return dialog


def files_to_open(parent: QWidget | None, context: Context, title: str, filters: str) -> list[Path]:
    """`filters` is Qt's: "Packs (*.deckpack);;All files (*)"."""
    dialog = _file_dialog(parent, context, title, filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(context, dialog)


def file_to_save(parent: QWidget | None, context: Context, title: str, name: str, filters: str) -> Path | None:
    """Asks before replacing a file. A name typed without an extension gets the chosen filter's."""
    dialog = _file_dialog(parent, context, title, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(chosen.rpartition(".")[2].strip(")")))
    dialog.selectFile(name)
    return next(iter(_chosen(context, dialog)), None)


def folder_to_use(parent: QWidget | None, context: Context, title: str) -> Path | None:
    dialog = _file_dialog(parent, context, title, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_chosen(context, dialog)), None)
