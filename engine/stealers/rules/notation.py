"""Moves as a recording writes them. Pieces are named by their square, a lurker by its entry point and place."""

import re
from typing import Final

from mypy_extensions import i64

from engine.core.errors import IllegalMove, MalformedMove
from engine.stealers.rules import moves
from engine.stealers.rules.board import FACING_NAMES, NONE, PIECE
from engine.stealers.rules.directions import (
    facing_of,
    square_of,
)
from engine.stealers.rules.legal import awaited, why_not_acting
from engine.stealers.rules.moves import VERBS, action, choice, deployment
from engine.stealers.rules.position import TO_DEPLOY, TO_PLACE, TO_REINFORCE, Piece, Position

_SQUARE: Final = r"-?[0-9]{1,9},-?[0-9]{1,9}"
_LURKER: Final = r"[^\s#]+#[0-9]{1,9}"
_FACING: Final = "[NESWnesw]"
# For each verb, the pattern of what follows it, and an example.
_FORMS: Final = {
    "move": (f"{_SQUARE} {_SQUARE}", "3,4 3,3"),
    "turn": (f"{_SQUARE} {_FACING}", "3,4 W"),
    "door": (f"{_SQUARE} {_SQUARE}", "3,4 3,3"),
    "attack": (_SQUARE, "3,4"),
    "shoot": (f"{_SQUARE} {_SQUARE}", "3,4 3,0"),
    "flame": (f"{_SQUARE} {_SQUARE}", "3,4 3,0"),
    "overwatch": (_SQUARE, "3,4"),
    "unjam": (_SQUARE, "3,4"),
    "self-destruct": (_SQUARE, "3,4"),
    "exit": (_SQUARE, "3,4"),
    "enter": (_LURKER, "A#1"),
    "convert": (f"{_SQUARE}|{_LURKER}", "3,4"),
    "deploy": (f"{_SQUARE} {_FACING}", "3,4 N"),
    "reinforce": (r"[^\s#]+", "A"),
    "place": (_SQUARE, "3,5"),
    "face": (_FACING, "E"),
    "pass": ("", ""),
    "end": ("", ""),
}


def queue_at(position: Position, entry: i64) -> list[Piece]:
    return [lurker for lurker in position.lurkers if lurker.entry == entry]


def _piece_text(position: Position, piece: Piece) -> str:
    if piece.entry == NONE:
        return position.board.places[piece.square]
    return f"{position.tables.entries[piece.entry].name}#{queue_at(position, piece.entry).index(piece) + 1}"


def move_text(position: Position, move: i64) -> str:
    verb, detail = moves.verb_of(move), moves.detail_of(move)
    places = position.board.places
    words = [VERBS[verb]]
    if moves.is_action(move):
        piece = position.pieces[moves.piece_of(move)]
        words.append(_piece_text(position, piece))
        if verb == moves.MOVE or verb == moves.DOOR:
            words.append(places[position.board.beside(piece.square, detail)])
    if verb == moves.SHOOT or verb == moves.FLAME or verb == moves.PLACE:
        words.append(places[detail])
    elif verb == moves.TURN or verb == moves.FACE:
        words.append(FACING_NAMES[detail])
    elif verb == moves.DEPLOY:
        words += [places[square_of(detail)], FACING_NAMES[facing_of(detail)]]
    elif verb == moves.REINFORCE:
        words.append(position.tables.entries[detail].name)
    return " ".join(words)


def _square(position: Position, text: str) -> i64:
    x, y = text.split(",")
    if (int(x), int(y)) not in position.board.numbers:
        raise IllegalMove(f"{text} is not a floor square (S1).")
    return position.board.numbers[int(x), int(y)]


def _facing(text: str) -> i64:
    return "NESW".index(text.upper())


def _entry(position: Position, name: str) -> i64:
    names = [entry.name for entry in position.tables.entries]
    if name not in names:
        raise IllegalMove(f"There is no entry point {name} (S6).")
    return names.index(name)


def _piece(position: Position, text: str) -> Piece:
    if "#" in text:
        name, rank = text.split("#")
        queue = queue_at(position, _entry(position, name))
        if not 1 <= int(rank) <= len(queue):
            raise IllegalMove(f"There is no lurker {text}: the queue at {name} holds {len(queue)} (S16).")
        return queue[int(rank) - 1]
    square = _square(position, text)
    if not position.holds(square, PIECE):
        raise IllegalMove(f"There is no piece on {text}.")
    return position.piece_on(square)


def _read_action(position: Position, verb: i64, words: list[str]) -> i64:
    piece = _piece(position, words[0])
    reason = why_not_acting(position, piece, verb)
    if reason is not None:
        raise IllegalMove(reason)
    detail: i64 = 0
    if verb == moves.TURN:
        detail = _facing(words[1])
    elif verb == moves.SHOOT or verb == moves.FLAME:
        detail = _square(position, words[1])
    elif verb == moves.MOVE or verb == moves.DOOR:
        detail = position.board.direction_to(piece.square, _square(position, words[1]))
        if detail == NONE:
            raise IllegalMove(f"{'A step goes to' if verb == moves.MOVE else 'A door is on'} an adjacent square (S11).")
    return action(verb, piece.number, detail)


def read_move(position: Position, text: str) -> i64:
    """Raises MalformedMove, or IllegalMove for one that names what is not there. The rules may still bar the result."""
    words = text.split()
    name = words.pop(0) if words else ""
    if name not in _FORMS:
        raise MalformedMove(f"A move begins with one of: {', '.join(sorted(_FORMS))}.")
    pattern, example = _FORMS[name]
    if not re.fullmatch(pattern, " ".join(words)):
        raise MalformedMove(f"This move is written like “{(name + ' ' + example).strip()}”.")
    verb: i64 = list(VERBS).index(name)
    if moves.is_action(verb):
        return _read_action(position, verb, words)
    if verb == moves.PASS or verb == moves.END:
        return verb
    if verb == moves.FACE:
        return choice(verb, _facing(words[0]))
    if verb == moves.DEPLOY and position.decision == TO_DEPLOY:
        return deployment(_square(position, words[0]), _facing(words[1]))
    if verb == moves.REINFORCE and position.decision == TO_REINFORCE:
        return choice(verb, _entry(position, words[0]))
    if verb == moves.PLACE and position.decision == TO_PLACE:
        return choice(verb, _square(position, words[0]))
    raise IllegalMove(awaited(position))
