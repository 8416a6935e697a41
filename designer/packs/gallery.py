"""An opened pack: its scenarios as pictures, to play or edit."""

import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, QUrl
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QDialog, QWidget

from designer.base import dialogs
from designer.base.context import Context
from designer.base.text import one_line
from designer.base.widgets import ElidedLabel, button, clear, column, framed, label, row, scrolled
from designer.canvas.renderer import renderer_for
from designer.packs import library
from designer.packs.balance import balance_bar, balance_text, packed_verdict
from designer.printing.picture_list import PictureList
from designer.printing.progress import in_background
from engine.analysis.findings.wording import counted, listed
from engine.core.errors import FileError
from engine.formats.files import file_stem, os_cause, write_atomically
from engine.formats.pack.model import Member
from engine.formats.pack.reader import OpenedPack, in_the_way, unpack
from engine.formats.pack.writer import zipped
from engine.games import game_of
from engine.secrets import PLAYERS, known_to

_DETAILS_WIDTH = 340
_LONGEST_TEXT = 4000


class Gallery(QDialog):
    """`next_step` is what the user chose to do once it has closed."""

    def __init__(self, parent: QWidget, context: Context, opened: OpenedPack, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(one_line(opened.pack.about.title)[:100] or path.name)
        self.context, self.opened, self.path, self.members = context, opened, path, opened.pack.members
        self.next_step: Callable[[], object] | None = None
        self._owner = parent
        self.scenarios = PictureList(QSize(210, 132), "Scenarios")
        self.scenarios.chosen.connect(self._show_details)
        self.scenarios.doubleClicked.connect(lambda: self._open("playtest"))
        self._details = column(spacing=8)
        play = button("Play", partial(self._open, "playtest"), "mdi6.play", primary=True)
        play.setDefault(True)
        opening = row(play, button("Edit a copy", partial(self._open, "design"), "mdi6.pencil-outline"))
        side = framed(column(scrolled(framed(column(self._details, None))), opening, margin=12, spacing=10), "card")
        side.setFixedWidth(_DETAILS_WIDTH)
        self.status = ElidedLabel(role="muted")
        if opened.left_out:
            self.status.setText(f"Left out, since the manifest does not list them: {listed(opened.left_out)}")
        if library.is_installed(context, path):
            self._keep = button("Uninstall", self._uninstall, "mdi6.delete-outline")
        else:
            self._keep = button("Install", self._install, "mdi6.download-outline")
            self._keep.setToolTip("Keep a copy, and list its scenarios on the start page")
        unpacking = button("Unpack…", self._unpack, "mdi6.folder-open-outline")
        changing = button("Change the pack…", self._change, "mdi6.package-variant")
        foot = row(self._keep, unpacking, changing, self.status, button("Close", self.reject), spacing=8)
        foot.setStretchFactor(self.status, 1)
        whole = column(self._head(), row(self.scenarios, side, spacing=10), foot, margin=14, spacing=10)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.resize(1100, 640)
        captions = [f"{number}. {one_line(member.scenario.title)}" for number, member in enumerate(self.members, 1)]
        self.scenarios.fill(captions, self._picture)
        self.scenarios.setFocus()

    def _head(self) -> QWidget:
        about = self.opened.pack.about
        facts = [about.author and f"by {about.author}", about.version and f"version {about.version}", about.licence]
        facts.append(counted(len(self.members), "scenario"))
        head = column(ElidedLabel(one_line(about.title), "title"), spacing=3)
        head.addWidget(ElidedLabel(one_line("  ·  ".join(filter(None, facts))), "muted"))
        if text := about.description.strip()[:_LONGEST_TEXT]:
            words = scrolled(framed(column(label(text, wrap=True), None)))
            lines = sum(len(line) // 140 + 1 for line in text.splitlines())
            words.setFixedHeight(min(lines, 4) * self.fontMetrics().lineSpacing() + 8)
            head.addWidget(words)
        return framed(head)

    def _picture(self, number: int, size: QSize) -> QImage:
        return renderer_for(self.members[number].scenario, self.context.theme, PLAYERS).picture(size)

    def _show_details(self, number: int) -> None:
        member = self.members[number]
        scenario, game = member.scenario, game_of(member.scenario)
        clear(self._details)
        add = self._details.addWidget
        add(label(one_line(scenario.title)[:200], "title", wrap=True))
        add(ElidedLabel(one_line(game.title + (f"  ·  by {scenario.author}" if scenario.author else "")), "muted"))
        if scenario.summary:
            add(label(scenario.summary[:_LONGEST_TEXT], wrap=True))
        if member.balance and member.balance.games:
            wins, bar = member.balance.wins, label()
            bar.setPixmap(balance_bar(game, wins, self.context.theme, _DETAILS_WIDTH - 44, self.devicePixelRatioF()))
            add(label("Balance", "heading"))
            add(bar)
            add(label(packed_verdict(game, member.balance).text, wrap=True))
            add(
                label(f"{balance_text(game, wins)} of {member.balance.games:,} games between bots.", "muted", wrap=True)
            )
        if attachments := self._attachments(member):
            add(label("With it", "heading"))
            for made in attachments:
                made.setProperty("role", "link")
                add(made)
        if briefing := "".join(dict(dict(known_to(scenario, PLAYERS))["briefing"]).values()):
            add(label("Briefing", "heading"))
            add(label(briefing[:_LONGEST_TEXT], wrap=True))

    def _attachments(self, member: Member) -> list[QWidget]:
        files = [
            ("Print sheets", "mdi6.printer-outline", ".pdf", member.sheets),
            ("Balance report", "mdi6.chart-box-outline", ".html", member.report),
            *(
                (f"Example game {n}", "mdi6.movie-open-outline", ".json", game)
                for n, game in enumerate(member.recordings[:50], 1)
            ),
        ]
        return [
            button(text, partial(self._view, file_stem(member.scenario.title) + suffix, content), icon_name)
            for text, icon_name, suffix, content in files
            if content
        ]

    def _view(self, name: str, content: bytes) -> None:
        """A recording opens in the window, and anything else in the user's own viewer."""
        path = self.context.home / "viewed" / hashlib.sha256(content).hexdigest()[:12] / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
        except (OSError, FileError) as failure:
            dialogs.tell(self, "It cannot be shown.", os_cause(failure) if isinstance(failure, OSError) else failure)
            return
        if path.suffix == ".json":
            self._leave(partial(self.context.file_asked.emit, path))
        elif not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            dialogs.tell(self, "No program here opens this kind of file.", f"It has been saved as {path}")

    def _leave(self, step: Callable[[], object]) -> None:
        self.next_step = step
        self.accept()

    def _open(self, mode: str) -> None:
        self._leave(partial(self.context.scenario_asked.emit, self.members[self.scenarios.current].scenario, mode))

    def _change(self) -> None:
        from designer.packs.builder import Builder

        owner, context, pack, path = self._owner, self.context, self.opened.pack, self.path
        self._leave(lambda: dialogs.run_dialog(Builder(owner, context, pack, path)))

    def _install(self) -> None:
        about, answer = self.opened.pack.about, None
        same = next((pack for pack in library.installed_packs(self.context) if pack.title == about.title), None)
        if same:
            versions = f"The installed one is version {same.about.version}, and this is version {about.version}."
            answer = dialogs.ask(self, "A pack of this title is installed.", versions, ["Replace it", "Keep both"])
            if answer is None:
                return
        try:
            place = same.path if same and answer == "Replace it" else library.free_place(self.context, about.title)
            in_background(lambda: write_atomically(place, zipped(self.opened.files)))
        except FileError as failure:
            dialogs.tell(self, "The pack was not installed.", failure)
        else:
            self._keep.setText("Installed")
            self._keep.setEnabled(False)
            self.status.setText("Installed. Its scenarios are on the start page.")
            self.context.library_changed.emit()

    def _uninstall(self) -> None:
        note = "Deckplan’s copy is deleted, with any changes saved to it. The file that you installed it from stays."
        if dialogs.ask(self, "Take this pack off the start page?", note, ["Uninstall"]):
            try:
                library.uninstall(self.path)
            except FileError as failure:
                dialogs.tell(self, "The pack is still installed.", failure)
            else:
                self._leave(self.context.library_changed.emit)

    def _unpack(self) -> None:
        if (chosen := dialogs.folder_to_use(self, self.context, "Make the pack’s folder in")) is None:
            return
        folder, files = chosen / file_stem(self.opened.pack.about.title), self.opened.files
        if existing := in_the_way(files, folder):
            names = listed([path.name for path in existing])
            if not dialogs.ask(self, f"{folder} holds some of these files already.", names, ["Replace them"]):
                return
        try:
            in_background(partial(unpack, files, folder, replace=bool(existing)))
        except FileError as failure:
            dialogs.tell(self, "The pack was not unpacked.", failure)
        else:
            self.status.setText(f"Unpacked into {folder}")
