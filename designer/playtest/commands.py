"""The commands of Playtest mode."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.base.context import Context
from designer.playtest.from_here import make_scenario
from designer.playtest.model.controller import GameController
from designer.playtest.model.prompts import look_as, replay_all
from designer.playtest.storage.autosave import write_recording, write_report
from designer.playtest.table import Secret, Table
from designer.playtest.widgets.screen import PlaytestScreen
from engine.core.runtime.state import NOBODY

# The tool strip: a command and its caption.
TOOLS = {
    "new-game": "New game",
    "briefing": "Briefing",
    "hint": "Hint",
    "simulate-here": "Odds",
    "note": "Note",
    "table-dice": "My dice",
    "clock": "Clock",
    "designer-view": "See all",
    "save-recording": "Save",
    "report": "Report",
}

# What the tool “From here” offers.
FROM_HERE = ("analyse-here", "scenario-here", "replay-edited")

Test = Callable[[GameController], object]


def _step(playing: GameController, points: list[int], step: int) -> None:
    if (point := playing.neighbour(points, step)) is not None:
        playing.go_to(point)


def _choices(playing: GameController) -> list[int]:
    """Where take back and redo stop."""
    return sorted(set(playing.session.decisions()) & set(playing.session.stops(playing.viewer)))


def _may_step(playing: GameController, step: int) -> bool:
    return playing.neighbour(_choices(playing), step) is not None


def _is_open(playing: GameController) -> bool:
    return not playing.state.is_over() and not playing.hands_over


def _run_or_pause(playing: GameController) -> None:
    if playing.state.is_over():
        replay_all(playing)
    else:
        playing.set_running(not playing.running)


def _flip_designer_view(playing: GameController) -> None:
    look_as(playing, None if playing.viewpoint.chosen == NOBODY else NOBODY)


def _flip_secret(playing: GameController, secret: Secret) -> None:
    playing.viewpoint.toggle(secret.id)
    playing.refresh_view()


class Playtest(Protocol):
    """Playtest mode, as its commands see it."""

    context: Context
    panels: PlaytestScreen
    playing: GameController | None
    table_commands: dict[str, Command]
    timed: bool

    def window(self) -> QWidget: ...
    def new_game(self, seed: int | None = None) -> None: ...
    def brief(self) -> None: ...
    def pin_note(self) -> None: ...
    def simulate(self) -> None: ...
    def analyse_from_here(self) -> None: ...
    def can_replay_edited(self) -> bool: ...
    def replay_edited(self) -> None: ...
    def flip_clock(self) -> None: ...


class PlaytestCommands:
    """Made once for the mode. Each command acts on the game that is open."""

    def __init__(self, mode: Playtest) -> None:
        self._mode = mode

    def _make(
        self, name: str, text: str, run: Test, where: str, keys: str = "", icon: str = "", tip: str = "", **tests: Test
    ) -> Command:
        """`where` is a menu and a group. `tests` are `enabled` and `checked`."""

        def of_game(test: Test) -> Callable[[], bool]:
            return lambda: self._mode.playing is not None and bool(test(self._mode.playing))

        menu, group = where.split(":")
        checked = of_game(tests["checked"]) if "checked" in tests else None
        return Command(
            name, text, of_game(run), menu, group, keys, icon, tip, of_game(tests.get("enabled", id)), checked
        )

    def all(self, table: type[Table[Any]]) -> list[Command]:
        return [
            *self._game(),
            *self._timeline(),
            *self._powers(table),
            *self._from_here(),
            *map(self._secret, table.secrets),
        ]

    def _game(self) -> list[Command]:
        mode, make = self._mode, self._make
        tip = "Start again with new dice. The game so far is kept under Playtests"
        return [
            Command("new-game", "New game", mode.new_game, "Game", "game", "Shift+F5", "mdi6.restart", tip),
            make("same-dice", "New game with the same dice", lambda p: mode.new_game(p.session.seed), "Game:game"),
            make("briefing", "Briefing", lambda _: mode.brief(), "Game:game", "F2", "mdi6.script-text-outline"),
            make(
                "swap",
                "Change sides",
                lambda _: mode.panels.seats.swap(),
                "Game:game",
                enabled=lambda p: all(side.decides for side in p.game.sides),
            ),
            Command("playtests", "Past playtests", lambda: mode.panels.tabs.setCurrentIndex(2), "Game", "keep"),
            make(
                "save-recording",
                "Save the recording…",
                lambda p: write_recording(mode.window(), mode.context, p.session),
                "Game:keep",
                "Ctrl+E",
                "mdi6.content-save-outline",
                "A file of this game, with its own copy of the scenario, to resume, replay or send",
            ),
            make(
                "report",
                "Export a playtest report…",
                lambda p: write_report(mode.window(), mode.context, p.session, p.viewer),
                "Game:keep",
                "Ctrl+R",
                "mdi6.file-document-outline",
                "A web page with the result, the maps, your notes and the whole log",
            ),
        ]

    def _timeline(self) -> list[Command]:
        make = self._make
        return [
            make(
                "take-back",
                "Take back",
                lambda p: _step(p, _choices(p), -1),
                "Edit:undo",
                "Ctrl+Z",
                "mdi6.undo",
                "The same dice will come again",
                enabled=partial(_may_step, step=-1),
            ),
            make(
                "redo",
                "Redo",
                lambda p: _step(p, _choices(p), 1),
                "Edit:undo",
                "Ctrl+Y | Ctrl+Shift+Z",
                "mdi6.redo",
                enabled=partial(_may_step, step=1),
            ),
            make("run", "Play or pause", _run_or_pause, "Game:time", "P", "mdi6.pause", "Bots, a replay and the clock"),
            make("step-back", "One move back", lambda p: _step(p, p.session.stops(p.viewer), -1), "Game:time", ","),
            make("step-on", "One move on", lambda p: _step(p, p.session.stops(p.viewer), 1), "Game:time", "."),
            make(
                "to-start",
                "To the start",
                lambda p: p.go_to(0),
                "Game:time",
                "Ctrl+Home",
                "mdi6.skip-previous",
                enabled=lambda p: p.session.at,
            ),
            make(
                "to-end",
                "To the latest move",
                lambda p: p.go_to(len(p.session.steps)),
                "Game:time",
                "Ctrl+End",
                "mdi6.skip-next",
                enabled=lambda p: p.in_past,
            ),
        ]

    def _powers(self, table: type[Table[Any]]) -> list[Command]:
        mode, make = self._mode, self._make
        powers = [
            make(
                "hint",
                "Hint from the expert bot",
                lambda p: p.ask_hint("expert"),
                "Game:powers",
                "H",
                "mdi6.lightbulb-on-outline",
                enabled=lambda p: p.legal,
            ),
            make(
                "quick-hint",
                "Hint from the standard bot",
                lambda p: p.ask_hint("standard"),
                "Game:powers",
                "Shift+H",
                enabled=lambda p: p.legal,
            ),
            make(
                "simulate-here",
                "Simulate from here",
                lambda _: mode.simulate(),
                "Game:powers",
                "F7",
                "mdi6.chart-donut",
                "Bots play this position on a thousand times",
                enabled=lambda p: not p.state.is_over(),
            ),
            make(
                "note",
                "Pin a note…",
                lambda _: mode.pin_note(),
                "Game:powers",
                "N",
                "mdi6.map-marker-plus-outline",
                "To this moment, and to the place under the mouse",
            ),
            make(
                "table-dice",
                "Type in the dice",
                lambda p: p.use_table_dice(not p.table_dice),
                "Game:options",
                "F8",
                "mdi6.dice-multiple-outline",
                "The game stops at every roll, and asks what came up at your table",
                checked=lambda p: p.table_dice,
            ),
            make(
                "designer-view",
                "Designer's view",
                _flip_designer_view,
                "View:secrets",
                "V",
                "mdi6.eye-outline",
                "Show every secret",
                checked=lambda p: p.viewer == NOBODY,
            ),
        ]
        if table.clock_title:
            where, picture = "Game:options", "mdi6.timer-outline"
            flip, tip = lambda _: mode.flip_clock(), "When it runs out, the phase ends. P pauses it"
            powers.append(
                make("clock", table.clock_title, flip, where, "F9", picture, tip, checked=lambda _: mode.timed)
            )
        return powers

    def _from_here(self) -> list[Command]:
        mode, make = self._mode, self._make
        return [
            make(
                "analyse-here",
                "Analyse from here",
                lambda _: mode.analyse_from_here(),
                "Game:moment",
                "Shift+F6",
                "mdi6.chart-bar",
                "The whole lab on this position, with what you cannot see dealt again",
                enabled=_is_open,
            ),
            make(
                "scenario-here",
                "Make a scenario from here…",
                lambda p: make_scenario(mode.window(), p),
                "Game:moment",
                "Shift+F4",
                "mdi6.file-plus-outline",
                "A new scenario that starts from this position, to try a late stage without playing the first",
                enabled=_is_open,
            ),
            make(
                "replay-edited",
                "Replay my moves on the new map",
                lambda _: mode.replay_edited(),
                "Game:moment",
                icon="mdi6.map-clock-outline",
                tip="After an edit: this game's moves again, with the same dice, as far as they stay legal",
                enabled=lambda _: mode.can_replay_edited(),
            ),
        ]

    def _secret(self, secret: Secret) -> Command:
        return self._make(
            f"secret-{secret.id}",
            f"Show {secret.title}",
            partial(_flip_secret, secret=secret),
            "View:secrets",
            secret.key,
            enabled=lambda p: p.viewpoint.owns(secret) and not p.hands_over,
            checked=lambda p: p.viewpoint.owns(secret) and not p.is_hidden(secret.id),
        )

    def proxy_for(self, command: Command) -> Command:
        """For one of a table's own commands: it finds the same command of the table that is in use."""

        def own() -> Command | None:
            return self._mode.table_commands.get(command.id)

        return replace(
            command,
            run=lambda: (found := own()) and found.run(),
            enabled=lambda: (found := own()) is not None and (found.enabled is None or found.enabled()),
            checked=(lambda: bool((found := own()) and found.checked and found.checked())) if command.checked else None,
        )
