"""What Intruder puts on the mission sheet and the counter sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from designer.intruder.draw import names
from designer.intruder.draw.art import Look, paint_piece
from designer.intruder.print.aid import aid_of
from designer.intruder.print.counters import HIDDEN, tokens_of
from designer.printing.blocks import Block, Heading, Item, Prose, Unit
from designer.printing.columns import Band
from designer.printing.rule_values import changed_rules
from designer.printing.sheets import Secret, Sheets, Token
from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.core.objectives import Trigger
from engine.intruder.scenario.model import Counter as ShipCounter
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import BringCounter
from engine.secrets import DESIGNER


class _SetAside(BringCounter):
    """A face-down arrival, as a card that the player reads may tell it."""

    def sentence(self) -> str:
        return f"the counter that was set aside for it appears face down in “{self.room}”"


def _amounts(things: Sequence[str]) -> str:
    return ", ".join(f"{count} × " * (count > 1) + thing for thing, count in Counter(things).items())


class IntruderSheets(Sheets[Scenario]):
    SQUARE_NAME = "step of the grid"
    TOKEN_SHARE = 0.53
    WHO_KEEPS_CARDS = "It is best to have someone else do this."

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {room.id: room.title for room in self.scenario.rooms}

    def _room(self, room_id: str) -> str:
        return self._titles.get(room_id, room_id)

    def facts(self) -> Sequence[tuple[str, str]]:
        scenario = self.scenario
        return [
            (str(len(scenario.crew)), "Crew"),
            (str(len(scenario.counters)), "Contacts"),
            (str(scenario.start_stage), "Starting life stage"),
            (str(len(scenario.rooms)), "Rooms"),
            (str(scenario.turn_limit), "Turns"),
        ]

    def mission(self) -> Iterator[Block]:
        if self.scenario.briefing.crew.strip():
            yield Heading("Briefing")
            yield Prose(self.scenario.briefing.crew)
        yield Heading("The crew", self.theme.sides[0])
        yield from self._crew()
        yield Heading("The Intruder", self.theme.sides[1])
        yield from self._contacts()
        yield Heading("Objectives")
        yield from self._objectives()
        if changes := list(changed_rules(self.scenario.rules)):
            yield Heading("Changed rules")
            yield from changes

    def aid(self) -> Sequence[Band]:
        return aid_of(self.scenario)

    def _unit(self, look: Look, lead: str, text: str) -> Unit:
        return Unit(lambda painter, box: paint_piece(painter, box, look, self.theme), lead, text)

    def _crew(self) -> Iterator[Block]:
        for role, title in names.ROLES.items():
            members = [
                f"{member.name or '#' + names.crew_mark(member.id)} in {self._room(member.room)}"
                + (f", with {names.item_list(member.items)}" if member.items else "")
                for member in self.scenario.crew
                if member.role == role
            ]
            if members:
                yield self._unit(Look("crew", role), f"{title}:", "; ".join(members) + ".")
        lying: dict[str, list[str]] = {}
        for item in self.scenario.items:
            lying.setdefault(item.room, []).append(item.kind)
        if lying:
            places = "; ".join(f"{names.item_list(kinds)} in {self._room(room)}" for room, kinds in lying.items())
            yield self._unit(Look("item", self.scenario.items[0].kind), "Equipment:", f"{places}.")

    def _contacts(self) -> Iterator[Block]:
        """To deal, the player has to know which counters are not dealt, though not what they are."""
        scenario, pool = self.whole, self.whole.pool
        dealt = sum(counter.kind is None for counter in scenario.counters)
        others = f"{names.counted(pool.animal, 'animal')} and {names.counted(pool.dummy, 'dummy', 'dummies')}"
        text = f"Shuffle {others} face down."
        if dealt:
            mixed = f"Mix {max(dealt - pool.intruder, 0)} of them with {names.counted(pool.intruder, 'Intruder')}"
            text += f" {mixed if pool.intruder else f'Take {dealt}'}, and deal them as the map shows."
        yield self._unit(HIDDEN, "Contacts.", f"{text} The rest go in the not-used box.")
        for face_up in (True, False):
            fixed = [counter for counter in scenario.counters if counter.kind and counter.face_up == face_up]
            if fixed and (face_up or self.options.copy == DESIGNER):
                yield Item("Face up:" if face_up else "Face down, and secret:", f"{self._listed(fixed)}.")
            elif fixed:
                rooms = _amounts([self._room(counter.room) for counter in fixed])
                yield Item("Not dealt:", f"{rooms}. Have someone else place these, from card 1.")
        known = [names.POWERS[power].lower() for power in scenario.known_powers if power != "none"]
        deck = [
            names.POWERS[power].lower()
            for power in scenario.powers
            if power == "none" or power not in scenario.known_powers
        ]
        text = f"Known from the start: {_amounts(known)}. " * bool(known)
        text += f"Unknown powers are drawn from: {_amounts(deck)}." if deck else "It gains no unknown powers."
        yield self._unit(Look("counter", "intruder"), f"Life stage {scenario.start_stage}.", text)

    def _listed(self, counters: Sequence[ShipCounter | BringCounter]) -> str:
        return _amounts([f"{names.COUNTERS[c.kind or ''].lower()} in {self._room(c.room)}" for c in counters])

    def _objectives(self) -> Iterator[Block]:
        colours = self.theme.sides
        if not self.scenario.stages:
            yield Item("Win", "when no Intruder is left on the ship: frozen alive, killed or vented.", colours[0])
        stowaway = ["an Intruder stows away on a shuttle"] * self.scenario.rules.restrictions.stowaways
        yield from self.objectives(["all of them die", *stowaway])
        yield Item("Draw", f"if the last survivors get away, or after turn {self.scenario.turn_limit}.", colours[2])

    def tokens_of(self, scenario: Scenario) -> Iterator[Token]:
        return tokens_of(scenario, self.theme)

    def secrets(self) -> Iterator[Secret]:
        """The player must not learn the kind of a face-down counter even from a card, so a helper lays those out."""
        if self.options.copy == DESIGNER:
            return
        arrivals = [part for _, part in walk(triggers_of(self.whole)) if isinstance(part, BringCounter)]
        steps = [
            Item(lead, f"{listed}.")
            for lead, counters in (
                ("Place face down:", self.whole.counters),
                ("Set aside face down, for later:", arrivals),
            )
            if (listed := self._listed([counter for counter in counters if counter.kind and not counter.face_up]))
        ]
        if steps:
            yield Secret(
                [Prose("Before the game. Only for someone who is not playing, with the secret counters.")], steps
            )
        yield from super().secrets()

    def secret(self, trigger: Trigger) -> Secret:
        effects = [
            _SetAside(room=effect.room)
            if isinstance(effect, BringCounter) and effect.kind and not effect.face_up
            else effect
            for effect in trigger.effects
        ]
        return super().secret(trigger.replace(effects=tuple(effects)))


PART = IntruderSheets
