"""The conditions and effects that Stealers adds to the shared ones, as they run (S31)."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.events import EVERYONE
from engine.core.runtime.state import State
from engine.core.runtime.triggers import Quantity, RuleEffect, Test
from engine.stealers.rules import blips
from engine.stealers.rules.board import BLOCKED, CLOSED_DOOR, FIRE, LOCKED_EXIT, NONE, OBSTACLE, OPEN_DOOR, PIECE
from engine.stealers.rules.movement import swing_door
from engine.stealers.rules.narration import kind_noun, place, tell, tell_at_entry, tell_of_piece
from engine.stealers.rules.position import Piece, Position, Stowed, is_interrupt
from engine.stealers.rules.shooting import set_ammo
from engine.stealers.rules.state import GameState, game_of
from engine.stealers.rules.tables import ENDLESS, MARINES, STEALERS, Recruit

# Where counted pieces are, as bits.
ON_BOARD: Final[i64] = 1
LURKING: Final[i64] = 2
EXITED: Final[i64] = 4
DEAD: Final[i64] = 8

_MOST_LURKERS: Final[i64] = 1000


def _position(state: State) -> Position:
    return game_of(state).position


def _places_in(state: State, region: vec[i64]) -> list[str]:
    return [place(game_of(state), square) for square in range(len(region)) if region[square]]


@final
class Selection:
    """Some of the pieces. `side` and `kind` may be `NONE` for any; an empty `region`, `squad` or `name` is any."""

    def __init__(self, side: i64, kind: i64, armed: bool, region: vec[i64], squad: str = "", name: str = "") -> None:
        self.side = side
        self.kind = kind
        self.armed = armed
        self.region: Final = region  # 1 for each square in it
        self.squad = squad
        self.name = name
        self.singles_out: bool = squad != "" or name != ""  # pieces of one kind may differ
        self.is_whole_side: bool = kind == NONE and not armed and len(region) == 0 and not self.singles_out

    def takes_member(self, squad: str, name: str) -> bool:
        return not self.singles_out or (self.squad in ("", squad) and self.name in ("", name))

    def takes_kind(self, side: i64, kind: i64) -> bool:
        return (self.side == NONE or self.side == side) and (self.kind == NONE or self.kind == kind)

    def takes(self, piece: Piece) -> bool:
        if not self.takes_kind(piece.side, piece.kind.number) or (self.armed and not piece.has_ammo()):
            return False
        if not self.takes_member(piece.squad, piece.name):
            return False
        return len(self.region) == 0 or (piece.square != NONE and self.region[piece.square] == 1)

    def among(self, pieces: list[Piece]) -> i64:
        """They are all of one side."""
        if self.is_whole_side and len(pieces) > 0:
            return len(pieces) if self.takes(pieces[0]) else 0
        found: i64 = 0
        for piece in pieces:
            found += i64(self.takes(piece))
        return found

    def dead(self, position: Position) -> i64:
        if self.singles_out:
            return len([piece for piece in position.pieces if piece.is_dead and self.takes(piece)])
        return position.dead_of(self.side, self.kind, self.armed)

    def exited(self, position: Position) -> i64:
        if self.singles_out:
            return len([piece for piece in position.pieces if piece.has_exited and self.takes(piece)])
        return position.exited_of(self.side, self.kind, self.armed)


@final
class PieceCount(Quantity):
    def __init__(self, selection: Selection, where: i64) -> None:
        super().__init__()
        self.selection: Final = selection
        self.where = where

    def value(self, state: State) -> i64:
        return self.count(_position(state))

    def places(self, state: State) -> list[str]:
        position, selection = _position(state), self.selection
        if self.where == DEAD and selection.name:
            return [place(game_of(state), one.square) for one in position.swarm if selection.takes(one)]
        if self.where == EXITED:
            exits = position.tables.exits
            squares = [n for n in range(position.board.size) if exits[n] and not position.holds(n, LOCKED_EXIT)]
            return [place(game_of(state), square) for square in squares]
        return _places_in(state, selection.region)

    def count(self, position: Position) -> i64:
        selection = self.selection
        found: i64 = 0
        if self.where & ON_BOARD and selection.side != STEALERS:
            found += selection.among(position.marines)
        if self.where & ON_BOARD and selection.side != MARINES:
            found += selection.among(position.swarm)
        if self.where & LURKING and selection.side != MARINES:
            found += selection.among(position.lurkers)
        if self.where & EXITED:
            found += selection.exited(position)
        if self.where & DEAD:
            found += selection.dead(position)
        return found


@final
class KillCount(Quantity):
    def value(self, state: State) -> i64:
        return _position(state).kills


@final
class BlipsLeft(Quantity):
    def value(self, state: State) -> i64:
        return blips.blips_to_come(_position(state))


@final
class RegionBurns(Test):
    def __init__(self, region: vec[i64]) -> None:
        self.region = region

    def places(self, state: State) -> list[str]:
        return _places_in(state, self.region)

    def holds(self, state: State) -> bool:
        for square in _position(state).fires:
            if self.region[square]:
                return True
        return False


@final
class EntriesGuarded(Test):
    def __init__(self, distance: i64) -> None:
        self.distance = distance

    def places(self, state: State) -> list[str]:
        position = _position(state)
        entries = position.tables.entries
        return [place(game_of(state), entries[n].square) for n in range(len(entries)) if not position.shut[n]]

    def holds(self, state: State) -> bool:
        position = _position(state)
        entries = position.tables.entries
        for entry in range(len(entries)):
            if not position.shut[entry] and not blips.marine_is_within(position, entries[entry].square, self.distance):
                return False
        return True


@final
class ChangeBlipsPerTurn(RuleEffect):
    def __init__(self, amount: i64, adds: bool) -> None:
        self.amount = amount
        self.adds = adds

    def do(self, state: State) -> None:
        position = _position(state)
        before = position.blips_per_turn
        position.blips_per_turn = min(max(self.amount + (before if self.adds else 0), 0), 99)
        if state.log is not None and position.blips_per_turn != before:
            tell(game_of(state), "message", f"the blips per turn are now {position.blips_per_turn}", EVERYONE, [])


@final
class ShutEntry(RuleEffect):
    def __init__(self, entry: i64, shut: bool) -> None:
        self.entry = entry
        self.shut: i64 = 1 if shut else 0

    def do(self, state: State) -> None:
        position = _position(state)
        if state.log is not None and position.shut[self.entry] != self.shut:
            text = f"entry point {position.tables.entries[self.entry].name} {'shuts' if self.shut else 'opens'}"
            tell_at_entry(game_of(state), "message", text, self.entry)
        position.shut[self.entry] = self.shut


@final
class LockExits(RuleEffect):
    """Those on `square`, or with `NONE` all."""

    def __init__(self, square: i64, locks: bool) -> None:
        self.square = square
        self.locks = locks

    def do(self, state: State) -> None:
        game = game_of(state)
        position = game.position
        for square in range(position.board.size):
            is_meant = position.tables.exits[square] != 0 and (self.square == NONE or self.square == square)
            if is_meant and position.holds(square, LOCKED_EXIT) != self.locks:
                position.cells[square] ^= LOCKED_EXIT
                if state.log is not None:
                    text = f"the exit at {place(game, square)} is {'locked' if self.locks else 'unlocked'}"
                    tell(game, "message", text, EVERYONE, [square])


@final
class Rearm(RuleEffect):
    def __init__(self, selection: Selection, ammo: i64) -> None:
        self.selection = selection
        self.ammo = ammo

    def do(self, state: State) -> None:
        game = game_of(state)
        for piece in game.position.marines + game.position.swarm + game.position.lurkers:
            weapon, stowed = piece.weapon, piece.stowed
            if stowed is not None and stowed.ammo != ENDLESS and self.selection.takes(piece):
                piece.stowed = Stowed(stowed.weapon, self.ammo, stowed.fired, stowed.reloads, stowed.jammed)
            counts_shots = (weapon.shoots or weapon.burns) and piece.ammo != ENDLESS
            if counts_shots and piece.ammo != self.ammo and self.selection.takes(piece):
                set_ammo(piece, self.ammo)
                if state.log is not None and piece.square != NONE:
                    tell_of_piece(game, piece, f"now has {self.ammo} shot{'' if self.ammo == 1 else 's'}")


@final
class WorkDoor(RuleEffect):
    def __init__(self, door: i64, closes: bool) -> None:
        self.door = door
        self.closes = closes

    def do(self, state: State) -> None:
        game = game_of(state)
        if game.position.cells[self.door] & (OPEN_DOOR | CLOSED_DOOR | PIECE | BLOCKED) == (
            OPEN_DOOR if self.closes else CLOSED_DOOR
        ):
            swing_door(game.position, self.door)
            if state.log is not None:
                text = f"the door at {place(game, self.door)} {'closes' if self.closes else 'opens'}"
                tell(game, "message", text, EVERYONE, [self.door])


@final
class Arrive(RuleEffect):
    """Pieces for which there is no room do not come."""

    def __init__(self, recruit: Recruit, count: i64) -> None:
        self.recruit = recruit
        self.count = count

    def do(self, state: State) -> None:
        game = game_of(state)
        for _ in range(self.count):
            if self.recruit.entry != NONE:
                self._come_to_lurk(game)
            else:
                self._come_on_board(game)

    def _come_to_lurk(self, state: GameState) -> None:
        """S14 and S15 hold for these too."""
        position, entry = state.position, self.recruit.entry
        if len(position.lurkers) >= _MOST_LURKERS:
            return
        piece = blips.new_recruit(state, self.recruit)
        if piece.is_blip and not blips.has_room(position, entry):
            blips.lose_blip(state, piece)
        else:
            blips.lurk(state, piece, entry, blips.must_wait(position, entry))

    def _come_on_board(self, state: GameState) -> None:
        position = state.position
        nearest = position.nearest_without(self.recruit.square, OBSTACLE | FIRE)
        if nearest == NONE:
            return
        piece = blips.new_recruit(state, self.recruit)
        state.bring_on(piece, nearest)
        if is_interrupt(position, piece):
            piece.finish()  # S9: no Marine has AP in the Stealers' phase
        if state.log is not None:
            who = piece.name or f"one more {kind_noun(piece.kind.name)}"
            text = f"{who} arrives at {place(state, nearest)}"
            tell(state, "reveal", text, piece.side, [nearest])
