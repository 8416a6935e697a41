"""The game's own words as a scenario spells them."""

from typing import Annotated, Literal

from engine.core.model import Id, Ref

RoomKind = Literal[
    "room", "corridor", "command", "lab", "workshop", "arms", "computer", "freezer", "airlock", "shuttle"
]
LinkKind = Literal["door", "duct"]
Role = Literal["command", "science", "engineer"]
ItemKind = Literal["dart", "blaster", "gas", "prod", "animal", "cage", "flamethrower", "caged-animal"]
CounterKind = Literal["intruder", "animal", "dummy"]
Power = Literal["fast-reflexes", "blaster-resistant", "gas-immune", "fire-immune", "multiplies", "dart-immune", "none"]

RoomId = Annotated[Id, Ref("room")]
