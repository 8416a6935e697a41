"""A scenario as flat tables, which never change once `engine.intruder.setup` has filled them in."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.triggers import Triggers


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


@final
class Stage:
    """A row of I6."""

    def __init__(self) -> None:
        self.attacks_on: i64 = 0
        self.kills_on: i64 = 0
        self.prodded_on: i64 = 0
        self.grows_on: i64 = 0
        self.caged_asleep_on: i64 = 0
        self.caged_awake_on: i64 = 0
        self.new_powers: i64 = 0


@final
class Numbers:
    """The values under a scenario's `rules`."""

    def __init__(self) -> None:
        self.small_items: i64 = 0
        self.small_with_large: i64 = 0
        self.large_items: i64 = 0
        self.science_no_lethal = True

        self.points: i64 = 0
        self.move_cost: i64 = 0
        self.carry_cost: i64 = 0
        self.build_cost: i64 = 0
        self.take_cost: i64 = 0
        self.drop_cost: i64 = 0
        self.unlock_cost: i64 = 0
        # Both by item.
        self.turns_to_build = vec[i64]()
        self.most_built = vec[i64]()

        self.most_intruders: i64 = 0
        self.wakes_on: i64 = 0
        self.hides_among: i64 = 0
        self.panic = True

        # Both by column * 6 + die - 1.
        self.crew_action = vec[i64]()
        self.self_defence = vec[i64]()
        self.gas_used_up = True
        self.lethal_from_stage: i64 = 0
        self.catch_on: i64 = 0
        self.catch_holding: i64 = 0

        self.explodes_at: i64 = 0
        self.launch_past: i64 = 0
        self.shuttle_seats: i64 = 0
        self.stowaway_on: i64 = 0

        self.frozen_score: i64 = 0
        self.killed_score: i64 = 0
        self.stowed_score: i64 = 0
        self.death_score: i64 = 0
        self.ship_lost_score: i64 = 0


@final
class Slots:
    """Where each measure begins in a tally."""

    def __init__(self) -> None:
        self.deaths: i64 = 0
        self.traffic: i64 = 0
        self.prowling: i64 = 0
        self.encounters: i64 = 0
        self.attacks: i64 = 0
        self.beaten: i64 = 0
        self.causes: i64 = 0
        self.fates: i64 = 0
        self.fate_bars = vec[i64]()
        self.toll: i64 = 0
        self.stages: i64 = 0
        self.powers: i64 = 0
        self.survivors: i64 = 0
        self.last_turn: i64 = 0
        self.score: i64 = 0
        self.lowest_score: i64 = 0
        self.score_step: i64 = 1
        self.score_bars: i64 = 1


@final
class Tables:
    """All that a player may know before the game begins. How the pieces start is apart, in `Opening`."""

    def __init__(self) -> None:
        self.rooms: list[Room] = []
        self.crew_ids: list[str] = []
        self.crew_titles: list[str] = []
        self.stages: list[Stage] = []
        self.numbers = Numbers()
        self.turn_limit: i64 = 0
        self.panic_room: i64 = 0
        self.starting_rooms = vec[i64]()
        self.triggers = Triggers([], [], 0, [])
        self.has_triggers = False
        self.slots = Slots()
