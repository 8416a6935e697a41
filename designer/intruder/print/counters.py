"""The counters that an Intruder scenario needs on the table."""

from collections import Counter
from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.base.theme import Theme
from designer.intruder.draw import names
from designer.intruder.draw.art import Look, paint_glyph, paint_piece
from designer.printing.sheets import Token, TokenFace, number_face
from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import BringCounter, BringItem

HIDDEN = Look("counter", "", face_up=False)
_POWER_GLYPHS = {
    "blaster-resistant": "blaster",
    "gas-immune": "gas",
    "fire-immune": "flamethrower",
    "dart-immune": "dart",
    "multiplies": "intruder",
    "fast-reflexes": "room-airlock",
    "none": "dummy",
}


class _Tokens:
    def __init__(self, scenario: Scenario, theme: Theme) -> None:
        self.scenario, self.theme = scenario, theme

    def _face(self, look: Look, colour: str, caption: str) -> TokenFace:
        return TokenFace(lambda painter, box: paint_piece(painter, box, look, self.theme), colour, caption)

    def _glyph(self, name: str, caption: str) -> TokenFace:
        def paint(painter: QPainter, box: QRectF) -> None:
            inset = box.width() / 8
            paint_glyph(painter, box.adjusted(inset, inset, -inset, -inset), name, self.theme.text)

        return TokenFace(paint, self.theme.sides[2], caption)

    def crew(self) -> Iterator[Token]:
        for member in self.scenario.crew:
            look = Look("crew", member.role, mark=names.crew_mark(member.id))
            role = self._face(look, self.theme.sides[0], names.ROLES[member.role])
            yield Token(self._face(look, self.theme.sides[0], member.name or role.caption), role)

    def contacts(self) -> Iterator[Token]:
        """Those that the scenario gives a kind come on top of the pool."""
        scenario, colour = self.scenario, self.theme.sides[1]
        arrivals = [part for _, part in walk(triggers_of(scenario)) if isinstance(part, BringCounter)]
        kinds = Counter(dict(scenario.pool))
        kinds.update(kind for kind in (*(c.kind for c in scenario.counters), *(c.kind for c in arrivals)) if kind)
        if "multiplies" in (*scenario.powers, *scenario.known_powers):
            kinds["intruder"] = max(kinds["intruder"], scenario.rules.intruders.most)
        for kind, count in kinds.items():
            shown = self._face(Look("counter", kind), colour, names.COUNTERS[kind])
            yield Token(self._face(HIDDEN, colour, "Contact"), shown, count)

    def items(self) -> Iterator[Token]:
        scenario, building = self.scenario, self.scenario.rules.building
        items: Counter[str] = Counter(item.kind for item in scenario.items)
        items.update(kind for member in scenario.crew for kind in member.items)
        items.update(part.item for _, part in walk(triggers_of(scenario)) if isinstance(part, BringItem))
        if any(room.kind == "workshop" for room in scenario.rooms):
            items.update(prod=building.most_prods, flamethrower=building.most_flamethrowers)
        for kind, count in items.items():
            other = {"cage": "caged-animal", "caged-animal": "cage"}.get(kind, kind)
            front, back = (self._face(Look("item", k), self.theme.door, names.ITEMS[k]) for k in (kind, other))
            yield Token(front, back, count)

    def markers(self) -> Iterator[Token]:
        scenario, alien, plain = self.scenario, self.theme.sides[1], self.theme.muted
        for power, count in (Counter(scenario.powers) | Counter(scenario.known_powers)).items():
            yield Token(number_face("?", alien, "Power"), self._glyph(_POWER_GLYPHS[power], names.POWERS[power]), count)
        yield Token(self._glyph("asleep", "Asleep"), self._glyph("prodded", "Prodded"), scenario.rules.intruders.most)
        for face in (number_face("S", plain, "Life stage"), number_face("!", self.theme.error, "Countdown")):
            yield Token(face, face)


def tokens_of(scenario: Scenario, theme: Theme) -> Iterator[Token]:
    tokens = _Tokens(scenario, theme)
    yield from tokens.crew()
    yield from tokens.contacts()
    yield from tokens.items()
    yield from tokens.markers()
