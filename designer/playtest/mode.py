"""Playtest mode: a game on a copy of the scenario, with a designer's powers."""

import random
from bisect import bisect_left
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QKeyEvent

from designer.base.commands import Command, popup_menu
from designer.base.context import Context
from designer.base.dialogs import tell
from designer.base.document import Document
from designer.base.keys import native
from designer.base.widgets import column, set_role
from designer.canvas.mode import Mode
from designer.canvas.renderer import renderer_for
from designer.canvas.tool import Pointer, Tool
from designer.playtest.commands import FROM_HERE, TOOLS, PlaytestCommands
from designer.playtest.from_here import rerun_text, starting_point
from designer.playtest.model.controller import GameController
from designer.playtest.model.session import Session, log_of
from designer.playtest.model.wording import endings_of
from designer.playtest.storage.autosave import Autosave
from designer.playtest.table import Choice, Prompt, table_of
from designer.playtest.widgets.choices import choice_for, key_name
from designer.playtest.widgets.clock import Stopwatch
from designer.playtest.widgets.notices import Notices
from designer.playtest.widgets.overlay import FeedbackOverlay
from designer.playtest.widgets.pins import Pins
from designer.playtest.widgets.screen import PlaytestScreen
from designer.playtest.widgets.seats import usual_seats
from engine.analysis.findings.wording import counted
from engine.core.errors import DeckplanError
from engine.core.events import Event
from engine.core.problems import errors_in
from engine.core.recording import Recording
from engine.core.runtime.state import NOBODY
from engine.core.stages import mission_of
from engine.core.text import capital
from engine.moments import replay_on
from engine.secrets import PLAYERS, known_to

_MOST_ERRORS = _MOST_OBJECTIVES = 8
_HURRY_SECONDS = 20


def new_seed() -> int:
    return random.randrange(1, 10**9)


class PlaytestMode(Mode):
    """`playing` is None while the scenario has errors and no game is open."""

    def __init__(self, context: Context, document: Document[Any]) -> None:
        super().__init__(context, document)
        self.playing: GameController | None = None
        self.table_commands: dict[str, Command] = {}
        self.timed = context.setting("playtest/clock", False)
        self._in_front = False
        self._reader = PLAYERS
        self._hovered: str | None = None
        self._edit_seen: object = None
        self._own = PlaytestCommands(self)
        self.commands.add(self._own.all(table_of(document.game.id)))
        self.feedback, self.pins = FeedbackOverlay(self.view), Pins(self.view)
        self.panels = PlaytestScreen(context, document, self.view, self.commands)
        self.setLayout(column(self.panels))
        for name, caption in TOOLS.items():
            if any(command.id == name for command, _ in self.commands):
                self.panels.add_tool(self.commands[name], caption)
        self.panels.add_menu("From here", "mdi6.source-branch", [self.commands[name] for name in FROM_HERE])
        self._connect()

    def _connect(self) -> None:
        panels = self.panels
        for buttons in (panels.strip.buttons, panels.pad, panels.card.buttons, panels.banner_buttons):
            buttons.chosen.connect(self._choose)
            buttons.hovered.connect(self.feedback.light)
        panels.timeline.scrubbed.connect(self._go_to)
        panels.log.picked.connect(lambda event: self.view.show_places(event.places))
        panels.log.opened.connect(self._go_to_event)
        panels.playtests.opened.connect(self.open_recording)
        panels.playtests.tree.model().rowsInserted.connect(panels.count)
        panels.playtests.tree.model().modelReset.connect(panels.count)
        self.view.menu_asked.connect(self._show_menu)
        self.view.hovered.connect(self._hover)
        self.view.installEventFilter(self)
        self.view.viewport().installEventFilter(self)
        self.context.theme_changed.connect(self._redraw)
        self.document.changed.connect(self._edited)

    # Opening and closing games

    def entered(self) -> None:
        self._in_front = True
        playing = self.playing
        if playing is None or (playing.session.scenario != self.document.scenario and not self.autosave.matters):
            self.new_game()
        else:
            playing.wake(True)
        self.panels.playtests.refresh()
        self._warn()

    def left(self) -> None:
        self._in_front = False
        if self.playing is not None:
            self.playing.wake(False)

    def shut_down(self) -> None:
        self._close_game(waiting=True)

    def _edited(self) -> None:
        if self._in_front:  # the file has changed on disk
            self.entered()

    def new_game(self, seed: int | None = None) -> None:
        scenario, game = self.document.scenario, self.document.game
        if errors := errors_in(self.document.problems):
            self._cannot_play([error.message for error in errors])
            return
        seats = self.playing.session.recording().seats if self.playing else usual_seats(self.context, game)
        try:
            session = Session(Recording(scenario=scenario, seed=new_seed() if seed is None else seed, seats=seats))
        except DeckplanError as failure:
            self._cannot_play([str(failure)])
        else:
            self._begin(session, None)

    def open_recording(self, recording: Recording) -> None:
        """A finished game opens at its start, to be replayed; any other where it stopped, to be resumed."""
        try:
            session = Session(recording)
        except DeckplanError as failure:
            tell(self, "This recording cannot be played.", failure)
            return
        self._begin(session, recording)

    def can_replay_edited(self) -> bool:
        session = self.playing.session if self.playing else None
        return session is not None and session.at > 0 and session.scenario != self.document.scenario

    def replay_edited(self) -> None:
        """The moves up to the position on screen. The game goes on from where they stop."""
        assert self.playing is not None
        if errors := errors_in(self.document.problems):
            self._cannot_play([error.message for error in errors])
            return
        recording = self.playing.session.recording(here=True)
        rerun = replay_on(recording, self.document.scenario)
        session = Session(rerun.recording)
        self._begin(session, None)
        self.autosave.note_change()
        self.panels.warn(rerun_text(rerun, len(recording.moves)), [Choice("OK", self._warn)])

    def _cannot_play(self, errors: list[str]) -> None:
        if self.playing is None:
            self._redraw()
        more = len(errors) - _MOST_ERRORS
        lines = [*errors[:_MOST_ERRORS], *([f"…and {more} more."] if more > 0 else [])]
        choices = [Choice("Back to Design", partial(self.mode_asked.emit, "design"), "Return", primary=True)]
        if self.playing is not None:
            self.playing.wake(self._in_front)
            choices.append(Choice("Close", self.notices.dismiss, "Esc"))
        self.panels.card.tell(Prompt(f"{counted(len(errors), 'error')} to mend first", "\n\n".join(lines), choices))
        self._refresh()

    def _close_game(self, *, waiting: bool) -> None:
        playing, self.playing = self.playing, None
        if playing is not None:
            playing.blockSignals(True)
            playing.wake(False)
            self.stopwatch.set_going(False)
            self.panels.odds.dismiss()
            self.autosave.close(waiting=waiting)
            self.view.overlays = []
            self.view.set_tool(Tool())
            playing.deleteLater()

    def _begin(self, session: Session, opened: Recording | None) -> None:
        table_dice = opened is None and self.playing is not None and self.playing.table_dice
        self._close_game(waiting=False)
        self.playing = playing = GameController(self.context, self.view, session, self)
        self.autosave = Autosave(self.context, self.document, session, opened)
        self.stopwatch = Stopwatch(playing)
        again = [Choice("New game", self.new_game, primary=True), Choice("Report…", self.commands["report"].trigger)]
        self.notices = Notices(self.panels.card, playing, again, self._show_clock)
        self._edit_seen = None
        self.feedback.roll = None
        self.panels.card.tell(None)
        self.panels.playtests.current_id = session.id
        self._take_table(playing)
        if opened is not None and session.tip.is_over():
            # A game that the lab played on from a position opens there, and gives away no more than that view did.
            session.go_to(session.redeals[-1].move if session.redeals else 0)
            playing.viewpoint.chosen = session.redeals[-1].viewer if session.redeals else NOBODY
        playing.running = opened is None or (not playing.in_past and bool(session.people()) and not session.fault)
        playing.changed.connect(self._refresh)
        playing.moved.connect(self._moved)
        playing.jumped.connect(self._jumped)
        playing.refused.connect(self.feedback.refuse)
        playing.edited.connect(self.autosave.note_change)
        playing.branching.connect(self._branching)
        self.stopwatch.ticked.connect(self._show_clock)
        playing.wake(self._in_front)
        playing.use_table_dice(table_dice)
        self.panels.playtests.refresh()
        self.panels.tabs.setCurrentIndex(0)
        self._warn()

    def _take_table(self, playing: GameController) -> None:
        table, bounds = playing.table, self.view.renderer.bounds()
        self.panels.set_table(table)
        self._show_scenario(playing, PLAYERS)
        if self.view.renderer.bounds() != bounds:
            self.view.zoom_to_fit()
        self.view.overlays = [
            self.panels.checklist.marks,
            *table.overlays(),
            playing.animator,
            self.pins,
            self.feedback,
        ]
        self.view.set_tool(table)
        known, self.table_commands = self.table_commands, {command.id: command for command in table.commands()}
        for command in self.table_commands.values():
            if command.id not in known:
                self.commands.add([self._own.proxy_for(command)])
                if command.icon:
                    self.panels.add_tool(self.commands[command.id], command.text.split()[0])

    def _warn(self) -> None:
        """Show a banner if the recording is damaged, or the scenario was edited since the game began."""
        session = self.playing.session if self.playing else None
        if session and session.fault:
            text = f"This recording is damaged at {session.fault} It is open up to there, and can be played on."
            self.panels.warn(text, [Choice("OK", self._warned)])
        elif session and self.document.scenario not in (session.scenario, self._edit_seen):
            text = "The scenario has been edited: this game is on an older revision. It stays under Playtests."
            fresh = Choice("Play the new revision", self.new_game, primary=True)
            again = [Choice("Replay my moves on the new map", self.replay_edited)] * self.can_replay_edited()
            self.panels.warn(text, [fresh, *again, Choice("Carry on", self._warned)])
        else:
            self.panels.warn("", [])

    def _warned(self) -> None:
        if self.playing is not None and self.playing.session.fault:
            self.playing.session.fault = None
        else:
            self._edit_seen = self.document.scenario
        self._warn()

    # Following the game

    def _show_scenario(self, playing: GameController, reader: str) -> None:
        """The map and the objectives, as far as `reader` may know them."""
        scenario, self._reader = playing.session.scenario, reader
        self.view.set_renderer(renderer_for(scenario, self.context.theme, reader))
        endings = endings_of(known_to(scenario, reader))[:_MOST_OBJECTIVES]
        if mission_of(scenario).stages:
            endings.insert(0, f"{capital(playing.game.sides[0].wins)} by completing the list above.")
        self.panels.show_objectives([*endings, *playing.game.own_endings(scenario)])

    def _redraw(self) -> None:
        if self.playing is None:
            self.view.set_renderer(renderer_for(self.document.scenario, self.context.theme, PLAYERS))
        else:
            self._show_scenario(self.playing, self._reader)
            self.playing.refresh_view()
        self._refresh()

    def _refresh(self) -> None:
        playing = self.playing
        if playing is not None and playing.viewpoint.reader != self._reader:
            self._show_scenario(playing, playing.viewpoint.reader)
        self.panels.follow(playing)
        self.commands.refresh()
        if playing is None:
            self.set_hint(native("Mend the errors in Design mode (F4), then press F5 again."))
            return
        hinted = playing.hint.move if playing.hint and playing.legal else None
        self.feedback.pointed = playing.table.describe_move(hinted)[1] if hinted else ()
        self.pins.show((note.place, f"Note, turn {note.turn}: {note.text}") for note in playing.session.notes)
        if not playing.animator.is_running:
            self.view.keep_in_sight(self.panels.strip.prompt.places)
        self.set_hint(
            native(playing.table.hint) if playing.legal else "P plays or pauses. Drag the timeline to look back."
        )
        self.notices.greet()
        self._show_clock()

    def _moved(self, events: list[Event], by_person: bool) -> None:
        rolled = next((event for event in reversed(events) if event.dice), None)
        if rolled or by_person:
            self.feedback.roll = rolled
        if by_person:
            self.feedback.refuse("")
        self.notices.moved(events, by_person)

    def _jumped(self) -> None:
        self.feedback.roll = None
        self.feedback.refuse("")
        self.notices.dismiss()

    def _branching(self) -> None:
        assert self.playing is not None
        self.autosave.before_branching()
        self.panels.playtests.current_id = self.playing.session.id

    def _show_clock(self) -> None:
        playing, face = self.playing, self.panels.strip.clock
        left = self.stopwatch.left() if playing and self.timed else None
        if playing is not None:
            going = self._in_front and playing.running and not self.notices.is_briefing
            self.stopwatch.set_going(left is not None and going)
        if left is not None:
            minutes, seconds = divmod(ceil(left), 60)
            face.setText(f"{'' if self.stopwatch.is_going else 'Paused  '}{minutes}:{seconds:02}")
            set_role(face, "error" if left < _HURRY_SECONDS else "strong")
        face.setVisible(left is not None)

    # What the user does

    def _choose(self, choice: Choice) -> None:
        if choice.refusal:
            self.feedback.refuse(choice.refusal)
        else:
            choice.run()
        if self._in_front:
            self.view.setFocus()

    def _take_key(self, event: QKeyEvent) -> bool:
        choice = choice_for(event, self.panels.choices())
        # A key that is held down must not end phase after phase.
        if choice is not None and not (event.isAutoRepeat() and choice.key == "Return"):
            self._choose(choice)
        return choice is not None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hovered = None
        return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._take_key(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A key that a list or a button had no use for."""
        if not self._take_key(event):
            super().keyPressEvent(event)

    def _hover(self, pointer: Pointer) -> None:
        self._hovered = pointer.place

    def _show_menu(self, pointer: Pointer, on_screen: QPoint) -> None:
        if self.playing is None:
            return
        offered = self.playing.table.menu_at(pointer) if self.playing.legal else ()
        entries = [self._entry(choice) for choice in offered]
        note = partial(self.panels.notes.add, pointer.place)
        entries.append(Command("note-here", "Pin a note here…", note, group="own", icon="mdi6.map-marker-plus-outline"))
        popup_menu(self, entries).popup(on_screen)

    def _entry(self, choice: Choice) -> Command:
        text = choice.text + (f"  ({choice.detail})" if choice.detail else "")
        entry = Command(text, text, partial(self._choose, choice), icon=choice.icon)
        return replace(entry, text=f"{text}\t{key_name(choice.key)}") if choice.key else entry

    def _go_to(self, index: int) -> None:
        if self.playing is not None:
            self.playing.go_to(index)

    def _go_to_event(self, event: Event) -> None:
        """Go to just after the move that caused the event."""
        assert self.playing is not None
        session = self.playing.session
        line = next(index for index, logged in enumerate(log_of(session.state)) if logged is event) + 1
        made = bisect_left(range(session.at + 1), line, key=session.events_at)
        self.playing.go_to(next(stop for stop in session.stops(self.playing.viewer) if stop >= made))
        self.view.show_places(event.places)
        self.view.setFocus()

    def brief(self) -> None:
        self.notices.brief()

    def pin_note(self) -> None:
        self.panels.notes.add(self._hovered)

    def simulate(self) -> None:
        assert self.playing is not None
        if not self.playing.legal:  # pause, so that the odds are of the position on screen
            self.playing.set_running(False)
        self.panels.odds.simulate(self.playing)

    def analyse_from_here(self) -> None:
        assert self.playing is not None
        self.analysis_asked.emit(starting_point(self.playing))

    def flip_clock(self) -> None:
        self.timed = not self.timed
        self.context.settings.setValue("playtest/clock", self.timed)
        self._show_clock()


PART = PlaytestMode
