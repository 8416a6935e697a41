"""Moves as a recording writes them. Pieces are named by their square, a lurker by its entry point and place."""

import re
from typing import Final

from mypy_extensions import i64

from engine.core.errors import IllegalMove, MalformedMove
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE, PIECE
from engine.stealers.rules.legal import awaited, why_not_acting
from engine.stealers.rules.moves import action, choice
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.verb import Action, Choice, Verb, read_entry, read_square

_BY_NAME: Final[dict[str, Verb]] = {verb.name: verb for verb in [*moves.ACTIONS, *moves.CHOICES]}


def queue_at(position: Position, entry: i64) -> list[Piece]:
    return [lurker for lurker in position.lurkers if lurker.entry == entry]


def _piece_text(position: Position, piece: Piece) -> str:
    if piece.entry == NONE:
        return position.board.places[piece.square]
    return f"{position.tables.entries[piece.entry].name}#{queue_at(position, piece.entry).index(piece) + 1}"


def _piece(position: Position, text: str) -> Piece:
    if "#" in text:
        name, rank = text.split("#")
        queue = queue_at(position, read_entry(position, name))
        if not 1 <= int(rank) <= len(queue):
            raise IllegalMove(f"There is no lurker {text}: the queue at {name} holds {len(queue)} (S16).")
        return queue[int(rank) - 1]
    square = read_square(position, text)
    if not position.holds(square, PIECE):
        raise IllegalMove(f"There is no piece on {text}.")
    return position.piece_on(square)


def move_text(position: Position, move: i64) -> str:
    if moves.is_action(move):
        piece = position.pieces[moves.piece_of(move)]
        return _text(position, moves.ACTIONS[moves.verb_of(move)], move, piece.square, _piece_text(position, piece))
    return _text(position, moves.choice_of(move), move, NONE, "")


def _text(position: Position, verb: Verb, move: i64, origin: i64, who: str) -> str:
    words = [verb.name, who, verb.operand.text(position, origin, moves.detail_of(move))]
    return " ".join([word for word in words if word])


def read_move(position: Position, text: str) -> i64:
    """Raises MalformedMove, or IllegalMove for one that names what is not there. The rules may still bar the result."""
    name, *words = text.split() or [""]
    if name not in _BY_NAME:
        raise MalformedMove(f"A move begins with one of: {', '.join(sorted(_BY_NAME))}.")
    verb = _BY_NAME[name]
    pattern = f"{verb.piece_pattern if isinstance(verb, Action) else ''} {verb.operand.pattern}".strip()
    if not re.fullmatch(pattern, " ".join(words)):
        raise MalformedMove(f"This move is written like “{verb.written}”.")
    if isinstance(verb, Choice):
        if position.decision not in verb.decisions:
            raise IllegalMove(awaited(position))
        return choice(verb.number, verb.operand.read(position, NONE, " ".join(words)))
    piece = _piece(position, words[0])
    reason = why_not_acting(position, piece, verb.number)
    if reason is not None:
        raise IllegalMove(reason)
    return action(verb.number, piece.number, verb.operand.read(position, piece.square, " ".join(words[1:])))
