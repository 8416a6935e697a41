"""The counters that a Stealers scenario needs on the table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Unpack

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.base.theme import Theme
from designer.printing.sheets import Token, TokenFace, number_face
from designer.stealers.draw.art import paint_art, part_of, tint_of
from designer.stealers.draw.counters import kind_title, paint_counter
from designer.stealers.draw.fittings import paint_door, paint_flames
from designer.stealers.draw.furnishings import hits_left, paint_lock, paint_object
from designer.stealers.print.equipment_aid import lockable_doors
from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.core.text import capital
from engine.stealers.rules.view import PieceLook
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.objectives import BringIn, LockExit, SetBlipsPerTurn
from engine.stealers.scenario.ruleset import AMBUSH, BLIP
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
    used |= {AMBUSH} if scenario.ambush else set()
    used |= {scenario.blips.become} if any(map(scenario.rules.is_blip, used)) else set()
    return [kind for kind in scenario.rules.kinds if kind in used]


def weapons_carried(scenario: StealersScenario, kinds: Iterable[str]) -> set[str | None]:
    rules = scenario.rules
    armed = (rules.kinds[kind] for kind in kinds if not rules.is_blip(kind))
    return {weapon for kind in armed for weapon in (kind.weapon, kind.second_weapon)}


class _Tokens:
    def __init__(self, scenario: StealersScenario, theme: Theme) -> None:
        self.scenario, self.theme = scenario, theme
        self.units = Counter(
            (piece.kind, piece.name, piece.squad or "")
            for piece in scenario.pieces
            if not scenario.rules.is_blip(piece.kind)
        )
        for arrival in _arrivals(scenario):
            if not scenario.rules.is_blip(arrival.kind):
                self.units[arrival.kind, arrival.name, arrival.squad or ""] += arrival.count
        if any(map(scenario.rules.is_blip, kinds_in_play(scenario))):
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
            watches = any(weapon.overwatch for weapon in rules.weapons_of(kind)) and rules.side_of(kind) == "marines"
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
        for value, count in sorted(
            (Counter(self.scenario.blips.bag) + Counter(v for v in placed if v is not None)).items()
        ):
            yield Token(hidden, self._face(f"Hides {value}" if value else "Decoy", kind=BLIP, value=value), count)

    def ambushes(self) -> Iterator[Token]:
        """As many real ones, and as many false, as can be out at once, so that their number tells nothing."""
        scenario = self.scenario
        out = Counter(piece.kind for piece in scenario.pieces)
        for come in _arrivals(scenario):
            out[come.kind] += come.count
        out[AMBUSH] += scenario.ambush.most if scenario.ambush else 0
        for kind, count in out.items():
            if kind != BLIP and scenario.rules.is_blip(kind):
                for value, caption in enumerate(("False", "Real")):
                    yield Token(
                        self._face(kind_title(kind), kind=kind), self._face(caption, kind=kind, value=value), count
                    )

    def objects(self) -> Iterator[Token]:
        """An object that can take a hit and last is turned over for it."""
        for thing in self.scenario.objects:
            hits, paint = hits_left(thing), partial(paint_object, thing=thing, theme=self.theme)
            front = TokenFace(partial(paint, hits=hits), self.theme.good, capital(thing.name or thing.id))
            harmed = TokenFace(partial(paint, hits=(hits or 1) - 1), self.theme.error, "Harmed")
            yield Token(front, harmed if (hits or 0) > 1 else front)

    def markers(self) -> Iterator[Token]:
        scenario, theme = self.scenario, self.theme

        def door(state: str, caption: str) -> TokenFace:
            return TokenFace(partial(paint_door, state=state, theme=theme), theme.door, caption)

        yield Token(door("closed", "Closed"), door("broken", "Destroyed"), len(list(scenario.doors())))
        lock = TokenFace(partial(paint_lock, theme=theme), theme.error, "Locked")
        locks_exits = any(isinstance(part, LockExit) for _, part in walk(triggers_of(scenario)))
        yield Token(
            lock, lock, len(lockable_doors(scenario)) + sum(way.locked or locks_exits for way in scenario.exits)
        )
        if scenario.rules.guard:
            guard = self._badge("guard", theme.good, "On guard")
            yield Token(
                guard,
                guard,
                sum(n for (kind, _, _), n in self.units.items() if scenario.rules.side_of(kind) == "marines"),
            )
        armed = [(weapon, n) for (kind, _, _), n in self.units.items() for weapon in scenario.rules.weapons_of(kind)]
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
    yield from tokens.ambushes()
    yield from tokens.objects()
    yield from tokens.markers()
