"""The log's sentences. Callers ask first whether there is a log, so that a batch builds no text."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.events import EVERYONE, Event, EventKind
from engine.core.text import the
from engine.stealers.rules.board import CLOSED_DOOR, PIECE
from engine.stealers.rules.position import LOOSE, Object, Piece
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import STEALERS

COMPASS: Final = ("north", "east", "south", "west")
_NOUNS: Final = {"marine": "Marine", "stealer": "Stealer", "claws": "claws Marine", "ambush": "ambush counter"}


def kind_noun(kind: str, many: bool = False) -> str:
    noun = _NOUNS.get(kind, kind)
    return noun + ("" if not many else "es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def counted(number: i64, kind: str) -> str:
    return f"{number} {kind_noun(kind, number != 1)}"


def squad_title(squad: str) -> str:
    """As in "Squad Red", unless its name says as much already."""
    return squad if "squad" in squad.lower().split() else f"Squad {squad}"


def singled_out(noun: str, squad: str, name: str) -> str:
    """As in "Marines of Squad Red", "Stealer called Grendel"."""
    return noun + (f" called {name}" if name else "") + (f" of {squad_title(squad)}" if squad else "")


def name_of(state: GameState, piece: Piece) -> str:
    return piece.name or f"the {kind_noun(piece.kind.name)}"


def object_name(thing: Object) -> str:
    return the(thing.rules.title)


def place(state: GameState, square: i64) -> str:
    return state.position.board.places[square]


def lurking_place(state: GameState, entry: i64) -> str:
    return "@" + state.position.tables.entries[entry].name


def located(state: GameState, piece: Piece) -> str:
    return f"{name_of(state, piece)} at {place(state, piece.square)}"


def thing_on(state: GameState, square: i64) -> str:
    """The piece, the door or the object that is a target."""
    if state.position.holds(square, PIECE):
        return located(state, state.position.piece_on(square))
    if not state.position.holds(square, CLOSED_DOOR):
        for thing in state.position.objects:
            if thing.status == LOOSE and thing.square == square and thing.hits > 0:
                return f"{object_name(thing)} at {place(state, square)}"
    return f"the door at {place(state, square)}"


def _add(
    state: GameState, kind: EventKind, text: str, side: i64, places: list[str], only_for: i64, defence: i64 = 0
) -> None:
    """The event takes the dice that were rolled since the last one."""
    dice = tuple([int(die) for die in state.unlogged_dice])
    state.unlogged_dice = vec[i64]()
    if state.log is not None:
        text = f"{text[0].upper()}{text[1:]}."
        state.log.append(Event(kind, text, state.turn, side, tuple(places), dice, only_for, defender_dice=defence))


def tell(state: GameState, kind: EventKind, text: str, side: i64, squares: list[i64]) -> None:
    _add(state, kind, text, side, [place(state, square) for square in squares], EVERYONE)


def tell_of_fight(state: GameState, text: str, attacker: Piece, defender: Piece, defending_dice: i64) -> None:
    places = [place(state, attacker.square), place(state, defender.square)]
    _add(state, "attack", text, attacker.side, places, EVERYONE, defending_dice)


def tell_at_entry(state: GameState, kind: EventKind, text: str, entry: i64) -> None:
    _add(state, kind, text, STEALERS, [lurking_place(state, entry)], EVERYONE)


def tell_entering(state: GameState, piece: Piece, entry: i64) -> None:
    text = f"{name_of(state, piece)} enters from entry point {state.position.tables.entries[entry].name}"
    _add(state, "move", text, STEALERS, [lurking_place(state, entry), place(state, piece.square)], EVERYONE)


def tell_secret(state: GameState, side: i64, text: str) -> None:
    _add(state, "message", text, side, [], side)


def tell_of_piece(state: GameState, piece: Piece, words: str) -> None:
    tell(state, "action", f"{located(state, piece)} {words}", piece.side, [piece.square])


def score_text(best: i64, bonus: i64) -> str:
    return f"{best}" if bonus == 0 else f"{best} {'+' if bonus > 0 else '−'} {abs(int(bonus))}"
