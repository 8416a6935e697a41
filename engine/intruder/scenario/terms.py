"""The game's own words as a scenario spells them."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from engine.core.model import Id, Name, Ref

RoomKind = Literal[
    "room", "corridor", "command", "lab", "workshop", "arms", "computer", "freezer", "airlock", "shuttle"
]
LinkKind = Literal["door", "duct", "crawlway", "ladder", "shaft"]
LinkState = Literal["open", "locked", "sealed", "barred"]
CounterKind = Literal["intruder", "animal", "dummy"]
Ability = Literal[
    "attack",
    "take_lethal",
    "restrain",
    "carry",
    "catch",
    "build",
    "stow",
    "inventory",
    "vent",
    "arm",
    "disarm",
    "launch",
    "unlock",
    "crawl",
]
Result = Literal["-", "IK", "IS", "IC", "CK", "IK+CK", "IS+CK"]

# "On n": a die roll of n or less.
Roll = Annotated[int, Field(ge=0, le=6)]
Few = Annotated[int, Field(ge=0, le=20)]
Some = Annotated[int, Field(ge=1, le=20)]
Points = Annotated[int, Field(ge=-999, le=999)]

# A key of the tables of items, roles and powers. Moves name it, so it is one word; letter case does not count.
KindId = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[^\s#]+$", max_length=60)]

RoomId = Annotated[Id, Ref("room")]
PersonId = Annotated[Id, Ref("person")]
CounterName = Annotated[Name, Ref("named")]
ItemId = Annotated[KindId, Ref("item")]
RoleId = Annotated[KindId, Ref("role")]
PowerId = Annotated[KindId, Ref("power")]
