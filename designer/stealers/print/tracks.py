"""Boxes to tick off as ammunition, reloads and psi are spent."""

from collections import Counter
from collections.abc import Iterator, Sequence

from designer.printing.blocks import Block, Ticks
from designer.stealers.draw.counters import kind_title
from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.stealers.rules.narration import squad_title
from engine.stealers.scenario.model import Piece, StealersScenario
from engine.stealers.scenario.objectives import SetAmmo
from engine.stealers.scenario.ruleset import Rules


def _stocks(piece: Piece, rules: Rules, refills: Sequence[SetAmmo]) -> Iterator[tuple[str, int]]:
    kind = rules.kinds[piece.kind]
    for name, ammo, reloads in (
        (kind.weapon, piece.ammo, piece.reloads),
        (kind.second_weapon, piece.second_ammo, None),
    ):
        weapon = rules.weapons.get(name or "")
        if weapon and weapon.ammo is not None:
            yield f"{name} shots", weapon.ammo if ammo is None else ammo
            for number in range(weapon.reloads if reloads is None else reloads):
                yield f"{name} shots after reload {number + 1}", weapon.ammo
            for refill in refills:
                if refill.kind in (None, piece.kind):
                    yield f"{name} shots after a refill", refill.to
    yield "psi", kind.psi if piece.psi is None else piece.psi


def tracks_of(scenario: StealersScenario) -> Iterator[Block]:
    """For those who start, and those whom the reader knows to be coming."""
    rules, pieces = scenario.rules, list(scenario.pieces)
    for come in scenario.arrivals():
        pieces += [Piece(kind=come.kind, name=come.name, squad=come.squad)] * come.count
    units = [piece for piece in pieces if piece.kind in rules.kinds and not rules.is_blip(piece.kind)]
    titles = [
        (piece.name or kind_title(piece.kind)) + (f", {squad_title(piece.squad)}" if piece.squad else "")
        for piece in units
    ]
    refills = [part for _, part in walk(triggers_of(scenario)) if isinstance(part, SetAmmo)]
    alike, seen = Counter(titles), Counter[str]()
    for piece, title in zip(units, titles, strict=True):
        seen[title] += 1
        who = f"{title} ({seen[title]})" if alike[title] > 1 else title
        yield from (Ticks(f"{who}:", what, count) for what, count in _stocks(piece, rules, refills) if count)
