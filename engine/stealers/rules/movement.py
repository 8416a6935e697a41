"""Steps, turns, doors, ladders and exits (S2, S3, S6, S11, S12, S17, S42)."""

from typing import final

from mypy_extensions import i64

from engine.stealers.rules.board import (
    BLOCKED,
    CLOSED_DOOR,
    DOOR,
    FIRE,
    LOCKED,
    LOCKED_EXIT,
    NONE,
    OBSTACLE,
    PIECE,
    WALL,
)
from engine.stealers.rules.directions import (
    bearing,
    has_facing,
    is_diagonal,
    is_forward,
    is_sideways,
    opposite,
    rotated,
)
from engine.stealers.rules.fire import roll_for_fire
from engine.stealers.rules.narration import COMPASS, located, name_of, place, tell, tell_of_piece
from engine.stealers.rules.objects import carry_out
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.sight import is_beside_marine, is_seen_with
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import MARINES, NEVER
from engine.stealers.rules.verb import (
    Action,
    Direction,
    Facing,
)


def step_cost(piece: Piece, direction: i64) -> i64:
    return piece.kind.step_costs[bearing(piece.facing, direction)]


def is_squeezed(position: Position, square: i64, direction: i64, obstacles: i64) -> bool:
    """A diagonal that passes between two obstacles."""
    board = position.board
    return (
        is_diagonal(direction)
        and position.holds(board.beside(square, rotated(direction, -1)), obstacles)
        and position.holds(board.beside(square, rotated(direction, 1)), obstacles)
    )


def _why_taken(position: Position, target: i64) -> str:
    """For a square that holds an obstacle."""
    if position.holds(target, WALL):
        return "A step goes to a floor square (S11)."
    if position.holds(target, CLOSED_DOOR):
        return "A closed door cannot be entered (S2)."
    return (
        "An object blocks that square (S38)."
        if position.holds(target, BLOCKED)
        else "A square holds only one piece (S1)."
    )


def _why_not_arriving(position: Position, piece: Piece, target: i64) -> str | None:
    if position.holds(target, FIRE) and not position.holds(piece.square, FIRE):
        return "A piece may step onto a burning square only from a burning one (S27)."
    if not piece.is_blip or piece.kind.is_ambush:  # S43
        return None
    if is_beside_marine(position, target):
        return "A blip may not step next to a Marine (S17)."
    if is_seen_with(position, target, piece.square, PIECE):
        return "A blip may not step where a Marine would see it (S17)."
    return None


def _arrive(state: GameState, piece: Piece, target: i64, how: str) -> None:
    position = state.position
    start = piece.square
    position.lift(piece)
    position.put(piece, target)
    piece.has_stepped = True
    state.count(state.slots.traffic + target, 1)
    if state.log is not None:
        text = f"{name_of(state, piece)} {how} from {place(state, start)} to {place(state, target)}"
        tell(state, "move", text, piece.side, [start, target])
    if position.numbers.fire_rolls_again and position.holds(target, FIRE):  # S46
        roll_for_fire(state, piece, position.lit_by[target])


@final
class Step(Action):
    def __init__(self) -> None:
        super().__init__("move 3,4 3,3", Direction("A step goes to an adjacent square (S11)."), is_step=True)

    def cost(self, position: Position, piece: Piece, direction: i64) -> i64:
        return step_cost(piece, direction)

    def why_not(self, position: Position, piece: Piece, direction: i64) -> str | None:
        target = position.board.beside(piece.square, direction)
        if position.holds(target, OBSTACLE):
            return _why_taken(position, target)
        if step_cost(piece, direction) == NEVER:
            if piece.side == MARINES and is_sideways(piece.facing, direction):
                return "A Marine never steps sideways (S11)."
            return "This kind of piece never steps in that direction (S11)."
        if is_squeezed(position, piece.square, direction, OBSTACLE):
            return "A diagonal step may cut one corner, but not pass between two obstacles (S3)."
        return _why_not_arriving(position, piece, target)

    def apply(self, state: GameState, piece: Piece, direction: i64) -> None:
        _arrive(state, piece, state.position.board.beside(piece.square, direction), "steps")


@final
class Climb(Action):
    """S42: a step in all but that it earns no free shot."""

    def __init__(self) -> None:
        super().__init__("climb 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return piece.kind.climb

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        target = position.board.ladders[piece.square]
        if target == NONE:
            return "There is no ladder on this square (S42)."
        if piece.kind.climb == NEVER:
            return "This kind of piece never climbs (S42)."
        if position.holds(target, OBSTACLE):
            return _why_taken(position, target)
        return _why_not_arriving(position, piece, target)

    def apply(self, state: GameState, piece: Piece, detail: i64) -> None:
        target = state.position.board.ladders[piece.square]
        state.count(state.slots.climbs + target, 1)
        _arrive(state, piece, target, "climbs")


def face(state: GameState, piece: Piece, facing: i64) -> None:
    piece.facing = facing
    if piece.side == MARINES:
        state.position.sight_changed = True
    if state.log is not None:
        tell_of_piece(state, piece, f"turns {COMPASS[facing]}")


@final
class Turn(Action):
    def __init__(self) -> None:
        super().__init__("turn 3,4 W", Facing())

    def cost(self, position: Position, piece: Piece, facing: i64) -> i64:
        """S12: a free turn costs something when the piece's previous action was also a turn."""
        cost = piece.kind.about_turn if facing == opposite(piece.facing) else piece.kind.turn
        return position.numbers.repeated_turn if cost == 0 and piece.just_turned else cost

    def why_not(self, position: Position, piece: Piece, facing: i64) -> str | None:
        if piece.is_blip:
            return "A blip has no facing (S11)."
        return "The piece faces that way already (S11)." if facing == piece.facing else None

    def apply(self, state: GameState, piece: Piece, facing: i64) -> None:
        piece.just_turned = True
        face(state, piece, facing)


def swing_door(position: Position, door: i64) -> None:
    position.cells[door] ^= DOOR
    position.sight_changed = True


@final
class UseDoor(Action):
    def __init__(self) -> None:
        super().__init__("door 3,4 3,3", Direction("A door is on an adjacent square (S11)."))

    def cost(self, position: Position, piece: Piece, direction: i64) -> i64:
        return position.numbers.door

    def why_not(self, position: Position, piece: Piece, direction: i64) -> str | None:
        door = position.board.beside(piece.square, direction)
        if not position.holds(door, DOOR):
            return "There is no door on that square (S2)."
        if not piece.is_blip and not is_forward(piece.facing, direction):
            return "A door must be on one of the front three squares (S11)."
        if position.holds(door, LOCKED):
            return "The door is locked: it can be broken, but not opened or closed (S31)."
        if position.holds(door, PIECE):
            return "A door cannot close on a piece (S2)."
        if position.holds(door, BLOCKED):
            return "An object blocks the doorway (S38)."
        if piece.is_blip and is_seen_with(position, piece.square, door, DOOR):
            return "A blip may not use a door if a Marine would then see it (S17)."
        return None

    def apply(self, state: GameState, piece: Piece, direction: i64) -> None:
        door = state.position.board.beside(piece.square, direction)
        swing_door(state.position, door)
        if state.log is not None:
            verb = "closes" if state.position.holds(door, CLOSED_DOOR) else "opens"
            text = f"{located(state, piece)} {verb} the door at {place(state, door)}"
            tell(state, "action", text, piece.side, [piece.square, door])


@final
class Exit(Action):
    def __init__(self) -> None:
        super().__init__("exit 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return position.numbers.exit

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        if piece.side != MARINES:
            return "Only Marines leave by an exit (S6)."
        if not has_facing(position.tables.exits[piece.square], piece.facing):
            return "A Marine leaves only from an exit square, facing out (S6)."
        if position.holds(piece.square, LOCKED_EXIT):
            return "The exit is locked until an objective unlocks it (S31)."
        return None

    def apply(self, state: GameState, marine: Piece, detail: i64) -> None:
        if state.log is not None:
            tell_of_piece(state, marine, "leaves by the exit")
        carry_out(state, marine)
        state.position.count_exited(marine)
        state.position.take_off(marine)
