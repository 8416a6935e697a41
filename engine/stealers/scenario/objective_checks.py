"""Warnings about objectives that are missing, can never be met, or ignore one of their own values."""

from collections.abc import Iterator
from functools import partial

from engine.core.goals.causes import Cause
from engine.core.objectives import Condition, Ending
from engine.core.paths import with_value
from engine.core.problems import Fix, Problem, warning
from engine.stealers.rules.narration import kind_noun
from engine.stealers.scenario.objectives import Blockade, BringIn, Burns, Count, MarinesWin, SetAmmo
from engine.stealers.scenario.squares import place_of
from engine.stealers.scenario.survey import Survey


def missing_objectives(survey: Survey) -> Iterator[Problem]:
    endings = [part for _, _, part in survey.parts if isinstance(part, Ending)]
    if survey.scenario.at_turn_limit != "marines":
        if not endings:
            yield warning("objectives", "There is no objective, so the Marines cannot win.")
        elif not any(isinstance(ending, MarinesWin) for ending in endings):
            yield warning("objectives", "No objective lets the Marines win.")


def ignored_values(survey: Survey) -> Iterator[Problem]:
    def setting(title: str, path: str, value: object) -> Fix:
        return Fix(title, partial(with_value, path=path, value=value))

    for path, trigger, part in survey.parts:
        name = f"The objective “{trigger.name}”"
        if isinstance(part, Count) and part.region and part.where != "region":
            if part.where == "board":
                counted, fix = "the whole board", setting("Count only the region", f"{path}.where", "region")
            else:
                counted, fix = f"all that are {part.where}", setting("Drop the region", f"{path}.region", None)
            places = map(place_of, survey.regions.get(part.region, ()))
            yield warning(f"{path}.where", f"{name} names “{part.region}”, but counts {counted}.", *places, fix=fix)
        elif isinstance(part, BringIn) and part.entry and part.at:
            message = f"{name} names the square {place_of(part.at)}, but its pieces come to lurk at {part.entry}."
            yield warning(f"{path}.at", message, place_of(part.at), fix=setting("Drop the square", f"{path}.at", None))


def cause_of(survey: Survey, condition: Condition) -> Cause | None:
    """Asked only about a condition that the planner has found can never change."""
    text, region = None, None
    match condition:
        case Burns():
            text, region = _flaw_in_burning(survey, condition), condition.region
        case Count():
            text, region = _flaw_in_count(survey, condition), condition.region
        case Blockade() if not survey.scenario.entries:
            text = "asks for a blockade, but there is no entry point to guard"
    return Cause(text, tuple(map(place_of, survey.regions.get(region or "", ())))) if text else None


def _flaw_in_burning(survey: Survey, burns: Burns) -> str | None:
    target = [square for square in survey.regions[burns.region] if square in survey.areas]
    if not target:
        return f"needs “{burns.region}” to burn, but that region has no floor"
    rules = survey.scenario.rules
    weapons = {kind: weapon for kind in survey.kinds if (weapon := rules.weapon_of(kind))}
    flamers = {kind for kind, weapon in weapons.items() if weapon.target == "section" or weapon.self_destruct}
    if not flamers:
        return f"needs “{burns.region}” to burn, but nobody has a flamer"
    shots = [weapons[p.kind].ammo if p.ammo is None else p.ammo for p in survey.scenario.pieces if p.kind in flamers]
    shots += [weapons[effect.kind].ammo for effect in survey.arrivals if effect.kind in flamers]
    if set(shots) == {0} and not any(isinstance(part, SetAmmo) for _, _, part in survey.parts):
        return f"needs “{burns.region}” to burn, but no flamer has ammunition"
    reached = (survey.marines_reach(square, kind) for square in target for kind in flamers)
    if all(map(survey.is_marine, flamers)) and not any(reached):
        return f"needs “{burns.region}” to burn, but no flamer can reach it"
    return None


def _flaw_in_count(survey: Survey, count: Count) -> str | None:
    scenario = survey.scenario
    if count.kind in scenario.rules.kinds and count.kind not in survey.kinds:
        return f"counts {kind_noun(count.kind, many=True)}, but there never is one"
    if count.compare == "at-most" or count.n < 1:
        return None
    of_marines = survey.is_marine(count.kind) if count.kind else count.side == "marines"
    if count.where == "exited" and not scenario.exits:
        return "needs Marines to leave, but there is no exit"
    if count.where == "exited" and survey.marine_areas and not any(survey.marines_reach(e.at) for e in scenario.exits):
        return "needs Marines to leave, but they can reach no exit"
    if count.where == "region" and count.region in survey.regions:
        squares = {square for square in survey.regions[count.region] if square in survey.areas}
        if len(squares) < count.n:
            return f"needs {count.n} in “{count.region}”, which has room for {len(squares)}"
        if of_marines and survey.marine_areas and not any(survey.marines_reach(at, count.kind) for at in squares):
            return f"needs a {kind_noun(count.kind or 'marine')} in “{count.region}”, but none can reach it"
    if (of_marines or count.where == "exited") and not any(survey.is_marine(e.kind) for e in survey.arrivals):
        there_are = sum(count.kind in (None, piece.kind) for piece in survey.marines)
        if 0 < there_are < count.n:
            return f"needs {count.n} {kind_noun(count.kind or 'marine', many=True)}, but the mission has {there_are}"
    return None
