"""Commands are declared once, as data, for menus, keys, buttons and the palette."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeySequence, QUndoStack
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from designer.base.icons import icon
from designer.base.keys import sequences
from designer.base.widgets import finish_typing, no_mnemonic, plain_tip


@dataclass(frozen=True)
class Command:
    """`menu` is a menu's title, perhaps with a submenu ("View/Overlays"). A line parts its `group`s.

    `keys` may list several, as in "Ctrl+Y | Ctrl+Shift+Z". A command with `checked` is a switch; `run` flips it.
    """

    id: str
    text: str
    run: Callable[[], object]
    menu: str = ""
    group: str = ""
    keys: str = ""
    icon: str | QIcon = ""
    tip: str = ""
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None


class Actions:
    """The QActions of some commands. Their keys work while `owner` is visible."""

    def __init__(self, owner: QWidget, commands: Iterable[Command] = ()) -> None:
        self._owner = owner
        self._entries: dict[str, tuple[Command, QAction]] = {}
        self.add(commands)

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            action = QAction(icon(command.icon), no_mnemonic(command.text), self._owner)
            action.setObjectName(command.id)
            action.setCheckable(command.checked is not None)
            action.setShortcuts(sequences(command.keys))
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            heading = command.text.rstrip("…") + (f"  ({keys})" if keys else "")
            action.setToolTip(plain_tip("\n".join(filter(None, [heading, command.tip]))))
            action.triggered.connect(lambda _checked=False, command=command: self._run(command))
            self._owner.addAction(action)
            self._entries[command.id] = (command, action)
        self.refresh()

    def _run(self, command: Command) -> None:
        finish_typing()
        if command.enabled is None or command.enabled():
            command.run()
        self.refresh()

    def refresh(self) -> None:
        """Ask each command again whether it is enabled and checked."""
        for command, action in self._entries.values():
            if command.enabled:
                action.setEnabled(command.enabled())
            if command.checked:
                action.setChecked(command.checked())

    def __getitem__(self, command_id: str) -> QAction:
        return self._entries[command_id][1]

    def __iter__(self) -> Iterator[tuple[Command, QAction]]:
        return iter(self._entries.values())

    def button(self, command_id: str, *, text: bool = False) -> QToolButton:
        made = QToolButton()
        made.setDefaultAction(self[command_id])
        made.setIconSize(QSize(20, 20))
        made.setObjectName(command_id)
        if text:
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return made


def fill_menu(menu: QMenu, entries: Iterable[tuple[Command, QAction]], depth: int = 1) -> None:
    """`depth` is how many parts of the commands' `menu` paths lead to this menu."""
    groups: dict[str, list[tuple[Command, QAction]]] = {}
    for entry in entries:
        groups.setdefault(entry[0].group, []).append(entry)
    submenus: dict[str, tuple[QMenu, list[tuple[Command, QAction]]]] = {}
    for group in groups.values():
        menu.addSeparator()
        for command, action in group:
            if title := "".join(command.menu.split("/")[depth : depth + 1]):
                if title not in submenus:
                    submenus[title] = (menu.addMenu(no_mnemonic(title)), [])
                submenus[title][1].append((command, action))
            else:
                menu.addAction(action)
    for submenu, inner in submenus.values():
        fill_menu(submenu, inner, depth + 1)


def popup_menu(parent: QWidget, commands: Iterable[Command], *more: tuple[Command, QAction]) -> QMenu:
    """A menu that deletes itself when it closes. Show it with `popup`."""
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    entries = list(Actions(menu, commands))
    for _, action in entries:
        menu.removeAction(action)
    fill_menu(menu, [*entries, *more])
    return menu


def undo_commands(stack: QUndoStack, first: Callable[[], object] = lambda: None) -> list[Command]:
    """`first` drops whatever is half done."""

    def step(name: str, keys: str, run: Callable[[], None], enabled: Callable[[], bool]) -> Command:
        def both() -> None:
            first()
            run()

        return Command(name, name.title(), both, "Edit", "undo", keys, f"mdi6.{name}", enabled=enabled)

    return [
        step("undo", "Ctrl+Z", stack.undo, stack.canUndo),
        step("redo", "Ctrl+Y | Ctrl+Shift+Z", stack.redo, stack.canRedo),
    ]
