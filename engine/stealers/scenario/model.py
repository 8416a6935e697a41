"""A Stealers scenario. What is only an error of the design, such as two pieces on a square, still loads."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field, field_validator

from engine.core.expansion import triggers_of
from engine.core.model import AlwaysWritten, Id, Model, Name, Ref, Scenario, Secret, Sourced, Text, Word
from engine.core.stages import MAX_STAGES, MAX_STEPS, RetestTriggers
from engine.stealers.scenario.objectives import BringIn, Trigger
from engine.stealers.scenario.ruleset import Rules
from engine.stealers.scenario.squares import (
    CLOSED_DOOR,
    FLOOR,
    MAX_FLOOR,
    MAX_PIECES,
    MAX_SIDE,
    OPEN_DOOR,
    WALL,
    Facing,
    SideId,
    Square,
)
from engine.stealers.scenario.templates import AnyProviso, Stage

Squares = Annotated[tuple[Square, ...], Field(max_length=MAX_SIDE * MAX_SIDE)]
BlipValue = Annotated[int, Field(ge=0, le=9)]  # 0 is a decoy
Ladder = tuple[Square, Square]
Marking = Literal["circle", "square", "diamond", "cross", "star", "bar", "triangle", "chevron"]
MARKINGS: tuple[Marking, ...] = get_args(Marking)
MAX_SQUADS = 200
MAX_OBJECTS = 500
MAX_LADDERS = 200


class Entry(Model):
    id: Id = Field(title="Name")
    at: Square = Field(title="Entry square")
    side: Facing = Field(title="Lurking area lies to the")
    shut: bool = Field(
        default=False,
        title="Starts shut",
        description="Until a trigger opens it, it takes no blip and nothing enters by it.",
    )


class Exit(Model):
    at: Square = Field(title="Exit square")
    side: Facing = Field(title="The way out lies to the")
    locked: bool = Field(default=False, title="Starts locked", description="Until an objective unlocks it.")


class Squad(Model):
    name: Name = Field(title="Name")
    marking: Marking = Field(default="circle", title="Marking", description="The badge on its Marines' counters.")


class Piece(Model):
    """It stands `at` a square; failing that it lurks at an `entry`, or is a Marine to be deployed in a `zone` (S7)."""

    kind: Annotated[Word, Ref("kind")] = Field(title="Kind")
    at: Square | None = Field(default=None, title="Square")
    facing: Facing = Field(default="N", title="Facing")
    value: Annotated[BlipValue | None, Secret("stealers")] = Field(
        default=None, title="A blip's value", description="0 is a decoy. Leave it empty to draw one."
    )
    entry: Annotated[Id | None, Ref("entry")] = Field(default=None, title="Lurks at")
    zone: Annotated[Name | None, Ref("zone")] = Field(default=None, title="Deploys in")
    deployed_by: SideId | Literal["random"] = Field(
        default="marines", title="Deployed by", description="At random, his square is drawn and the Marines face him."
    )
    ammo: int | None = Field(
        default=None, ge=0, le=999, title="Ammunition", description="Leave it empty for the weapon's own."
    )
    second_ammo: int | None = Field(default=None, ge=0, le=999, title="Second weapon's ammunition")
    reloads: int | None = Field(default=None, ge=0, le=99, title="Reloads left", description="For the first weapon.")
    fired: int = Field(
        default=0, ge=0, le=9999, title="Rounds fired already", description="They count towards a burst."
    )
    psi: int | None = Field(default=None, ge=0, le=99, title="Psi", description="Leave it empty for the kind's own.")
    name: str = Field(default="", max_length=60, title="Name", description="What the log and objectives call it.")
    squad: Annotated[Name | None, Ref("squad")] = Field(default=None, title="Squad")


class Region(Model):
    """Named squares: a place for objectives to refer to, or a deployment zone."""

    name: Name = Field(title="Name")
    squares: Squares = Field(default=(), title="Squares")


class Zone(Region):
    per_section: Annotated[int | None, Sourced("S45", "port")] = Field(
        default=None, ge=1, le=99, title="Marines in each section", description="At most. Leave it empty for no limit."
    )


class Object(Model):
    """Something to carry, guard, destroy or hide behind (S38 to S40)."""

    id: Id = Field(title="Name", description="One word, for moves and objectives.")
    name: str = Field(default="", max_length=60, title="Called", description="What the log calls it, if not its name.")
    at: Square | None = Field(default=None, title="Square", description="Leave it empty until a trigger places it.")
    portable: bool = Field(default=True, title="Can be carried")
    carried: bool = Field(default=False, title="Starts carried", description="By the Marine on its square.")
    hits: int | None = Field(default=None, ge=1, le=99, title="Hits", description="Leave it empty if nothing harms it.")
    hits_taken: int = Field(default=0, ge=0, le=98, title="Hits taken already")
    toughness: int = Field(default=6, ge=1, le=20, title="Toughness", description="The close-combat score for a hit.")
    wanders: int = Field(default=0, ge=0, le=99, title="Wanders", description="Steps a turn, while loose and unharmed.")
    blocks: bool = Field(default=False, title="Blocks", description="It is a wall for steps, sight and fire.")


class Ambush(Model):
    label: ClassVar[str] = "Laid each turn"
    most: int = Field(default=2, ge=0, le=99, title="Counters at most", description="On the board at once.")
    one_in: int = Field(default=3, ge=1, le=99, title="One is real in")
    distance: int = Field(default=6, ge=0, le=256, title="Farther from each Marine than", description="In steps.")


class Label(Model):
    """Words on the map. They may stand on a wall."""

    text: str = Field(max_length=200, title="Text")
    at: Square = Field(title="Square")


class Blips(Model):
    start: Annotated[int, AlwaysWritten(), Sourced("S7", "house")] = Field(
        default=0, ge=0, le=99, title="At the start", description="Placed at entry points during set-up."
    )
    per_turn: Annotated[int, AlwaysWritten(), Sourced("S7", "house")] = Field(default=1, ge=0, le=99, title="Each turn")
    bag: Annotated[dict[BlipValue, Annotated[int, Field(ge=0, le=999)]], AlwaysWritten(), Sourced("S13", "port")] = (
        Field(
            default_factory=lambda: {1: 8, 2: 4, 3: 9},
            title="The bag",
            description="How many blips of each value. 0 is a decoy.",
        )
    )
    put_back: Annotated[bool, Sourced("S13", "port")] = Field(
        default=True, title="Draw with replacement", description="Without it, reinforcements end when the bag is empty."
    )
    total: Annotated[int | None, Sourced("S13", "house")] = Field(
        default=None,
        ge=0,
        le=9999,
        title="Reinforcements in all",
        description="Starting blips do not count. Leave it empty for no limit.",
    )
    become: Annotated[Word, Ref("kind"), Sourced("S13", "manual")] = Field(default="stealer", title="Blips hide")


class Briefing(Model):
    marines: Annotated[Text, Secret("marines")] = Field(default="", title="For the Marines")
    stealers: Annotated[Text, Secret("stealers")] = Field(default="", title="For the Stealers")


class StealersScenario(Scenario):
    game: Literal["stealers"] = "stealers"
    briefing: Briefing = Field(default=Briefing(), title="Briefing")
    rows: Annotated[tuple[str, ...], AlwaysWritten()] = Field(max_length=MAX_SIDE, title="Board")
    sections: tuple[Squares, ...] = Field(default=(), max_length=MAX_FLOOR, title="Sections")
    entries: Annotated[tuple[Entry, ...], AlwaysWritten()] = Field(default=(), max_length=1000, title="Entry points")
    exits: Annotated[tuple[Exit, ...], AlwaysWritten()] = Field(default=(), max_length=1000, title="Exits")
    regions: tuple[Region, ...] = Field(default=(), max_length=1000, title="Regions")
    zones: tuple[Zone, ...] = Field(default=(), max_length=1000, title="Deployment zones")
    labels: tuple[Label, ...] = Field(default=(), max_length=1000, title="Labels")
    objects: tuple[Object, ...] = Field(default=(), max_length=MAX_OBJECTS, title="Objects")
    ladders: tuple[Ladder, ...] = Field(default=(), max_length=MAX_LADDERS, title="Ladders")
    locked_doors: tuple[Square, ...] = Field(default=(), max_length=MAX_FLOOR, title="Locked doors")
    squads: tuple[Squad, ...] = Field(default=(), max_length=MAX_SQUADS, title="Squads")
    pieces: Annotated[tuple[Piece, ...], AlwaysWritten()] = Field(default=(), max_length=MAX_PIECES, title="Pieces")
    blips: Annotated[Blips, AlwaysWritten()] = Field(default=Blips(), title="Blips")
    ambush: Annotated[Ambush | None, Sourced("S43", "port")] = Field(
        default=None, title="Ambush counters", description="One is laid after each Stealers' phase."
    )
    stages: tuple[Stage, ...] = Field(default=(), max_length=MAX_STAGES, title="Stages")
    throughout: tuple[AnyProviso, ...] = Field(default=(), max_length=MAX_STEPS, title="Throughout")
    objectives: tuple[Trigger, ...] = Field(default=(), max_length=1000, title="Objectives")
    retest_triggers: RetestTriggers = True
    turn_limit: Annotated[int, AlwaysWritten(), Sourced("S7", "house")] = Field(
        default=30, ge=1, le=9999, title="Turn limit"
    )
    at_turn_limit: Annotated[Literal["draw", "marines", "stealers"], Sourced("S7", "house")] = Field(
        default="draw", title="At the turn limit", description="Who wins a game that is undecided by then."
    )
    rules: Rules = Field(default=Rules(), title="Rules")

    @field_validator("rows")
    @classmethod
    def _rows_fit(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        for y, row in enumerate(rows):
            if len(row) > MAX_SIDE:
                raise ValueError(f"row {y} has {len(row):,} squares, and the limit is {MAX_SIDE}")
            for x, tile in enumerate(row):
                if tile not in (WALL, FLOOR, CLOSED_DOOR, OPEN_DOOR):
                    raise ValueError(f"square {x},{y} is {tile!r}; use # (wall), . (floor), + or / (closed, open door)")
        floor = sum(len(row) - row.count(WALL) for row in rows)
        if floor > MAX_FLOOR:
            raise ValueError(f"the board has {floor:,} floor squares, and the limit is {MAX_FLOOR:,}")
        return rows

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def height(self) -> int:
        return len(self.rows)

    def tile(self, square: Square) -> str:
        """All outside the rows is wall."""
        x, y = square
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else WALL

    def floor(self) -> Iterator[Square]:
        """Every square that is not wall, doors included, in reading order."""
        return ((x, y) for y, row in enumerate(self.rows) for x, tile in enumerate(row) if tile != WALL)

    def arrivals(self) -> list[BringIn]:
        """What triggers and steps bring in."""
        effects = [effect for trigger in self.objectives for effect in trigger.effects]
        effects += [effect for stage in self.stages for step in stage.steps for effect in step.effects]
        return [effect for effect in effects if isinstance(effect, BringIn)]

    def named_pieces(self) -> list[Piece | BringIn]:
        """Those that an objective can name, with those that triggers bring. A blip's name ends when it converts."""
        pieces: list[Piece | BringIn] = [*self.pieces, *self.arrivals()]
        return [piece for piece in pieces if piece.name and not self.rules.is_blip(piece.kind)]

    def consoles(self) -> list[Trigger]:
        """S41: the designer's own, then those of the stages."""
        triggers = (trigger for trigger in triggers_of(self) if isinstance(trigger, Trigger))
        return [trigger for trigger in triggers if trigger.when == "use" and trigger.at is not None]

    def marking_of(self, squad: str | None) -> Marking | None:
        return next((known.marking for known in self.squads if known.name == squad), None)

    def doors(self) -> Iterator[Square]:
        return (square for square in self.floor() if self.tile(square) != FLOOR)
