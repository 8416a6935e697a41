"""The counters that an Intruder scenario needs on the table."""

from collections import Counter
from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.base.theme import Theme
from designer.intruder.draw import names
from designer.intruder.draw.art import Look, item_look, paint_glyph, paint_piece, role_look
from designer.intruder.print import contents
from designer.intruder.print.mat import turn_places
from designer.printing.sheets import Token, TokenFace, number_face
from engine.core.text import capital
from engine.intruder.scenario import kinds, roster, ship, wording
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import BringCounter

HIDDEN = Look("counter", "", face_up=False)
_MOST_MARKERS = 12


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

    def _shown(self, kind: str, name: str) -> TokenFace:
        return self._face(Look("counter", kind), self.theme.sides[1], capital(name) or names.COUNTERS[kind])

    def _item(self, item: str) -> TokenFace:
        rules = self.scenario.rules
        return self._face(item_look(rules, item), self.theme.door, wording.item_title(rules, item))

    def crew(self) -> Iterator[Token]:
        rules, colour = self.scenario.rules, self.theme.sides[0]
        for member in roster.everyone(self.scenario):
            look = role_look(rules, member.role)._replace(mark=names.crew_mark(member.id))
            role = self._face(look, colour, wording.role_title(rules, member.role))
            yield Token(self._face(look, colour, member.name or role.caption), role)
        if secret := self.scenario.secret_person:
            hidden, others = number_face("?", colour, "Secret"), len(secret.among or self.scenario.crew) - 1
            yield Token(hidden, self._glyph("mask", capital(secret.name)))
            yield Token(hidden, self._glyph("civilian", "Not this one"), others)

    def contacts(self) -> Iterator[Token]:
        """Those that the scenario gives a kind come on top of the pool."""
        scenario = self.scenario
        arrivals = [effect for effect in roster.effects_of(scenario) if isinstance(effect, BringCounter)]
        counters = Counter({(kind, ""): count for kind, count in scenario.pool})
        counters.update(("animal", name) for name in scenario.named_animals)
        counters.update((counter.kind, counter.name) for counter in scenario.counters if counter.kind)
        counters.update((arrival.kind, arrival.name) for arrival in arrivals if arrival.kind)
        if any(scenario.rules.powers[power].multiplies for power in contents.powers_of(scenario)):
            counters["intruder", ""] = max(counters["intruder", ""], scenario.rules.intruders.most)
        for (kind, name), count in counters.items():
            yield Token(self._face(HIDDEN, self.theme.sides[1], "Contact"), self._shown(kind, name), count)

    def lettered(self) -> Iterator[Token]:
        for letter, counter in contents.lettered(self.scenario).items():
            yield Token(
                number_face(letter, self.theme.sides[1], "Contact"), self._shown(counter.kind or "", counter.name)
            )

    def items(self) -> Iterator[Token]:
        for item, count in contents.items_of(self.scenario).items():
            other = {"cage": "caged-animal", "caged-animal": "cage"}.get(item, item)
            yield Token(self._item(item), self._item(other), count)

    def _power_glyph(self, power: str) -> str:
        rules = self.scenario.rules
        entry = rules.powers.get(power)
        if entry is None:
            return "dummy"
        if entry.immune_to or entry.resists_blasters:
            return item_look(rules, next(iter(entry.immune_to), "blaster")).kind
        glyphs = {"room-airlock": entry.survives_venting, "wound": entry.wounds, "unlocked": entry.breaks_locks_on}
        return next((glyph for glyph, has in glyphs.items() if has), "intruder")

    def powers(self) -> Iterator[Token]:
        scenario = self.scenario
        for power in (*contents.powers_of(scenario), kinds.BLANK):
            shown = self._glyph(self._power_glyph(power), wording.power_title(scenario.rules, power))
            count = max(scenario.powers.count(power), power != kinds.BLANK)
            yield Token(number_face("?", self.theme.sides[1], "Power"), shown, count)

    def markers(self) -> Iterator[Token]:
        scenario, rules, plain = self.scenario, self.scenario.rules, self.theme.muted
        yield Token(self._glyph("asleep", "Asleep"), self._glyph("prodded", "Prodded"), rules.intruders.most)
        states, powers = contents.link_states(scenario), [rules.powers[one] for one in contents.powers_of(scenario)]
        locks = len(ship.locked_rooms(scenario)) + sum(link.state != "open" for link in scenario.links)
        yield Token(
            self._glyph("unlocked", "Unlocked"), self._glyph("unlocked", "Stays open"), min(locks, _MOST_MARKERS)
        )
        items = contents.items_of(scenario)
        faces = [
            (number_face("T", plain, "Turn"), len(turn_places(scenario))),
            (number_face("S", plain, "Life stage"), 1),
            (number_face("!", self.theme.error, "Countdown"), 1),
            (self._glyph("room-shuttle", "Launched"), sum(room.kind == "shuttle" for room in scenario.rooms)),
            (
                self._glyph("wound", "Wound"),
                sum(power.wounds for power in powers) * (1 + any(p.multiplies for p in powers)),
            ),
            (number_face("–1", plain, "Used"), sum(((rules.uses_of(item) or 1) - 1) * items[item] for item in items)),
            *((self._glyph(state, capital(state)), _MOST_MARKERS // 2) for state in sorted(states)),
        ]
        workshops = sum(room.kind == "workshop" for room in scenario.rooms)
        for item in contents.buildable(scenario):
            work = self._glyph("room-workshop", f"Work: {wording.item_noun(rules, item)}")
            faces.append((work, (rules.work_for(item)[0] - 1) * workshops))
        yield from (Token(face, face, min(count, _MOST_MARKERS)) for face, count in faces)


def lettered_tokens(scenario: Scenario, theme: Theme) -> Iterator[Token]:
    return _Tokens(scenario, theme).lettered()


def tokens_of(scenario: Scenario, theme: Theme) -> Iterator[Token]:
    tokens = _Tokens(scenario, theme)
    yield from tokens.crew()
    yield from tokens.contacts()
    yield from tokens.items()
    yield from tokens.powers()
    yield from tokens.markers()
