"""Intruder's part of the rule in `engine.secrets`."""

from engine.core.references import with_references
from engine.intruder.scenario import roster
from engine.intruder.scenario.model import Scenario


def without_traces(known: Scenario, whole: Scenario) -> Scenario:
    """A counter whose kind has been left out is dealt from the pool, which gets dummies if it would run short.

    The crew know of a named animal that lies face down, but not where, so it joins the pool. They know nothing of a
    person whom a secret effect brings.
    """
    hidden = [each.name for each in whole.counters if each.name and each.kind == "animal" and not each.face_up]
    known = known.replace(named_animals=(*known.named_animals, *sorted(hidden)))
    short = sum(counter.kind is None for counter in known.counters) - known.pool_size()
    if short > 0:
        known = known.replace(pool=known.pool.replace(dummy=known.pool.dummy + short))
    unheard_of = roster.person_titles(whole).keys() - roster.person_titles(known).keys()
    if unheard_of:
        return with_references(known, "person", lambda person: None if person in unheard_of else person)
    return known
