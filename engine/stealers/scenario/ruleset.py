"""Every number of the Stealers rules, with its default and where that comes from."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.model import Defines, Model, Ref, Sourced, Word
from engine.stealers.scenario.squares import SideId

BLIP = "blip"

Points = Annotated[int, Field(ge=0, le=99)]
# What can be done over and over costs at least 1, so that a piece cannot act for ever.
Cost = Annotated[int, Field(ge=1, le=99)]
Dice = Annotated[int, Field(ge=1, le=12)]
Score = Annotated[int, Field(ge=1, le=20)]
Distance = Annotated[int, Field(ge=1, le=256)]


class Weapon(Model):
    """A new weapon begins as a bolter."""

    target: Annotated[Literal["one", "section"], Sourced("S27", "manual")] = Field(
        default="one", title="Hits", description="One Stealer or door, or every piece in a section, which then burns."
    )
    dice: Annotated[Dice, Sourced("S22", "manual")] = Field(
        default=2, title="Dice", description="Rolled for each target."
    )
    kill_score: Annotated[Score, Sourced("S22", "manual")] = Field(
        default=6, title="Kills on", description="The score that any one die needs."
    )
    range: Annotated[Distance | None, Sourced("S22", "manual")] = Field(
        default=None, title="Range", description="In squares. Leave it empty for any range."
    )
    ap: Annotated[Cost, Sourced("S22", "manual")] = Field(default=1, title="AP a shot")
    ammo: Annotated[Annotated[int, Field(ge=0, le=999)] | None, Sourced("S27", "manual")] = Field(
        default=None,
        title="Ammunition",
        description="Shots in a game, free ones included. Leave it empty for no limit.",
    )
    sustained_fire: Annotated[int, Sourced("S23", "manual")] = Field(
        default=3,
        ge=0,
        le=19,
        title="Sustained fire, at most",
        description="The largest bonus that misses can build up.",
    )
    sustained_step: Annotated[int, Sourced("S23", "manual")] = Field(
        default=1, ge=0, le=19, title="Sustained fire, a miss", description="What each paid miss adds to the next shot."
    )
    move_and_shoot: Annotated[bool, Sourced("S24", "manual")] = Field(
        default=True, title="Move and shoot", description="A shot that directly follows a step is free."
    )
    overwatch: Annotated[bool, Sourced("S25", "manual")] = Field(
        default=True, title="Can go on overwatch", description="Only a Marine's weapon that hits one target can."
    )
    overwatch_range: Annotated[Distance, Sourced("S25", "manual")] = Field(default=12, title="Overwatch range")
    jams: Annotated[bool, Sourced("S25", "manual")] = Field(
        default=True, title="Jams", description="On overwatch, any double jams it."
    )
    self_destruct: Annotated[bool, Sourced("S28", "manual")] = Field(
        default=False, title="Can self-destruct", description="With a shot left, it can destroy all in its own section."
    )


class UnitKind(Model):
    """A new kind begins as a Marine. Of the kind `blip` only `ap` and `forward` count: it has no facing."""

    side: SideId = Field(default="marines", title="Side")
    ap: Annotated[Points, Sourced("S11", "manual")] = Field(default=4, title="Action points")
    forward: Annotated[Cost | None, Sourced("S11", "manual")] = Field(
        default=1, title="Step forward", description="AP for one of the front three squares, or any step of a blip."
    )
    sideways: Annotated[Cost | None, Sourced("S11", "manual")] = Field(
        default=None, title="Step sideways", description="Leave it empty for never."
    )
    backward: Annotated[Cost | None, Sourced("S11", "manual")] = Field(
        default=2, title="Step back", description="AP for one of the back three squares. Leave it empty for never."
    )
    turn: Annotated[Points, Sourced("S11", "manual")] = Field(default=1, title="Turn 90°")
    about_turn: Annotated[Points, Sourced("S11", "manual")] = Field(default=2, title="Turn 180°")
    combat_dice: Annotated[Dice, Sourced("S21", "manual")] = Field(default=1, title="Close-combat dice")
    combat_bonus: Annotated[int, Sourced("S21", "manual")] = Field(default=0, ge=-9, le=9, title="Close-combat bonus")
    breaks_door: Annotated[Score, Sourced("S21", "manual")] = Field(
        default=6, title="Breaks a door on", description="The close-combat score that it needs. With 1 it never fails."
    )
    weapon: Annotated[Word | None, Ref("weapon"), Sourced("S22", "manual")] = Field(default="bolter", title="Weapon")
    leader: Annotated[bool, Sourced("S10", "manual")] = Field(
        default=False, title="Counts as a sergeant", description="While he lives, the Marines' clock runs longer."
    )


WEAPONS = {
    "bolter": Weapon(),
    "flamer": Weapon(
        target="section",
        dice=1,
        kill_score=2,
        range=12,
        ap=2,
        ammo=6,
        sustained_fire=0,
        move_and_shoot=False,
        overwatch=False,
        jams=False,
        self_destruct=True,
    ),
}

KINDS = {
    "marine": UnitKind(),
    "sergeant": UnitKind(combat_bonus=1, leader=True),
    "flamer": UnitKind(weapon="flamer"),
    "stealer": UnitKind(side="stealers", ap=6, sideways=2, turn=0, about_turn=1, combat_dice=3, weapon=None),
    BLIP: UnitKind(side="stealers", ap=6, sideways=1, backward=1, turn=0, about_turn=0, weapon=None),
}


class CommandPoints(Model):
    min: Points = Field(
        default=1, title="Fewest", description="The Marines draw from the fewest to the most each turn."
    )
    max: Points = Field(default=6, title="Most")


class Clock(Model):
    seconds: int = Field(default=120, ge=1, le=3600, title="Seconds a phase", description="For a human Marine player.")
    per_sergeant: int = Field(default=30, ge=0, le=3600, title="More for each sergeant")


class Lurking(Model):
    max_blips: Annotated[int, Sourced("S14", "manual")] = Field(
        default=3, ge=0, le=99, title="Blips at an entry point", description="Lurking Stealers do not count."
    )
    wait_distance: Annotated[int, Sourced("S15", "manual")] = Field(
        default=6, ge=0, le=256, title="Waits if a Marine is within", description="Steps from the entry square."
    )


class Costs(Model):
    door: Annotated[Cost, Sourced("S11", "manual")] = Field(default=1, title="Open or close a door")
    repeated_turn: Annotated[Cost, Sourced("S12", "manual")] = Field(
        default=1, title="A free turn after a turn", description="What a free turn costs directly after another turn."
    )
    exit: Annotated[Points, Sourced("S6", "house")] = Field(default=1, title="Leave by an exit")
    enter: Annotated[Points, Sourced("S16", "house")] = Field(default=1, title="Enter the board")
    convert: Annotated[Points, Sourced("S18", "manual")] = Field(default=0, title="Convert a blip")
    attack: Annotated[Cost, Sourced("S21", "manual")] = Field(default=1, title="Close combat")
    overwatch: Annotated[Points, Sourced("S25", "manual")] = Field(default=2, title="Go on overwatch")
    unjam: Annotated[Points, Sourced("S26", "manual")] = Field(default=1, title="Clear a jam")
    self_destruct: Annotated[Points, Sourced("S28", "manual")] = Field(default=1, title="Self-destruct")


class Rules(Model):
    command_points: Annotated[CommandPoints, Sourced("S7", "manual")] = Field(
        default=CommandPoints(), title="Command points"
    )
    costs: Costs = Field(default=Costs(), title="Costs in AP")
    lurking: Lurking = Field(default=Lurking(), title="Lurking")
    clock: Annotated[Clock, Sourced("S10", "manual")] = Field(default=Clock(), title="The Marines' clock")
    kinds: Annotated[dict[Word, UnitKind], Defines("kind"), Sourced("S11", "manual")] = Field(
        default_factory=KINDS.copy, max_length=200, title="Unit kinds"
    )
    weapons: Annotated[dict[Word, Weapon], Defines("weapon"), Sourced("S22", "manual")] = Field(
        default_factory=WEAPONS.copy, max_length=200, title="Weapons"
    )

    def side_of(self, kind: str) -> SideId | None:
        """None for a kind that these rules do not have."""
        if kind == BLIP:
            return "stealers"
        return self.kinds[kind].side if kind in self.kinds else None

    def weapon_of(self, kind: str) -> Weapon | None:
        if kind == BLIP or kind not in self.kinds:
            return None
        return self.weapons.get(self.kinds[kind].weapon or "")
