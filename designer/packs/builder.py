"""The pack builder, for a new pack or one that exists."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from designer.base import dialogs
from designer.base.context import Context
from designer.base.text import one_line
from designer.base.widgets import ElidedLabel, button, column, framed, label, row, set_role
from designer.packs.attachments import with_report, with_sheets, with_thumbnail
from designer.packs.contents import PLAN, Entry
from designer.packs.library import is_installed
from designer.packs.scenario_list import ScenarioList
from designer.printing.dialog import PAPER_TITLES, usual_paper
from designer.printing.fonts import font_warning
from designer.printing.options import Options
from designer.printing.progress import Progress, in_background
from engine.analysis.findings.wording import counted
from engine.core.errors import DeckplanError
from engine.core.fields import title_of
from engine.formats.files import file_stem
from engine.formats.pack.model import SUFFIX, About, Member, Pack, member_of
from engine.formats.pack.writer import has_notes, save_pack

_NONE, _KEEP = "None", "Keep, and add any missing"
_HINTS = {"title": "What the pack is called", "author": "Your name", "licence": "Such as CC BY 4.0"}
_WITH_EXPERTS = "The same, checked by experts (minutes)"


class Builder(QDialog):
    """A new pack begins with the scenarios that are open."""

    def __init__(self, parent: QWidget, context: Context, pack: Pack | None = None, path: Path | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Change the pack" if pack else "New pack")
        self.context, self.path = context, path
        if pack is None:
            members = tuple(member_of(document.scenario) for document in context.scenario_documents)
            pack = Pack(About(title="", author=members[0].scenario.author if members else ""), members)
        self._before = pack
        self.scenarios = ScenarioList(context)
        self._body = framed(row(self._form(pack), self.scenarios, spacing=14))
        self.status, self.progress = ElidedLabel(), Progress()
        self._save = button("Save pack…", self.save, "mdi6.package-variant-closed", primary=True)
        foot = row(self.status, button("Cancel", self.reject), self._save, spacing=8)
        foot.setStretchFactor(self.status, 1)
        self._buttons = framed(foot)
        self.setLayout(column(self._body, self._buttons, self.progress, margin=14, spacing=10))
        self.resize(1140, 640)
        for number, member in enumerate(pack.members):
            self.scenarios.insert(member, number)
        self.scenarios.choose(0)
        self.scenarios.changed.connect(self._show_status)
        self.finished.connect(self.scenarios.contents.stop)
        self._show_status()
        self._untouched = self._choices()
        self.fields["title"].setFocus()

    def _form(self, pack: Pack) -> QWidget:
        form = QFormLayout()
        self.fields: dict[str, QLineEdit] = {}
        for name in ("title", "author", "version", "licence"):
            self.fields[name] = QLineEdit(dict(pack.about)[name], placeholderText=_HINTS.get(name, ""))
            self.fields[name].setCursorPosition(0)
            form.addRow(title_of(About, name), self.fields[name])
        self.description = QPlainTextEdit(pack.about.description, tabChangesFocus=True)
        self.description.setPlaceholderText("A few words for whoever opens it")
        self.sheets, self.reports = QComboBox(), QComboBox()
        self.sheets.addItems([_KEEP] * any(member.sheets for member in pack.members) + [_NONE])
        for paper, title in PAPER_TITLES.items():
            self.sheets.addItem(title, Options(paper=paper))
            self.sheets.addItem(f"{title}, ink-saving", Options(paper=paper, ink_saving=True))
        self.reports.addItems([_KEEP] * any(member.report or member.balance for member in pack.members) + [_NONE])
        self.reports.addItems([f"From {PLAN.games:,} games each", _WITH_EXPERTS])
        self.notes = QCheckBox("Include the designer’s notes")
        # Saving over a pack must not delete the notes that it already holds.
        self.notes.setChecked(self.path is not None and any(map(has_notes, pack.members)))
        self.notes.setToolTip("Those of the scenarios, and those pinned in the example games")
        note = "Sheets and reports are the players’ copy. A scenario’s file holds the secrets that it needs to play."
        side = column(label("The pack", "heading"), form, self.description, margin=12, spacing=8)
        side.addLayout(column(label("Print sheets", "heading"), self.sheets, spacing=4))
        side.addLayout(column(label("Balance reports", "heading"), self.reports, spacing=4))
        side.addWidget(self.notes)
        side.addWidget(label(note, "muted", wrap=True))
        panel = framed(side, "card")
        panel.setFixedWidth(310)
        return panel

    def _about(self) -> About:
        edited = {name: field.text().strip() for name, field in self.fields.items() if field.isModified()}
        if self.description.document().isModified():
            edited["description"] = self.description.toPlainText().strip()
        return self._before.about.replace(**edited)

    def _choices(self) -> tuple[object, ...]:
        members = [entry.member for entry in self.scenarios.entries]
        return self._about(), members, self.sheets.currentText(), self.reports.currentText(), self.notes.isChecked()

    def _show_status(self) -> None:
        entries = self.scenarios.entries
        faulty = [one_line(entry.member.scenario.title) for entry in entries if entry.has_errors]
        if faulty:
            self.status.setText(f"A pack takes no scenario that has errors. Mend or remove: {', '.join(faulty)}")
        else:
            self.status.setText(counted(len(entries), "scenario") if entries else "Add a scenario to begin.")
        set_role(self.status, "error" if faulty else "muted")
        self._save.setEnabled(bool(entries) and not faulty)

    def _with_sheets(self, member: Member, share: float) -> Member:
        if self.sheets.currentText() == _NONE:
            return replace(member, sheets=None)
        if self.sheets.currentText() == _KEEP and member.sheets:
            return member
        options = self.sheets.currentData() or Options(paper=usual_paper(self.context))
        title = one_line(member.scenario.title)
        return with_sheets(
            member, options, lambda page: self.progress.step(f"{title}: print sheets, page {page}", share)
        )

    def _with_report(self, member: Member, entry: Entry, share: float) -> Member:
        if self.reports.currentText() == _NONE:
            return replace(member, report=None, balance=None)
        if self.reports.currentText() == _KEEP and (member.report or member.balance):
            return member
        entry.wants_games, entry.wants_experts = True, self.reports.currentText() == _WITH_EXPERTS
        self.scenarios.contents.resume()
        self.progress.step(f"{one_line(member.scenario.title)}: the bots are playing", share)
        self.progress.wait_until(lambda: entry.is_done)
        if entry.failure or entry.simulation is None:
            raise DeckplanError(
                f"the bots could not play “{member.scenario.title}”: {entry.failure or 'it has errors'}"
            )
        return with_report(member, entry.simulation)

    def _members(self) -> tuple[Member, ...]:
        members = []
        for number, entry in enumerate(self.scenarios.entries):
            share = number / len(self.scenarios.entries)
            self.progress.step(one_line(entry.member.scenario.title), share)
            members.append(self._with_report(self._with_sheets(with_thumbnail(entry.member), share), entry, share))
        return tuple(members)

    def save(self) -> None:
        about = self._about()
        about = about.replace(title=about.title or self.scenarios.entries[0].member.scenario.title)
        name = str(self.path.with_suffix(SUFFIX)) if self.path else file_stem(about.title) + SUFFIX
        if (path := dialogs.file_to_save(self, self.context, "Save the pack", name, dialogs.PACK_FILTER)) is None:
            return
        try:
            with self.progress.instead_of(self._buttons, self._body):
                pack = Pack(about, self._members(), self._before.extras)
                self.progress.step(f"Writing {path.name}", 1)
                in_background(partial(save_pack, pack, path, notes=self.notes.isChecked()))
                warnings = (font_warning(member.scenario) for member in pack.members if member.sheets)
                saved = f"Saved {counted(len(pack.members), 'scenario')} as {path.name}"
                self.context.say("; ".join([saved, *filter(None, warnings)]))
                if is_installed(self.context, path):
                    self.context.library_changed.emit()
                self.accept()
        except DeckplanError as failure:
            dialogs.tell(self, "The pack was not saved.", failure)

    def reject(self) -> None:
        if self.progress.isVisible():
            self.progress.stop()
        elif self._choices() == self._untouched or dialogs.ask(
            self, "Close without saving the pack?", "What you have changed here will be lost.", ["Discard"], "Go back"
        ):
            super().reject()
