"""Intruder's part of the rule in `engine.secrets`."""

from engine.intruder.scenario.model import Scenario


def without_traces(known: Scenario) -> Scenario:
    """A counter whose kind has been left out is dealt from the pool, which gets dummies if it would run short."""
    pool, dealt = known.pool, sum(counter.kind is None for counter in known.counters)
    short = dealt - (pool.intruder + pool.animal + pool.dummy)
    return known.replace(pool=pool.replace(dummy=pool.dummy + short)) if short > 0 else known
