"""The commands that do not depend on the mode."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from PySide6.QtWidgets import QWidget

from designer.app import manual
from designer.app.open_and_save import FileActions
from designer.app.workspace import MODES, Workspace
from designer.base.commands import Command
from designer.base.context import Context
from designer.base.theme import DARK, LIGHT
from designer.generate import commands as generate
from designer.packs import commands as packs
from designer.printing import commands as printing
from engine.core.editions import Edition
from engine.core.game import Game
from engine.core.model import Scenario
from engine.formats.exchange import foreign_formats
from engine.formats.foreign import ForeignFormat
from engine.games import all_games


class Host(Protocol):
    """The window, as its commands see it."""

    context: Context
    file_actions: FileActions
    workspace: Workspace | None

    @property
    def tab(self) -> Workspace: ...
    def window(self) -> QWidget: ...
    def new(self, game: Game[Any]) -> None: ...
    def open_scenario(self, scenario: Scenario) -> object: ...
    def close(self) -> bool: ...
    def close_tab(self, workspace: Workspace) -> None: ...
    def step_tab(self, step: int) -> None: ...
    def show_start_page(self) -> None: ...
    def show_palette(self) -> None: ...


class WindowCommands:
    def __init__(self, window: Host) -> None:
        self.window = window
        self.context = window.context

    def all(self) -> list[Command]:
        return [*self._file(), *self._sharing(), *self._closing(), *self._view(), *self._help()]

    def _for_tab(
        self,
        command_id: str,
        text: str,
        run: Callable[[Workspace], object],
        menu: str,
        group: str,
        keys: str,
        icon: str,
    ) -> Command:
        window = self.window
        return Command(
            command_id, text, lambda: run(window.tab), menu, group, keys, icon, enabled=lambda: bool(window.workspace)
        )

    def _new_in(self, game: Game[Any], edition: Edition[Any]) -> Command:
        return Command(
            f"new-{game.id}-{edition.id}",
            f"New {game.title} scenario: {edition.title}",
            lambda: self.window.open_scenario(edition.apply(game.new_scenario())),
            "File",
            "new",
            icon="mdi6.plus",
            tip=edition.blurb,
        )

    def _file(self) -> list[Command]:
        file_actions = self.window.file_actions
        news = [
            Command(
                f"new-{game.id}",
                f"New {game.title} scenario",
                partial(self.window.new, game),
                "File",
                "new",
                keys,
                "mdi6.plus",
                game.blurb,
            )
            for game, keys in zip(all_games(), ("Ctrl+N", "Ctrl+Shift+N"), strict=False)
        ]
        return [
            *news,
            *(self._new_in(game, edition) for game in all_games() for edition in game.editions()),
            generate.command(self.window.window(), self.context),
            Command(
                "open", "Open…", file_actions.choose_and_open, "File", "open", "Ctrl+O", "mdi6.folder-open-outline"
            ),
            self._for_tab("save", "Save", file_actions.save, "File", "save", "Ctrl+S", "mdi6.content-save-outline"),
            self._for_tab("save-as", "Save as…", file_actions.save_as, "File", "save", "Ctrl+Shift+S", ""),
        ]

    def exports(self) -> list[Command]:
        return [self._export(known) for known in foreign_formats() if known.write]

    def _export(self, known: ForeignFormat) -> Command:
        window, context = self.window, self.context
        return Command(
            f"export-{known.suffixes[0][1:]}",
            f"{known.name}…",
            lambda: window.file_actions.export(window.tab.document, known),
            "File/Export",
            "exchange",
            enabled=lambda: context.current is not None and context.current.scenario.game == known.game,
        )

    def _sharing(self) -> list[Command]:
        tip = "A sulkweb mission, a Tiled map or a GraphML graph"
        run = self.window.file_actions.choose_and_import
        return [
            Command("import", "Import…", run, "File", "exchange", "Ctrl+I", "mdi6.import", tip),
            *printing.commands(self.window.window(), self.context),
            *packs.commands(self.window.window(), self.context),
        ]

    def _closing(self) -> list[Command]:
        return [
            self._for_tab("close", "Close tab", self.window.close_tab, "File", "close", "Ctrl+W", ""),
            Command("quit", "Quit", self.window.close, "File", "close", "Ctrl+Q"),
        ]

    def _mode(self, mode_id: str) -> Command:
        window, entry = self.window, MODES[mode_id]
        return Command(
            mode_id,
            entry.title,
            lambda: window.tab.show_mode(mode_id),
            "View",
            "modes",
            entry.keys,
            entry.icon,
            entry.tip,
            enabled=lambda: window.workspace is not None,
            checked=lambda: window.workspace is not None and window.workspace.mode_id == mode_id,
        )

    def _view(self) -> list[Command]:
        window, context = self.window, self.context
        zoom: list[tuple[str, str, Callable[[Workspace], object], str, str]] = [
            ("zoom-in", "Zoom in", lambda tab: tab.mode.view.zoom_by(1.25), "Ctrl++ | Ctrl+=", "magnify-plus-outline"),
            ("zoom-out", "Zoom out", lambda tab: tab.mode.view.zoom_by(0.8), "Ctrl+-", "magnify-minus-outline"),
            (
                "zoom-fit",
                "Zoom to fit",
                lambda tab: tab.mode.view.zoom_to_fit(),
                "Ctrl+0 | Ctrl+/",
                "fit-to-screen-outline",
            ),
        ]
        return [
            *map(self._mode, MODES),
            *(
                self._for_tab(name, text, run, "View", "zoom", keys, f"mdi6.{icon}")
                for name, text, run, keys, icon in zoom
            ),
            Command(
                "start",
                "Start page",
                window.show_start_page,
                "View",
                "tabs",
                "Alt+Home",
                "mdi6.home-outline",
                checked=lambda: window.workspace is None,
            ),
            Command("next-tab", "Next tab", lambda: window.step_tab(1), "View", "tabs", "Ctrl+Tab | Ctrl+PgDown"),
            Command(
                "previous-tab",
                "Previous tab",
                lambda: window.step_tab(-1),
                "View",
                "tabs",
                "Ctrl+Shift+Tab | Ctrl+PgUp",
            ),
            Command(
                "light-theme",
                "Light theme",
                lambda: context.set_theme(LIGHT if context.theme.is_dark else DARK),
                "View",
                "look",
                tip="Switch between the dark and light themes",
                checked=lambda: not context.theme.is_dark,
            ),
        ]

    def _help(self) -> list[Command]:
        window = self.window.window()
        rules = [
            Command(
                f"rules-{game.id}",
                f"Rules of {game.title}",
                partial(manual.show, window, f"rules-{game.id}.md"),
                "Help",
            )
            for game in all_games()
        ]
        return [
            Command("manual", "Manual", lambda: manual.show(window), "Help", keys="F1", icon="mdi6.book-open-variant"),
            *rules,
            Command(
                "palette",
                "Find a command…",
                self.window.show_palette,
                "Help",
                "find",
                "Ctrl+K | Ctrl+Shift+P",
                "mdi6.magnify",
            ),
            Command("about", "About Deckplan", lambda: manual.about(window), "Help", "about"),
        ]
