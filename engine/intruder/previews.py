"""The exact odds of a move, for a player who has not made it yet. Nothing here depends on a secret."""

from __future__ import annotations

from fractions import Fraction

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import terms
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.intruders import grows_on
from engine.intruder.rules.odds import CERTAIN, death_chance, power_chance, result_chance
from engine.intruder.rules.view import IntruderView

# What may come of a move, each with its chance. The first is what the player hopes or fears most.
Odds = dict[str, Fraction]


def _on(number: int) -> Fraction:
    return Fraction(number, 6)


def _effects(state: IntruderState, table: vec[i64], weapon: int) -> Odds:
    kills, beats = (
        Fraction(result_chance(state.position, table, weapon, results, 0), CERTAIN)
        for results in (terms.KILLED, terms.KILLED | terms.ASLEEP)
    )
    effects = sorted([("kills it", kills), ("puts it to sleep", beats - kills)], key=lambda effect: -effect[1])
    return {effect: chance for effect, chance in effects if chance}


def _attack(state: IntruderState, weapon: int) -> Odds:
    table = state.position.numbers.crew_action
    odds = _effects(state, table, weapon) or {"no effect": Fraction(1)}
    if backfires := result_chance(state.position, table, weapon, terms.CREW_KILLED, 0):
        odds["he dies"] = Fraction(backfires, CERTAIN)
    return odds


def _defence(state: IntruderState, weapon: int) -> Odds:
    position = state.position
    dies = Fraction(death_chance(position, position.life_stage(), weapon, 0), CERTAIN)
    return {"he lives": 1 - dies, **_effects(state, position.numbers.self_defence, weapon)}


def passengers(position: IntruderView, launcher: str, seats: int) -> list[str]:
    """I19: the launcher, then others in the room in roster order."""
    room = position["crew"][launcher]["room"]
    others = [crew_id for crew_id, member in position["crew"].items() if member.get("room") == room]
    return list(dict.fromkeys([launcher, *others]))[:seats]


def _stowaway(state: IntruderState, position: IntruderView, launcher: str) -> Fraction:
    leaving = passengers(position, launcher, state.position.numbers.shuttle_seats)
    held = sum(
        counter["control"] in ("caged", "asleep") or counter["prodder"] not in (None, *leaving)
        for counter in position["counters"].values()
    )
    return _on(state.position.numbers.stowaway_on if state.position.intruders > held else 0)


def odds(state: IntruderState, position: IntruderView, move: str) -> Odds:
    """Of a move in `state`, of which `position` is a view. Empty for one that involves no chance."""
    stage = state.position.life_stage()
    match move.split():
        case ["attack", _, _, weapon]:
            return _attack(state, terms.ITEMS.index(weapon))
        case ["defend", _, weapon]:
            return _defence(state, terms.ITEMS.index(weapon))
        case ["cage", _, counter]:
            asleep = position["counters"][counter]["asleep"]
            return {"cages it": _on(stage.caged_asleep_on if asleep else stage.caged_awake_on)}
        case ["prod", _, _]:
            return {"controls it": _on(stage.prodded_on)}
        case ["catch", _, _]:
            return {"catches it": _on(state.position.numbers.catch_on)}
        case ["vent", _, _]:
            return {
                "an Intruder in there is lost to space": 1
                - Fraction(power_chance(state.position, terms.FAST_REFLEXES, state.position.unknown_powers), CERTAIN)
            }
        case ["launch", launcher]:
            return {"no stowaway": 1 - _stowaway(state, position, launcher)}
        case ["end"] if position["phase"] == "crew":
            return {"it grows": _on(grows_on(state.position))}
    return {}
