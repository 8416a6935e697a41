"""The one window: a tab for each scenario, and the menus of whatever mode is showing."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QTabBar

from designer.app.command_palette import CommandPalette
from designer.app.engine_status import EngineStatus
from designer.app.open_and_save import FileActions
from designer.app.recovery import Recovery
from designer.app.start_page import StartPage
from designer.app.status_bar import StatusBar
from designer.app.window_commands import WindowCommands
from designer.app.workspace import MODES, Workspace
from designer.base.assets import RESOURCES
from designer.base.commands import Actions, Command, fill_menu
from designer.base.context import Context
from designer.base.document import Document
from designer.base.recent import recent_files
from designer.base.style import apply_theme
from designer.base.widgets import column, framed, icon_button, no_mnemonic, plain_tip, row, set_role
from designer.lab.gauge import Gauge
from designer.lab.runner import Runner
from engine import build
from engine.analysis.findings.verdict import Verdict
from engine.core.game import Game
from engine.core.model import Scenario

_MENUS = ("File", "Edit", "View", "Map", "Tools", "Game", "Lab", "Help")
_TITLE_BAR = 40


def _empty(menu: QMenu) -> None:
    menu.clear()
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()


class Window(QMainWindow):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        context.setParent(self)
        apply_theme(self, context.theme)
        self.workspace: Workspace | None = None
        self.workspaces: list[Workspace] = []
        self.file_actions = FileActions(self, context, self.show_document)
        self.commands = Actions(self, WindowCommands(self).all())
        self._has_exports = False
        self._menus_are_for: object = None
        self.status = StatusBar()
        if not build.is_compiled():
            engine = EngineStatus()
            engine.built.connect(self._take_up_engine)
            self.status.addPermanentWidget(engine)
        self.gauge = Gauge(context)
        self.commands.add(self.gauge.commands())
        self.gauge.clicked.connect(self.commands["analyse"].trigger)
        self.gauge.suggest_asked.connect(self._suggest)
        self.status.addPermanentWidget(self.gauge)
        self.start_page = StartPage(context, self.commands)
        self._lay_out()
        self._menus = {title: self._add_menu(title) for title in _MENUS}
        context.theme_changed.connect(self._apply_theme)
        context.said.connect(self.status.say)
        context.scenario_asked.connect(self.open_scenario)
        context.draft_asked.connect(self.open_draft)
        context.file_asked.connect(self.open_file)
        self._show_workspace(None)

    def _suggest(self, verdict: Verdict) -> None:
        self.commands["analyse"].trigger()
        self.tab.mode.suggest_for("balance", verdict)

    def _lay_out(self) -> None:
        self.tabs = QTabBar(movable=True, expanding=False, drawBase=False, elideMode=Qt.TextElideMode.ElideRight)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.currentChanged.connect(self._show_tab)
        self.tabs.tabBarClicked.connect(self._show_tab)
        self.tabs.tabMoved.connect(lambda old, new: self.workspaces.insert(new, self.workspaces.pop(old)))
        bar = row(self.commands.button("start"), self.tabs, None, spacing=4)
        bar.setContentsMargins(6, 2, 6, 2)
        for mode_id in MODES:
            switch = self.commands.button(mode_id, text=True)
            switch.setProperty("role", "mode")
            bar.addWidget(switch)
        bar.addSpacing(10)
        bar.addWidget(self.commands.button("palette"))
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        self.setCentralWidget(framed(column(framed(bar, "bar"), self._pages, spacing=0)))
        self.setStatusBar(self.status)
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        self.restoreGeometry(self.context.setting("layout/window", QByteArray()))

    def appear(self) -> None:
        """On a screen with no room to spare the window fills it, so that the status bar is never cut off."""
        spare = self.screen().availableSize() - self.size()
        if spare.width() < 0 or spare.height() < _TITLE_BAR:
            self.showMaximized()
        else:
            self.show()

    def _take_up_engine(self) -> None:
        self.context.service(Runner).renew_workers()
        self.gauge.follow(self.gauge.document)  # it may have run out of patience
        self.context.say("The fast engine is ready.")

    def _apply_theme(self) -> None:
        apply_theme(self, self.context.theme)

    # Menus

    def all_commands(self) -> list[tuple[Command, QAction]]:
        if not self._has_exports:  # loading the formats would slow the start
            self._has_exports = True
            self.commands.add(WindowCommands(self).exports())
        return self._present_commands()

    def _present_commands(self) -> list[tuple[Command, QAction]]:
        """The commands of the window and of the current mode, refreshed."""
        sets = [self.commands, *([self.workspace.mode.commands] if self.workspace else [])]
        for actions in sets:
            actions.refresh()
        return [entry for actions in sets for entry in actions]

    def _add_menu(self, title: str) -> QMenu:
        menu = self.menuBar().addMenu(f"&{title}")
        menu.aboutToShow.connect(partial(self._fill_menu, title))
        return menu

    def _fill_menu(self, title: str) -> None:
        menu = self._menus[title]
        _empty(menu)
        entries = [entry for entry in self.all_commands() if entry[0].menu.split("/")[0] == title]
        fill_menu(menu, sorted(entries, key=lambda entry: entry[0].group == "close"))
        if title == "File":
            recent = QMenu("Open recent", menu)
            for path in recent_files(self.context):
                recent.addAction(no_mnemonic(f"{path.name}  —  {path.parent}"), partial(self.open_file, path))
            recent.setEnabled(not recent.isEmpty())
            menu.insertMenu(menu.actions()[menu.actions().index(self.commands["open"]) + 1], recent)

    def show_palette(self) -> None:
        CommandPalette(self, self.all_commands()).show()

    # Tabs

    @property
    def tab(self) -> Workspace:
        """For commands that are enabled only while a tab shows."""
        assert self.workspace is not None
        return self.workspace

    def new(self, game: Game[Any]) -> None:
        self.open_scenario(game.new_scenario())

    def open_scenario(self, scenario: Scenario, mode_id: str = "design") -> Workspace:
        workspace = self.show_document(Document(scenario))
        workspace.show_mode(mode_id)
        return workspace

    def open_draft(self, scenario: Scenario, mode_id: str) -> None:
        self.open_scenario(scenario, mode_id).document.undo_stack.resetClean()

    def open_file(self, path: Path) -> None:
        self.file_actions.open(Path(path))

    def show_document(self, document: Document[Any]) -> Workspace:
        workspace = next((known for known in self.workspaces if known.document is document), None)
        workspace = workspace or self._add_tab(document)
        self.tabs.setCurrentIndex(self.workspaces.index(workspace))
        self._show_workspace(workspace)
        return workspace

    def _add_tab(self, document: Document[Any]) -> Workspace:
        workspace = Workspace(self.context, document)
        self.workspaces.append(workspace)
        self.context.documents.append(document)
        self.context.service(Recovery).follow(document)
        self._pages.addWidget(workspace)
        for signal in (document.changed, document.file_changed, workspace.mode_changed):
            signal.connect(self._refresh)
        workspace.hint_changed.connect(self._show_hint)
        closer = icon_button("mdi6.close", "Close this tab", lambda: self.close_tab(workspace))
        closer.setFixedSize(20, 20)
        self.tabs.setTabButton(self.tabs.addTab(""), QTabBar.ButtonPosition.RightSide, closer)
        return workspace

    def close_tab(self, workspace: Workspace) -> None:
        if workspace in self.workspaces and self.file_actions.may_close(workspace):
            self._remove_tab(workspace)
            self.context.service(Recovery).write_now()

    def _remove_tab(self, workspace: Workspace) -> None:
        if workspace is self.workspace:
            self._show_workspace(None)
        workspace.shut_down()
        index = self.workspaces.index(workspace)
        del self.workspaces[index]
        self.context.documents.remove(workspace.document)
        self.tabs.removeTab(index)
        self._pages.removeWidget(workspace)
        workspace.deleteLater()
        self._show_tab(self.tabs.currentIndex())

    def step_tab(self, step: int) -> None:
        if self.workspaces:
            self.show_document(self.workspaces[(self.tabs.currentIndex() + step) % len(self.workspaces)].document)

    def show_start_page(self) -> None:
        self._show_workspace(None)

    def _show_tab(self, index: int) -> None:
        if 0 <= index < len(self.workspaces):
            self._show_workspace(self.workspaces[index])

    def _show_workspace(self, workspace: Workspace | None) -> None:
        if workspace is not self.workspace:
            if self.workspace:
                self.workspace.mode.left()
            self.workspace = workspace
            self.context.current = workspace.document if workspace else None
            self._pages.setCurrentWidget(workspace or self.start_page)
            self.gauge.follow(self.context.current)
            if workspace:
                workspace.mode.view.setFocus()
                workspace.mode.entered()
        self._refresh()

    def _refresh(self) -> None:
        for index, workspace in enumerate(self.workspaces[: self.tabs.count()]):
            document = workspace.document
            name = "Recording: " * document.is_recording + no_mnemonic(document.name[:40])
            file = "a recording, with its own copy of the scenario" if document.is_recording else document.path
            self.tabs.setTabText(index, name + (" •" if document.is_modified else ""))
            self.tabs.setTabToolTip(index, plain_tip(f"{document.game.title}: {file or 'not saved yet'}"))
        current = self.context.current
        self.setWindowTitle(f"{current.name.replace('[*]', '')}[*] — Deckplan" if current else "Deckplan[*]")
        self.setWindowModified(current is not None and current.is_modified)
        offered = {command.menu.split("/")[0] for command, _ in self._present_commands()}
        mode = self.workspace.mode if self.workspace else None
        for title, menu in self._menus.items():
            menu.menuAction().setVisible(title in offered)
            if mode is not self._menus_are_for:  # a menu keeps the keys of its entries alive, even a hidden mode's
                _empty(menu)
        self._menus_are_for = mode
        set_role(self.tabs, "" if mode else "aside")
        self._show_hint()

    def _show_hint(self) -> None:
        idle = "Start a new scenario, open one of ours, or drop a file here."
        self.status.set_hint(self.workspace.mode.hint if self.workspace else idle)

    # Events

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():  # later, so that a dialog does not hold up the program that was dragged from
                QTimer.singleShot(0, self, partial(self.open_file, Path(url.toLocalFile())))

    def closeEvent(self, event: QCloseEvent) -> None:
        if all(self.file_actions.may_close(workspace) for workspace in list(self.workspaces)):
            self.shut_down()
        else:
            event.ignore()

    def shut_down(self) -> None:
        """Close every tab without asking, and stop all work."""
        self.context.settings.setValue("layout/window", self.saveGeometry())
        self.hide()
        self._show_workspace(None)
        for workspace in self.workspaces:
            workspace.shut_down()
        self.workspaces.clear()
        self.context.documents.clear()
        self.context.shut_down()
