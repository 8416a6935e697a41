"""Ships for Generate, with their objectives and the dials that balance them."""

import random
from typing import ClassVar, NamedTuple

from engine.core.generator import Draft, Generator
from engine.core.model import Model
from engine.core.objectives import Message
from engine.core.paths import with_value
from engine.intruder.generate.ships import crewed_ship
from engine.intruder.generate.stories import ENGINES, SHIPS, STORIES
from engine.intruder.scenario import templates as steps
from engine.intruder.scenario.model import POWERS, Briefing, Item, Room, Scenario

_CREW = {"crew": 6, "skeleton": 4, "full": 9, "armed": 6}
_ARMS: dict[str, tuple[str, ...]] = {"command": ("blaster",), "science": ("dart",), "engineer": ("flamethrower",)}
_COUNTERS = {"small": 6, "medium": 8, "large": 9}
_DEADLINES = (40, 36, 33, 30, 28, 26, 24, 22, *range(20, 5, -1))
_TURNS_TO_COPY = 5
_YOUNG_STAGES = (1, 2, 3)


class _Threat(NamedTuple):
    intruders: int
    stage: int
    blanks: int  # cards of "none" in the deck of powers
    losses: float  # the share of the crew that may die
    grows_on: int = 2  # at the young stages
    points: int = 3  # of each crew member, a turn
    is_plain: bool = False  # it has no powers, and never stows away


_THREATS = (
    _Threat(1, 1, 8, 0.75, grows_on=1, points=4, is_plain=True),
    _Threat(1, 1, 8, 0.75, grows_on=1, is_plain=True),
    _Threat(1, 1, 30, 0.75, grows_on=1),
    _Threat(1, 1, 30, 0.75),
    _Threat(1, 1, 12, 0.75),
    _Threat(1, 1, 5, 0.75),
    _Threat(1, 1, 2, 0.65),
    _Threat(1, 1, 2, 0.5),
    _Threat(1, 1, 0, 0.5),
    _Threat(1, 2, 1, 0.5),
    _Threat(1, 2, 1, 0.35),
    _Threat(2, 1, 1, 0.35),
    _Threat(2, 2, 1, 0.35),
    _Threat(2, 3, 1, 0.35),
    _Threat(3, 3, 1, 0.35),
    _Threat(3, 4, 0, 0.35),
    _Threat(4, 4, 0, 0.25),
    _Threat(4, 5, 0, 0.15),
)


def _steps(objective: str, ship: Scenario, first: Room, second: Room) -> list[steps.Step]:
    match objective:
        case "capture":
            return [steps.TakeItAlive()]
        case "repair":
            engines = next(room.id for room in ship.rooms if room.name == ENGINES)
            return [
                steps.Reach(room=first.id, effects=(Message(text="The breakers close."),)),
                steps.HoldRoom(room=engines, turns=2, effects=(Message(text="The engines catch."),)),
                steps.ClearShip(),
            ]
        case "rescue":
            return [steps.Rescue(), steps.ClearShip()]
        case "evacuate":
            return [
                steps.Reach(room=first.id, effects=(Message(text="You have the records."),)),
                steps.HoldRoom(room=second.id, turns=_TURNS_TO_COPY, effects=(Message(text="The copy is made."),)),
                steps.Evacuate(crew=(len(ship.crew) + 1) // 2),
            ]
    return [steps.ClearShip()]


def _threat(threat: _Threat, ship: Scenario) -> dict[str, object]:
    powers = [power for power in POWERS if power != "none" and not threat.is_plain]
    return {
        "pool.intruder": threat.intruders,
        "start_stage": threat.stage,
        **{f"rules.stages.{stage}.grows_on": threat.grows_on for stage in _YOUNG_STAGES},
        "rules.costs.points": threat.points,
        "rules.restrictions.stowaways": not threat.is_plain,
        "powers": [*powers, *["none"] * threat.blanks],
        "throughout.0.deaths": int(len(ship.crew) * threat.losses),
    }


class IntruderGenerator(Generator):
    objectives: ClassVar = {objective: story.label for objective, story in STORIES.items()}
    forces: ClassVar = {
        "crew": "A crew of six",
        "skeleton": "A skeleton crew of four",
        "full": "A full crew of nine",
        "armed": "An armed party of six",
    }

    most_games = 50_000

    def draft(self, seed: int, objective: str, size: str, forces: str, box: Model | None = None) -> Draft:
        luck, story = random.Random(seed), STORIES[objective]
        ship = crewed_ship(luck, size, crew=_CREW[forces], counters=_COUNTERS[size], weapons=6, cages=2)
        if forces == "armed":
            ship = ship.replace(crew=tuple(each.replace(items=_ARMS[each.role]) for each in ship.crew))
        elif objective == "capture":  # not in their hands, or a third of the games would be over by the third turn
            ship = ship.replace(items=(*ship.items, *[Item(kind="dart", room="arms-room")] * len(ship.crew)))
        if objective == "evacuate":  # or a crew that only runs would hardly meet it, and one stowaway roll would decide
            ship = with_value(ship, "rules.stalking.prey", "nearest")
        manned = {each.room for each in ship.crew}
        places = [room for room in ship.rooms if room.kind in ("room", "lab", "workshop") and room.name != ENGINES]
        first, second, *_ = sorted(luck.sample(places, len(places)), key=lambda room: room.id in manned)
        *early, last = _steps(objective, ship, first, second)
        words = {"ship": luck.choice(SHIPS), "first": first.name, "second": second.name}
        ship = ship.replace(
            title=luck.choice(story.titles).format_map(words),
            summary=story.summary.format_map(words),
            briefing=Briefing(crew=story.briefing.format_map(words)),
            stages=tuple(steps.Stage(steps=(step,)) for step in (*early, last.replace(by_turn=_DEADLINES[0]))),
            throughout=(steps.LoseNoMore(),),
        )
        deadlines = [{f"stages.{len(early)}.steps.0.by_turn": turn} for turn in _DEADLINES[1:]]
        return Draft(ship, ([_threat(threat, ship) for threat in _THREATS], deadlines))


GENERATOR = IntruderGenerator()
