"""Blips turn into Stealers (S18 to S20)."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.board import NONE, SOLID
from engine.stealers.rules.directions import (
    DIRECTIONS,
)
from engine.stealers.rules.movement import is_squeezed
from engine.stealers.rules.narration import (
    COMPASS,
    counted,
    kind_noun,
    located,
    place,
    tell,
    tell_at_entry,
    tell_of_piece,
)
from engine.stealers.rules.position import TO_FACE, TO_PLACE, Piece, Position
from engine.stealers.rules.shooting import fire_at_nothing
from engine.stealers.rules.sight import is_seen
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import ENDLESS, MARINES, STEALERS
from engine.stealers.rules.verb import (
    LURKER_PATTERN,
    SQUARE_PATTERN,
    Action,
    Choice,
    Square,
)


def _new_stealer(state: GameState, parent: Piece) -> Piece:
    """S20: a new Stealer has the AP that the blip had left, and is finished only if the blip was."""
    stealer = state.new_piece(state.position.tables.hidden)
    stealer.ap = parent.ap
    stealer.finished = parent.finished
    return stealer


@final
class Convert(Action):
    def __init__(self) -> None:
        super().__init__("convert 3,4", piece_pattern=f"(?:{SQUARE_PATTERN}|{LURKER_PATTERN})", for_lurkers=True)

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return position.numbers.convert

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        if not piece.is_blip:
            return "Only a blip converts (S18)."
        if piece.kind.is_ambush:
            return "An ambush counter never converts by choice (S43)."
        return "A blip that has stepped or entered this turn may not convert (S18)." if piece.has_stepped else None

    def apply(self, state: GameState, blip: Piece, detail: i64) -> None:
        if blip.entry == NONE:
            _convert_on_board(state, blip, True)
        else:
            _convert_lurking(state, blip)


def _convert_lurking(state: GameState, blip: Piece) -> None:
    """S18: its Stealers take its place in the queue, and wait if it had to."""
    position = state.position
    value = state.values[blip.number]
    index = position.lurkers.index(blip)
    position.lurkers.pop(index)
    for later in range(value):
        stealer = _new_stealer(state, blip)
        stealer.entry = blip.entry
        stealer.waiting = blip.waiting
        position.lurkers.insert(index + later, stealer)
    if state.log is not None:
        name, hidden = position.tables.entries[blip.entry].name, counted(value, position.tables.hidden.name)
        tell_at_entry(state, "reveal", f"a blip lurking at entry point {name} converts: {hidden}", blip.entry)
    blip.entry = NONE
    position.active = NONE


def _convert_on_board(state: GameState, blip: Piece, voluntary: bool) -> None:
    """S20: the first Stealer takes the blip's square."""
    position = state.position
    value = state.values[blip.number]
    if value == 0:
        _remove_decoy(state, blip, voluntary)
        return
    position.origin = blip.square
    position.unplaced = value - 1
    position.voluntary = voluntary
    state.count(state.slots.conversions + blip.square, 1)
    if state.log is not None:
        text = f"{located(state, blip)} {'converts' if voluntary else 'is seen'}"
        tell(state, "reveal", f"{text}: {counted(value, position.tables.hidden.name)}", STEALERS, [blip.square])
    position.take_off(blip)
    _put_stealer(state, blip, position.origin)


def _remove_decoy(state: GameState, decoy: Piece, voluntary: bool) -> None:
    """It is no kill. S43: a false ambush counter draws overwatch fire first."""
    if state.log is not None:
        text = f"{located(state, decoy)} {'is turned over' if voluntary else 'is seen'}: there is nothing there"
        tell(state, "reveal", text, STEALERS, [decoy.square])
    square = decoy.square
    state.position.take_off(decoy)
    if decoy.kind.is_ambush:
        fire_at_nothing(state, square)


def _put_stealer(state: GameState, parent: Piece, square: i64) -> None:
    stealer = _new_stealer(state, parent)
    state.bring_on(stealer, square)
    state.position.ask(STEALERS, TO_FACE, stealer.number)


def convert_first_seen(state: GameState) -> bool:
    """S19: a blip that a Marine sees converts at once, in reading order. False if there is none."""
    position = state.position
    if not position.sight_changed:
        return False
    first = ENDLESS
    for piece in position.swarm:
        if piece.is_blip and piece.square < first and is_seen(position, piece.square):
            first = piece.square
    if first == ENDLESS:
        position.sight_changed = False
        return False
    _convert_on_board(state, position.piece_on(first), False)
    return True


def why_not_placing(position: Position, direction: i64) -> str | None:
    """`direction` is from the blip's square."""
    square = position.board.beside(position.origin, direction)
    if not position.is_clear(square):
        return "A new Stealer goes on a free floor square that does not burn and is no closed door (S20)."
    if is_squeezed(position, position.origin, direction, SOLID):
        return "A new Stealer may not go diagonally between two walls or closed doors (S20)."
    if position.voluntary and is_seen(position, square):
        return "In a voluntary conversion a Stealer may not go where a Marine would see it (S20)."
    return None


@final
class Place(Choice):
    def __init__(self) -> None:
        super().__init__("place 3,5", [TO_PLACE], Square())

    def options(self, position: Position) -> vec[i64]:
        return vec[i64]([position.board.beside(position.origin, direction) for direction in range(DIRECTIONS)])

    def why_not(self, position: Position, square: i64) -> str | None:
        direction = position.board.direction_to(position.origin, square)
        if direction == NONE:
            return "A new Stealer goes next to the blip (S20)."
        return why_not_placing(position, direction)

    def apply(self, state: GameState, decision: i64, square: i64) -> None:
        position = state.position
        position.unplaced -= 1
        if state.log is not None:
            text = f"another {kind_noun(position.tables.hidden.name)} is placed on {place(state, square)}"
            tell(state, "reveal", text, STEALERS, [square])
        _put_stealer(state, position.piece_on(position.origin), square)


def face_stealer(state: GameState, facing: i64) -> None:
    """Then the next is placed: by the Stealer player if he chose to convert, else by the Marine player."""
    position = state.position
    stealer = position.pieces[position.subject]
    stealer.facing = facing
    if state.log is not None:
        tell_of_piece(state, stealer, f"faces {COMPASS[facing]}")
    if position.unplaced == 0:
        return
    for direction in range(DIRECTIONS):
        if why_not_placing(position, direction) is None:
            position.ask(STEALERS if position.voluntary else MARINES, TO_PLACE, NONE)
            return
    if state.log is not None:
        lost = counted(position.unplaced, position.tables.hidden.name)
        tell(state, "action", f"for want of room the blip loses {lost}", STEALERS, [position.origin])
    position.unplaced = 0
