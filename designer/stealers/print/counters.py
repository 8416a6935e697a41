"""The counters that a Stealers scenario needs on the table."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Unpack

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.base.theme import Theme
from designer.printing.sheets import Token, TokenFace, number_face
from designer.stealers.draw.art import paint_art, part_of, tint_of
from designer.stealers.draw.counters import kind_title, paint_counter
from designer.stealers.draw.fittings import paint_door, paint_flames
from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.stealers.rules.view import PieceLook
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.objectives import BringIn, SetBlipsPerTurn
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.sections import sections_of

# Enough for what blips turn into in nearly any game, since the dead are used again.
_SWARM = 18
_MOST_FLAMES = 12


def _arrivals(scenario: StealersScenario) -> list[BringIn]:
    return [part for _, part in walk(triggers_of(scenario)) if isinstance(part, BringIn)]


def has_blips(scenario: StealersScenario) -> bool:
    later = any(isinstance(part, SetBlipsPerTurn) for _, part in walk(triggers_of(scenario)))
    placed = [piece.kind for piece in scenario.pieces] + [arrival.kind for arrival in _arrivals(scenario)]
    return bool(scenario.blips.start or scenario.blips.per_turn or later or BLIP in placed)


def kinds_in_play(scenario: StealersScenario) -> list[str]:
    """In the order of the rules' table."""
    used = {piece.kind for piece in scenario.pieces} | {arrival.kind for arrival in _arrivals(scenario)}
    used |= {BLIP, scenario.blips.become} if has_blips(scenario) else set()
    return [kind for kind in scenario.rules.kinds if kind in used]


class _Tokens:
    def __init__(self, scenario: StealersScenario, theme: Theme) -> None:
        self.scenario, self.theme = scenario, theme
        self.units = Counter(
            (piece.kind, piece.name, piece.squad or "") for piece in scenario.pieces if piece.kind != BLIP
        )
        for arrival in _arrivals(scenario):
            if arrival.kind != BLIP:
                self.units[arrival.kind, arrival.name, arrival.squad or ""] += arrival.count
        if has_blips(scenario):
            self.units[scenario.blips.become, "", ""] += _SWARM

    def _face(self, caption: str, **counter: Unpack[PieceLook]) -> TokenFace:
        rules, marking = self.scenario.rules, self.scenario.marking_of(counter.get("squad"))

        def paint(painter: QPainter, box: QRectF) -> None:
            paint_counter(painter, box, counter, self.theme, rules, marking=marking)

        return TokenFace(paint, self.theme.sides[rules.side_of(counter["kind"]) == "stealers"], caption)

    def _badge(self, art: str, colour: str, caption: str) -> TokenFace:
        tint = tint_of(colour, self.theme)
        return TokenFace(
            lambda painter, box: paint_art(painter, part_of(box, 0.5, 0.5, 0.8), art, tint), colour, caption
        )

    def pieces(self) -> Iterator[Token]:
        """A Marine who can go on overwatch is turned over for it."""
        rules = self.scenario.rules
        for (kind, name, squad), count in sorted(self.units.items(), key=lambda unit: rules.side_of(unit[0][0]) or ""):
            front = self._face(name or kind_title(kind), kind=kind, squad=squad)
            weapon = rules.weapon_of(kind)
            watches = weapon is not None and weapon.overwatch and rules.side_of(kind) == "marines"
            yield Token(
                front, self._face("On overwatch", kind=kind, squad=squad, overwatch=True) if watches else front, count
            )

    def blips(self) -> Iterator[Token]:
        """Blips that the scenario places come on top of the bag."""
        if not has_blips(self.scenario):
            return
        hidden = self._face("Blip", kind=BLIP)
        placed = [piece.value for piece in self.scenario.pieces if piece.kind == BLIP]
        placed += [come.value for come in _arrivals(self.scenario) if come.kind == BLIP for _ in range(come.count)]
        for value, count in sorted((Counter(self.scenario.blips.bag) + Counter(filter(None, placed))).items()):
            yield Token(hidden, self._face(f"Hides {value}", kind=BLIP, value=value), count)

    def markers(self) -> Iterator[Token]:
        scenario, theme = self.scenario, self.theme

        def door(state: str, caption: str) -> TokenFace:
            return TokenFace(partial(paint_door, state=state, theme=theme), theme.door, caption)

        yield Token(door("closed", "Closed"), door("broken", "Destroyed"), len(list(scenario.doors())))
        armed = [(weapon, n) for (kind, _, _), n in self.units.items() if (weapon := scenario.rules.weapon_of(kind))]
        jam = self._badge("jam", theme.error, "Jammed")
        yield Token(jam, jam, sum(count for weapon, count in armed if weapon.jams and weapon.overwatch))
        if any(weapon.target == "section" for weapon, _ in armed):
            fire = TokenFace(partial(paint_flames, theme=theme), theme.fire, "Burning")
            yield Token(fire, fire, min(max(map(len, sections_of(scenario)), default=0), _MOST_FLAMES))
        points, colour = scenario.rules.command_points, theme.sides[0]
        for drawn in range(points.min, points.max + 1):
            yield Token(number_face("CP", colour, "Command"), number_face(str(drawn), colour, "Command"))


def tokens_of(scenario: StealersScenario, theme: Theme) -> Iterator[Token]:
    tokens = _Tokens(scenario, theme)
    yield from tokens.pieces()
    yield from tokens.blips()
    yield from tokens.markers()
