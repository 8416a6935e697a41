"""The manual and the rules, read from the installed docs."""

import re
from collections.abc import Iterator
from importlib.metadata import version

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImageReader, QTextBlock, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QWidget

from designer.base import dialogs
from designer.base.assets import MANUAL
from designer.base.widgets import column, framed, row
from engine import build

CONTENTS = "README.md"
_PICTURE_WIDTH = 720


def pages() -> dict[str, str]:
    """Each page's title by its file, in the order of the table of contents."""
    listed = re.findall(r"\[([^]]+)]\(([\w-]+\.md)\)", (MANUAL / CONTENTS).read_text(encoding="utf-8"))
    return {CONTENTS: "Contents"} | {file: title for title, file in listed}


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Deckplan manual")
        self._pages = pages()
        self.contents = QListWidget()
        self.contents.setSpacing(2)
        self.contents.addItems(list(self._pages.values()))
        self.search = QLineEdit(placeholderText="Find on this page", clearButtonEnabled=True)
        self.text = QTextBrowser(openLinks=False)
        self.text.document().setDocumentMargin(20)
        side = framed(column(self.search, self.contents))
        side.setFixedWidth(230)
        self.setLayout(row(side, self.text, margin=8))
        self.contents.currentRowChanged.connect(lambda index: self._load(list(self._pages)[index]))
        self.text.anchorClicked.connect(self._follow)
        self.search.returnPressed.connect(self._find_next)
        self.resize(1060, 660)

    def open_page(self, file: str) -> None:
        if file in self._pages:
            self.contents.setCurrentRow(list(self._pages).index(file))

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        else:
            self.open_page(link.fileName())
            self._scroll_to(link.fragment())

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.text.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _scroll_to(self, anchor: str) -> None:
        """Qt gives Markdown's headings no anchors."""
        for block in self._blocks():
            if (
                block.blockFormat().headingLevel()
                and re.sub(r"[^\w -]", "", block.text()).lower().replace(" ", "-") == anchor
            ):
                top = self.text.document().documentLayout().blockBoundingRect(block).top()
                self.text.verticalScrollBar().setValue(round(top) - 8)
                return

    def _find_next(self) -> None:
        if not self.text.find(self.search.text()):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self.text.find(self.search.text())

    def _load(self, file: str) -> None:
        self.text.setSource(QUrl.fromLocalFile(MANUAL / file), QTextDocument.ResourceType.MarkdownResource)
        self._fit_pictures()
        self._space_out()

    def _space_out(self) -> None:
        for block in self._blocks():
            if block.position() and block.blockFormat().headingLevel():
                spacing = block.blockFormat()
                spacing.setTopMargin(22)
                QTextCursor(block).setBlockFormat(spacing)
        for frame in self.text.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setCellPadding(5)
                look.setTopMargin(10)
                look.setBottomMargin(10)
                look.setBorderCollapse(True)
                look.setBorderBrush(self.palette().placeholderText())
                frame.setFormat(look)

    def _fit_pictures(self) -> None:
        document = self.text.document()
        cursor = document.find("\ufffc")  # what stands for a picture in the text
        while not cursor.isNull():
            look = cursor.charFormat().toImageFormat()
            picture = QImageReader(str(MANUAL / look.name())).read()
            if not picture.isNull():
                ratio = self.devicePixelRatioF()
                width = min(picture.width(), _PICTURE_WIDTH)
                picture = picture.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
                picture.setDevicePixelRatio(ratio)
                look.setName(f"fitted:{look.name()}")
                look.setWidth(width)
                document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(look.name()), picture)
                cursor.setCharFormat(look)
            cursor = document.find("\ufffc", cursor)


def show(parent: QWidget, file: str = CONTENTS) -> None:
    window = parent.findChild(ManualWindow) or ManualWindow(parent)
    window.open_page(file)
    window.show()
    window.raise_()


def about(parent: QWidget) -> None:
    text = (
        "A scenario designer and balance lab, free under the MIT licence.\n\n"
        "It is an unofficial tool. Intruder was published by Task Force Games in 1980. Stealers follows the rules of "
        "Sulk, a free game inspired by Games Workshop's Space Hulk. No publisher has endorsed it.\n\n"
    )
    engine = build.slow_notice() or "The engine is compiled."
    dialogs.tell(parent, f"Deckplan {version('deckplan')}", text + engine, bad=False)
