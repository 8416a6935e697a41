"""Every number and table of the rules, with where its default comes from."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from engine.core.model import Defines, Model, Sourced
from engine.intruder.scenario import kinds
from engine.intruder.scenario.kinds import ItemType, PowerType, RoleType
from engine.intruder.scenario.terms import Few, KindId, Points, Result, Roll, RoomKind, Some

StageNumber = Literal["1", "2", "3", "4", "5", "6", "7", "8", "9"]
Face = Literal["1", "2", "3", "4", "5", "6"]

_RESULTS = "IK: the Intruder is killed. IS: it falls asleep. IC: it cowers. CK: the crew member is killed."


class Stage(Model):
    attacks_on: Roll = Field(6, title="Attacks on")
    kills_on: Roll = Field(6, title="Kills on")
    prodded_on: Roll = Field(0, title="Prodded on")
    grows_on: Roll = Field(0, title="Grows on", description="The last stage never grows.")
    caged_asleep_on: Roll = Field(0, title="Caged asleep on")
    caged_awake_on: Roll = Field(0, title="Caged awake on")
    new_powers: Few = Field(0, title="New powers")


class CombatRow(Model):
    dart: Result = Field("-", title="Dart")
    blaster: Result = Field("-", title="Blaster")
    blaster_resistant: Result = Field("-", title="Blaster, resistant")
    gas: Result = Field("-", title="Gas")
    improvised: Result = Field("-", title="Improvised")
    flamethrower: Result = Field("-", title="Flamethrower")


class Lock(Model):
    """Whether a kind of room is locked, and who may unlock it."""

    locked: bool = Field(True, title="Locked")
    command: bool = Field(True, title="Command unlocks")
    science: bool = Field(True, title="Science unlocks")
    engineer: bool = Field(True, title="Engineers unlock")

    def opens_for(self, role: str) -> bool:
        return {"command": self.command, "science": self.science, "engineer": self.engineer}[role]


class Carrying(Model):
    small: Few = Field(3, title="Small items", description="The most that one can carry with no large item.")
    small_with_large: Few = Field(1, title="Small items beside a large one")
    large: Few = Field(1, title="Large items", description="Cages and flamethrowers are large.")


class Costs(Model):
    points: Some = Field(3, title="Points a turn", description="What each crew member gets as crew movement begins.")
    move: Some = Field(1, title="Move to the next room")
    carry: Some = Field(3, title="Carry an Intruder")
    build: Some = Field(3, title="Work on a weapon")
    take: Few = Field(1, title="Take an item")
    drop: Few = Field(0, title="Drop an item")
    unlock: Few = Field(0, title="Unlock a room")
    crawl: Annotated[Some, Sourced("I30", "house")] = Field(2, title="Crawl through a crawlway")
    climb: Annotated[Some, Sourced("I30", "house")] = Field(2, title="Climb a ladder")
    seal: Annotated[Some, Sourced("I25", "house")] = Field(1, title="Seal a door")
    unseal: Annotated[Some, Sourced("I25", "house")] = Field(3, title="Cut a seal open")


class Building(Model):
    prod_turns: Annotated[Some, Sourced("I12", "reported")] = Field(2, title="Turns of work for a prod")
    flamethrower_turns: Some = Field(3, title="Turns of work for a flamethrower")
    most_prods: Few = Field(2, title="Most prods built in a game")
    most_flamethrowers: Few = Field(2, title="Most flamethrowers built in a game")


class Intruders(Model):
    most: Annotated[Some, Sourced("I8", "house")] = Field(
        4, title="Most Intruders in a game", description="It multiplies only until there have been this many."
    )
    wakes_on: Annotated[Roll, Sourced("I11", "house")] = Field(2, title="A sleeper wakes on")
    hides_among: Annotated[Few, Sourced("I22", "house")] = Field(
        2, title="Counters that join a hiding Intruder", description="They come from the not-used box."
    )


class Stalking(Model):
    prey: Literal["nearest", "loneliest"] | None = Field(
        None, title="It stalks the crew who are", description="With none, counters move by the die alone."
    )
    stalks_on: Roll = Field(4, title="It stalks on", description="Otherwise it rolls again, and takes that exit.")
    senses: Some | None = Field(None, title="It senses crew within rooms", description="With none, at any distance.")
    slips_away_on: Annotated[Roll, Sourced("I29", "house")] = Field(
        0, title="After a fight it slips away on", description="It hides, and those counters move by the die."
    )
    slip_moves: Annotated[int, Sourced("I29", "house")] = Field(1, ge=0, le=5, title="Moves as it slips away")


class Actions(Model):
    catch_on: Annotated[Roll, Sourced("I17", "aid")] = Field(3, title="An animal is caught on")
    catch_holding: Annotated[Few, Sourced("I17", "house")] = Field(1, title="Small items that a catcher may hold")
    lethal_from_stage: Annotated[int, Sourced("I17", "reported")] = Field(
        3, ge=1, le=9, title="Lethal attacks from stage", description="Before it, the crew may attack only with darts."
    )
    gas_used_up: Annotated[bool, Sourced("I16", "house")] = Field(True, title="Gas is used up by one roll")


class SelfDestruct(Model):
    explodes_at: Annotated[int, Sourced("I14", "reported")] = Field(8, ge=1, le=99, title="The ship explodes at box")
    launch_past: Annotated[int, Sourced("I17", "aid")] = Field(3, ge=0, le=99, title="Shuttles launch past box")
    shuttle_seats: Annotated[int, Sourced("I19", "aid")] = Field(4, ge=1, le=99, title="Seats in a shuttle")
    stowaway_on: Annotated[Roll, Sourced("I19", "house")] = Field(1, title="An Intruder stows away on")
    choose_passengers: Annotated[bool, Sourced("I33", "house")] = Field(
        False, title="The player chooses who boards", description="Otherwise seats are filled in roster order."
    )
    stops_panic: Annotated[bool, Sourced("I20", "house")] = Field(True, title="No panic while the countdown runs")


class Restrictions(Model):
    """What the player aid does not have, and players report."""

    panic: Annotated[bool, Sourced("I20", "reported")] = Field(
        True, title="Panic", description="After a death, the crew run to the command room and the Intruder hides."
    )
    stowaways: Annotated[bool, Sourced("I19", "reported")] = Field(
        True, title="Stowaways", description="An Intruder may slip aboard a shuttle."
    )
    science_no_lethal: Annotated[bool, Sourced("I4", "reported")] = Field(
        True, title="Science picks up no lethal weapon", description="Nor does any other role that is so marked."
    )
    no_early_lethal: Annotated[bool, Sourced("I17", "reported")] = Field(
        True, title="No lethal attack on a young Intruder"
    )


class Score(Model):
    frozen: Points = Field(10, title="Each Intruder frozen")
    killed: Points = Field(5, title="Each Intruder killed or vented")
    stowed: Points = Field(1, title="Each animal stowed")
    death: Points = Field(-2, title="Each death")
    ship_lost: Points = Field(-10, title="The ship explodes or is abandoned")


def _stages(*rows: tuple[int, ...]) -> dict[StageNumber, Stage]:
    return {
        number: Stage(**dict(zip(Stage.model_fields, row, strict=True)))
        for number, row in zip(get_args(StageNumber), rows, strict=False)
    }


def _combat(*rows: str) -> dict[Face, CombatRow]:
    return {
        die: CombatRow.model_validate(dict(zip(CombatRow.model_fields, row.split(), strict=True)))
        for die, row in zip(get_args(Face), rows, strict=True)
    }


_STAGES = _stages(
    (3, 3, 4, 2, 5, 2, 2),
    (5, 5, 3, 2, 0, 0, 2),
    (5, 5, 2, 2, 0, 0, 2),
    (6, 6, 1, 1, 0, 0, 2),
    (6, 6, 0, 0, 0, 0, 0),
)
_STAGE_SOURCES = Sourced(
    "I6",
    "house",
    (
        ("1.attacks_on", "reported"),
        ("1.kills_on", "reported"),
        ("1.caged_asleep_on", "aid"),
        ("1.caged_awake_on", "aid"),
    ),
)
_CREW_ACTION = _combat(
    "IS  IK  IK  IK  IK  IK",
    "IS  IK  IK  IK  -   IK",
    "IS  IK  -   IK  -   IK",
    "-   -   -   -   -   -",
    "-   -   -   -   -   -",
    "-   -   -   -   -   -",
)
_SELF_DEFENCE = _combat(
    "IS  IK  IC  IK+CK  IC  IK+CK",
    "IS  IC  -   IC     -   IC",
    "-   -   -   -      -   IC",
    "-   -   -   -      -   IC",
    "-   -   -   -      -   CK",
    "CK  CK  CK  -      -   CK",
)
_LOCKS: dict[RoomKind, Lock] = {
    "freezer": Lock(),
    "arms": Lock(science=False, engineer=False),
    "computer": Lock(engineer=False),
}


class Rules(Model):
    restrictions: Restrictions = Field(Restrictions(), title="Restrictions")
    stages: Annotated[dict[StageNumber, Stage], _STAGE_SOURCES] = Field(
        default_factory=_STAGES.copy,
        title="Life stages",
        description="“On 3” means a die roll of 3 or less. A roll on 0 is not made.",
    )
    crew_action: Annotated[dict[Face, CombatRow], Sourced("I16", "aid", (("2.blaster", "house"),))] = Field(
        default_factory=_CREW_ACTION.copy,
        title="Combat: crew action",
        description=_RESULTS,
    )
    self_defence: Annotated[dict[Face, CombatRow], Sourced("I16", "aid")] = Field(
        default_factory=_SELF_DEFENCE.copy,
        title="Combat: self-defence",
        description=_RESULTS,
    )
    intruders: Intruders = Field(Intruders(), title="Intruders")
    stalking: Annotated[Stalking, Sourced("I28", "house")] = Field(Stalking(), title="Stalking")
    costs: Annotated[Costs, Sourced("I12", "aid")] = Field(Costs(), title="Crew movement")
    carrying: Annotated[Carrying, Sourced("I4", "aid")] = Field(Carrying(), title="Carrying")
    building: Annotated[Building, Sourced("I12", "house")] = Field(Building(), title="Building weapons")
    actions: Actions = Field(Actions(), title="Crew actions")
    locks: Annotated[dict[RoomKind, Lock], Sourced("I2", "aid")] = Field(
        default_factory=_LOCKS.copy,
        title="Locks",
        description="Every room locks itself again at the end of the turn.",
    )
    self_destruct: SelfDestruct = Field(SelfDestruct(), title="Self-destruct and shuttles")
    score: Annotated[Score, Sourced("I23", "house")] = Field(Score(), title="Score")
    items: Annotated[dict[KindId, ItemType], Defines("item"), Sourced("I25", "house")] = Field(
        default_factory=kinds.ITEMS.copy, max_length=kinds.MAX_ITEM_KINDS, title="Items"
    )
    roles: Annotated[dict[KindId, RoleType], Defines("role"), Sourced("I26", "house")] = Field(
        default_factory=kinds.ROLES.copy, max_length=kinds.MAX_ROLES, title="Roles"
    )
    powers: Annotated[dict[KindId, PowerType], Defines("power"), Sourced("I27", "house")] = Field(
        default_factory=kinds.POWERS.copy, max_length=kinds.MAX_POWERS, title="Powers"
    )

    def is_large(self, item: str) -> bool:
        return item in self.items and self.items[item].size == "large"

    def work_for(self, item: str) -> tuple[int, int]:
        """The turns of work that one takes, and the most that are built in a game (I12)."""
        entry, usual = self.items[item], self.building
        turns, most = (usual.prod_turns, usual.most_prods)
        if entry.size == "large":
            turns, most = usual.flamethrower_turns, usual.most_flamethrowers
        most = most if entry.most_built is None else entry.most_built
        return entry.build_turns or turns, most if entry.buildable else 0

    def uses_of(self, item: str) -> int | None:
        """None if it never runs out."""
        entry = self.items[item]
        return None if item == "gas" and not self.actions.gas_used_up else entry.uses
