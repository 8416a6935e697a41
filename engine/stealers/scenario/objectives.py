"""The words of a Stealers trigger (S31): each reads as a sentence, and builds its running form."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from engine.core import objectives as core
from engine.core.model import Id, Name, Ref, Secret, Word
from engine.core.objectives import AddToCounter, CounterIs, Draw, Message, SetCounter, TurnIs, Wiring
from engine.core.runtime.triggers import Quantity, RuleEffect, Test
from engine.core.text import in_words, the
from engine.stealers.rules import triggers as run
from engine.stealers.rules.board import NONE
from engine.stealers.rules.narration import COMPASS, kind_noun, singled_out
from engine.stealers.scenario.equipment_objectives import (
    ActionWas,
    Kill,
    LockDoor,
    ObjectIs,
    PlaceObject,
    RemoveObject,
    Roll,
)
from engine.stealers.scenario.lookup import lookup_of
from engine.stealers.scenario.squares import FACINGS, Facing, SideId, Square, place_of

Moment = Literal["set-up", "turn-start", "action", "marines-end", "turn-end", "use"]
Whereabouts = Literal["board", "region", "lurking", "exited", "dead", "alive"]

MOMENTS = {
    "set-up": "after set-up",
    "turn-start": "at the start of a turn",
    "action": "after every action",
    "marines-end": "at the end of the Marines' phase",
    "turn-end": "at the end of a turn",
    "use": "when a console is used",
}
_WHERE = {
    "board": run.ON_BOARD,
    "region": run.ON_BOARD,
    "lurking": run.LURKING,
    "exited": run.EXITED,
    "dead": run.DEAD,
    "alive": run.ON_BOARD | run.LURKING | run.EXITED,
}


class Count(core.Compared):
    """A blip counts as one piece. Alive is all but dead: on the board, lurking or exited."""

    label = "A number of pieces"
    test: Literal["count"] = "count"
    side: SideId | None = Field(default=None, title="Side", description="Leave it empty for both.")
    kind: Annotated[Word | None, Ref("kind")] = Field(default=None, title="Kind", description="Leave it empty for any.")
    squad: Annotated[Name | None, Ref("squad")] = Field(
        default=None, title="Squad", description="Leave it empty for any."
    )
    piece: Annotated[str | None, Ref("piece")] = Field(
        default=None, min_length=1, max_length=60, title="Named", description="Only the pieces with this name."
    )
    has_ammo: bool = Field(default=False, title="Only with ammunition", description="A shot or a reload is left.")
    where: Whereabouts = Field(default="board", title="Where", description="Alive is on the board, lurking or exited.")
    region: Annotated[Name | None, Ref("region")] = Field(
        default=None, title="Region", description="Counts only when “where” is a region."
    )

    def with_choice(self, name: str, value: object) -> Self:
        if name == "region" and (value or self.where == "region"):
            return self.replace(region=value, where="region" if value else "board")
        if name == "where" and value != "region":
            return self.replace(where=value, region=None)
        return super().with_choice(name, value)

    def _noun(self, many: bool) -> str:
        if self.kind:
            noun = kind_noun(self.kind, many)
        elif self.side == "stealers":
            noun = "Stealers or blips" if many else "Stealer or blip"
        else:
            noun = kind_noun("marine" if self.side or self.squad else "piece", many)
        return singled_out(noun, self.squad or "", self.piece or "") + " with ammunition" * self.has_ammo

    def _clause(self, singular: str, plural: str) -> str:
        place = {
            "board": "on the board",
            "region": f"in {the(self.region or '?')}",
            "lurking": "lurking",
            "exited": "out",
            "dead": "dead",
            "alive": "alive",
        }[self.where]
        subject, many = self.counting(self._noun(False), self._noun(True))
        if self.piece and not self.has_ammo and not many:
            return f"{self.piece} {singular} {'not ' * (self.n == 0)}{place}"
        return f"{subject} {plural if many else singular} {place}"

    def sentence(self) -> str:
        return self._clause("is", "are")

    def past(self) -> str:
        return self.sentence() if self.where in ("exited", "dead") else self._clause("has been", "have been")

    def quantity(self, wiring: Wiring) -> Quantity:
        region = self.region if self.where == "region" else None
        selection = lookup_of(wiring).selection(self.side, self.kind, self.has_ammo, region, self.squad, self.piece)
        return run.PieceCount(selection, _WHERE[self.where])


class Kills(core.Compared):
    label = "Stealers killed"
    test: Literal["kills"] = "kills"

    def sentence(self) -> str:
        subject, many = self.counting("Stealer")
        return f"{subject} {'have' if many else 'has'} been killed"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.KillCount()


class Burns(core.Condition):
    label = "A region burns"
    test: Literal["burns"] = "burns"
    region: Annotated[Name, Ref("region")] = Field(
        default="target", title="Region", description="Any square of it will do."
    )

    def sentence(self) -> str:
        return f"{the(self.region)} burns"

    def denial(self) -> str:
        return f"{the(self.region)} is not burning"

    def past(self) -> str:
        return f"{the(self.region)} has burnt"

    def build(self, wiring: Wiring) -> Test:
        return run.RegionBurns(lookup_of(wiring).region(self.region))


class BlipsToCome(core.Compared):
    """With no cap on reinforcements, more than any number are to come; with none a turn, none."""

    label = "Blips still to come"
    test: Literal["blips-to-come"] = "blips-to-come"

    def sentence(self) -> str:
        if self.n == 0 and self.compare != "at-least":
            return "no blip is still to come"
        return f"{self.amount()} {'blip is' if self.n == 1 else 'blips are'} still to come"

    def quantity(self, wiring: Wiring) -> Quantity:
        return run.BlipsLeft()


class Blockade(core.Condition):
    """The distance is that of S15. A shut entry point needs no guard."""

    label = "Every entry point is guarded"
    test: Literal["blockade"] = "blockade"
    distance: int = Field(default=6, ge=0, le=256, title="A Marine within", description="Steps from the entry square.")

    def sentence(self) -> str:
        return f"every open entry point has a Marine within {self.distance}"

    def denial(self) -> str:
        return f"an open entry point has no Marine within {self.distance}"

    def build(self, wiring: Wiring) -> Test:
        return run.EntriesGuarded(self.distance)


class AllOf(core.AllOf):
    of: tuple["Condition", ...] = ()


class AnyOf(core.AnyOf):
    of: tuple["Condition", ...] = ()


class Not(core.Not):
    of: "Condition"


Condition = (
    Count
    | Kills
    | TurnIs
    | Burns
    | BlipsToCome
    | Blockade
    | ObjectIs
    | ActionWas
    | Roll
    | CounterIs
    | AllOf
    | AnyOf
    | Not
)


class MarinesWin(core.Ending):
    label = "The Marines win"
    winner = 0
    do: Literal["marines-win"] = "marines-win"

    def sentence(self) -> str:
        return "the Marines win"


class StealersWin(core.Ending):
    label = "The Stealers win"
    winner = 1
    do: Literal["stealers-win"] = "stealers-win"

    def sentence(self) -> str:
        return "the Stealers win"


class SetBlipsPerTurn(core.Effect):
    label = "Change the blips per turn"
    do: Literal["set-blips-per-turn"] = "set-blips-per-turn"
    change: Literal["to", "by"] = Field(default="to", title="Change it")
    n: int = Field(default=1, ge=-99, le=99, title="Blips")

    def sentence(self) -> str:
        if self.change == "by":
            return f"the blips per turn go {'down' if self.n < 0 else 'up'} by {abs(self.n)}"
        return f"the blips per turn become {max(self.n, 0)}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.ChangeBlipsPerTurn(self.n, self.change == "by")


class SetEntry(core.Effect):
    label = "Open or shut an entry point"
    do: Literal["set-entry"] = "set-entry"
    entry: Annotated[Id, Ref("entry")] = Field(default="A", title="Entry point")
    to: Literal["open", "shut"] = Field(default="open", title="To")

    def sentence(self) -> str:
        return f"entry point {self.entry} {'opens' if self.to == 'open' else 'shuts'}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.ShutEntry(lookup_of(wiring).entries.index(self.entry), self.to == "shut")


class LockExit(core.Effect):
    label = "Lock or unlock an exit"
    do: Literal["lock-exit"] = "lock-exit"
    at: Square | None = Field(default=None, title="Exit square", description="Leave it empty for every exit.")
    to: Literal["locked", "unlocked"] = Field(default="locked", title="To")

    def sentence(self) -> str:
        return f"the exit at {place_of(self.at)} is {self.to}" if self.at else f"the way out is {self.to}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.LockExits(lookup_of(wiring).board.numbers[self.at] if self.at else NONE, self.to == "locked")


class SetAmmo(core.Effect):
    """Only weapons that count their shots are changed."""

    label = "Set ammunition"
    do: Literal["set-ammo"] = "set-ammo"
    kind: Annotated[Word | None, Ref("kind")] = Field(default=None, title="Kind", description="Leave it empty for any.")
    region: Annotated[Name | None, Ref("region")] = Field(
        default=None, title="Only in region", description="Leave it empty for anywhere."
    )
    to: int = Field(default=6, ge=0, le=999, title="Shots")

    def sentence(self) -> str:
        where = f" in {the(self.region)}" if self.region else ""
        return f"the ammunition of every {kind_noun(self.kind or 'piece')}{where} is set to {self.to}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.Rearm(lookup_of(wiring).selection(None, self.kind, False, self.region), self.to)


class SetDoor(core.Effect):
    """A door does not close on a piece, and a destroyed one stays gone (S2)."""

    label = "Open or close a door"
    do: Literal["set-door"] = "set-door"
    at: Square = Field(default=(0, 0), title="Door")
    to: Literal["open", "closed"] = Field(default="open", title="To")

    def sentence(self) -> str:
        return f"the door at {place_of(self.at)} {'opens' if self.to == 'open' else 'closes'}"

    def build(self, wiring: Wiring) -> RuleEffect:
        return run.WorkDoor(lookup_of(wiring).board.numbers[self.at], self.to == "closed")


class BringIn(core.Effect):
    """Lurking if `entry` is given, else on `at` or the nearest free squares. Marines never lurk (S6)."""

    label = "Bring in pieces"
    do: Literal["bring-in"] = "bring-in"
    kind: Annotated[Word, Ref("kind")] = Field(default="stealer", title="Kind")
    count: int = Field(default=1, ge=1, le=99, title="How many")
    at: Square | None = Field(
        default=None, title="On square", description="If it is taken, the nearest free one is used."
    )
    entry: Annotated[Id | None, Ref("entry")] = Field(default=None, title="Or lurking at")
    facing: Facing = Field(default="N", title="Facing")
    value: Annotated[int | None, Secret("stealers")] = Field(
        default=None, ge=0, le=9, title="A blip's value", description="0 is a decoy. Leave it empty to draw one."
    )
    name: str = Field(default="", max_length=60, title="Name", description="What the log and objectives call it.")
    squad: Annotated[Name | None, Ref("squad")] = Field(default=None, title="Squad", description="Only for Marines.")

    def with_choice(self, name: str, value: object) -> Self:
        """A square and an entry point rule each other out."""
        emptied = self.replace(at=None, entry=None) if name in ("at", "entry") and value else self
        return emptied.replace(**{name: value})

    def sentence(self) -> str:
        many = self.count > 1
        pieces, s = in_words(self.count, kind_noun(self.kind), kind_noun(self.kind, True)), "" if many else "s"
        pieces = singled_out(pieces, self.squad or "", self.name)
        if self.entry:
            return f"{pieces} come{s} to lurk at entry point {self.entry}"
        facing = "" if self.kind == "blip" else f" facing {COMPASS[FACINGS.index(self.facing)]}"
        return f"{pieces} arrive{s} at {place_of(self.at) if self.at else '?'}{facing}"

    def build(self, wiring: Wiring) -> RuleEffect:
        recruit = lookup_of(wiring).recruit(self.kind, self.facing, self.value, self.at, self.entry)
        recruit.name, recruit.squad = self.name, self.squad or ""
        return run.Arrive(recruit, self.count)


Effect = (
    MarinesWin
    | StealersWin
    | Draw
    | SetCounter
    | AddToCounter
    | SetBlipsPerTurn
    | SetEntry
    | SetAmmo
    | SetDoor
    | LockDoor
    | LockExit
    | BringIn
    | PlaceObject
    | RemoveObject
    | Kill
    | Message
)


class Trigger(core.Trigger):
    moments: ClassVar[dict[str, str]] = MOMENTS
    always = "action"
    set_up = "set-up"

    when: Moment = Field(default="action", title="When")
    condition: Condition | None = Field(default=None, title="If")
    effects: tuple[Effect, ...] = Field(default=(), max_length=200, title="Then")
    # These three count only for a console (S41).
    at: Square | None = Field(default=None, title="Console's square", description="A piece uses it from this square.")
    ap: int = Field(default=1, ge=0, le=99, title="AP to use it")
    side: SideId = Field(default="marines", title="Used by")

    def idle_fields(self) -> tuple[str, ...]:
        return () if self.when == "use" else ("at", "ap", "side")

    def is_on_the_map(self) -> bool:
        return self.when == "use"

    def moment(self) -> str:
        if self.when != "use":
            return super().moment()
        user = "a Marine" if self.side == "marines" else "a Stealer or blip"
        return f"when {user} uses the console at {place_of(self.at) if self.at else '?'} for {self.ap} AP"


for _model in (AllOf, AnyOf, Not):
    _model.model_rebuild()
