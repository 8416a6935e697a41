"""From the names and squares in a scenario to the numbers that the rules use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.board import NONE, Board
from engine.stealers.rules.tables import SIDE_IDS, Kind, Recruit
from engine.stealers.rules.triggers import Selection
from engine.stealers.scenario.squares import FACINGS, Facing, SideId, Square


@dataclass(frozen=True)
class Lookup:
    board: Board
    kinds: Mapping[str, Kind]
    entries: Sequence[str]
    regions: Mapping[str, Sequence[Square]]
    preset_values: list[int] = field(default_factory=list)  # of the recruits made so far

    def squares(self, squares: Iterable[Square]) -> list[i64]:
        """Those that are floor, in reading order."""
        return sorted({self.board.numbers[square] for square in squares if square in self.board.numbers})

    def region(self, name: str) -> vec[i64]:
        """1 for each square of the board that is in it."""
        inside = vec[i64]([0] * (self.board.size + 1))
        for square in self.squares(self.regions[name]):
            inside[square] = 1
        return inside

    def selection(self, side: SideId | None, kind: str | None, armed: bool, region: str | None) -> Selection:
        side_number = SIDE_IDS.index(side) if side else self.kinds[kind].side if kind else NONE
        inside = self.region(region) if region else vec[i64]()
        return Selection(side_number, self.kinds[kind].number if kind else NONE, armed, inside)

    def recruit(self, kind: str, facing: Facing, value: int | None, at: Square | None, entry: str | None) -> Recruit:
        recruit = Recruit(len(self.preset_values), self.kinds[kind], FACINGS.index(facing))
        self.preset_values.append(value or 0)
        if entry is not None:
            recruit.entry = self.entries.index(entry)
        elif at is not None:
            recruit.square = self.board.numbers[at]
        return recruit
