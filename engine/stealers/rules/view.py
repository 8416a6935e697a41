"""What a side sees, as JSON values. docs/rules-stealers.md explains the keys."""

from typing import Literal, NotRequired, TypedDict

from mypy_extensions import i64

from engine.core.runtime.state import NOBODY
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import CLOSED_DOOR, DOOR, FACING_NAMES, NONE
from engine.stealers.rules.notation import queue_at
from engine.stealers.rules.position import DECISION_NAMES, TO_ACT, TO_FACE, TO_PLACE, TO_REINFORCE, Piece, Position
from engine.stealers.rules.shooting import has_free_shot
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import ENDLESS, MARINES, SIDE_IDS, STEALERS


class PieceLook(TypedDict):
    """What a counter shows. A key is left out where it does not apply, or is secret."""

    kind: str
    name: NotRequired[str]
    squad: NotRequired[str]
    ap: NotRequired[int]
    value: NotRequired[int | None]
    facing: NotRequired[Literal["N", "E", "S", "W"]]
    overwatch: NotRequired[bool]
    jammed: NotRequired[bool]
    ammo: NotRequired[int]
    waiting: NotRequired[bool]


class PieceView(PieceLook):
    id: int
    side: str
    finished: NotRequired[bool]
    has_stepped: NotRequired[bool]
    sustained: NotRequired[int]
    zone: NotRequired[str]
    deployed_by: NotRequired[str]


class DecisionView(TypedDict):
    """`square` is that of the piece to face, the defender, the Stealer to interrupt, the stepper, or the blip."""

    kind: str
    side: str
    square: str | None
    unplaced: NotRequired[int]
    voluntary: NotRequired[bool]


class StealersView(TypedDict):
    cp: int | None
    cp_spent: int
    kills: int
    exited: int
    marines_dead: int
    pieces: dict[str, PieceView]
    doors: dict[str, str]
    flames: dict[str, bool]
    lurking: dict[str, list[PieceView]]
    shut: list[str]
    undeployed: list[PieceView]
    active: str | None
    free_shot: str | None
    decision: DecisionView | None
    drawn_blip: int | None
    blips_to_place: int
    blips_per_turn: int
    blips_to_come: int | None
    counters: dict[str, int]
    clock: int


def clock_seconds(position: Position) -> i64:
    """S10: the time that a human Marine player has for his phase."""
    seconds = position.numbers.clock
    for marine in position.marines:
        if marine.kind.leader:
            seconds += position.numbers.clock_per_sergeant
    return seconds


def _square_of(position: Position, number: i64) -> str | None:
    if number == NONE or position.pieces[number].square == NONE:
        return None
    return position.board.places[position.pieces[number].square]


def _any_piece(state: GameState, piece: Piece, side: i64) -> PieceView:
    seen: PieceView = {"id": piece.number, "kind": piece.kind.name, "side": SIDE_IDS[piece.side], "ap": piece.ap}
    if piece.name:
        seen["name"] = piece.name
    if piece.squad:
        seen["squad"] = piece.squad
    if piece.is_blip and side != MARINES:
        seen["value"] = state.values[piece.number]
    return seen


def _on_board(state: GameState, piece: Piece, side: i64) -> PieceView:
    seen = _any_piece(state, piece, side)
    seen["finished"] = piece.finished
    if piece.is_blip:
        seen["has_stepped"] = piece.has_stepped
        return seen
    seen["facing"] = FACING_NAMES[piece.facing]
    weapon = piece.kind.weapon
    if weapon.shoots:
        seen["overwatch"] = piece.overwatch
        seen["jammed"] = piece.jammed
        seen["sustained"] = 0 if piece.aim == NONE else piece.bonus
    if (weapon.shoots or weapon.burns) and piece.ammo != ENDLESS:
        seen["ammo"] = piece.ammo
    return seen


def _lurker(state: GameState, piece: Piece, side: i64) -> PieceView:
    return _any_piece(state, piece, side) | {"waiting": piece.waiting}


def _undeployed(state: GameState, piece: Piece, side: i64) -> PieceView:
    recruit = state.position.tables.recruits[piece.recruit]
    return _any_piece(state, piece, side) | {"zone": recruit.zone_name, "deployed_by": SIDE_IDS[recruit.deployed_by]}


def _decision(position: Position) -> DecisionView | None:
    if position.decision == NONE:
        return None
    kind, side = DECISION_NAMES[position.decision], SIDE_IDS[position.decider]
    seen: DecisionView = {"kind": kind, "side": side, "square": _square_of(position, position.subject)}
    if position.decision == TO_PLACE:
        seen["square"] = position.board.places[position.origin]
    if position.decision == TO_PLACE or position.decision == TO_FACE:
        seen["unplaced"] = position.unplaced
        seen["voluntary"] = position.voluntary
    return seen


def _free_shot(position: Position) -> str | None:
    """The square of the piece whose next shot is free (S24)."""
    if position.stepper == NONE:
        return None
    stepper = position.pieces[position.stepper]
    declined = position.decision == TO_ACT and stepper.side != position.decider
    return _square_of(position, stepper.number) if has_free_shot(position, stepper) and not declined else None


def view_of(state: GameState, side: i64) -> StealersView:
    position = state.position
    tables, places = position.tables, position.board.places
    pieces = sorted(position.marines + position.swarm, key=lambda piece: piece.square)
    placing = position.decision == TO_REINFORCE
    to_come = blips_to_come(position)
    return {
        "cp": None if side == STEALERS else state.cp,
        "cp_spent": position.cp_spent,
        "kills": position.kills,
        "exited": position.marines_exited(),
        "marines_dead": position.marines_dead(),
        "pieces": {places[piece.square]: _on_board(state, piece, side) for piece in pieces},
        "doors": {
            places[door]: "closed" if position.holds(door, CLOSED_DOOR) else "open"
            for door in position.board.doors
            if position.holds(door, DOOR)
        },
        "flames": {places[square]: True for square in position.fires},
        "lurking": {
            entry.name: [_lurker(state, lurker, side) for lurker in queue_at(position, number)]
            for number, entry in enumerate(tables.entries)
        },
        "shut": [entry.name for number, entry in enumerate(tables.entries) if position.shut[number]],
        "undeployed": [_undeployed(state, marine, side) for marine in position.undeployed],
        "active": _square_of(position, position.active),
        "free_shot": _free_shot(position),
        "decision": _decision(position),
        "drawn_blip": state.values[position.subject] if placing and side != MARINES else None,
        "blips_to_place": position.blips_due + 1 if placing else 0,
        "blips_per_turn": position.blips_per_turn,
        "blips_to_come": None if to_come == ENDLESS else to_come,
        "counters": tables.triggers.counter_values(state, side == NOBODY),
        "clock": clock_seconds(position),
    }
