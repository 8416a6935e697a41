"""People (I26), what each comes to under the rules, and the one who is secretly drawn (I32)."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, get_args

from pydantic import Field

from engine.core.model import Id, Model, Sourced
from engine.intruder.scenario.kinds import Differences, RoleType
from engine.intruder.scenario.ruleset import Rules
from engine.intruder.scenario.terms import ItemId, PersonId, RoleId, RoomId, RoomKind


class CrewMember(Model):
    id: Id = Field(title="Id")
    name: str = Field("", title="Name", max_length=200)
    role: RoleId = Field(title="Role")
    room: RoomId = Field(title="Room")
    items: tuple[ItemId, ...] = Field((), title="Items", max_length=40)
    differs: Annotated[Differences, Sourced("I26", "house")] = Field(Differences(), title="Differs from his role")


class SecretPerson(Model):
    """One of the crew, drawn at set-up and unknown to the player. Triggers name him by `id`."""

    label: ClassVar[str] = "One is drawn"

    id: Id = Field("traitor", title="Id")
    name: str = Field("the traitor", title="Called", min_length=1, max_length=60)
    among: tuple[PersonId, ...] = Field(
        (), title="Drawn among", description="With none, all who start aboard.", max_length=1000
    )


@dataclass(frozen=True)
class Capabilities:
    """What a person can do, with the rules, his role and his differences taken together."""

    abilities: frozenset[str]
    points: int
    small: int
    small_with_large: int
    large: int
    unlocks: frozenset[RoomKind]

    def can_hold(self, small: int, large: int) -> bool:
        return large <= self.large and small <= (self.small_with_large if large else self.small)


def _first(*values: int | None) -> int:
    return next(value for value in values if value is not None)


def role_unlocks(rules: Rules, role: RoleType) -> set[RoomKind]:
    columns = [role.keys_of] if role.keys_of else ["command", "science", "engineer"]
    opened = {kind for kind, lock in rules.locks.items() if all(map(lock.opens_for, columns))}
    return opened | set(role.unlocks) | (set(get_args(RoomKind)) - set(rules.locks))


def capabilities(rules: Rules, role_id: str, own: Differences | None = None) -> Capabilities:
    """A role that the rules do not have counts as a plain one, so that the checks can go on."""
    role, own, carrying = rules.roles.get(role_id, RoleType()), own or Differences(), rules.carrying
    abilities = role.abilities() | set(own.may)
    if not rules.restrictions.science_no_lethal:
        abilities.add("take_lethal")
    abilities -= set(own.may_not)
    return Capabilities(
        frozenset(abilities),
        _first(own.points, role.points, rules.costs.points),
        _first(own.small, role.small, carrying.small),
        _first(own.small_with_large, role.small_with_large, carrying.small_with_large),
        _first(own.large, role.large, carrying.large),
        frozenset(role_unlocks(rules, role) | set(own.unlocks) if "unlock" in abilities else ()),
    )
