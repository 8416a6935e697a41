"""A scenario as flat tables: what is the same in every game, and no secret. `engine.intruder.flatten` fills them in."""

from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.triggers import Triggers
from engine.intruder.rules.terms import ITEMS


@final
class Room:
    def __init__(self, name: str, title: str, kind: i64) -> None:
        self.name = name
        self.title = title
        self.kind = kind
        self.locks = False
        # A bit for each role that may unlock it.
        self.keys: i64 = 0
        self.doors = vec[i64]()
        # For each die face, where it leads and whether by a duct. Stay leads to the room itself.
        self.exits = vec[i64]()
        self.by_duct = vec[bool]()

    def opens_for(self, role: i64) -> bool:
        return (self.keys >> role) & 1 != 0


@final
class Stage:
    """A row of I6. `row` is a `ruleset.Stage`."""

    def __init__(self, row: Any) -> None:
        self.attacks_on: i64 = row.attacks_on
        self.kills_on: i64 = row.kills_on
        self.prodded_on: i64 = row.prodded_on
        self.grows_on: i64 = row.grows_on
        self.caged_asleep_on: i64 = row.caged_asleep_on
        self.caged_awake_on: i64 = row.caged_awake_on
        self.new_powers: i64 = row.new_powers


def _by_item(prod: int, flamethrower: int) -> vec[i64]:
    return vec[i64]([{"prod": prod, "flamethrower": flamethrower}.get(item, 0) for item in ITEMS])


@final
class Numbers:
    """The scenario's single values. `rules` is a `ruleset.Rules`. The two combat tables go by `combat.cell_of`."""

    def __init__(self, rules: Any, crew_action: vec[i64], self_defence: vec[i64]) -> None:
        switches, building = rules.restrictions, rules.building
        self.small_items: i64 = rules.carrying.small
        self.small_with_large: i64 = rules.carrying.small_with_large
        self.large_items: i64 = rules.carrying.large
        self.science_no_lethal: bool = switches.science_no_lethal

        self.points: i64 = rules.costs.points
        self.move_cost: i64 = rules.costs.move
        self.carry_cost: i64 = rules.costs.carry
        self.build_cost: i64 = rules.costs.build
        self.take_cost: i64 = rules.costs.take
        self.drop_cost: i64 = rules.costs.drop
        self.unlock_cost: i64 = rules.costs.unlock
        self.turns_to_build = _by_item(building.prod_turns, building.flamethrower_turns)
        self.most_built = _by_item(building.most_prods, building.most_flamethrowers)

        self.most_intruders: i64 = rules.intruders.most
        self.wakes_on: i64 = rules.intruders.wakes_on
        self.hides_among: i64 = rules.intruders.hides_among
        self.panic: bool = switches.panic

        self.crew_action = crew_action
        self.self_defence = self_defence
        self.gas_used_up: bool = rules.actions.gas_used_up
        self.lethal_from_stage: i64 = rules.actions.lethal_from_stage if switches.no_early_lethal else 1
        self.catch_on: i64 = rules.actions.catch_on
        self.catch_holding: i64 = rules.actions.catch_holding

        self.explodes_at: i64 = rules.self_destruct.explodes_at
        self.launch_past: i64 = rules.self_destruct.launch_past
        self.shuttle_seats: i64 = rules.self_destruct.shuttle_seats
        self.stowaway_on: i64 = rules.self_destruct.stowaway_on if switches.stowaways else 0

        self.frozen_score: i64 = rules.score.frozen
        self.killed_score: i64 = rules.score.killed
        self.stowed_score: i64 = rules.score.stowed
        self.death_score: i64 = rules.score.death
        self.ship_lost_score: i64 = rules.score.ship_lost


@final
class Slots:
    """Where each measure begins in a tally. `scores` has the lowest score of each bar."""

    def __init__(self, first: dict[str, int], fate_bars: list[int], last_turn: i64, scores: range) -> None:
        self.deaths: i64 = first["deaths"]
        self.traffic: i64 = first["traffic"]
        self.prowling: i64 = first["prowling"]
        self.encounters: i64 = first["encounters"]
        self.attacks: i64 = first["attacks"]
        self.beaten: i64 = first["beaten"]
        self.causes: i64 = first["causes"]
        self.fates: i64 = first["fates"]
        self.toll: i64 = first["toll"]
        self.stages: i64 = first["stages"]
        self.powers: i64 = first["powers"]
        self.survivors: i64 = first["survivors"]
        self.score: i64 = first["score"]
        self.fate_bars = vec[i64](fate_bars)
        self.last_turn = last_turn
        self.lowest_score: i64 = scores.start
        self.score_step: i64 = scores.step
        self.score_bars: i64 = len(scores)


@final
class Tables:
    def __init__(self, rooms: list[Room], numbers: Numbers, stages: list[Stage], slots: Slots) -> None:
        self.rooms = rooms
        self.numbers = numbers
        self.stages = stages
        self.slots = slots
        self.crew_ids: list[str] = []
        self.crew_titles: list[str] = []
        self.turn_limit: i64 = 0
        self.panic_room: i64 = 0
        self.starting_rooms = vec[i64]()
        self.has_stages = False  # then only they win, and clearing the ship does not (I24)
        self.triggers = Triggers([], [], 0, [])
        self.has_triggers = False
