"""Turns a scenario that has no errors into the tables that the rules run on."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.expansion import build_triggers, triggers_of
from engine.core.measures import Measure, first_slots
from engine.core.objectives import Trigger
from engine.core.references import references
from engine.core.runtime.triggers import AllHold
from engine.stealers.rules.board import NONE, Board
from engine.stealers.rules.consoles import InUse, rolls_a_die
from engine.stealers.rules.directions import opposite, with_facing
from engine.stealers.rules.setting_up import Opening
from engine.stealers.rules.tables import (
    ENDLESS,
    MARINES,
    SIDE_IDS,
    STEALERS,
    Console,
    Entry,
    Kind,
    Numbers,
    ObjectRules,
    Recruit,
    Slots,
    Tables,
    Weapon,
)
from engine.stealers.scenario import ruleset
from engine.stealers.scenario.lookup import Lookup, board_with_ladders
from engine.stealers.scenario.model import Ambush, Piece, StealersScenario, Zone
from engine.stealers.scenario.objectives import MOMENTS
from engine.stealers.scenario.objectives import Trigger as StealersTrigger
from engine.stealers.scenario.sections import sections_of
from engine.stealers.scenario.squares import FACINGS


def _weapon(rules: ruleset.Rules, name: str | None, side: int) -> Weapon:
    carried = rules.weapons.get(name or "")
    return Weapon(name or "", carried or ruleset.Weapon(), carried is not None, side)


def _kind(number: int, name: str, rules: ruleset.Rules) -> Kind:
    given, side = rules.kinds[name], SIDE_IDS.index(rules.side_of(name))
    kind = Kind(number, name, given, side, _weapon(rules, None if rules.is_blip(name) else given.weapon, side))
    if len(rules.weapons_of(name)) > 1:
        kind.second_weapon = _weapon(rules, given.second_weapon, side)
    if given.climbs:
        kind.climb = given.climb or (rules.costs.marine_climb if side == MARINES else rules.costs.stealer_climb)
    return kind


def _kinds(scenario: StealersScenario, triggers: Sequence[Trigger]) -> list[Kind]:
    """Without the later kinds that it never names, since each kind costs time in the rules' and the bots' tables."""
    named = {piece.kind for piece in scenario.pieces} | {scenario.blips.become}
    named.update(kind for trigger in triggers for kind in references(trigger, "kind"))
    if scenario.ambush:
        named.add(ruleset.AMBUSH)
    names = [name for name in scenario.rules.kinds if name in named or name not in ruleset.LATER_KINDS]
    return [_kind(number, name, scenario.rules) for number, name in enumerate(names)]


def _recruit(piece: Piece, lookup: Lookup, zones: Mapping[str, Zone]) -> Recruit:
    recruit = lookup.recruit(piece.kind, piece.facing, piece.value, piece.at, None if piece.at else piece.entry)
    recruit.name, recruit.squad = piece.name, piece.squad or ""
    if piece.ammo is not None and (recruit.kind.weapon.shoots or recruit.kind.weapon.burns):
        recruit.ammo = piece.ammo
    if piece.second_ammo is not None:
        recruit.second_ammo = piece.second_ammo
    if piece.reloads is not None:
        recruit.reloads = piece.reloads
    recruit.fired = piece.fired
    if piece.psi is not None and not recruit.kind.is_blip:
        recruit.psi = piece.psi
    if piece.at is None and piece.entry is None and piece.zone is not None:
        zone = zones[piece.zone]
        recruit.zone = vec[i64](lookup.squares(zone.squares))
        recruit.zone_name = zone.name
        recruit.per_section = zone.per_section or ENDLESS
        recruit.deploys_at_random = piece.deployed_by == "random"
        recruit.deployed_by = STEALERS if piece.deployed_by == "stealers" else MARINES
    return recruit


def _recruits(scenario: StealersScenario, lookup: Lookup) -> list[Recruit]:
    zones = {zone.name: zone for zone in scenario.zones}
    recruits = [_recruit(piece, lookup, zones) for piece in scenario.pieces]
    if scenario.rules.alternate_deployment:
        chosen = (recruit for recruit in recruits if recruit.zone_name and not recruit.deploys_at_random)
        for recruit, side in zip(chosen, cycle((MARINES, STEALERS))):
            recruit.deployed_by = side
    return recruits


def board_of(scenario: StealersScenario) -> Board:
    return board_with_ladders(scenario.rows, sections_of(scenario), scenario.ladders)


def _wire_consoles(tables: Tables, triggers: Sequence[Trigger]) -> None:
    for trigger, rule in zip(triggers, tables.triggers.rules, strict=True):
        if isinstance(trigger, StealersTrigger) and trigger.when == "use" and trigger.at is not None:
            square, side = tables.board.numbers[trigger.at], SIDE_IDS.index(trigger.side)
            tables.consoles.append(Console(len(tables.consoles), square, trigger.ap, side, rule))
            rule.test, rule.is_a_console = AllHold([InUse(tables.consoles[-1]), rule.test]), True


def _equip(tables: Tables, scenario: StealersScenario) -> None:
    numbers = tables.board.numbers
    tables.objects = [
        ObjectRules(number, thing, NONE if thing.at is None else numbers[thing.at])
        for number, thing in enumerate(scenario.objects)
    ]
    tables.locked = vec[i64]([numbers[door] for door in scenario.locked_doors])
    tables.has_blockers = any(thing.blocks for thing in scenario.objects)
    has_verbs = any(kind.weapon.reloads or kind.weapon.full_auto or kind.second_weapon for kind in tables.kinds)
    tables.has_equipment = bool(
        has_verbs or scenario.objects or scenario.ladders or tables.consoles or scenario.rules.guard
    )


def flatten(scenario: StealersScenario, measures: Sequence[Measure]) -> Opening:
    triggers = triggers_of(scenario)
    board, kinds = board_of(scenario), _kinds(scenario, triggers)
    named: dict[str, set[str]] = {}
    for piece in scenario.named_pieces():
        named.setdefault(piece.name, set()).add(piece.kind)
    lookup = Lookup(
        board,
        {kind.name: kind for kind in kinds},
        [entry.id for entry in scenario.entries],
        {region.name: region.squares for region in scenario.regions},
        named,
        [thing.id for thing in scenario.objects],
    )
    blip, hidden = lookup.kinds[ruleset.BLIP], lookup.kinds[scenario.blips.become]
    tables = Tables(
        board, Numbers(scenario, scenario.ambush or Ambush()), kinds, blip, hidden, Slots(first_slots(measures))
    )
    tables.entries = [
        Entry(entry.id, board.numbers[entry.at], opposite(FACINGS.index(entry.side)), entry.shut)
        for entry in scenario.entries
    ]
    tables.locked_exits = vec[i64]([board.numbers[way_out.at] for way_out in scenario.exits if way_out.locked])
    for way_out in scenario.exits:
        square = board.numbers[way_out.at]
        tables.exits[square] = with_facing(tables.exits[square], FACINGS.index(way_out.side))
    tables.ambush = lookup.kinds[ruleset.AMBUSH] if scenario.ambush else None
    tables.recruits = _recruits(scenario, lookup)
    tables.triggers = build_triggers(scenario, list(MOMENTS), lookup)
    # A die that has failed is not rolled again because some other trigger fired.
    retested = tables.triggers.retested
    tables.triggers.retested = [[rule for rule in rules if not rolls_a_die(rule.test)] for rules in retested]
    tables.recruited = lookup.recruited
    _wire_consoles(tables, triggers)
    _equip(tables, scenario)
    return Opening(tables, lookup.preset_values)
