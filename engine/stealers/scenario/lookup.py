"""From the names and squares in a scenario to the numbers that the rules use."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.objectives import Wiring
from engine.stealers.rules.board import NONE, Board
from engine.stealers.rules.tables import MARINES, SIDE_IDS, Kind, Recruit
from engine.stealers.rules.triggers import Selection
from engine.stealers.scenario.squares import FACINGS, Facing, SideId, Square


@dataclass(frozen=True)
class Lookup:
    board: Board
    kinds: Mapping[str, Kind]
    entries: Sequence[str]
    regions: Mapping[str, Sequence[Square]]
    named: Mapping[str, Set[str]]  # the kinds of the pieces that bear each name
    objects: Sequence[str]
    # Of the recruits made so far.
    preset_values: list[int] = field(default_factory=list)
    recruited: list[Kind] = field(default_factory=list)

    def squares(self, squares: Iterable[Square]) -> list[i64]:
        """Those that are floor, in reading order."""
        return sorted({self.board.numbers[square] for square in squares if square in self.board.numbers})

    def region(self, name: str | None) -> vec[i64]:
        """1 for each square of the board that is in it. With no name, it is empty."""
        if not name:
            return vec[i64]()
        inside = vec[i64]([0] * (self.board.size + 1))
        for square in self.squares(self.regions[name]):
            inside[square] = 1
        return inside

    def _side_of(self, kind: str | None, squad: str | None, piece: str | None) -> i64:
        """The side that these imply, or `NONE`."""
        if squad and not kind:
            return MARINES
        sides = {self.kinds[name].side for name in ([kind] if kind else self.named.get(piece or "", ()))}
        return sides.pop() if len(sides) == 1 else NONE

    def selection(
        self,
        side: SideId | None,
        kind: str | None,
        armed: bool,
        region: str | None,
        squad: str | None = None,
        piece: str | None = None,
    ) -> Selection:
        side_number = SIDE_IDS.index(side) if side else self._side_of(kind, squad, piece)
        inside = self.region(region)
        return Selection(
            side_number, self.kinds[kind].number if kind else NONE, armed, inside, squad or "", piece or ""
        )

    def recruit(self, kind: str, facing: Facing, value: int | None, at: Square | None, entry: str | None) -> Recruit:
        recruit = Recruit(len(self.preset_values), self.kinds[kind], FACINGS.index(facing))
        self.preset_values.append(NONE if value is None else value)
        self.recruited.append(recruit.kind)
        if entry is not None:
            recruit.entry = self.entries.index(entry)
        elif at is not None:
            recruit.square = self.board.numbers[at]
        return recruit


def lookup_of(wiring: Wiring) -> Lookup:
    lookup: Lookup = wiring.tables
    return lookup


def board_with_ladders(
    rows: Sequence[str], sections: Iterable[Iterable[Square]], ladders: Iterable[tuple[Square, Square]]
) -> Board:
    """A ladder that ends off the floor is left out: the editor asks about boards that have errors."""
    board = Board(list(rows), [list(section) for section in sections])
    for first, second in ladders:
        if first in board.numbers and second in board.numbers:
            board.add_ladder(board.numbers[first], board.numbers[second])
    return board
