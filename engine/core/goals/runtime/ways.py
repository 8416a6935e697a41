"""A side's ways to win as they look now, and how to tell apart those that lead to different places."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, NEVER, TURN
from engine.core.goals.runtime.domain import TURN_END, Domain
from engine.core.goals.runtime.task import Plan, Step
from engine.core.runtime.state import State

# What sets a way apart from others: its steps' `Domain.landmarks`.
Itinerary = frozenset[str]

AS_IT_COMES: Final[Itinerary] = frozenset()  # no raid is chosen beforehand

_FAR_LIKELIER: Final = 3  # times: the planner's rough chances are trusted over so great a change


@final
@dataclass(frozen=True)
class Preference:
    """What trial games have shown to suit a scenario: the first side's way, and both sides' tactics. Both know it."""

    way: Itinerary | None
    underrated: int = 1  # by so many times: the planner thought another way that much likelier at the start
    # Of its steps, each by its trigger's `order`:
    first: tuple[int, ...] = ()  # those that are put before the nearest, where any order will do
    opposed: tuple[int, ...] = ()  # the second side sets out to stop the first of these that is open, as if it won
    splits: bool = False  # the first side works on all that are open at once, and does not keep together
    avoids_alarms: bool = False  # the first side sets off no trigger that brings more enemies, if it need not
    keeps_calm: bool = False  # the first side spends time on what stops a panic
    escorts: bool | None = None  # its spare hands go along on errands. None: only where the bots think it needed
    # Of a piece of the first side on which the game hangs:
    vital_goes_last: bool = False  # it is deployed at the back, and not in the middle
    keeps_order: bool = False  # if it is in front, it stays there and loses no time
    # Where time must pass:
    digs_in: bool = False  # the first side does nothing else meanwhile
    hunts: bool = False  # if that would win, it goes after the kills that would win too
    # Of a place, object or person whose loss would win for the second side:
    guards: bool = True  # the first side keeps someone back for it
    # What the second side goes all out for, whatever chance the planner gives it. None: only the first side's pieces.
    raid: Itinerary | None = AS_IT_COMES

    def rank_of(self, step: Step) -> int:
        trigger = int(step.operator.order)
        return self.first.index(trigger) if trigger in self.first else len(self.first)


NO_PREFERENCE: Final = Preference(None)


@final
class Way:
    """A plan as it looks from the present position.

    `now` holds its ready steps, the most pressing first. `cost` is the time until it is done, `effort` that time less
    any waiting, and `slack` the time to spare, below 0 if it is late.
    It `is_unopposed` if it comes about should nothing change.
    """

    def __init__(self, plan: Plan, deadline: i64) -> None:
        self.plan = plan
        self.now = plan.ready
        self.effort: i64 = 0
        self.cost: i64 = 0
        self.chance: i64 = CERTAIN
        self.deadline = deadline
        self.slack: i64 = NEVER
        self.is_unopposed = True

    def turns_until(self, step: Step, state: State) -> i64:
        """Before a step can count: its own first turn must come, and any wait that it needs be over."""
        wait, turn = i64(0), state.turn
        for earlier in [] if all(atom.holds(state) for atom in step.needs) else self.plan.steps:
            if earlier is step:
                return max(wait, step.first_turn - turn)
            if not earlier.atoms:
                turns_held = earlier.turns_held() - i64(earlier.timing != TURN_END)
                wait = max(wait, earlier.first_turn - turn) + max(turns_held, 0)
        return step.first_turn - turn

    def is_better_than(self, other: "Way") -> bool:
        return self.chance > other.chance or (self.chance == other.chance and self.cost < other.cost)


def _itinerary(way: Way, domain: Domain) -> Itinerary:
    return frozenset([each for step in way.plan.steps for each in domain.landmarks(step.operator.order, step.atoms)])


def raids_to_try(threats: list[Way], domain: Domain) -> list[Itinerary]:
    """Of the second side's ways that begin at a place."""
    at_places = [way for way in threats if any(domain.landmarks(step.operator.order, step.atoms) for step in way.now)]
    return list(dict.fromkeys([_itinerary(way, domain) for way in at_places]))


def raided_way(ways: list[Way], preferred: Preference, domain: Domain) -> Way | None:
    """Of the second side's: the one that it has chosen, or what is left of it."""
    raid = preferred.raid or AS_IT_COMES
    for way in ways if raid else []:
        own = _itinerary(way, domain)
        if own and own <= raid:
            return way
    return None


def is_a_hunt(way: Way, domain: Domain) -> bool:
    """Whether it needs play, but leads to no place."""
    return not way.plan.only_waits and not _itinerary(way, domain)


def wins_by_time_or_kills(ways: list[Way], domain: Domain) -> bool:
    return any(way.plan.only_waits for way in ways) and any(is_a_hunt(way, domain) for way in ways)


def _best_chance(ways: list[Way]) -> int:
    return max([0] + [int(way.chance) for way in ways])


def ways_to_try(ways: list[Way], domain: Domain) -> list[Preference]:
    """One for each itinerary that has any chance, in the order of the ways."""
    found: dict[Itinerary, Preference] = {}
    most = _best_chance(ways)
    for way in ways:
        if way.chance > 0 or not found:
            own = _itinerary(way, domain)
            found.setdefault(own, Preference(own, max(most // max(int(way.chance), 1), 1)))
    return list(found.values())


def put_first(ways: list[Way], preferred: Preference, domain: Domain) -> None:
    """The preferred way, or what is left of it, unless another has grown far likelier or the first wins this turn."""
    wanted, most = preferred.way, _best_chance(ways)
    if wanted is None or ways[0].cost < TURN:
        return
    for way in ways:
        if int(way.chance) * preferred.underrated * _FAR_LIKELIER >= most:
            own = _itinerary(way, domain)
            if own <= wanted and (own or not wanted):
                ways.remove(way)
                ways.insert(0, way)
                return
