"""Taking, dropping and handing over objects (S38)."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.errors import IllegalMove
from engine.stealers.rules.board import PIECE
from engine.stealers.rules.directions import is_diagonal
from engine.stealers.rules.narration import located, object_name, tell, tell_of_piece
from engine.stealers.rules.objects import give, load_of, loose_on, put_down
from engine.stealers.rules.position import LOOSE, Piece, Position
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import MARINES
from engine.stealers.rules.verb import Action, Direction, Operand


@final
class _ObjectId(Operand):
    pattern = r"[^\s#]+"

    def text(self, position: Position, origin: i64, detail: i64) -> str:
        return position.objects[detail].rules.id

    def read(self, position: Position, origin: i64, text: str) -> i64:
        for thing in position.objects:
            if thing.rules.id == text:
                return thing.rules.number
        raise IllegalMove(f"There is no object “{text}” on his square (S38).")

    def options(self, position: Position, piece: Piece) -> vec[i64]:
        return vec[i64]([thing.rules.number for thing in loose_on(position, piece.square)])


@final
class Take(Action):
    def __init__(self) -> None:
        super().__init__("take 3,4 relic", _ObjectId())

    def cost(self, position: Position, piece: Piece, number: i64) -> i64:
        return position.numbers.take

    def why_not(self, position: Position, piece: Piece, number: i64) -> str | None:
        thing = position.objects[number]
        if thing.status != LOOSE or thing.square != piece.square:
            return f"There is no object “{thing.rules.id}” on his square (S38)."
        if piece.side != MARINES:
            return "Only a Marine carries objects (S38)."
        if not thing.rules.portable:
            return "That object cannot be carried (S38)."
        return None if load_of(position, piece) is None else "A Marine carries at most one object (S38)."

    def apply(self, state: GameState, marine: Piece, number: i64) -> None:
        thing = state.position.objects[number]
        give(state.position, thing, marine)
        if state.log is not None:
            tell_of_piece(state, marine, f"takes {object_name(thing)}")


@final
class Drop(Action):
    def __init__(self) -> None:
        super().__init__("drop 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return position.numbers.drop

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        return "This piece carries nothing (S38)." if load_of(position, piece) is None else None

    def apply(self, state: GameState, marine: Piece, detail: i64) -> None:
        thing = load_of(state.position, marine)
        assert thing is not None
        if state.log is not None:
            tell_of_piece(state, marine, f"drops {object_name(thing)}")
        put_down(state, thing, marine.square)


@final
class Hand(Action):
    def __init__(self) -> None:
        super().__init__("hand 3,4 3,5", Direction("An object is handed to a Marine edge to edge with him (S38)."))

    def cost(self, position: Position, piece: Piece, direction: i64) -> i64:
        return position.numbers.hand

    def why_not(self, position: Position, piece: Piece, direction: i64) -> str | None:
        if load_of(position, piece) is None:
            return "This piece carries nothing (S38)."
        square = position.board.beside(piece.square, direction)
        if is_diagonal(direction) or not position.holds(square, PIECE) or position.piece_on(square).side != MARINES:
            return "An object is handed to a Marine edge to edge with him (S38)."
        is_laden = load_of(position, position.piece_on(square)) is not None
        return "A Marine carries at most one object (S38)." if is_laden else None

    def apply(self, state: GameState, giver: Piece, direction: i64) -> None:
        position = state.position
        thing, taker = load_of(position, giver), position.piece_on(position.board.beside(giver.square, direction))
        assert thing is not None
        give(position, thing, taker)
        if state.log is not None:
            text = f"{located(state, giver)} hands {object_name(thing)} to {located(state, taker)}"
            tell(state, "action", text, giver.side, [giver.square, taker.square])
