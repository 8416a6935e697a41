"""Ready-made objectives."""

from pydantic import Field

from engine.core.game import Template
from engine.core.model import Model
from engine.core.objectives import TurnIs
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import Deaths, IntrudersBeaten, Lose, Trigger, Win


class TakeItAlive(Model):
    one_is_enough: bool = Field(True, title="One is enough", description="The crew win as soon as one is frozen.")


class BeatTheClock(Model):
    turns: int = Field(15, ge=1, le=9999, title="Turns", description="The crew lose at the end of this turn.")


class LoseNoMore(Model):
    deaths: int = Field(3, ge=0, le=999, title="Deaths allowed")


def _with(scenario: Scenario, *triggers: Trigger) -> Scenario:
    """Using a template again replaces what it added before."""
    names = {trigger.name for trigger in triggers}
    return scenario.replace(objectives=(*(old for old in scenario.objectives if old.name not in names), *triggers))


def _take_it_alive(scenario: Scenario, form: TakeItAlive) -> Scenario:
    taken = Trigger(name="taken-alive", condition=IntrudersBeaten(fate="frozen"), effects=(Win(),))
    destroyed = Trigger(name="specimen-destroyed", condition=IntrudersBeaten(fate="killed"), effects=(Lose(),))
    rest = scenario.replace(objectives=tuple(old for old in scenario.objectives if old.name != taken.name))
    return _with(rest, taken, destroyed) if form.one_is_enough else _with(rest, destroyed)


def _beat_the_clock(scenario: Scenario, form: BeatTheClock) -> Scenario:
    late = Trigger(name="out-of-time", when="turn-end", condition=TurnIs(n=form.turns), effects=(Lose(),))
    return _with(scenario, late).replace(turn_limit=max(scenario.turn_limit, form.turns))


def _lose_no_more(scenario: Scenario, form: LoseNoMore) -> Scenario:
    return _with(scenario, Trigger(name="too-many-dead", condition=Deaths(n=form.deaths + 1), effects=(Lose(),)))


TEMPLATES: tuple[Template[Scenario], ...] = (
    Template(
        "take-it-alive",
        "Take it alive",
        "The crew must freeze it. They lose if an Intruder is killed or vented.",
        TakeItAlive,
        _take_it_alive,
    ),
    Template(
        "beat-the-clock",
        "Beat the clock",
        "The crew lose unless they clear the ship in time.",
        BeatTheClock,
        _beat_the_clock,
    ),
    Template(
        "lose-no-more",
        "Lose no more than n",
        "The crew lose as soon as too many of them are dead.",
        LoseNoMore,
        _lose_no_more,
    ),
)
