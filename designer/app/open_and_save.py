"""Opening, importing, saving and exporting, with the questions and errors that go with them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QInputDialog, QWidget

from designer.app.recovery import Recovery
from designer.app.workspace import Workspace
from designer.base import dialogs
from designer.base.context import Context
from designer.base.document import Document
from designer.base.recent import note_recent
from designer.base.widgets import finish_typing
from designer.packs.commands import open_pack
from engine.core.errors import DeckplanError, FileError
from engine.core.recording import Recording
from engine.formats import exchange
from engine.formats.files import delete_file, file_stem, move_file, write_atomically
from engine.formats.foreign import ForeignFormat
from engine.formats.native.recording_file import load_recording
from engine.formats.native.salvage import salvage_recording
from engine.formats.native.scenario_file import bundled, read_scenario, scenario_text

_OPENABLE = "Scenarios, recordings, packs and maps (*.json *.deckpack *.tmx *.tmj *.graphml);;All files (*)"


def _filter(known: ForeignFormat) -> str:
    return f"{known.name} ({' '.join('*' + suffix for suffix in known.suffixes)})"


class FileActions:
    """`show` gives a document its tab, or brings that to the front."""

    def __init__(self, parent: QWidget, context: Context, show: Callable[[Document[Any]], Workspace]) -> None:
        self.parent = parent
        self.context = context
        self.show = show

    def choose_and_open(self) -> None:
        for path in dialogs.files_to_open(self.parent, self.context, "Open", _OPENABLE):
            self.open(path)

    def choose_and_import(self) -> None:
        formats = exchange.foreign_formats()
        everything = " ".join(f"*{suffix}" for known in formats for suffix in known.suffixes)
        filters = ";;".join([f"All that can be imported ({everything})", *map(_filter, formats), "All files (*)"])
        for path in dialogs.files_to_open(self.parent, self.context, "Import", filters):
            self.open(path)

    def open(self, path: Path) -> None:
        """Open a scenario, recording or pack, or import a map, by the file's content."""
        try:
            if not path.exists() and (shipped := bundled().get(path.as_posix())):
                self.show(Document(read_scenario(shipped)))
            else:
                self._open(path.resolve())
        except DeckplanError as failure:
            if damaged := salvage_recording(path, failure):
                self._watch(damaged)
            else:
                dialogs.tell(self.parent, f"{path.name} cannot be opened.", failure)

    def _open(self, path: Path) -> None:
        if document := self._document_of(path):
            self.show(document)
            return
        kind = exchange.kind_of(path)
        if isinstance(kind, ForeignFormat):
            self._import(path, kind)
            return
        if kind == "pack":
            open_pack(self.parent, self.context, path)
        elif kind == "recording":
            self._watch(load_recording(path))
        else:
            self.show(Document(read_scenario(path), path))
        if not path.is_relative_to(self.context.home.resolve()):
            note_recent(self.context, path)

    def _watch(self, recording: Recording) -> None:
        same = [document for document in self.context.documents if document.scenario == recording.scenario]
        document = same[0] if same else Document(recording.scenario)
        document.opened_for_recording |= not same
        self.show(document).watch(recording)

    def _document_of(self, path: Path) -> Document[Any] | None:
        return next((document for document in self.context.documents if document.path == path), None)

    def _import(self, path: Path, known: ForeignFormat) -> None:
        layers = list(known.floor_layers(path)) if known.floor_layers else []
        layer = None
        if len(layers) > 1:
            question = QInputDialog(self.parent)
            question.setWindowTitle("Import")
            question.setLabelText("Which layer is the floor? Each of its tiles becomes a square.")
            question.setComboBoxItems(layers)
            if not dialogs.run_dialog(question):
                return
            layer = question.textValue()
        imported = known.read(path, layer)
        scenario_text(imported.scenario)  # refuses what could never be saved
        document = Document(imported.scenario)
        document.undo_stack.resetClean()
        self.show(document)
        if imported.warnings:
            listed = "\n".join(f"• {warning}" for warning in imported.warnings[:12])
            details = "\n".join(imported.warnings) if len(imported.warnings) > 12 else ""
            dialogs.tell(self.parent, f"{path.name} was imported, with changes.", listed, details=details, bad=False)

    def save(self, workspace: Workspace) -> bool:
        path = workspace.document.path
        if path is None:
            return self.save_as(workspace)
        if path.exists() and workspace.disk.differs():
            heading = f"{path.name} was changed by another program."
            answer = dialogs.ask(self.parent, heading, "Saving would replace those changes.", ["Save as…", "Replace"])
            if answer != "Replace":
                return answer is not None and self.save_as(workspace)
        return self._save_to(workspace, path)

    def save_as(self, workspace: Workspace) -> bool:
        document = workspace.document
        name = str(document.path or f"{file_stem(document.name)}.json")
        path = dialogs.file_to_save(self.parent, self.context, "Save scenario", name, "Scenarios (*.json)")
        if path and self._document_of(path.resolve()) not in (None, document):
            dialogs.tell(self.parent, f"{path.name} is open in another tab.", "Close that tab, or choose another name.")
            return False
        return path is not None and self._save_to(workspace, path.resolve())

    def _save_to(self, workspace: Workspace, path: Path) -> bool:
        try:
            workspace.document.save(path)
        except DeckplanError as failure:
            comfort = "Your work is still open, and the file is as it was. Try File › Save as."
            dialogs.tell(self.parent, "The scenario was not saved.", f"{failure}\n\n{comfort}")
            return False
        workspace.disk.accept_disk()
        note_recent(self.context, path)
        self.context.service(Recovery).write_now()
        self.context.say(f"Saved {path}")
        return True

    def may_close(self, workspace: Workspace) -> bool:
        finish_typing()
        if not workspace.document.is_modified:
            return True
        self.show(workspace.document)
        heading = f"Save the changes to “{workspace.document.name}”?"
        answer = dialogs.ask(self.parent, heading, "If you don't, they are lost.", ["Save", "Don't save"])
        return answer == "Don't save" or (answer == "Save" and self.save(workspace))

    def export(self, document: Document[Any], known: ForeignFormat) -> None:
        filters = ";;".join(f"{known.name} (*{suffix})" for suffix in known.suffixes)
        path = dialogs.file_to_save(
            self.parent, self.context, "Export", file_stem(document.name) + known.suffixes[0], filters
        )
        if path is None:
            return
        try:
            files = exchange.exported_files(document.scenario, path)
            others = [other.name for other in exchange.would_change(files) if other != path]
            if others and not dialogs.ask(self.parent, "The export also writes:", "\n".join(others), ["Replace"]):
                return
            for target, content in files.items():
                write_atomically(target, content)
        except DeckplanError as failure:
            dialogs.tell(self.parent, "The scenario was not exported.", failure)
        else:
            self.context.say(f"Exported {path}: your whole copy, with secrets and notes.")

    def offer_recovery(self) -> None:
        recovery = self.context.service(Recovery)
        unsaved, unreadable = recovery.left_behind()
        for failure in unreadable:
            file = Path(failure.file)
            kept = file.parents[1] / f"{file.stem}.damaged"
            try:
                move_file(file, kept)
            except FileError:
                kept = file
            dialogs.tell(self.parent, "A recovery file cannot be read.", f"{failure.cause}\n\nIt is kept as {kept}")
        if not unsaved:
            return
        names = "\n".join(f"• {work.scenario.title} ({work.path or 'never saved'})" for work in unsaved)
        heading = "Deckplan stopped with unsaved work. Recover it?"
        answer = dialogs.ask(self.parent, heading, names, ["Recover", "Discard"], cancel="Ask next time")
        if answer == "Recover":
            for work in unsaved:
                document = Document(work.scenario, None if work.path and self._document_of(work.path) else work.path)
                document.disk_digest = work.disk_digest
                document.undo_stack.resetClean()
                self.show(document)
        if answer == "Discard" or (answer == "Recover" and recovery.write_now()):
            for work in unsaved:
                with suppress(FileError):  # it is offered again, which loses nothing
                    delete_file(work.file)
