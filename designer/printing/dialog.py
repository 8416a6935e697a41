"""File > Print sheets: the options, a preview of every page, and saving the PDF."""

import textwrap

from PySide6.QtCore import QLocale, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QPixmap, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QScrollArea, QSpinBox, QWidget

from designer.base import dialogs
from designer.base.context import Context
from designer.base.home import saved_box
from designer.base.widgets import button, column, framed, label, plain_tip, row
from designer.printing.booklet import Booklet
from designer.printing.fonts import font_warning
from designer.printing.options import (
    LARGEST_SQUARE,
    MOST_BOARD_PAGES,
    PARTS,
    SMALLEST_SQUARE,
    WIDEST_OVERLAP,
    Options,
    Paper,
)
from designer.printing.picture_list import PictureList
from designer.printing.progress import Progress
from engine.analysis.findings.wording import counted
from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.core.problems import errors_in
from engine.core.text import capital
from engine.formats.files import file_stem, write_atomically
from engine.games import game_of
from engine.secrets import DESIGNER, PLAYERS, copies

PAPER_TITLES: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
_COPY_NOTES = {
    PLAYERS: "Secrets only on the briefings and fold-over cards. None of your notes.",
    DESIGNER: "Every secret in the open, and your notes.",
}
_DRAWN = QSize(2200, 2200)
_LETTER_LANDS = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


def usual_paper(context: Context) -> Paper:
    """The last one used, or else the country's."""
    local = "letter" if QLocale.system().territory() in _LETTER_LANDS else "a4"
    return (
        "letter" if context.setting("print/paper", local, lambda paper: paper in ("a4", "letter")) == "letter" else "a4"
    )


def _tick_box(text: str, ticked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(ticked)
    return box


class Preview(QScrollArea):
    """One page, whole or as wide as there is room."""

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter, widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.paper = label(wrap=True)
        self.paper.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.paper.setMargin(8)
        self.setWidget(self.paper)
        self._page: tuple[Booklet, int] | None = None
        self._close_up = False
        self._timer = QTimer(self, singleShot=True, interval=20)
        self._timer.timeout.connect(self._draw)

    def show_page(self, booklet: Booklet, number: int) -> None:
        self._page = booklet, number
        self._timer.start()

    def show_message(self, text: str) -> None:
        self._page = None
        self.paper.setText(text)

    def look_closer(self, close_up: bool) -> None:
        self._close_up = close_up
        self._timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._timer.start()

    def _draw(self) -> None:
        if self._page is not None:
            booklet, number = self._page
            room = QSize(self.width() - 32, 10_000 if self._close_up else self.height() - 22)
            # Drawn large and then shrunk, since a map that is drawn small leaves out details that print has.
            large = booklet.picture(number, _DRAWN * self.devicePixelRatioF())
            fitted = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            picture = QPixmap.fromImage(large.scaled(room * self.devicePixelRatioF(), *fitted))
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            self.paper.setPixmap(picture)


class PrintDialog(QDialog):
    def __init__(self, parent: QWidget, context: Context, scenario: Scenario) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print sheets")
        self.context, self.scenario = context, scenario
        self.booklet: Booklet | None = None
        self._timer = QTimer(self, singleShot=True, interval=120)
        self._timer.timeout.connect(self._lay_out)
        self.pages, self.preview = PictureList(QSize(112, 112), "Pages"), Preview()
        self.pages.setFixedWidth(self.pages.gridSize().width() + 18)
        self.pages.chosen.connect(lambda number: self.booklet and self.preview.show_page(self.booklet, number))
        self._body = framed(row(self._settings(), self.pages, self.preview, spacing=10))
        self.summary = label(role="muted")
        closer = QCheckBox("Zoom in")
        closer.toggled.connect(self.preview.look_closer)
        self.open_after = _tick_box("Open it afterwards", context.setting("print/open", False))
        self._save = button("Save PDF…", self.save, "mdi6.file-pdf-box", primary=True)
        self._save.setDefault(True)
        ends = (closer, self.open_after, button("Close", self.reject), self._save)
        self._buttons, self.progress = framed(row(self.summary, None, *ends, spacing=12)), Progress()
        self.setLayout(column(self._body, self._buttons, self.progress, margin=12, spacing=10))
        self.resize(1080, 660)
        self._timer.start(0)

    def _settings(self) -> QWidget:
        self.parts = {part: _tick_box(title, True) for part, title in PARTS.items()}
        self.copy, self.paper = QComboBox(), QComboBox()
        for combo, titles in ((self.copy, copies(game_of(self.scenario))), (self.paper, PAPER_TITLES)):
            for value, title in titles.items():
                combo.addItem(title, value)
        self.paper.setCurrentIndex(self.paper.findData(usual_paper(self.context)))
        self.ink_saving = _tick_box("Save ink: outlines on white", self.context.setting("print/ink", False))
        self.square = QSpinBox(minimum=SMALLEST_SQUARE, maximum=LARGEST_SQUARE, suffix=" mm")
        self.overlap = QSpinBox(minimum=0, maximum=WIDEST_OVERLAP, suffix=" mm")
        self.board_pages = QSpinBox(maximum=MOST_BOARD_PAGES, suffix=" pages")
        self.board_pages.setSpecialValueText("any number")
        self.board_pages.setToolTip("The squares shrink until the board fits. The page with its plan is extra.")
        self.square.setValue(round(Options.square))
        self.overlap.setValue(round(Options.overlap))
        changes = [box.toggled for box in (*self.parts.values(), self.ink_saving)]
        changes += [self.copy.currentIndexChanged, self.paper.currentIndexChanged]
        for changed in (*changes, self.square.valueChanged, self.overlap.valueChanged, self.board_pages.valueChanged):
            changed.connect(lambda: self._timer.start(120))
        self._copy_note, self._warning = label(role="muted", wrap=True), label(role="warning", wrap=True)
        if errors := errors_in(game_of(self.scenario).check(self.scenario)):
            self._warning.setText(f"This scenario has {counted(len(errors), 'error')}: {errors[0].message[:200]}")
        elif warning := font_warning(self.scenario):
            self._warning.setText(textwrap.shorten(capital(warning), 150, placeholder=" …"))
            self._warning.setToolTip(plain_tip(capital(warning)))
        sizes = QFormLayout()
        sizes.addRow("Size", self.paper)
        sizes.addRow("Squares", self.square)
        sizes.addRow("Fit the board on", self.board_pages)
        sizes.addRow("Tiles overlap by", self.overlap)
        side = column(spacing=7)
        groups = {
            "Pages": column(*self.parts.values()),
            "For whom": column(self.copy, self._copy_note),
            "Paper": column(sizes, self.ink_saving),
        }
        for heading, fields in groups.items():
            side.addWidget(label(heading, "heading"))
            side.addLayout(fields)
            side.addSpacing(10)
        panel = framed(column(side, self._warning, None, margin=12), "card")
        panel.setFixedWidth(256)
        return panel

    def options(self) -> Options:
        return Options(
            parts=tuple(part for part, box in self.parts.items() if box.isChecked()),
            paper=self.paper.currentData(),
            ink_saving=self.ink_saving.isChecked(),
            copy=self.copy.currentData(),
            square=self.square.value(),
            overlap=self.overlap.value(),
            board_pages=self.board_pages.value() or None,
            box_file=saved_box(self.context.home),
        )

    def _lay_out(self) -> None:
        self._timer.stop()
        options, shown = self.options(), self.pages.current
        self._copy_note.setText(_COPY_NOTES.get(options.copy, "Only this side’s briefing, and what it knows."))
        try:
            self.booklet = booklet = Booklet(self.scenario, options)
        except DeckplanError as failure:
            self.booklet = None
            self.pages.fill([], lambda _number, _size: QPixmap().toImage())
            self.preview.show_message(f"{capital(str(failure))}.")
            self.summary.clear()
        else:
            captions = [f"{n}  {page.title}" for n, page in enumerate(booklet.pages, 1)]
            self.pages.fill(captions, booklet.picture, shown)
            is_fitted = options.board_pages and "board" in options.parts
            size = f", {booklet.sheets.square:g} mm to a {booklet.sheets.SQUARE_NAME}" if is_fitted else ""
            self.summary.setText(
                f"{counted(len(booklet.pages), 'page')}{size}. Print them at actual size, not “fit to page”."
            )
        self._save.setEnabled(self.booklet is not None)

    def save(self) -> None:
        if self._timer.isActive():
            self._lay_out()
        if (booklet := self.booklet) is None:
            return
        options, total = booklet.sheets.options, len(booklet.pages)
        name = file_stem(self.scenario.title) + ("" if options.copy == PLAYERS else f"-{options.copy}") + ".pdf"
        if (path := dialogs.file_to_save(self, self.context, "Save the print sheets", name, "PDF (*.pdf)")) is None:
            return
        remembered = {"paper": options.paper, "ink": options.ink_saving, "open": self.open_after.isChecked()}
        for key, value in remembered.items():
            self.context.settings.setValue(f"print/{key}", value)
        try:
            with self.progress.instead_of(self._buttons, self._body):
                content = booklet.pdf(lambda done: self.progress.step(f"Page {done} of {total}", done / total))
                write_atomically(path, content)
                self.context.say(f"Saved {counted(total, 'page')} as {path.name}")
                if self.open_after.isChecked():
                    QDesktopServices.openUrl(QUrl.fromLocalFile(path))
                self.accept()
        except DeckplanError as failure:
            dialogs.tell(self, "The sheets were not saved.", failure)

    def reject(self) -> None:
        if self.progress.isVisible():
            self.progress.stop()
        else:
            super().reject()
