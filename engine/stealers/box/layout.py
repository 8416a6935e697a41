"""Lays a map from a box: an exact cover of its floor by tiles.

Since tiles join only at their open ends, each room, junction and bend can be only one tile, which also takes the first
square of each way out. What lies between is straight corridor, the only choice to search. Where no kind of tile fits,
as when two junctions want the same square, the place becomes one special tile, to be cut from card.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.core.text import listed
from engine.stealers.box.straights import LENGTHS, Corridor, Filling, fill, stock_of
from engine.stealers.box.tiles import KINDS, STRAIGHTS, Box, TileId, TileKind, shape_of
from engine.stealers.edits.geometry import parts_of
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import division_of
from engine.stealers.scenario.squares import AHEAD, Square, reading_order

_SPECIAL = TileKind("special tile", "special tiles", ())
_DOOR = TileKind("door", "doors", ())
_BY_SHAPE = {shape_of(kind.squares): tile for tile, kind in KINDS.items() if tile not in LENGTHS}
_LARGEST = max(len(kind.squares) for kind in KINDS.values())


@dataclass(frozen=True)
class Tile:
    """`kind` is None for a special tile. A tile that is `short` is not in the box."""

    kind: TileId | None
    squares: tuple[Square, ...]
    short: bool = False


@dataclass(frozen=True)
class Layout:
    """`proved` is False if the search gave up, so that another layout may lack fewer straights."""

    tiles: tuple[Tile, ...]
    doors: int
    short_doors: tuple[Square, ...]
    proved: bool

    @property
    def short(self) -> dict[str, int]:
        """How many are lacking of each kind of tile, of `special` tiles and of `doors`."""
        lacking: Counter[str] = Counter(tile.kind or "special" for tile in self.tiles if tile.short)
        lacking["doors"] = len(self.short_doors)
        return {name: lacking[name] for name in (*KINDS, "special", "doors") if lacking[name]}

    @property
    def fits(self) -> bool | None:
        """None if the search could not tell."""
        if not self.short:
            return True
        return False if self.proved or not set(self.short) <= set(LENGTHS) else None

    @property
    def lacking(self) -> str:
        """What is short, in words."""
        kinds = {**{str(tile): kind for tile, kind in KINDS.items()}, "special": _SPECIAL, "doors": _DOOR}
        return listed([kinds[name].counted(count) for name, count in self.short.items()])

    @property
    def sentence(self) -> str:
        if self.fits:
            return f"It can be laid from your box, with {self._amounts()}."
        if self.fits is None:
            return f"The search could not tell whether it can be laid. Its best layout is short of {self.lacking}."
        return f"Your box is short of {self.lacking}." + ("" if self.proved else " Fewer straights may do.")

    def _amounts(self) -> str:
        return f"{len(self.tiles)} tile{'s' * (len(self.tiles) != 1)} and {_DOOR.counted(self.doors)}"


def lay_out(scenario: Scenario, box: Box) -> Layout:
    """One way to lay the map with the fewest tiles short. It keeps to the scenario's sections where it can."""
    if not isinstance(scenario, StealersScenario):
        raise DeckplanError("only a Stealers map is laid from tiles")
    table = _Table(scenario, box)
    proved = table.lay()
    doors = tuple(scenario.doors())
    return Layout(table.tiles(), len(doors), doors[box.doors :], proved)


def fits(scenario: Scenario, box: Box) -> bool:
    """Whether a way to lay it was found."""
    return lay_out(scenario, box).fits is True


def stays_within(box: Box, scenario: Scenario) -> Callable[[Scenario], bool]:
    """A test for edits of `scenario`: they must fit the box, or if it does not, be short of no more than it is."""

    def shortage(edited: Scenario) -> tuple[int, int, int]:
        layout = lay_out(edited, box)
        lacking = [len(tile.squares) for tile in layout.tiles if tile.short]
        return len(lacking), sum(lacking), len(layout.short_doors)

    allowed = shortage(scenario)
    return lambda edited: all(now <= before for now, before in zip(shortage(edited), allowed, strict=True))


def with_tiles_as_sections(scenario: StealersScenario, layout: Layout) -> StealersScenario:
    return scenario.replace(sections=tuple(tile.squares for tile in layout.tiles))


def follows_sections(scenario: StealersScenario, layout: Layout) -> bool:
    return {tile.squares for tile in layout.tiles} == set(division_of(scenario).sections)


class _Table:
    """The layout while it is being made."""

    def __init__(self, scenario: StealersScenario, box: Box) -> None:
        self.scenario = scenario
        self.floor = set(scenario.floor())
        self.open_ends = {entry.at for entry in scenario.entries} | {way.at for way in scenario.exits}
        self.left = Counter(box.tiles)
        self.laid: list[tuple[TileId | None, list[Square]]] = []
        self.box = box

    def lay(self) -> bool:
        """Returns whether the straights are proved to be the best."""
        self.laid = [(_kind_of(squares, claims), squares) for squares, claims in self._forced()]
        owners = {square: index for index, (_, squares) in enumerate(self.laid) for square in squares}
        runs = [sorted(part) for part in parts_of(self.floor - owners.keys())]
        singles = [run[0] for run in runs if len(run) == 1]
        # Those beside a special tile come last, since it can take them in at no cost.
        for square in sorted(singles, key=lambda square: any(self._is_special(owners[n]) for n in self._ways(square))):
            self._lay_single(square, [owners[way] for way in self._ways(square)])
        runs = [run for run in runs if len(run) > 1]
        fillings, proved = fill(list(map(self._corridor, runs)), stock_of(Box(tiles=dict(self.left))))
        for run, filling in zip(runs, fillings, strict=True):
            self._lay_run(run, filling)
        return proved

    def tiles(self) -> tuple[Tile, ...]:
        """In reading order. The box gives what it has to the first of each kind."""
        placed = [(kind, tuple(sorted(squares, key=reading_order))) for kind, squares in self.laid]
        used: Counter[TileId | None] = Counter()
        tiles = []
        for kind, squares in sorted(placed, key=lambda tile: reading_order(tile[1][0])):
            used[kind] += 1
            tiles.append(Tile(kind, squares, kind is None or used[kind] > self.box.count(kind)))
        return tuple(tiles)

    def _ways(self, square: Square) -> list[Square]:
        x, y = square
        return [(x + dx, y + dy) for dx, dy in AHEAD.values() if (x + dx, y + dy) in self.floor]

    def _is_special(self, index: int) -> bool:
        return self.laid[index][0] is None

    def _is_closed_end(self, square: Square) -> bool:
        return len(self._ways(square)) < 2 and square not in self.open_ends

    def _centres(self) -> Iterator[list[Square]]:
        """Each room, and each square at which corridors meet or bend."""
        blocks = ([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] for x, y in self.floor)
        rooms = {square for block in blocks if self.floor.issuperset(block) for square in block}
        yield from parts_of(rooms)
        for square in sorted(self.floor - rooms):
            ways = self._ways(square)
            if len({x for x, _ in ways}) > 1 and len({y for _, y in ways}) > 1:
                yield [square]

    def _forced(self) -> list[tuple[list[Square], int]]:
        """The squares that centres claim, joined where claims overlap, each with its number of centres."""
        claims = [{*centre, *(way for square in centre for way in self._ways(square))} for centre in self._centres()]
        claimants: dict[Square, list[int]] = {}
        for index, claim in enumerate(claims):
            for square in claim:
                claimants.setdefault(square, []).append(index)
        groups, seen = [], set()
        for first in range(len(claims)):
            if first in seen:
                continue
            seen.add(first)
            group = [first]
            for index in group:
                rivals = {rival for square in claims[index] for rival in claimants[square]} - seen
                seen |= rivals
                group.extend(rivals)
            groups.append((sorted({square for index in group for square in claims[index]}), len(group)))
        return groups

    def _lay_single(self, square: Square, neighbours: Sequence[int]) -> None:
        """A single square is never asked for: unless the box has one, it becomes part of a special tile."""
        kinds: list[TileId] = ["dead-end", "straight-1"] if self._is_closed_end(square) else ["straight-1"]
        if kind := next((kind for kind in kinds if self.left[kind]), None):
            self.left[kind] -= 1
            self.laid.append((kind, [square]))
        elif neighbours:
            host = min(neighbours, key=lambda index: (not self._is_special(index), len(self.laid[index][1])))
            self.laid[host] = (None, [*self.laid[host][1], square])
        else:
            self.laid.append((None, [square]))

    def _section_lengths(self, run: Sequence[Square]) -> tuple[int, ...]:
        return tuple(len(list(part)) for _, part in groupby(run, division_of(self.scenario).numbers.get))

    def _corridor(self, run: Sequence[Square]) -> Corridor:
        return Corridor(len(run), sum(map(self._is_closed_end, (run[0], run[-1]))), self._section_lengths(run))

    def _lay_run(self, run: list[Square], filling: Filling) -> None:
        kinds = [*filling.from_stock(), *(STRAIGHTS[length] for length in filling.missing)]
        for end in (0, -1):
            if "dead-end" in kinds and self._is_closed_end(run[end]):
                kinds.remove("dead-end")
                self.laid.append(("dead-end", [run.pop(end)]))
        lengths = [LENGTHS[kind] for kind in kinds]
        if sorted(sections := self._section_lengths(run)) == sorted(lengths):
            lengths = list(sections)
        for length in lengths:
            self.laid.append((STRAIGHTS[length], run[:length]))
            del run[:length]


def _kind_of(squares: Sequence[Square], centres: int) -> TileId | None:
    return _BY_SHAPE.get(shape_of(squares)) if centres == 1 and len(squares) <= _LARGEST else None
