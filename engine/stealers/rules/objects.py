"""What happens to objects: they fall, are harmed, burn and wander (S38 to S40). `carrying` has the Marines' verbs."""

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.events import EVERYONE
from engine.stealers.rules.board import BLOCKED, FIRE, NONE, OBSTACLE
from engine.stealers.rules.directions import READING_ORDER, is_diagonal
from engine.stealers.rules.narration import object_name, place, tell
from engine.stealers.rules.position import CARRIED, DESTROYED, EXITED, LOOSE, Object, Piece, Position
from engine.stealers.rules.state import GameState


def loose_on(position: Position, square: i64) -> list[Object]:
    return [thing for thing in position.objects if thing.status == LOOSE and thing.square == square]


def load_of(position: Position, piece: Piece) -> Object | None:
    """The object that he carries."""
    for thing in position.objects:
        if thing.carrier == piece.number:
            return thing
    return None


def whereabouts(position: Position, thing: Object) -> i64:
    """Its square or its carrier's, or `NONE` while it is off the board."""
    return position.pieces[thing.carrier].square if thing.status == CARRIED else thing.square


def breakable_on(position: Position, square: i64) -> Object | None:
    """S39: the first object there that an attack can harm."""
    for thing in position.objects:
        if thing.status == LOOSE and thing.square == square and thing.hits > 0:
            return thing
    return None


def _update_blocking(position: Position, square: i64) -> None:
    if square != NONE:
        position.cells[square] &= ~BLOCKED
        for thing in loose_on(position, square):
            if thing.rules.blocks:
                position.cells[square] |= BLOCKED
        position.sight_changed = True


def relocate(position: Position, thing: Object, status: i64, square: i64) -> None:
    """`square` is `NONE` unless it now lies loose."""
    left = thing.square
    thing.status, thing.square, thing.carrier = status, square, NONE
    if thing.rules.blocks:
        _update_blocking(position, left)
        _update_blocking(position, square)


def give(position: Position, thing: Object, marine: Piece) -> None:
    relocate(position, thing, CARRIED, NONE)
    thing.carrier = marine.number


def _destroy(state: GameState, thing: Object, fate: str) -> None:
    square = thing.square
    thing.hits = 0
    relocate(state.position, thing, DESTROYED, NONE)
    state.count(state.slots.objects_harmed + square, 1)
    if state.log is not None:
        tell(state, "death", f"{object_name(thing)} at {place(state, square)} {fate}", EVERYONE, [square])


def put_down(state: GameState, thing: Object, square: i64) -> None:
    """S39: fire destroys one that can be harmed, also when it falls into it."""
    relocate(state.position, thing, LOOSE, square)
    if thing.hits > 0 and state.position.holds(square, FIRE):
        _destroy(state, thing, "is destroyed by the fire")


def let_fall(state: GameState, piece: Piece) -> None:
    """S38: it falls where its carrier dies."""
    thing = load_of(state.position, piece)
    if thing is not None:
        state.count(state.slots.objects_fallen + piece.square, 1)
        if state.log is not None:
            tell(
                state, "action", f"{object_name(thing)} falls on {place(state, piece.square)}", EVERYONE, [piece.square]
            )
        put_down(state, thing, piece.square)


def carry_out(state: GameState, marine: Piece) -> None:
    """S38: it leaves by an exit with him."""
    thing = load_of(state.position, marine)
    if thing is not None:
        relocate(state.position, thing, EXITED, NONE)
        if state.log is not None:
            tell(state, "action", f"{object_name(thing)} is carried out", marine.side, [marine.square])


def take_hit(state: GameState, thing: Object) -> None:
    if thing.hits == 1:
        _destroy(state, thing, "is destroyed")
        return
    thing.hits -= 1
    state.count(state.slots.objects_harmed + thing.square, 1)
    if state.log is not None:
        text = f"{object_name(thing)} is harmed, and has {thing.hits} hit{'' if thing.hits == 1 else 's'} left"
        tell(state, "action", text, EVERYONE, [thing.square])


def burn_objects(state: GameState, squares: vec[i64]) -> None:
    """S39: fire destroys outright those that can be harmed and that nobody carries."""
    for thing in state.position.objects:
        if thing.status == LOOSE and thing.hits > 0 and thing.square in squares:
            _destroy(state, thing, "is destroyed by the fire")


def _ways_to_wander(position: Position, square: i64) -> vec[i64]:
    """In reading order."""
    found = vec[i64]()
    for direction in READING_ORDER:
        onward = position.board.beside(square, direction)
        if not is_diagonal(direction) and not position.holds(onward, OBSTACLE):
            found = append(found, onward)
    return found


def wander(state: GameState) -> None:
    """S40: each step of one that is loose and unharmed is drawn."""
    position = state.position
    for thing in position.objects:
        if thing.status != LOOSE or thing.is_harmed():
            continue
        start = thing.square
        for _ in range(thing.rules.wanders):
            ways = _ways_to_wander(position, thing.square)
            if len(ways) > 0:
                relocate(position, thing, LOOSE, ways[state.chance.between(0, len(ways) - 1)])
        if state.log is not None and thing.square != start:
            text = f"{object_name(thing)} wanders from {place(state, start)} to {place(state, thing.square)}"
            tell(state, "action", text, EVERYONE, [start, thing.square])
