"""The funnel of stages and the designer's own triggers, as charts, findings and JSON."""

from collections.abc import Iterator
from typing import Any

from engine.analysis.findings.model import Figure, Finding, Games, Mark, Series
from engine.analysis.findings.wording import listed, percent, with_span
from engine.analysis.statistics import Rate
from engine.analysis.studies.funnel import Firings
from engine.analysis.studies.simulate import Simulation
from engine.core.briefing import Wording
from engine.core.stages import mission_of

FUNNEL, TRIGGERS = "funnel", "triggers"

_FEW_GAMES = 30
_MOST_BARS = 24
_MOST, _NEARLY_ALL = 0.75, 0.95


def _when(firings: Firings) -> str:
    return f"on average in turn {firings.mean_turn:.1f}, with {firings.mean_alive:.1f} alive"


def _mark(simulation: Simulation, label: str, words: str, firings: Firings, side: int | None) -> Mark:
    rate = Rate(firings.games, simulation.games)
    tip = f"{words}\nIn {with_span(rate)} of games" + (f",\n{_when(firings)}" if firings.games else "")
    games = Games.of(label, simulation.trial, firings.turns) if firings.games else None
    return Mark(label, rate.value, tip, interval=rate.interval, side=side, games=games)


def _has_funnel(simulation: Simulation) -> bool:
    """A single step is the win rate over again."""
    return sum(len(stage.steps) for stage in simulation.stages) > 1


def story_figures(simulation: Simulation) -> Iterator[Figure]:
    if _has_funnel(simulation):
        marks = []
        for number, stage in enumerate(simulation.stages, 1):
            marks.append(_mark(simulation, f"{number}. {stage.words}", stage.words, stage.done, 0))
            for words, firings in stage.steps if len(stage.steps) > 1 else ():
                marks.append(_mark(simulation, f"{number} › {words}", words, firings, None))
        series = (Series("", tuple(marks)),)
        note = "A stage is reached in the games that finish the one before."
        yield Figure(FUNNEL, "How far games get", "bars", series, "share", "Share of games that finish it", note=note)
    scenario = simulation.trial.scenario
    own, wording = {trigger.name: trigger for trigger in mission_of(scenario).objectives}, Wording(scenario)
    if own and simulation.firings:
        rarest = sorted(own, key=lambda name: simulation.firings[name].games)[:_MOST_BARS]
        bars = tuple(
            _mark(simulation, trigger.title(), wording.sentence(trigger), simulation.firings[name], trigger.winner())
            for name, trigger in own.items()
            if name in rarest
        )
        note = f"The {_MOST_BARS} that fire least." if len(own) > _MOST_BARS else ""
        yield Figure(TRIGGERS, "Your triggers", "bars", (Series("", bars),), "share", "Share of games", note=note)


def story_findings(simulation: Simulation) -> Iterator[Finding]:
    games, is_telling = simulation.games, simulation.games >= _FEW_GAMES
    # Games from a position have one past, which says nothing of what is easy or needless.
    judges_design = is_telling and simulation.trial.position is None
    failures = games - simulation.stages[-1].done.games if simulation.stages else 0
    # Beside stages that are no obstacle, it is plain where the rest fail.
    is_hidden = sum(stage.done.games < _NEARLY_ALL * stage.reached for stage in simulation.stages) > 1
    for number, stage in enumerate(simulation.stages if _has_funnel(simulation) else (), 1):
        name = f"Stage {number}, “{stage.words}”,"
        if not stage.done.games:
            text = f"{name} is reached in {percent(stage.reached / games)} of games, but never done."
            yield Finding(f"{text} Try an easier step, or more time.", FUNNEL, "warning" if is_telling else "")
            break
        examples, stopped = Games.of(stage.words, simulation.trial, stage.done.turns), stage.reached - stage.done.games
        if judges_design and stage.done.games >= _NEARLY_ALL * stage.reached:
            share = percent(stage.done.games / stage.reached)
            text = f"{name} is no obstacle: it is done in {share} of the games that reach it, {_when(stage.done)}."
            yield Finding(f"{text} Try adding a risk to it.", FUNNEL, games=examples)
        elif failures >= _FEW_GAMES and stopped >= _MOST * failures and is_hidden:
            text = f"{name} is where {percent(stopped / failures)} of the failed attempts end."
            yield Finding(f"{text} Try moving some of its danger to another stage.", FUNNEL, games=examples)
        if judges_design and (unused := [f"“{words}”" for words, firings in stage.steps if not firings.games]):
            yield Finding(
                f"Stage {number} is never done by way of {listed(unused)}. Try making that way easier.",
                FUNNEL,
                "warning",
            )
    own = mission_of(simulation.trial.scenario).objectives if simulation.firings and judges_design else ()
    # A trap does its work by being avoided.
    avoided = {name for outline in simulation.summary.outlines for name in outline.avoided}
    unfired = (trigger.name for trigger in own if not simulation.firings[trigger.name].games)
    if idle := list(dict.fromkeys(f"“{name}”" for name in unfired if name not in avoided)):
        subject = f"The trigger{'s' * (len(idle) > 1)} {listed(idle)}"
        yield Finding(
            f"{subject} never fired in {games:,} games. Try an easier condition, or do without.", TRIGGERS, "warning"
        )


def story_data(simulation: Simulation) -> dict[str, Any]:
    games = max(1, simulation.games)
    stages = [
        {
            "words": stage.words,
            "reached": stage.reached / games,
            "done": stage.done.games / games,
            "mean_turn": stage.done.mean_turn,
            "mean_alive": stage.done.mean_alive,
        }
        for stage in simulation.stages
    ]
    return {"triggers": simulation.triggers, "stages": stages}
