"""Turns a scenario that has no errors into the tables that the rules run on."""

from collections.abc import Sequence

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.expansion import build_triggers
from engine.core.measures import Measure, first_slots
from engine.stealers.rules.board import Board
from engine.stealers.rules.directions import opposite, with_facing
from engine.stealers.rules.setting_up import Opening
from engine.stealers.rules.tables import (
    SIDE_IDS,
    Entry,
    Kind,
    Numbers,
    Recruit,
    Slots,
    Tables,
    Weapon,
)
from engine.stealers.scenario import ruleset
from engine.stealers.scenario.lookup import Lookup
from engine.stealers.scenario.model import Piece, StealersScenario
from engine.stealers.scenario.objectives import MOMENTS
from engine.stealers.scenario.sections import sections_of
from engine.stealers.scenario.squares import FACINGS


def _kinds(rules: ruleset.Rules) -> list[Kind]:
    kinds = []
    for number, (name, kind) in enumerate(rules.kinds.items()):
        side = SIDE_IDS.index(rules.side_of(name))
        carried = rules.weapon_of(name)
        weapon = Weapon(kind.weapon or "", carried or ruleset.Weapon(), carried is not None, side)
        kinds.append(Kind(number, name, kind, side, weapon))
    return kinds


def _recruit(piece: Piece, lookup: Lookup, zones: dict[str, Sequence[tuple[int, int]]]) -> Recruit:
    recruit = lookup.recruit(piece.kind, piece.facing, piece.value, piece.at, None if piece.at else piece.entry)
    recruit.name, recruit.squad = piece.name, piece.squad or ""
    if piece.ammo is not None and (recruit.kind.weapon.shoots or recruit.kind.weapon.burns):
        recruit.ammo = piece.ammo
    if piece.at is None and piece.entry is None and piece.zone is not None:
        recruit.zone = vec[i64](lookup.squares(zones[piece.zone]))
        recruit.zone_name = piece.zone
        recruit.deployed_by = SIDE_IDS.index(piece.deployed_by)
    return recruit


def board_of(scenario: StealersScenario) -> Board:
    return Board(list(scenario.rows), [list(section) for section in sections_of(scenario)])


def flatten(scenario: StealersScenario, measures: Sequence[Measure]) -> Opening:
    board, kinds = board_of(scenario), _kinds(scenario.rules)
    named: dict[str, set[str]] = {}
    for piece in scenario.named_pieces():
        named.setdefault(piece.name, set()).add(piece.kind)
    lookup = Lookup(
        board,
        {kind.name: kind for kind in kinds},
        [entry.id for entry in scenario.entries],
        {region.name: region.squares for region in scenario.regions},
        named,
    )
    blip, hidden = lookup.kinds[ruleset.BLIP], lookup.kinds[scenario.blips.become]
    tables = Tables(board, Numbers(scenario), kinds, blip, hidden, Slots(first_slots(measures)))
    tables.entries = [
        Entry(entry.id, board.numbers[entry.at], opposite(FACINGS.index(entry.side)), entry.shut)
        for entry in scenario.entries
    ]
    for way_out in scenario.exits:
        square = board.numbers[way_out.at]
        tables.exits[square] = with_facing(tables.exits[square], FACINGS.index(way_out.side))
    zones: dict[str, Sequence[tuple[int, int]]] = {zone.name: zone.squares for zone in scenario.zones}
    tables.recruits = [_recruit(piece, lookup, zones) for piece in scenario.pieces]
    tables.triggers = build_triggers(scenario, list(MOMENTS), "action", lookup)
    return Opening(tables, lookup.preset_values)
