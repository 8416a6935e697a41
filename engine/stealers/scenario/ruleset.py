"""Every number of the Stealers rules, with its default and where that comes from."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.model import Defines, Model, Ref, Sourced, Word
from engine.stealers.scenario.squares import SideId

BLIP = "blip"
AMBUSH = "ambush"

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
    empty_ends_overwatch: Annotated[bool, Sourced("S32", "house")] = Field(
        default=False, title="Overwatch ends when empty", description="Otherwise he stays on it, should he be rearmed."
    )
    reloads: Annotated[Points, Sourced("S32", "port")] = Field(
        default=0, title="Reloads", description="How often in a game its ammunition can be filled up."
    )
    reload_ap: Annotated[Points, Sourced("S32", "port")] = Field(default=4, title="AP to reload")
    bursts_after: Annotated[Annotated[int, Field(ge=0, le=999)] | None, Sourced("S33", "port")] = Field(
        default=None,
        title="May burst after",
        description="Once it has fired more rounds than this, a triple kills its bearer. Leave it empty for never.",
    )
    burst_kills_stealer: Annotated[Score, Sourced("S33", "port")] = Field(
        default=4, title="A burst kills a Stealer on", description="One die for each adjacent Stealer or blip."
    )
    burst_kills_marine: Annotated[Score, Sourced("S33", "port")] = Field(default=5, title="A burst kills a Marine on")
    full_auto: Annotated[bool, Sourced("S34", "port")] = Field(
        default=False, title="Full auto", description="It can rake every piece and closed door in its fire arc."
    )
    full_auto_ap: Annotated[Cost, Sourced("S34", "port")] = Field(default=2, title="AP for full auto")
    full_auto_rounds: Annotated[Cost, Sourced("S34", "port")] = Field(default=5, title="Rounds for full auto")
    full_auto_score: Annotated[Score, Sourced("S34", "port")] = Field(default=3, title="Full auto kills on")


class UnitKind(Model):
    """A new kind begins as a Marine. Of a blip or an ambush counter only `ap`, `forward` and climbing count."""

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
    second_weapon: Annotated[Word | None, Ref("weapon"), Sourced("S47", "house")] = Field(
        default=None, title="Second weapon", description="He switches between the two. Each has its own ammunition."
    )
    flank_dice: Annotated[Dice | None, Sourced("S37", "port")] = Field(
        default=None, title="Dice if not facing", description="Attacked from the side or behind. Empty for his usual."
    )
    flank_bonus: Annotated[Annotated[int, Field(ge=-9, le=9)] | None, Sourced("S37", "port")] = Field(
        default=None, title="Bonus if not facing", description="Leave it empty for his usual close-combat bonus."
    )
    cuts_doors: Annotated[bool, Sourced("S35", "port")] = Field(
        default=False, title="Cuts through doors", description="His attack breaks a closed door without a roll."
    )
    parries: Annotated[bool, Sourced("S36", "port")] = Field(
        default=False,
        title="Parries",
        description="Losing to an enemy straight ahead, he has its best die rolled again.",
    )
    extra_cp: Annotated[Points, Sourced("S37", "port")] = Field(
        default=0, title="Extra CP", description="Added to each turn's draw while this Marine is on the board."
    )
    psi: Annotated[Points, Sourced("S37", "reported")] = Field(
        default=0, title="Psi", description="Points for the whole game. Each adds 1 to a close-combat score."
    )
    adds_lowest_die: Annotated[bool, Sourced("S37", "reported")] = Field(
        default=False, title="Adds its lowest die", description="Its close-combat score is its highest and lowest dice."
    )
    fireproof: Annotated[bool, Sourced("S37", "reported")] = Field(default=False, title="Fire does not kill it")
    dice_to_kill: Annotated[Dice, Sourced("S37", "reported")] = Field(
        default=1, title="Dice to shoot it", description="How many dice of one shot must reach the weapon's score."
    )
    climbs: Annotated[bool, Sourced("S42", "house")] = Field(default=True, title="Climbs ladders")
    climb: Annotated[Cost | None, Sourced("S42", "reported")] = Field(
        default=None, title="AP to climb", description="Leave it empty for what its side pays."
    )
    ambush: Annotated[bool, Sourced("S43", "port")] = Field(
        default=False, title="Is an ambush counter", description="A blip that may be seen, and may hide nothing."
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
    "cannon": Weapon(
        dice=3, kill_score=5, ammo=10, jams=False, empty_ends_overwatch=True, reloads=1, bursts_after=10, full_auto=True
    ),
}

_SERGEANT = UnitKind(combat_bonus=1, leader=True)
_STEALER = UnitKind(side="stealers", ap=6, sideways=2, turn=0, about_turn=1, combat_dice=3, weapon=None)
_BLIP = UnitKind(side="stealers", ap=6, sideways=1, backward=1, turn=0, about_turn=0, weapon=None)

BASIC_KINDS = {
    "marine": UnitKind(),
    "sergeant": _SERGEANT,
    "flamer": UnitKind(weapon="flamer"),
    "stealer": _STEALER,
    BLIP: _BLIP,
}
# These came with format 2, as did the cannon.
LATER_KINDS = {
    "gunner": UnitKind(weapon="cannon"),
    "chain-fist": UnitKind(cuts_doors=True),
    "sword-sergeant": _SERGEANT.replace(parries=True),
    "claws": UnitKind(weapon=None, combat_dice=2, combat_bonus=2, flank_dice=1, flank_bonus=0),
    "captain": _SERGEANT.replace(parries=True, extra_cp=2),
    "librarian": _SERGEANT.replace(psi=20),
    "brood-lord": _STEALER.replace(adds_lowest_die=True, fireproof=True, dice_to_kill=2),
    AMBUSH: _BLIP.replace(ambush=True),
}
KINDS = BASIC_KINDS | LATER_KINDS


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
    take: Annotated[Cost, Sourced("S38", "port")] = Field(default=1, title="Take an object")
    drop: Annotated[Points, Sourced("S38", "port")] = Field(default=0, title="Drop an object")
    hand: Annotated[Cost, Sourced("S38", "house")] = Field(default=1, title="Hand over an object")
    marine_climb: Annotated[Cost, Sourced("S42", "reported")] = Field(default=2, title="A Marine climbs")
    stealer_climb: Annotated[Cost, Sourced("S42", "reported")] = Field(default=1, title="A Stealer or blip climbs")
    guard: Annotated[Points, Sourced("S44", "reported")] = Field(default=2, title="Go on guard")
    switch: Annotated[Points, Sourced("S47", "house")] = Field(
        default=0, title="Switch weapons", description="Switching straight back costs at least 1."
    )


class Rules(Model):
    command_points: Annotated[CommandPoints, Sourced("S7", "manual")] = Field(
        default=CommandPoints(), title="Command points"
    )
    costs: Costs = Field(default=Costs(), title="Costs in AP")
    lurking: Lurking = Field(default=Lurking(), title="Lurking")
    clock: Annotated[Clock, Sourced("S10", "manual")] = Field(default=Clock(), title="The Marines' clock")
    guard: Annotated[bool, Sourced("S44", "reported")] = Field(
        default=False, title="Guard", description="A Marine on guard who is losing a close combat rolls again."
    )
    alternate_deployment: Annotated[bool, Sourced("S45", "reported")] = Field(
        default=False, title="The sides take turns to deploy", description="The Marine player places the first Marine."
    )
    overwatch_sustains: Annotated[bool, Sourced("S46", "reported")] = Field(
        default=False, title="Sustained fire on overwatch", description="Overwatch shots build the bonus, and get it."
    )
    turn_and_shoot: Annotated[bool, Sourced("S46", "reported")] = Field(
        default=False, title="Turn and shoot", description="A Marine's turn earns the free shot as a step does."
    )
    unjam_keeps_overwatch: Annotated[bool, Sourced("S46", "reported")] = Field(
        default=False, title="Clearing a jam keeps overwatch", description="He fires again once the jam is cleared."
    )
    jams_clear: Annotated[bool, Sourced("S46", "reported")] = Field(default=False, title="Jams clear as the turn ends")
    redraw_cp: Annotated[bool, Sourced("S46", "reported")] = Field(
        default=False, title="A sergeant may redraw the CP", description="Once a turn. The second draw is kept."
    )
    fire_rolls_again: Annotated[bool, Sourced("S46", "reported")] = Field(
        default=False, title="A step in fire rolls again", description="For a piece that steps onto a burning square."
    )
    kinds: Annotated[dict[Word, UnitKind], Defines("kind"), Sourced("S11", "manual")] = Field(
        default_factory=KINDS.copy, max_length=200 + len(LATER_KINDS), title="Unit kinds"
    )
    weapons: Annotated[dict[Word, Weapon], Defines("weapon"), Sourced("S22", "manual")] = Field(
        default_factory=WEAPONS.copy, max_length=201, title="Weapons"
    )

    def is_blip(self, kind: str) -> bool:
        """Whether it has a hidden value and no facing: a blip or an ambush counter."""
        return kind == BLIP or (kind in self.kinds and self.kinds[kind].ambush)

    def side_of(self, kind: str) -> SideId | None:
        """None for a kind that these rules do not have."""
        if self.is_blip(kind):
            return "stealers"
        return self.kinds[kind].side if kind in self.kinds else None

    def weapon_of(self, kind: str) -> Weapon | None:
        if self.is_blip(kind) or kind not in self.kinds:
            return None
        return self.weapons.get(self.kinds[kind].weapon or "")

    def weapons_of(self, kind: str) -> list[Weapon]:
        """The first, then any second."""
        first = self.weapon_of(kind)
        second = self.weapons.get(self.kinds[kind].second_weapon or "") if first else None
        return [weapon for weapon in (first, second) if weapon]
