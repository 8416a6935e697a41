"""A ship's floor plan, and what the lab notes of a game as each turn begins."""

from engine.core.observer import Doing, FloorPlan, Observer
from engine.core.runtime.state import State
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ABOARD
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.wording import person_title


def floor_plan(scenario: Scenario) -> FloorPlan:
    numbers = {room.id: number for number, room in enumerate(scenario.rooms)}
    links: list[tuple[int, int]] = []
    ducts: list[tuple[int, int]] = []
    for one, linked in ship.neighbours(scenario).items():
        for other, kind in linked.items():
            (links if kind in (*ship.DOORS, "crawlway") else ducts).append((numbers[one], numbers[other]))
    return FloorPlan([(room.id,) for room in scenario.rooms], links, ducts)


class IntruderObserver(Observer):
    def __init__(self, scenario: Scenario) -> None:
        self.pieces = tuple(person_title(scenario.rules, member) for member in scenario.crew)
        self._rooms = [room.id for room in scenario.rooms]
        self._workshops = {number for number, room in enumerate(scenario.rooms) if room.kind == "workshop"}

    def standing(self, state: State) -> tuple[int, ...]:
        assert isinstance(state, GameState)
        position = state.position
        beaten = position.killed + position.frozen
        return position.deaths, position.stage, position.intruders - beaten, beaten, position.countdown

    def doings(self, state: State) -> tuple[Doing, ...]:
        """One who stays in a room has something to do if his items change, or if he is in a workshop that works."""
        assert isinstance(state, GameState)
        position = state.position
        work = len(position.work)
        return tuple(
            (self._rooms[member.room], hash((member.load, member.small, work * (member.room in self._workshops))))
            if member.status == ABOARD
            else None
            for member in position.crew[: len(self.pieces)]
        )
