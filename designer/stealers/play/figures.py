"""The pieces of a position, and the squares around them."""

from dataclasses import dataclass

from engine.stealers.rules.view import PieceView, StealersView
from engine.stealers.scenario.squares import AHEAD, Facing, lurking_place, place_of, square_of


@dataclass(frozen=True)
class Figure:
    """A piece of a position. `handle` is what a move calls it: its square, or a lurker's entry point and place."""

    counter: PieceView
    handle: str

    @property
    def id(self) -> int:
        return self.counter["id"]

    @property
    def lurks(self) -> bool:
        return "#" in self.handle

    @property
    def place(self) -> str:
        return lurking_place(self.handle.partition("#")[0]) if self.lurks else self.handle


def figures_of(position: StealersView) -> list[Figure]:
    figures = [Figure(counter, place) for place, counter in position["pieces"].items()]
    for entry, queue in position["lurking"].items():
        figures += [Figure(counter, f"{entry}#{rank}") for rank, counter in enumerate(queue, 1)]
    return figures


def beside(place: str, facing: Facing) -> str:
    x, y = square_of(place) or (0, 0)
    return place_of((x + AHEAD[facing][0], y + AHEAD[facing][1]))


def distance(first: str, second: str) -> int:
    (x, y), (other_x, other_y) = square_of(first) or (0, 0), square_of(second) or (0, 0)
    return max(abs(x - other_x), abs(y - other_y))
