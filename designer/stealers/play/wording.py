"""Pieces, costs, odds and moves in a player's words."""

from fractions import Fraction

from designer.stealers.draw.counters import compass
from engine.core.text import the
from engine.stealers.previews import Fight
from engine.stealers.rules.narration import kind_noun
from engine.stealers.rules.view import PieceLook, StealersView
from engine.stealers.scenario.squares import lurking_place
from engine.stealers.walks import Route


def name_of(counter: PieceLook) -> str:
    return counter.get("name") or f"the {kind_noun(counter['kind'])}"


def decision_square(position: StealersView) -> str:
    """The square that the present decision is about, or "" if it has none."""
    return (position["decision"] and position["decision"]["square"]) or ""


def thing_at(position: StealersView, place: str) -> str:
    counter = position["pieces"].get(place)
    return f"{name_of(counter) if counter else 'the door'} at {place}"


def percent(chance: Fraction) -> str:
    """Never rounded to a certainty."""
    whole = round(100 * chance)
    return "<1%" if chance and not whole else ">99%" if chance < 1 and whole == 100 else f"{whole}%"


def exactly(chance: Fraction) -> str:
    return f"{float(chance):.1%} ({chance.numerator:,} in {chance.denominator:,})"


def fight_text(fight: Fight) -> str:
    if not fight.loses:
        return f"wins {exactly(fight.wins)}"
    return f"wins {exactly(fight.wins)}, ties {float(fight.ties):.1%}, loses {float(fight.loses):.1%}"


def cost_text(ap: int, cp: int) -> str:
    return " + ".join([*([f"{ap} AP"] if ap else []), *([f"{cp} CP"] if cp else [])]) or "free"


def route_cost(route: Route) -> str:
    shots = f", {route.shots} overwatch shot{'s' * (route.shots > 1)}" if route.shots else ""
    return cost_text(route.cost - route.cp, route.cp) + shots


def describe_move(position: StealersView, move: str) -> tuple[str, tuple[str, ...]]:
    verb, *words = move.split()
    if verb in ("end", "pass"):
        return "end the phase" if verb == "end" else "pass", ()
    if verb in ("redraw", "psi"):
        return f"spend {words[0]} psi" if words else "draw the CP again", ()
    if verb == "reinforce":
        return f"place the blip at entry point {words[0]}", (lurking_place(words[0]),)
    if verb == "face":
        return f"face {compass(words[0])}", (decision_square(position),)
    if verb == "place":
        return f"place it on {words[0]}", (words[0],)
    if verb == "deploy":
        return f"deploy on {words[0]}, facing {compass(words[1])}", (words[0],)
    if "#" in words[0]:
        entry, rank = words[0].split("#")
        return f"lurker {rank} at entry point {entry} {verb}s", (lurking_place(entry),)
    actor = thing_at(position, words[0])
    if verb == "turn":
        return f"{actor} turns {compass(words[1])}", (words[0],)
    if verb == "take":
        return f"{actor} takes {the(words[1])}", (words[0],)
    target = words[-1]
    predicate = {
        "move": f"steps to {target}",
        "door": f"{'opens' if position['doors'].get(target) == 'closed' else 'closes'} the door at {target}",
        "shoot": f"shoots at {thing_at(position, target)}",
        "flame": f"flames {target}",
        "overwatch": "goes on overwatch",
        "unjam": "clears his jam",
        "exit": "leaves by the exit",
        "full-auto": "fires on full auto",
        "switch": "switches weapons",
        "drop": "drops what he carries",
        "hand": f"hands what he carries to {thing_at(position, target)}",
        "use": "uses the console",
        "climb": "climbs the ladder",
        "guard": "goes on guard",
    }.get(verb, f"{verb}s")
    return f"{actor} {predicate}", tuple(words)
