"""Ambush counters (S43)."""

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.rules.narration import place, tell, tell_secret
from engine.stealers.rules.position import Position
from engine.stealers.rules.sight import is_seen
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import STEALERS


def draw_ambush_value(state: GameState) -> i64:
    """1 if it hides a Stealer, else 0."""
    return i64(state.chance.between(1, state.position.numbers.ambush_one_in) == 1)


def ambush_squares(position: Position) -> vec[i64]:
    """The clear squares that no Marine sees or is near, in reading order."""
    distance = position.numbers.ambush_distance
    fields = [position.steps_from(marine.square) for marine in position.marines]
    found = vec[i64]()
    for square in range(position.board.size):
        is_far = all(i64(steps[square]) > distance for steps in fields)
        if is_far and position.is_clear(square) and not is_seen(position, square):
            found = append(found, square)
    return found


def lay_ambush(state: GameState) -> None:
    """After the Stealers' phase, one counter: first its square is drawn, then what it hides."""
    position = state.position
    kind = position.tables.ambush
    if (
        kind is None
        or len([piece for piece in position.swarm if piece.kind.is_ambush]) >= position.numbers.most_ambushes
    ):
        return
    squares = ambush_squares(position)
    if len(squares) == 0:
        return
    square = squares[state.chance.between(0, len(squares) - 1)]
    counter = state.new_piece(kind)
    state.values[counter.number] = draw_ambush_value(state)
    state.bring_on(counter, square)
    state.count(state.slots.ambushes + square, 1)
    if state.log is not None:
        tell(state, "reveal", f"an ambush counter appears at {place(state, square)}", STEALERS, [square])
        tell_secret(state, STEALERS, "it is real" if state.values[counter.number] > 0 else "it is false")
