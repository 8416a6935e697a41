"""A mission's floor plan, and what the lab notes of a game as each turn begins."""

from engine.core.observer import Doing, FloorPlan, Observer
from engine.core.runtime.state import State
from engine.stealers.edits.removals import piece_title
from engine.stealers.rules.board import NONE
from engine.stealers.rules.state import GameState
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import division_of
from engine.stealers.scenario.squares import place_of

# More shots than this are as good as no limit.
_PLENTY = 10


def floor_plan(scenario: StealersScenario) -> FloorPlan:
    division = division_of(scenario)
    numbers = division.numbers
    pairs = [((x, y), near) for x, y in numbers for near in ((x + 1, y), (x, y + 1))] + list(scenario.ladders)
    links = {(numbers[one], numbers[other]) for one, other in pairs if one in numbers and other in numbers}
    areas = [tuple(map(place_of, section)) for section in division.sections]
    return FloorPlan(areas, sorted(link for link in links if link[0] != link[1]))


class StealersObserver(Observer):
    def __init__(self, scenario: StealersScenario) -> None:
        pieces = scenario.pieces
        self._marines = [index for index, piece in enumerate(pieces) if scenario.rules.side_of(piece.kind) == "marines"]
        self.pieces = tuple(piece_title(scenario, index) for index in self._marines)

    def standing(self, state: State) -> tuple[int, ...]:
        assert isinstance(state, GameState)
        position = state.position
        shots_left = sum(min(marine.ammo, _PLENTY) for marine in position.marines)
        return position.marines_dead(), shots_left, len(position.swarm), len(position.lurkers), position.kills

    def doings(self, state: State) -> tuple[Doing, ...]:
        """A Marine who stands his ground has something to do if shots are fired from his square."""
        assert isinstance(state, GameState) and state.tally is not None
        position, totals, shots = state.position, state.tally.totals, state.slots.shots
        squares = {marine.recruit: marine.square for marine in position.marines}
        return tuple(
            None if square == NONE else (position.board.places[square], totals[shots + square])
            for square in (squares.get(index, NONE) for index in self._marines)
        )
