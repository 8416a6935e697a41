"""What Intruder puts on the mission sheet and the counter sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from designer.intruder.draw import names
from designer.intruder.draw.art import Look, item_look, paint_piece, role_look
from designer.intruder.draw.figures import HALF_WIDTH
from designer.intruder.draw.renderer import ShipRenderer
from designer.intruder.print import contents
from designer.intruder.print.aid import aid_of
from designer.intruder.print.counters import HIDDEN, lettered_tokens, tokens_of
from designer.intruder.print.house_rules import house_rules
from designer.printing.blocks import Block, Heading, Item, Prose, Unit
from designer.printing.columns import Band
from designer.printing.options import Options
from designer.printing.rule_values import changed_rules
from designer.printing.sheets import Secret, Sheets, Token
from engine.core.briefing import last_turn
from engine.core.text import listed
from engine.intruder.scenario import kinds, wording
from engine.intruder.scenario.model import Counter as ShipCounter
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import BringCounter
from engine.intruder.scenario.ruleset import Rules, Stalking
from engine.secrets import DESIGNER


class _Board(ShipRenderer):
    """Measured in half rooms, so that a room is four counters wide, with three rows of them under its name."""

    UNIT = HALF_WIDTH


def _amounts(things: Sequence[str]) -> str:
    return ", ".join(f"{count} × " * (count > 1) + thing for thing, count in Counter(things).items())


def _changed_rules(rules: Rules) -> Iterator[Item]:
    """Switches whose titles are negative get a sentence, since “No panic: no” is a riddle."""
    restrictions, shuttles = rules.restrictions, rules.self_destruct
    if not restrictions.no_early_lethal:
        yield Item("Lethal attacks", "are allowed at every life stage.")
    if not restrictions.science_no_lethal:
        yield Item("Every role", "may pick up lethal weapons.")
    if restrictions.panic and not shuttles.stops_panic:
        yield Item("The crew panic", "even while the countdown runs.")
    yield from changed_rules(
        rules.replace(
            restrictions=restrictions.replace(no_early_lethal=True, science_no_lethal=True),
            self_destruct=shuttles.replace(stops_panic=True),
        )
    )


class IntruderSheets(Sheets[Scenario]):
    SQUARE_NAME = "half room’s width"
    TOKEN_SHARE = 0.47
    WHO_KEEPS_CARDS = "If you are alone, cover the lower parts with a sheet of paper as you work."

    def __init__(self, scenario: Scenario, options: Options) -> None:
        super().__init__(scenario, options)
        self.board = _Board(self.board.scenario, self.theme)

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
            (str(last_turn(scenario)), "Turns"),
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
        # The aid tells of these in full sentences.
        told = self.scenario.rules.replace(
            items=kinds.ITEMS, roles=kinds.ROLES, powers=kinds.POWERS, stalking=Stalking()
        )
        changes = list(_changed_rules(told))
        if house_rules(self.scenario):
            changes.append(Item("House rules –", "This ship has its own. Read them in the player aid."))
        if changes:
            yield Heading("Changed rules")
            yield from changes

    def aid(self) -> Sequence[Band]:
        return aid_of(self.scenario, self.token_side)

    def _unit(self, look: Look, lead: str, text: str) -> Unit:
        return Unit(lambda painter, box: paint_piece(painter, box, look, self.theme), lead, text)

    def _crew(self) -> Iterator[Block]:
        rules = self.scenario.rules
        for role in rules.roles:
            alike: dict[tuple[str, tuple[str, ...]], list[str]] = {}
            for member in self.scenario.crew:
                if member.role == role:
                    who = member.name or f"#{names.crew_mark(member.id)}"
                    alike.setdefault((member.room, member.items), []).append(who)
            members = [
                f"{listed(people)} in {self._room(room)}"
                + (f", {'each ' * (len(people) > 1)}with {names.item_list(rules, items)}" if items else "")
                for (room, items), people in alike.items()
            ]
            if members:
                yield self._unit(
                    role_look(rules, role), f"{wording.role_title(rules, role)}:", "; ".join(members) + "."
                )
        lying: dict[str, list[str]] = {}
        for item in self.scenario.items:
            lying.setdefault(item.room, []).append(item.kind)
        if lying:
            places = "; ".join(
                f"{names.item_list(rules, items)} in {self._room(room)}" for room, items in lying.items()
            )
            yield self._unit(item_look(rules, self.scenario.items[0].kind), "Equipment:", f"{places}.")

    def _contacts(self) -> Iterator[Block]:
        """To deal, the player has to know which counters are not dealt, though not what they are."""
        scenario, pool = self.whole, self.whole.pool
        dealt = [counter for counter in scenario.counters if counter.kind is None]
        others = f"{names.counted(pool.animal, 'animal')} and {names.counted(pool.dummy, 'dummy', 'dummies')}"
        text = f"Shuffle {others} face down."
        if dealt:
            sure = [*[names.counted(pool.intruder, "Intruder")] * bool(pool.intruder), *scenario.named_animals]
            mixed = max(len(dealt) - pool.intruder - len(scenario.named_animals), 0)
            text += f" Mix {mixed} of them with {listed(sure)}" if sure else f" Take {mixed}"
            text += f", and deal them unseen to: {_amounts([self._room(counter.room) for counter in dealt])}."
            if shown := [self._room(counter.room) for counter in dealt if counter.face_up]:
                text += f" Turn up: {_amounts(shown)}."
        text += " The rest go face down in the not-used box. Put any other contacts aside as spares."
        yield self._unit(HIDDEN, "Contacts.", text)
        if shown_up := [counter for counter in scenario.counters if counter.kind and counter.face_up]:
            yield Item("Face up:", f"{self._listed(shown_up)}.")
        if lettered := contents.lettered(scenario):
            places = ", ".join(f"{letter} in {self._room(counter.room)}" for letter, counter in lettered.items())
            yield Item(
                "Lettered contacts:",
                f"{places}. They are with the secret counters: cut them out without looking at their backs. When one "
                "is turned up, swap it for a spare that shows the same.",
            )
            if self.options.copy == DESIGNER:
                yield Item("Face down, and secret:", f"{self._listed(list(lettered.values()))}.")
        yield self._unit(Look("counter", "intruder"), f"Life stage {scenario.start_stage}.", self._powers())

    def _powers(self) -> str:
        scenario, rules = self.scenario, self.scenario.rules
        staged = [power for power, entry in rules.powers.items() if 0 < (entry.from_stage or 0) <= scenario.start_stage]
        known = [power for power in dict.fromkeys([*scenario.known_powers, *staged]) if power != kinds.BLANK]
        deck = [wording.power_title(rules, power) for power in scenario.powers if power not in known]
        unknown = sum(stage.new_powers for n, stage in rules.stages.items() if int(n) <= scenario.start_stage)
        text = f"Known from the start: {_amounts([wording.power_title(rules, one) for one in known])}. " * bool(known)
        later = [power for power, entry in rules.powers.items() if entry.from_stage]
        if aside := [power for power in later if power not in known and power not in scenario.powers]:
            text += f"Put aside for later stages: {_amounts([wording.power_title(rules, one) for one in aside])}. "
        if not deck:
            return f"{text}It gains no unknown powers."
        text += f"Shuffle the deck of powers: {_amounts(deck)}."
        return f"{text} Put {min(unknown, len(deck))}, unseen, in Unknown powers."

    def _listed(self, counters: Sequence[ShipCounter]) -> str:
        return _amounts([f"{c.name or names.COUNTERS[c.kind or ''].lower()} in {self._room(c.room)}" for c in counters])

    def _objectives(self) -> Iterator[Block]:
        colours = self.theme.sides
        if not self.scenario.stages:
            yield Item("Win", "when no Intruder is left on the ship: frozen alive, killed or vented.", colours[0])
        stowaway = ["an Intruder stows away on a shuttle"] * self.scenario.rules.restrictions.stowaways
        yield from self.objectives(["all the crew die", *stowaway])
        yield Item("Draw", f"if the last survivors get away, or after turn {self.scenario.turn_limit}.", colours[2])

    def tokens_of(self, scenario: Scenario) -> Iterator[Token]:
        return tokens_of(scenario, self.theme)

    def secrets(self) -> Iterator[Secret]:
        """The players' copy may tell of a face-down arrival, but not what it is, so that needs a card as well."""
        yield from super().secrets()
        for trigger in self.whole.objectives if self.options.copy != DESIGNER else ():
            told = (each for each in trigger.effects if isinstance(each, BringCounter) and each.secrecy == "known")
            if arrivals := tuple(each for each in told if each.kind and not each.face_up):
                card = self.secret(trigger.replace(effects=arrivals))
                yield Secret(
                    [*card.outside, Prose("Take the counter that it names, not one from the box.")], card.inside
                )

    def secret_tokens(self) -> Iterator[Token]:
        yield from lettered_tokens(self.whole, self.theme)
        yield from super().secret_tokens()


PART = IntruderSheets
