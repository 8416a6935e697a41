"""How far games get: how often each trigger fires and each stage is done, when, and with how many alive."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.analysis.running.summary import Count, Summary, sum_of
from engine.core.briefing import words_of
from engine.core.expansion import expand, trigger_names
from engine.core.model import Scenario
from engine.core.runtime.tally import SLOTS_A_TRIGGER
from engine.core.stages import mission_of


class Firings(NamedTuple):
    """The games in which something happened. The totals are of the turn, and of those alive, when it first did."""

    turns: Count
    alive: Count

    @property
    def games(self) -> int:
        return self.turns.games

    @property
    def mean_turn(self) -> float | None:
        return self.turns.total / self.games if self.games else None

    @property
    def mean_alive(self) -> float | None:
        return self.alive.total / self.games if self.games else None


class StageFunnel(NamedTuple):
    """`reached` counts the games in which it began. `steps` pairs each step's words with when that was done."""

    words: str
    reached: int
    done: Firings
    steps: tuple[tuple[str, Firings], ...]


def firings_of(scenario: Scenario, summary: Summary, first_slot: int) -> dict[str, Firings]:
    """By the triggers' names. `first_slot` is where their part of the tally begins."""
    slots = {name: first_slot + SLOTS_A_TRIGGER * key for key, name in enumerate(trigger_names(scenario))}
    counts = summary.slots
    return {name: Firings(counts.get(slot, Count()), counts.get(slot + 1, Count())) for name, slot in slots.items()}


def funnel_of(scenario: Scenario, firings: Mapping[str, Firings], games: int) -> list[StageFunnel]:
    by_path = {each.path: firings[each.trigger.name] for each in expand(scenario) if each.role in ("done", "all-done")}
    funnel = []
    for number, stage in enumerate(mission_of(scenario).stages):
        steps = [by_path[f"stages.{number}.steps.{index}"] for index in range(len(stage.steps))]
        if stage.is_choice:  # no game does two alternatives
            done = Firings(sum_of(step.turns for step in steps), sum_of(step.alive for step in steps))
        else:
            done = by_path[f"stages.{number}"]
        words = (words_of(scenario, step) for step in stage.steps)
        funnel.append(StageFunnel(words_of(scenario, stage), games, done, tuple(zip(words, steps, strict=True))))
        games = done.games
    return funnel
