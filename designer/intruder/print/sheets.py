"""What Intruder puts on the mission sheet and the counter sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.intruder.draw import names
from designer.intruder.draw.art import Look, paint_glyph, paint_piece
from designer.intruder.print.aid import aid_of
from designer.printing.blocks import Block, Heading, Item, Prose, Unit
from designer.printing.flow import Band
from designer.printing.rule_values import changed_rules
from designer.printing.sheets import Sheets, Token, TokenFace, number_face
from engine.core.fields import walk
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import BringCounter, BringItem, Trigger

_HIDDEN = Look("counter", "", face_up=False)


def _amounts(things: Sequence[str]) -> str:
    return ", ".join(f"{count} × " * (count > 1) + thing for thing, count in Counter(things).items())


class IntruderSheets(Sheets[Scenario]):
    SQUARE_NAME = "step of the grid"
    TOKEN_SHARE = 0.53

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

    def _face(self, look: Look, colour: str, caption: str = "") -> TokenFace:
        return TokenFace(lambda painter, box: paint_piece(painter, box, look, self.theme), colour, caption)

    def _unit(self, look: Look, lead: str, text: str) -> Unit:
        return Unit(self._face(look, "").paint, lead, text)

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
        scenario, pool = self.scenario, self.scenario.pool
        dealt = sum(counter.kind is None for counter in scenario.counters)
        others = f"{names.counted(pool.animal, 'animal')} and {names.counted(pool.dummy, 'dummy', 'dummies')}"
        text = f"Shuffle {others} face down."
        if dealt:
            mixed = f"Mix {max(dealt - pool.intruder, 0)} of them with {names.counted(pool.intruder, 'Intruder')}"
            text += f" {mixed if pool.intruder else f'Take {dealt}'}, and deal them as the map shows."
        yield self._unit(_HIDDEN, "Contacts.", f"{text} The rest go in the not-used box.")
        for face_up in (True, False):
            fixed = [counter for counter in scenario.counters if counter.kind and counter.face_up == face_up]
            if fixed and (face_up or self.secrets):
                listed = _amounts([f"{names.COUNTERS[c.kind or ''].lower()} in {self._room(c.room)}" for c in fixed])
                yield Item("Face up:" if face_up else "Face down, and secret:", f"{listed}.")
            elif fixed:
                rooms = _amounts([self._room(counter.room) for counter in fixed])
                yield Item("Not dealt:", f"{rooms}. Have someone else place these, from the designer’s copy.")
        known = [names.POWERS[power].lower() for power in scenario.known_powers if power != "none"]
        deck = [
            names.POWERS[power].lower()
            for power in scenario.powers
            if power == "none" or power not in scenario.known_powers
        ]
        text = f"Known from the start: {_amounts(known)}. " * bool(known)
        text += f"Unknown powers are drawn from: {_amounts(deck)}." if deck else "It gains no unknown powers."
        yield self._unit(Look("counter", "intruder"), f"Life stage {scenario.start_stage}.", text)

    def _sentence(self, trigger: Trigger) -> str:
        """With rooms by their names, and what comes in face down kept a secret."""
        effects = [
            effect.replace(kind=None)
            if isinstance(effect, BringCounter) and not (effect.face_up or self.secrets)
            else effect
            for effect in trigger.effects
        ]
        sentence = trigger.replace(effects=tuple(effects)).sentence()
        return re.sub(r"(?<=in )“(\S+)”", lambda room: self._titles.get(room[1], room[0]), sentence)

    def _objectives(self) -> Iterator[Block]:
        colours = self.theme.sides
        yield from (self.objective(trigger, self._sentence(trigger)) for trigger in self.scenario.objectives)
        yield Item("Win", "when no Intruder is left on the ship: frozen alive, killed or vented.", colours[0])
        stowaway = ", or if an Intruder stows away on a shuttle" * self.scenario.rules.restrictions.stowaways
        yield Item("Lose", f"if all the crew die{stowaway}.", colours[1])
        yield Item("Draw", f"if the last survivors get away, or after turn {self.scenario.turn_limit}.", colours[2])

    def tokens(self) -> Iterator[Token]:
        for member in self.scenario.crew:
            look = Look("crew", member.role, mark=names.crew_mark(member.id))
            role = self._face(look, self.theme.sides[0], names.ROLES[member.role])
            yield Token(self._face(look, self.theme.sides[0], member.name or role.caption), role)
        yield from self._contact_tokens()
        yield from self._item_tokens()
        yield from self._markers()

    def _contact_tokens(self) -> Iterator[Token]:
        """What the scenario places face down comes on top of the pool. Without secrets, it is to be written in."""
        scenario, colour = self.scenario, self.theme.sides[1]
        arrivals = [part for _, part in walk(scenario.objectives) if isinstance(part, BringCounter)]
        placed = [(c.kind, c.face_up) for c in scenario.counters] + [(c.kind, c.face_up) for c in arrivals]
        kinds = Counter(dict(scenario.pool))
        kinds.update(kind if face_up or self.secrets else "" for kind, face_up in placed if kind)
        if "multiplies" in (*scenario.powers, *scenario.known_powers):
            kinds["intruder"] = max(kinds["intruder"], scenario.rules.intruders.most)
        for kind, count in kinds.items():
            shown = self._face(Look("counter", kind), colour, names.COUNTERS[kind] if kind else "______")
            yield Token(self._face(_HIDDEN, colour, "Contact"), shown, count)

    def _item_tokens(self) -> Iterator[Token]:
        scenario, building = self.scenario, self.scenario.rules.building
        items: Counter[str] = Counter(item.kind for item in scenario.items)
        items.update(kind for member in scenario.crew for kind in member.items)
        items.update(part.item for _, part in walk(scenario.objectives) if isinstance(part, BringItem))
        if any(room.kind == "workshop" for room in scenario.rooms):
            items.update(prod=building.most_prods, flamethrower=building.most_flamethrowers)
        for kind, count in items.items():
            other = {"cage": "caged-animal", "caged-animal": "cage"}.get(kind, kind)
            front, back = (self._face(Look("item", k), self.theme.door, names.ITEMS[k]) for k in (kind, other))
            yield Token(front, back, count)

    def _glyph(self, name: str, caption: str) -> TokenFace:
        def paint(painter: QPainter, box: QRectF) -> None:
            inset = box.width() / 8
            paint_glyph(painter, box.adjusted(inset, inset, -inset, -inset), name, self.theme.text)

        return TokenFace(paint, self.theme.sides[2], caption)

    def _markers(self) -> Iterator[Token]:
        scenario, alien, plain = self.scenario, self.theme.sides[1], self.theme.muted
        glyphs = {
            "blaster-resistant": "blaster",
            "gas-immune": "gas",
            "fire-immune": "flamethrower",
            "dart-immune": "dart",
        }
        glyphs |= {"multiplies": "intruder", "fast-reflexes": "room-airlock", "none": "dummy"}
        for power, count in (Counter(scenario.powers) | Counter(scenario.known_powers)).items():
            yield Token(number_face("?", alien, "Power"), self._glyph(glyphs[power], names.POWERS[power]), count)
        yield Token(self._glyph("asleep", "Asleep"), self._glyph("prodded", "Prodded"), scenario.rules.intruders.most)
        for face in (number_face("S", plain, "Life stage"), number_face("!", self.theme.error, "Countdown")):
            yield Token(face, face)


PART = IntruderSheets
