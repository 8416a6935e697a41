"""A scenario as flat tables: what is the same in every game, and no secret. `engine.stealers.flatten` fills them in."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.triggers import Rule, Triggers
from engine.stealers.rules.board import NONE, Board

MARINES: Final[i64] = 0
STEALERS: Final[i64] = 1
SIDE_IDS: Final = ("marines", "stealers")

ENDLESS: Final[i64] = 1 << 30
NEVER: Final[i64] = 1 << 20  # the cost of a step that a kind cannot take
MAX_VALUE: Final[i64] = 9

# The moments of S31, in the order of `objectives.MOMENTS`.
AFTER_SET_UP: Final[i64] = 0
TURN_START: Final[i64] = 1
AFTER_ACTION: Final[i64] = 2
MARINES_END: Final[i64] = 3
TURN_END: Final[i64] = 4
ON_USE: Final[i64] = 5


def _or(number: int | None, otherwise: i64) -> i64:
    return otherwise if number is None else number


@final
class Weapon:
    """`rules` is a `ruleset.Weapon`. A kind with no weapon carries one that neither shoots nor burns."""

    def __init__(self, name: str, rules: Any, carried: bool, side: i64) -> None:
        shoots: bool = carried and rules.target == "one"
        self.name = name
        self.shoots = shoots
        self.burns: bool = carried and rules.target == "section"
        self.dice: i64 = rules.dice
        self.kill_score: i64 = rules.kill_score
        self.range: i64 = _or(rules.range, ENDLESS)
        self.ap: i64 = rules.ap
        self.ammo: i64 = _or(rules.ammo, ENDLESS) if carried else 0
        self.sustained_fire: i64 = rules.sustained_fire
        self.sustained_step: i64 = rules.sustained_step
        self.move_and_shoot: bool = carried and rules.move_and_shoot
        self.overwatch: bool = shoots and side == MARINES and rules.overwatch
        self.overwatch_range: i64 = min(_or(rules.overwatch_range, ENDLESS), _or(rules.range, ENDLESS))
        self.jams: bool = rules.jams
        self.self_destruct: bool = carried and rules.self_destruct
        self.empty_ends_overwatch: bool = rules.empty_ends_overwatch
        self.reloads: i64 = rules.reloads if carried and rules.ammo is not None else 0
        self.reload_ap: i64 = rules.reload_ap
        self.bursts_after: i64 = _or(rules.bursts_after, ENDLESS) if shoots else ENDLESS
        self.burst_kills = vec[i64]([rules.burst_kills_marine, rules.burst_kills_stealer])  # by side
        self.full_auto: bool = shoots and rules.full_auto
        self.full_auto_ap: i64 = rules.full_auto_ap
        self.full_auto_rounds: i64 = rules.full_auto_rounds
        self.full_auto_score: i64 = rules.full_auto_score


@final
class Kind:
    """`rules` is a `ruleset.UnitKind`. `step_costs` go by the eighths of a turn from the piece's facing."""

    def __init__(self, number: i64, name: str, rules: Any, side: i64, weapon: Weapon) -> None:
        is_ambush: bool = rules.ambush and name != "blip"
        is_blip = name == "blip" or is_ambush
        front = _or(rules.forward, NEVER)
        flank = front if is_blip else _or(rules.sideways, NEVER)
        back = front if is_blip else _or(rules.backward, NEVER)
        self.number = number
        self.name = name
        self.side = side
        self.is_blip = is_blip  # an ambush counter is one too
        self.is_ambush = is_ambush
        self.ap: i64 = rules.ap
        self.step_costs: Final = vec[i64]([front, front, flank, back, back, back, flank, front])
        self.turn: i64 = rules.turn
        self.about_turn: i64 = rules.about_turn
        self.combat_dice: i64 = rules.combat_dice
        self.combat_bonus: i64 = rules.combat_bonus
        self.breaks_door: i64 = rules.breaks_door
        self.leader: bool = rules.leader
        self.weapon: Final = weapon  # the one in hand at the start; see `Piece.weapon`
        self.second_weapon: Weapon | None = None
        self.climb: i64 = NEVER
        self.flank_dice: i64 = _or(rules.flank_dice, rules.combat_dice)
        self.flank_bonus: i64 = _or(rules.flank_bonus, rules.combat_bonus)
        self.cuts_doors: bool = rules.cuts_doors
        self.parries: bool = rules.parries
        self.extra_cp: i64 = rules.extra_cp
        self.psi: i64 = 0 if is_blip else rules.psi
        self.adds_lowest_die: bool = rules.adds_lowest_die
        self.fireproof: bool = rules.fireproof
        self.dice_to_kill: i64 = rules.dice_to_kill


@final
class Numbers:
    """The scenario's single values. `scenario` is a `StealersScenario`, and `ambush` its `Ambush` or the usual."""

    def __init__(self, scenario: Any, ambush: Any) -> None:
        rules, blips = scenario.rules, scenario.blips
        self.fewest_cp: i64 = rules.command_points.min
        self.most_cp: i64 = rules.command_points.max
        self.door: i64 = rules.costs.door
        self.repeated_turn: i64 = rules.costs.repeated_turn
        self.exit: i64 = rules.costs.exit
        self.enter: i64 = rules.costs.enter
        self.convert: i64 = rules.costs.convert
        self.attack: i64 = rules.costs.attack
        self.overwatch: i64 = rules.costs.overwatch
        self.unjam: i64 = rules.costs.unjam
        self.self_destruct: i64 = rules.costs.self_destruct
        self.take: i64 = rules.costs.take
        self.drop: i64 = rules.costs.drop
        self.hand: i64 = rules.costs.hand
        self.guard: i64 = rules.costs.guard
        self.switch: i64 = rules.costs.switch
        self.has_guard: bool = rules.guard
        self.overwatch_sustains: bool = rules.overwatch_sustains
        self.turn_and_shoot: bool = rules.turn_and_shoot
        self.unjam_keeps_overwatch: bool = rules.unjam_keeps_overwatch
        self.jams_clear: bool = rules.jams_clear
        self.redraw_cp: bool = rules.redraw_cp
        self.fire_rolls_again: bool = rules.fire_rolls_again
        self.most_ambushes: i64 = ambush.most
        self.ambush_one_in: i64 = ambush.one_in
        self.ambush_distance: i64 = ambush.distance
        self.max_lurking: i64 = rules.lurking.max_blips
        self.wait_distance: i64 = rules.lurking.wait_distance
        self.clock: i64 = rules.clock.seconds
        self.clock_per_sergeant: i64 = rules.clock.per_sergeant
        self.starting_blips: i64 = blips.start
        self.blips_per_turn: i64 = blips.per_turn
        self.reinforcements: i64 = _or(blips.total, ENDLESS)
        self.put_back: bool = blips.put_back
        self.bag = vec[i64]([blips.bag.get(value, 0) for value in range(int(MAX_VALUE) + 1)])
        self.turn_limit: i64 = scenario.turn_limit
        self.at_turn_limit: i64 = ["marines", "stealers", "draw"].index(scenario.at_turn_limit)


@final
class Entry:
    """S6. `inward` is the facing of a Stealer that comes in."""

    def __init__(self, name: str, square: i64, inward: i64, shut: bool) -> None:
        self.name = name
        self.square = square
        self.inward = inward
        self.shut = shut


@final
class Recruit:
    """A piece of the scenario or of a trigger: on `square`, else lurking at `entry`, else to be deployed in `zone`."""

    def __init__(self, number: i64, kind: Kind, facing: i64) -> None:
        self.number = number
        self.kind = kind
        self.facing = facing
        self.square: i64 = NONE
        self.entry: i64 = NONE
        self.zone = vec[i64]()
        self.zone_name = ""
        self.deployed_by: i64 = MARINES
        self.deploys_at_random = False  # his square is drawn, and `deployed_by` gives only his facing
        self.per_section: i64 = ENDLESS  # S45
        self.ammo: i64 = kind.weapon.ammo
        self.second_ammo: i64 = NONE  # if not the weapon's own
        self.reloads: i64 = kind.weapon.reloads
        self.fired: i64 = 0
        self.psi: i64 = kind.psi
        self.name = ""
        self.squad = ""


@final
class ObjectRules:
    """S38 to S40. `rules` is a scenario's `Object`. With 0 `hits` nothing harms it. It may have no `square` yet."""

    def __init__(self, number: i64, rules: Any, square: i64) -> None:
        self.number = number
        self.id: str = rules.id
        self.title: str = rules.name or rules.id
        self.square = square
        self.carried: bool = rules.carried
        self.portable: bool = rules.portable
        self.hits: i64 = _or(rules.hits, 0)
        self.hits_taken: i64 = rules.hits_taken
        self.toughness: i64 = rules.toughness
        self.wanders: i64 = rules.wanders
        self.blocks: bool = rules.blocks


@final
class Console:
    """S41."""

    def __init__(self, number: i64, square: i64, ap: i64, side: i64, rule: Rule) -> None:
        self.number = number
        self.square = square
        self.ap = ap
        self.side = side
        self.rule = rule


@final
class Slots:
    """Where each measure begins in a tally. A scenario has no measure of what cannot happen in it."""

    def __init__(self, first: dict[str, int]) -> None:
        self.deaths = vec[i64]([first["marine-deaths"], first["stealer-deaths"]])
        self.losses = vec[i64]([first["marine-losses"], first["stealer-losses"]])
        self.traffic: i64 = first["traffic"]
        self.shots: i64 = first["shots"]
        self.conversions: i64 = first["conversions"]
        self.entries: i64 = first["entries"]
        self.entries_blocked: i64 = first["entries-blocked"]
        self.jams: i64 = first["jams"]
        self.survivors: i64 = first["survivors"]
        self.objects_fallen: i64 = first.get("objects-fallen", NONE)
        self.objects_harmed: i64 = first.get("objects-harmed", NONE)
        self.ambushes: i64 = first.get("ambushes", NONE)
        self.climbs: i64 = first.get("climbs", NONE)
        self.consoles: i64 = first.get("consoles", NONE)


@final
class Tables:
    def __init__(
        self, board: Board, numbers: Numbers, kinds: list[Kind], blip: Kind, hidden: Kind, slots: Slots
    ) -> None:
        self.board: Final = board
        self.numbers: Final = numbers
        self.kinds: Final = kinds
        self.blip: Final = blip
        self.hidden: Final = hidden  # what blips convert to
        self.slots: Final = slots
        self.entries: list[Entry] = []
        # For each square, a bit for each facing in which a Marine can leave from it.
        self.exits: Final = vec[i64]([0] * (board.size + 1))
        self.recruits: list[Recruit] = []
        self.recruited: list[Kind] = []  # by `Recruit.number`, with those that triggers bring
        self.triggers = Triggers([], [], 0, [])
        self.ambush: Kind | None = None  # the kind of the counters that are laid, if any are
        self.objects: list[ObjectRules] = []
        self.consoles: Final[list[Console]] = []
        self.locked = vec[i64]()  # the doors that start so
        self.locked_exits = vec[i64]()
        self.has_blockers = False  # some object blocks
        self.has_equipment = False  # some verb of S32 to S47 may be legal
