"""A scenario as flat tables: what is the same in every game, and no secret. `engine.stealers.flatten` fills them in."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.triggers import Triggers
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


@final
class Kind:
    """`rules` is a `ruleset.UnitKind`. `step_costs` go by the eighths of a turn from the piece's facing."""

    def __init__(self, number: i64, name: str, rules: Any, side: i64, weapon: Weapon) -> None:
        is_blip = name == "blip"
        front = _or(rules.forward, NEVER)
        flank = front if is_blip else _or(rules.sideways, NEVER)
        back = front if is_blip else _or(rules.backward, NEVER)
        self.number = number
        self.name = name
        self.side = side
        self.is_blip = is_blip
        self.ap: i64 = rules.ap
        self.step_costs = vec[i64]([front, front, flank, back, back, back, flank, front])
        self.turn: i64 = rules.turn
        self.about_turn: i64 = rules.about_turn
        self.combat_dice: i64 = rules.combat_dice
        self.combat_bonus: i64 = rules.combat_bonus
        self.breaks_door: i64 = rules.breaks_door
        self.leader: bool = rules.leader
        self.weapon = weapon


@final
class Numbers:
    """The scenario's single values. `scenario` is a `StealersScenario`."""

    def __init__(self, scenario: Any) -> None:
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
        self.ammo: i64 = kind.weapon.ammo
        self.name = ""
        self.squad = ""


@final
class Slots:
    """Where each measure begins in a tally."""

    def __init__(self, first: dict[str, int]) -> None:
        self.deaths = vec[i64]([first["marine-deaths"], first["stealer-deaths"]])
        self.losses = vec[i64]([first["marine-losses"], first["stealer-losses"]])
        self.traffic: i64 = first["traffic"]
        self.shots: i64 = first["shots"]
        self.conversions: i64 = first["conversions"]
        self.entries: i64 = first["entries"]
        self.jams: i64 = first["jams"]
        self.survivors: i64 = first["survivors"]


@final
class Tables:
    def __init__(
        self, board: Board, numbers: Numbers, kinds: list[Kind], blip: Kind, hidden: Kind, slots: Slots
    ) -> None:
        self.board = board
        self.numbers = numbers
        self.kinds = kinds
        self.blip = blip
        self.hidden = hidden  # what blips convert to
        self.slots = slots
        self.entries: list[Entry] = []
        # For each square, a bit for each facing in which a Marine can leave from it.
        self.exits = vec[i64]([0] * (board.size + 1))
        self.recruits: list[Recruit] = []
        self.triggers = Triggers([], [], 0, [])
