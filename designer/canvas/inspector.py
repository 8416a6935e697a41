"""The panel beside the map, whose pages are made anew from the scenario and the selection after each change."""

import uuid
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QApplication, QComboBox, QLayout, QWidget

from designer.base.forms.controls import NumberBox, TextBox
from designer.base.widgets import ElidedLabel, clear, column, framed
from designer.canvas.editor import AnyEditor, Edit
from engine.core.edits import Edited, Refused
from engine.core.model import Scenario

E = TypeVar("E", bound=AnyEditor)
S = TypeVar("S", bound=Scenario)
T = TypeVar("T")


def page(title: str, *parts: QWidget | QLayout) -> QWidget:
    return framed(column(ElidedLabel(title, "heading"), *parts))


def shared(values: Iterable[T]) -> T | None:
    """The value that all the selected things have, if they have the same."""
    different = set(values)
    return different.pop() if len(different) == 1 else None


class Inspector(QWidget, Generic[E, S]):
    """A game says which `pages` fit the selection, and puts `body` into its own layout."""

    def __init__(self, editor: E) -> None:
        super().__init__()
        self.editor = editor
        self.body = column(spacing=14)
        # The row of a list whose whole form is open.
        self.unfolded: int | None = None
        self._built_for: object = None
        self._updates: list[Callable[[], object]] = []
        self._is_typing = self._is_rebuilding = False
        editor.changed.connect(self.follow)
        editor.context.theme_changed.connect(self.rebuild)
        editor.naming_asked.connect(self._begin_naming)

    def pages(self) -> Iterable[QWidget]:
        raise NotImplementedError

    def subject(self) -> object:
        """All that the pages are made from."""
        return self.editor.scenario, self.editor.selection

    def follow(self) -> None:
        built_for, self._built_for = self._built_for, self.subject()
        if self._is_typing:  # the box under the cursor must stay
            for update in self._updates:
                update()
        elif built_for != self._built_for:
            self.rebuild()

    def rebuild(self) -> None:
        self._is_rebuilding = True
        focused = QApplication.focusWidget()
        held = focused if focused and self.isAncestorOf(focused) else None
        if held:
            self.editor.view.setFocus()
        clear(self.body)
        self._updates, self._is_rebuilding = [], False
        for part in self.pages():
            self.body.addWidget(part)
            part.show()
        if isinstance(held, QComboBox) and held.accessibleName():  # so that the arrow keys can step through a list
            twins = (
                box
                for box in self.findChildren(QComboBox)
                if box.isVisible() and box.accessibleName() == held.accessibleName()
            )
            next(twins, self.editor.view).setFocus()

    def _begin_naming(self) -> None:
        if box := next((box for box in self.findChildren(TextBox) if box.isVisible()), None):
            box.line.setFocus()
            box.line.selectAll()

    # For pages

    def apply(self, text: str, edit: Edit[S, Any], *, select: bool = False) -> None:
        """After a refusal, the controls go back to what the scenario holds."""
        if not self.editor.apply(text, edit, select=select):
            self.rebuild()

    def typed(
        self, text: str, edit: Callable[[S, T], S | Edited[S, Any]], *, select: bool = False
    ) -> Callable[[T], str]:
        """For a box: commits each value, all as one undo step, so that a save misses none. Gives a refusal's reason."""
        merge = uuid.uuid4().hex

        def commit(value: T) -> str:
            if self._is_rebuilding:  # the box is losing the focus because its subject has gone
                return ""
            self._is_typing = True
            try:
                edited = self.editor.result(lambda scenario: edit(scenario, value))
                is_kept = self.editor.commit(text, edited, select=select, merge=merge)
            except Refused as refusal:
                return str(refusal)
            finally:
                self._is_typing = False
            return "" if is_kept else "That would take the scenario over a limit."

        return commit

    def keep_current(self, update: Callable[[], object]) -> None:
        """Run it now and after each typed value, for what a page shows that typing can change."""
        self._updates.append(update)
        update()

    def text_box(
        self, title: str, text: str, longest: int, commit: Callable[[str], str], *, live: bool = True
    ) -> TextBox:
        box = TextBox(text, longest, commit, live=live)
        box.line.setAccessibleName(title)
        box.done.connect(self.editor.view.setFocus)
        box.reverted.connect(self.editor.context.say)
        return box

    def number_box(
        self, number: int | None, low: int, high: int, commit: Callable[[int | None], str], empty: str = ""
    ) -> NumberBox:
        """A number that is refused gives way to the last good one."""

        def choose(typed: int | None) -> None:
            nonlocal number
            if reason := commit(typed):
                self.editor.context.say(reason)
                box.show_number(number)
            else:
                number = typed

        box = NumberBox(number, low, high, choose, empty)
        return box
