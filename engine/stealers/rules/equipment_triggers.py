"""The conditions and effects on objects, actions, locks and lives, as they run (S31)."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.events import EVERYONE
from engine.core.runtime.state import State
from engine.core.runtime.triggers import RuleEffect, Test
from engine.stealers.rules.board import DOOR, LOCKED, NONE, OBSTACLE, SOLID
from engine.stealers.rules.casualties import BY_TRIGGER, kill
from engine.stealers.rules.narration import object_name, place, tell
from engine.stealers.rules.objects import put_down, relocate, whereabouts
from engine.stealers.rules.position import ABSENT, CARRIED, DESTROYED, LOOSE
from engine.stealers.rules.state import game_of
from engine.stealers.rules.triggers import Selection

# What a condition can ask of an object, besides one of its statuses.
HARMED: Final[i64] = -2
ANY_STATUS: Final[i64] = -1


@final
class ObjectIs(Test):
    """An empty `region` is anywhere, on the board or off it."""

    def __init__(self, number: i64, status: i64, region: vec[i64]) -> None:
        self.number = number
        self.status = status
        self.region = region

    def holds(self, state: State) -> bool:
        position = game_of(state).position
        thing = position.objects[self.number]
        if len(self.region) > 0:
            square = whereabouts(position, thing)
            if square == NONE or self.region[square] == 0:
                return False
        return thing.is_harmed() if self.status == HARMED else self.status in (ANY_STATUS, thing.status)


@final
class ActionTaken(Test):
    """It holds only while the triggers that follow that action are tested. An empty `region` is anywhere."""

    def __init__(self, verb: i64, selection: Selection, region: vec[i64]) -> None:
        self.verb = verb
        self.selection = selection
        self.region = region

    def holds(self, state: State) -> bool:
        position = game_of(state).position
        if position.last_verb != self.verb or not self.selection.takes(position.pieces[position.actor]):
            return False
        return len(self.region) == 0 or (position.acted_on != NONE and self.region[position.acted_on] == 1)


@final
class PlaceObject(RuleEffect):
    """From wherever it is. One that was destroyed comes back whole."""

    def __init__(self, number: i64, square: i64) -> None:
        self.number = number
        self.square = square

    def do(self, state: State) -> None:
        game = game_of(state)
        position, thing = game.position, game.position.objects[self.number]
        if thing.square == self.square:
            return
        square = position.nearest_without(self.square, OBSTACLE if thing.rules.blocks else SOLID)
        if square == NONE:
            return
        if thing.status == DESTROYED:
            thing.hits = thing.rules.hits
        if state.log is not None:
            tell(game, "reveal", f"{object_name(thing)} appears at {place(game, square)}", EVERYONE, [square])
        put_down(game, thing, square)


@final
class RemoveObject(RuleEffect):
    def __init__(self, number: i64) -> None:
        self.number = number

    def do(self, state: State) -> None:
        game = game_of(state)
        thing = game.position.objects[self.number]
        if thing.status in (LOOSE, CARRIED):
            if state.log is not None:
                tell(game, "message", f"{object_name(thing)} is gone", EVERYONE, [whereabouts(game.position, thing)])
            relocate(game.position, thing, ABSENT, NONE)


@final
class LockDoor(RuleEffect):
    def __init__(self, door: i64, locks: bool) -> None:
        self.door = door
        self.locks = locks

    def do(self, state: State) -> None:
        game = game_of(state)
        if game.position.holds(self.door, DOOR) and game.position.holds(self.door, LOCKED) != self.locks:
            game.position.cells[self.door] ^= LOCKED
            if state.log is not None:
                text = f"the door at {place(game, self.door)} is {'locked' if self.locks else 'unlocked'}"
                tell(game, "message", text, EVERYONE, [self.door])


@final
class KillPieces(RuleEffect):
    """In reading order, and without a roll."""

    def __init__(self, selection: Selection) -> None:
        self.selection = selection

    def do(self, state: State) -> None:
        game = game_of(state)
        doomed = [piece for piece in game.position.marines + game.position.swarm if self.selection.takes(piece)]
        for piece in sorted(doomed, key=lambda piece: piece.square):
            kill(game, piece, BY_TRIGGER)
