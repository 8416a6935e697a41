"""Placing and changing pieces."""

from collections.abc import Iterable

from engine.core.edits import Refused, checked
from engine.stealers.edits.board import Edited, fitted
from engine.stealers.edits.geometry import beyond, turned
from engine.stealers.edits.relocation import with_name_changed
from engine.stealers.edits.selection import Selection, Thing
from engine.stealers.edits.squads import with_members_squads, with_new_squad
from engine.stealers.scenario.model import Marking, Piece, StealersScenario
from engine.stealers.scenario.squares import AHEAD, CLOSED_DOOR, FACINGS, FLOOR, WALL, Facing, SideId, Square

# From the front of the file to its back.
SQUAD = ("marine", "sergeant", "flamer", "marine", "marine")


def natural_facing(scenario: StealersScenario, square: Square, side: SideId = "marines") -> Facing:
    """Down the longest straight run of floor, but with the friends who stand in it rather than against them."""
    friends = {
        piece.at: piece.facing
        for piece in scenario.pieces
        if not scenario.rules.is_blip(piece.kind) and scenario.rules.side_of(piece.kind) == side
    }

    def merit(facing: Facing) -> tuple[int, int]:
        run: list[Facing | None] = []
        while scenario.tile(ahead := beyond(square, facing, len(run) + 1)) != WALL:
            run.append(friends.get(ahead))
        return (facing in run) - (turned(facing, 2) in run) if run else -2, len(run)

    return max(FACINGS, key=merit)


def check_standing(tile: str) -> None:
    if tile == WALL:
        raise Refused("A piece needs floor to stand on.")
    if tile == CLOSED_DOOR:
        raise Refused("A piece cannot stand on a closed door.")


def _tidied(scenario: StealersScenario, piece: Piece) -> Piece:
    """Checks its place, and drops what its kind has no use for."""
    side = scenario.rules.side_of(piece.kind)
    if piece.at is not None:
        check_standing(scenario.tile(piece.at))
        if any(thing.blocks and thing.at == piece.at for thing in scenario.objects):
            raise Refused("A piece cannot stand on an object that blocks.")
    elif piece.entry and side == "marines":
        raise Refused("Only blips and Stealers lurk.")
    elif piece.zone and side == "stealers":
        raise Refused("Only Marines are deployed in a zone.")
    weapon = scenario.rules.weapon_of(piece.kind)
    if weapon is None or weapon.ammo is None:
        piece = piece.replace(ammo=None)
    if side == "stealers":
        piece = piece.replace(squad=None)
    return piece.replace(facing="N") if scenario.rules.is_blip(piece.kind) else piece.replace(value=None)


def _selected(pieces: Iterable[Piece]) -> Selection:
    return Selection.of(*(Thing("piece", piece.at) for piece in pieces if piece.at is not None))


def add_pieces(scenario: StealersScenario, *pieces: Piece) -> Edited:
    """Each takes the place of whatever stood on its square."""
    squares = {piece.at for piece in pieces} - {None}
    new = [_tidied(scenario, piece) for piece in pieces]
    if squares and all(piece in scenario.pieces for piece in new):
        return Edited(scenario, selection=_selected(new))
    rest = [piece for piece in scenario.pieces if piece.at not in squares]
    return fitted(with_members_squads(scenario.replace(pieces=(*rest, *new))), selection=_selected(new))


def add_squad(
    scenario: StealersScenario,
    square: Square,
    facing: Facing | None = None,
    name: str = "",
    marking: Marking | None = None,
) -> Edited:
    """A new squad of five on the free squares nearest to `square`, lined up behind it where there is room."""
    check_standing(scenario.tile(square))
    facing = facing or natural_facing(scenario, square)
    taken = {piece.at for piece in scenario.pieces} | {thing.at for thing in scenario.objects if thing.blocks}
    cost, frontier = {square: 0}, [square]
    free: list[Square] = []
    while frontier and len(free) < len(SQUAD):
        frontier.remove(at := min(frontier, key=cost.__getitem__))
        if at not in taken and scenario.tile(at) != CLOSED_DOOR:
            free.append(at)
        for side in FACINGS:
            if (near := beyond(at, side)) not in cost and scenario.tile(near) != WALL:
                step = 20 if scenario.tile(near) == CLOSED_DOOR else 9 if side == facing else 2
                cost[near] = cost[at] + step - (side == turned(facing, 2))
                frontier.append(near)
    if len(free) < len(SQUAD):
        raise Refused(f"A squad needs {len(SQUAD)} free floor squares that are joined together.")
    dx, dy = AHEAD[facing]
    free.sort(key=lambda at: -(at[0] * dx + at[1] * dy))

    def looks(at: Square) -> Facing:
        if scenario.tile(beyond(at, facing)) != WALL:
            return facing
        leaders = free[: free.index(at)]
        return next((side for side in FACINGS if beyond(at, side) in leaders), facing)

    scenario, name = with_new_squad(scenario, name, marking)
    return add_pieces(
        scenario, *(Piece(kind=kind, at=at, facing=looks(at), squad=name) for kind, at in zip(SQUAD, free, strict=True))
    )


def add_squad_to_zone(scenario: StealersScenario, zone: str, name: str = "", marking: Marking | None = None) -> Edited:
    scenario, name = with_new_squad(scenario, name, marking)
    return add_pieces(scenario, *(Piece(kind=kind, zone=zone, squad=name) for kind in SQUAD))


def change_pieces(scenario: StealersScenario, indexes: Iterable[int], **changes: object) -> Edited:
    """A new squad is formed by naming it. Objectives follow a piece to its new name, unless another keeps the old."""
    pieces, chosen = list(scenario.pieces), list(indexes)
    for index in chosen:
        pieces[index] = _tidied(scenario, checked(pieces[index], **changes))
    after = with_members_squads(scenario.replace(pieces=tuple(pieces)))
    for index in chosen:
        old, new = scenario.pieces[index].name, pieces[index].name
        if old and new and all(piece.name != old for piece in after.named_pieces()):
            after = with_name_changed(after, "piece", old, new)
    return fitted(after, selection=_selected(pieces[index] for index in chosen))


def remove_piece(scenario: StealersScenario, index: int) -> Edited:
    return fitted(scenario.replace(pieces=scenario.pieces[:index] + scenario.pieces[index + 1 :]))


def swap_pieces(scenario: StealersScenario, first: int, second: int) -> Edited:
    """Their order is that of deployment (S7), and of a lurking area's queue."""
    pieces = list(scenario.pieces)
    pieces[first], pieces[second] = pieces[second], pieces[first]
    return Edited(scenario.replace(pieces=tuple(pieces)))


def waiting_in(scenario: StealersScenario, *, entry: str | None = None, zone: str | None = None) -> list[int]:
    """The pieces that lurk at `entry`, or are to be deployed in `zone`."""
    return [
        index
        for index, piece in enumerate(scenario.pieces)
        if piece.at is None and (piece.entry == entry if entry else not piece.entry and piece.zone == zone)
    ]


def undeployed(scenario: StealersScenario) -> dict[Square, int]:
    """A free square of his zone on which to show each Marine who has yet to be deployed."""
    shown: dict[Square, int] = {}
    taken = {piece.at for piece in scenario.pieces} | {thing.at for thing in scenario.objects if thing.blocks}
    covered = {thing.at for thing in scenario.objects}
    for zone in scenario.zones:
        free = [at for at in zone.squares if at not in taken and at not in shown and scenario.tile(at) == FLOOR]
        free.sort(key=lambda at: at in covered)  # an object would hide him
        shown.update({at: index for index, at in zip(waiting_in(scenario, zone=zone.name), free, strict=False)})
    return shown


def strays(scenario: StealersScenario) -> list[int]:
    """The pieces that a file left with no place."""
    entries, zones = {entry.id for entry in scenario.entries}, {zone.name for zone in scenario.zones}
    return [
        index
        for index, piece in enumerate(scenario.pieces)
        if piece.at is None and (piece.entry not in entries if piece.entry else piece.zone not in zones)
    ]
