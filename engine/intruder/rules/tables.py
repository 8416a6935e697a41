"""A scenario as flat tables: what is the same in every game, and no secret. `engine.intruder.flatten` fills them in."""

from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.triggers import Rule, Triggers
from engine.intruder.rules import terms
from engine.intruder.rules.kinds import ItemRules, PowerRules, Profile


@final
class Link:
    def __init__(self, number: i64, one: i64, other: i64, kind: i64) -> None:
        self.number = number
        self.one = one
        self.other = other
        self.kind = kind
        # A ladder is a door in all but its cost (I30).
        self.is_door = kind == terms.DOOR or kind == terms.LADDER
        self.cost: i64 = 0
        self.keys: i64 = 0
        self.start: i64 = terms.OPEN


@final
class Passage:
    """A link, in a direction in which it leads."""

    def __init__(self, link: Link, to: i64) -> None:
        self.link = link
        self.to = to


@final
class Room:
    def __init__(self, name: str, title: str, kind: i64) -> None:
        self.name = name
        self.title = title
        self.kind = kind
        self.locks = False
        # The keys that unlock it, as `kinds` numbers them.
        self.keys: i64 = 0
        # The rooms that are joined to it, whichever way: by a door or ladder; by those or a crawlway; by any link.
        self.doors = vec[i64]()
        self.near = vec[i64]()
        self.linked = vec[i64]()
        self.crew_links: list[Link] = []
        # The ways out, in the alphabet's order of the rooms that they lead to.
        self.passages = vec[Passage]()
        # For each die face: its passage, where that leads, and whether it passes a room's lock. Stay has no passage,
        # and leads to the room itself.
        self.exit_passages = vec[Passage | None]()
        self.exits = vec[i64]()
        self.by_duct = vec[bool]()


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


@final
class Numbers:
    """The scenario's single values. `rules` is a `ruleset.Rules`. The two combat tables go by `combat.cell_of`."""

    def __init__(self, rules: Any, crew_action: vec[i64], self_defence: vec[i64]) -> None:
        switches, stalking = rules.restrictions, rules.stalking
        self.points: i64 = rules.costs.points
        self.move_cost: i64 = rules.costs.move
        self.carry_cost: i64 = rules.costs.carry
        self.build_cost: i64 = rules.costs.build
        self.take_cost: i64 = rules.costs.take
        self.drop_cost: i64 = rules.costs.drop
        self.unlock_cost: i64 = rules.costs.unlock
        self.seal_cost: i64 = rules.costs.seal
        self.unseal_cost: i64 = rules.costs.unseal
        # By item.
        self.turns_to_build = vec[i64]()
        self.most_built = vec[i64]()

        self.most_intruders: i64 = rules.intruders.most
        self.wakes_on: i64 = rules.intruders.wakes_on
        self.hides_among: i64 = rules.intruders.hides_among
        self.panic: bool = switches.panic
        self.countdown_stops_panic: bool = rules.self_destruct.stops_panic

        self.prey: i64 = terms.PREY.index(stalking.prey) if stalking.prey and stalking.stalks_on else terms.NO_PREY
        self.stalks_on: i64 = stalking.stalks_on
        self.senses: i64 = stalking.senses or 0  # 0 for any distance
        self.slips_away_on: i64 = stalking.slips_away_on
        self.slip_moves: i64 = stalking.slip_moves

        self.crew_action = crew_action
        self.self_defence = self_defence
        self.lethal_from_stage: i64 = rules.actions.lethal_from_stage if switches.no_early_lethal else 1
        self.catch_on: i64 = rules.actions.catch_on
        self.catch_holding: i64 = rules.actions.catch_holding

        self.explodes_at: i64 = rules.self_destruct.explodes_at
        self.launch_past: i64 = rules.self_destruct.launch_past
        self.shuttle_seats: i64 = rules.self_destruct.shuttle_seats
        self.choose_passengers: bool = rules.self_destruct.choose_passengers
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
        self.secret_person = ""  # what he is called, if there is one
        self.names: list[str] = []  # of counters
        self.role_ids: list[str] = []
        self.role_titles: list[str] = []
        self.role_profiles: list[Profile] = []
        self.powers = vec[PowerRules]()
        self.staged_powers = vec[i64]()  # those that come with a life stage
        self.links: list[Link] = []
        # Whether any link is more than a plain door or duct, or can become so; and whether any house verb may be legal.
        self.has_house_links = False
        self.has_house_verbs = False

        # By number, with `IMPROVISED` among them. Then the numbers of all that can be held, and of those with each use.
        self.items = vec[ItemRules]()
        self.real_items = vec[i64]()
        self.weapons = vec[i64]()
        self.buildable_items = vec[i64]()
        self.restraining_items = vec[i64]()
        self.bonus_items = vec[i64]()
        self.saving_items = vec[i64]()
        self.scanning_items = vec[i64]()
        self.sealing_items = vec[i64]()

        self.turn_limit: i64 = 0
        self.panic_room: i64 = 0
        self.starting_rooms = vec[i64]()
        self.has_stages = False  # then only they win, and clearing the ship does not (I24)
        self.triggers = Triggers([], [], 0, [])
        self.has_triggers = False
        self.stowaway_rules: list[Rule] = []
