"""Consoles: triggers that a piece sets off from their square (S41)."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.events import EVERYONE
from engine.core.runtime.state import State
from engine.core.runtime.triggers import AllHold, AnyHolds, Fails, Quantity, Test
from engine.stealers.rules.board import NONE
from engine.stealers.rules.dice import highest
from engine.stealers.rules.narration import tell, tell_of_piece
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.state import GameState, game_of
from engine.stealers.rules.tables import Console
from engine.stealers.rules.verb import Action


@final
class InUse(Test):
    """Part of every console's condition, so that whoever reads the triggers can tell what sets it off."""

    def __init__(self, console: Console) -> None:
        self.console = console

    def holds(self, state: State) -> bool:
        return game_of(state).position.console_in_use == self.console.number


@final
class DieRoll(Quantity):
    """Asking for its value rolls the game's die, so only a trigger that is being tested may."""

    def value(self, state: State) -> i64:
        game = game_of(state)
        die = highest(game.roll(1))
        if state.log is not None:
            tell(game, "message", f"a die is rolled for the mission: {die}", EVERYONE, [])
        return die


def rolls_a_die(test: Test) -> bool:
    if isinstance(test, (AllHold, AnyHolds)):
        return any(rolls_a_die(part) for part in test.tests)
    return rolls_a_die(test.test) if isinstance(test, Fails) else isinstance(test, DieRoll)


def _could_be(state: GameState, test: Test, wanted: bool) -> bool:
    """Whether the test could come out so once the console is used and its dice are rolled."""
    if isinstance(test, (DieRoll, InUse)):
        return True
    if isinstance(test, Fails):
        return _could_be(state, test.test, not wanted)
    if isinstance(test, (AllHold, AnyHolds)):
        parts = [_could_be(state, part, wanted) for part in test.tests]
        return all(parts) if isinstance(test, AllHold) == wanted else any(parts)
    return test.holds(state) == wanted


def _is_ready(state: GameState, console: Console) -> bool:
    rule = console.rule
    return rule.turn in (0, state.turn) and not rule.has_fired(state) and _could_be(state, rule.test, True)


def note_ready_consoles(state: GameState) -> None:
    """Before a piece may act. Moves are judged from the position alone, which has no counters to test."""
    consoles = state.position.tables.consoles
    if len(consoles) > 0:
        state.position.ready_consoles = vec[i64]([each.number for each in consoles if _is_ready(state, each)])


def console_for(position: Position, piece: Piece) -> Console | None:
    """The first on its square that it may use now."""
    for number in position.ready_consoles:
        console = position.tables.consoles[number]
        if console.square == piece.square and console.side == piece.side:
            return console
    return None


@final
class Use(Action):
    def __init__(self) -> None:
        super().__init__("use 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        console = console_for(position, piece)
        return i64(0) if console is None else console.ap

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        if console_for(position, piece) is not None:
            return None
        # One reason for all cases, since a console may be a secret.
        return "There is no console on this square that this piece can use now (S41)."

    def apply(self, state: GameState, piece: Piece, detail: i64) -> None:
        position = state.position
        console = console_for(position, piece)
        assert console is not None
        state.count(state.slots.consoles + console.number, 1)
        if state.log is not None:
            tell_of_piece(state, piece, "uses the console")
        position.console_in_use = console.number
        works = console.rule.fire(state)
        position.console_in_use = NONE
        if not works and state.log is not None:
            tell_of_piece(state, piece, "gets no answer from it")
