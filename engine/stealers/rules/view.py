"""What a side sees, as JSON values. docs/rules-stealers.md explains the keys."""

from typing import Final, Literal, NotRequired, TypedDict

from mypy_extensions import i64

from engine.core.runtime.state import NOBODY
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import CLOSED_DOOR, DOOR, FACING_NAMES, LOCKED, LOCKED_EXIT, NONE, PIECE
from engine.stealers.rules.combat import psi_to_better
from engine.stealers.rules.notation import queue_at
from engine.stealers.rules.objects import load_of, whereabouts
from engine.stealers.rules.position import (
    ABSENT,
    DECISION_NAMES,
    TO_ACT,
    TO_FACE,
    TO_PLACE,
    TO_REINFORCE,
    Object,
    Piece,
    Position,
)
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
    psi: NotRequired[int]
    guard: NotRequired[bool]
    carries: NotRequired[str]  # an object's id
    weapon: NotRequired[str]  # the one in hand, of a kind that has two


class PieceView(PieceLook):
    id: int
    side: str
    finished: NotRequired[bool]
    has_stepped: NotRequired[bool]
    sustained: NotRequired[int]
    zone: NotRequired[str]
    deployed_by: NotRequired[str]
    reloads: NotRequired[int]
    fired: NotRequired[int]  # rounds, of a weapon that can burst
    stowed: NotRequired[str]
    stowed_ammo: NotRequired[int]


ObjectStatus = Literal["loose", "carried", "exited", "destroyed"]
_STATUS_NAMES: Final[tuple[ObjectStatus, ...]] = ("loose", "carried", "exited", "destroyed")
# `at` and `hits` are there only while it is on the board.
ObjectView = TypedDict("ObjectView", {"is": ObjectStatus, "at": NotRequired[str], "hits": NotRequired[int]})


class DecisionView(TypedDict):
    """`square` is that of the piece to face, the defender, the Stealer to interrupt, the stepper, the blip, the
    fighter with psi, or the one that was drawn for a Marine to deploy."""

    kind: str
    side: str
    square: str | None
    unplaced: NotRequired[int]
    voluntary: NotRequired[bool]
    # For psi: his score; the enemy's, or what a door or an object needs; and the least psi that betters the result.
    score: NotRequired[int]
    against: NotRequired[int]
    needed: NotRequired[int]


class StealersView(TypedDict):
    cp: int | None
    cp_spent: int
    kills: int
    exited: int
    marines_dead: int
    pieces: dict[str, PieceView]
    doors: dict[str, str]
    locked: list[str]
    locked_exits: list[str]
    flames: dict[str, bool]
    objects: dict[str, ObjectView]  # one that is yet to be placed, or was removed, is left out
    consoles: list[str]  # the squares of those that this side could use now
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
    weapon = piece.weapon
    if weapon.shoots:
        seen["overwatch"] = piece.overwatch
        seen["jammed"] = piece.jammed
        seen["sustained"] = 0 if piece.aim == NONE else piece.bonus
    if (weapon.shoots or weapon.burns) and piece.ammo != ENDLESS:
        seen["ammo"] = piece.ammo
    _add_equipment(state.position, piece, seen)
    return seen


def _add_equipment(position: Position, piece: Piece, seen: PieceView) -> None:
    if piece.weapon.reloads > 0:
        seen["reloads"] = piece.reloads
    if piece.weapon.bursts_after != ENDLESS:
        seen["fired"] = piece.fired
    if piece.kind.psi > 0 or piece.psi > 0:
        seen["psi"] = piece.psi
    if position.numbers.has_guard and piece.side == MARINES:
        seen["guard"] = piece.guard
    load, stowed = load_of(position, piece), piece.stowed
    if load is not None:
        seen["carries"] = load.rules.id
    if stowed is not None:
        seen["weapon"], seen["stowed"] = piece.weapon.name, stowed.weapon.name
        if stowed.ammo != ENDLESS:
            seen["stowed_ammo"] = stowed.ammo


def _object(position: Position, thing: Object) -> ObjectView:
    seen: ObjectView = {"is": _STATUS_NAMES[thing.status]}
    square = whereabouts(position, thing)
    if square != NONE:
        seen["at"] = position.board.places[square]
        if thing.hits > 0:
            seen["hits"] = thing.hits
    return seen


def _ready_consoles(position: Position, side: i64) -> list[str]:
    consoles = [position.tables.consoles[number] for number in position.ready_consoles]
    return list(dict.fromkeys([position.board.places[each.square] for each in consoles if side in (NOBODY, each.side)]))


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
    if position.drawn_square != NONE:
        seen["square"] = position.board.places[position.drawn_square]
    combat = position.combat
    if combat is not None:
        is_attacker = position.subject == position.actor
        seen["score"] = combat.attack if is_attacker else combat.defence
        seen["against"] = (
            combat.defence + i64(not position.holds(combat.square, PIECE)) if is_attacker else combat.attack
        )
        seen["needed"] = psi_to_better(position, combat, position.pieces[position.subject])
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
        "locked": [places[door] for door in position.board.doors if position.holds(door, LOCKED)],
        "locked_exits": [places[square] for square in range(len(places)) if position.holds(square, LOCKED_EXIT)],
        "objects": {thing.rules.id: _object(position, thing) for thing in position.objects if thing.status != ABSENT},
        "consoles": _ready_consoles(position, side),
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
