"""Forming, naming and disbanding squads."""

from collections.abc import Iterable

from engine.core.edits import Refused, checked, unused_name
from engine.core.stages import with_effects
from engine.stealers.edits.relocation import named_by_objectives, with_name_changed
from engine.stealers.scenario.model import MARKINGS, MAX_SQUADS, Marking, Piece, Squad, StealersScenario
from engine.stealers.scenario.objectives import BringIn, Effect

_NAMES = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel")


def with_squads(squads: Iterable[Squad], names: Iterable[str | None]) -> tuple[Squad, ...]:
    """`squads`, and a new one for each name that they lack, with the marking that is least used."""
    named = {squad.name: squad for squad in squads}
    for name in names:
        if name and name not in named:
            if len(named) >= MAX_SQUADS:
                raise Refused(f"A scenario holds at most {MAX_SQUADS} squads.")
            used = [squad.marking for squad in named.values()]
            named[name] = checked(Squad(name="?"), name=name, marking=min(MARKINGS, key=used.count))
    return tuple(named.values())


def with_members_squads(scenario: StealersScenario, known: Iterable[Squad] = ()) -> StealersScenario:
    """With every squad that its pieces or objectives name. One that is `known` keeps its marking, if that is free."""
    names = [*(piece.squad for piece in scenario.pieces), *named_by_objectives(scenario, "squad")]
    names = [name for name in names if all(name != squad.name for squad in scenario.squads)]
    used = {squad.marking for squad in scenario.squads}
    kept = [squad for squad in known if squad.name in names and squad.marking not in used]
    return scenario.replace(squads=with_squads((*scenario.squads, *kept), names)) if any(names) else scenario


def new_squad_name(scenario: StealersScenario, wanted: str = "") -> str:
    """A squad that has lost all its members is used again."""
    members: list[Piece | BringIn] = [*scenario.pieces, *scenario.arrivals()]
    manned = {member.squad for member in members if member.squad}
    if wanted:
        return unused_name(wanted, manned)
    free = (name for name in (*(squad.name for squad in scenario.squads), *_NAMES) if name not in manned)
    return next(free, None) or unused_name("Squad 9", (squad.name for squad in scenario.squads))


def with_new_squad(scenario: StealersScenario, wanted: str, marking: Marking | None) -> tuple[StealersScenario, str]:
    """It gets the name and marking that are wanted, unless another squad has them."""
    name = new_squad_name(scenario, wanted)
    squads = with_squads(scenario.squads, [name])
    if marking and all(squad.marking != marking for squad in squads):
        squads = tuple(squad.replace(marking=marking) if squad.name == name else squad for squad in squads)
    return scenario.replace(squads=squads), name


def _with_members_in(scenario: StealersScenario, old: str, new: str | None) -> StealersScenario:
    """Marines that a trigger brings still come when their squad is disbanded."""

    def moved(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(e.replace(squad=new) if isinstance(e, BringIn) and e.squad == old else e for e in effects)

    objectives = tuple(trigger.replace(effects=moved(trigger.effects)) for trigger in scenario.objectives)
    scenario = scenario.replace(stages=with_effects(scenario.stages, moved))
    pieces = tuple(piece.replace(squad=new) if piece.squad == old else piece for piece in scenario.pieces)
    return with_name_changed(scenario.replace(pieces=pieces, objectives=objectives), "squad", old, new)


def rename_squad(scenario: StealersScenario, index: int, name: str) -> StealersScenario:
    if not name.strip():
        raise Refused("A squad needs a name.")
    squads = list(scenario.squads)
    old = squads.pop(index)
    new = checked(old, name=name)
    if any(squad.name == new.name for squad in squads):
        raise Refused(f"There is a squad “{new.name}” already.")
    squads.insert(index, new)
    return _with_members_in(scenario.replace(squads=tuple(squads)), old.name, new.name)


def mark_squad(scenario: StealersScenario, index: int, marking: Marking) -> StealersScenario:
    """A squad that has this marking already gets the old one in exchange."""
    old = scenario.squads[index].marking
    squads = [squad.replace(marking=old) if squad.marking == marking else squad for squad in scenario.squads]
    squads[index] = squads[index].replace(marking=marking)
    return scenario.replace(squads=tuple(squads))


def disband_squad(scenario: StealersScenario, index: int) -> StealersScenario:
    """Its Marines stay. A condition that counts them goes."""
    rest = scenario.replace(squads=scenario.squads[:index] + scenario.squads[index + 1 :])
    return _with_members_in(rest, scenario.squads[index].name, None)
