"""The report of a simulation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from engine.analysis.findings.charts import figures_of, maps_of
from engine.analysis.findings.good_game import good_game_data
from engine.analysis.findings.model import Figure, Games, HeatMap, Mark, Report, Series, SidePlan, rate_cells
from engine.analysis.findings.sentences import findings_of
from engine.analysis.findings.story import story_data
from engine.analysis.findings.verdict import doubt_about, verdict_on
from engine.analysis.findings.wording import basis, bots_text, counted, draws_note, side_title, with_span
from engine.analysis.quality.measures import Quality
from engine.analysis.running.batch import Sample
from engine.analysis.running.summary import sum_of
from engine.analysis.running.trial import Trial
from engine.analysis.studies.simulate import Simulation, wins_of
from engine.analysis.studies.target import HALF_OF_ALL, Target
from engine.core.game import BotSpec
from engine.core.measures import Measure
from engine.core.runtime.state import DRAW
from engine.core.text import capital


def sample_data(sample: Sample) -> dict[str, Any]:
    summary, game = sample.summary, sample.trial.game
    return {
        "games": summary.games,
        "wins": wins_of(sample),
        "intervals": {game.winner_id(winner): summary.rate(winner).interval for winner in (0, 1, DRAW)},
        "reasons": summary.reasons(),
        "mean_turns": summary.mean_turns,
        "moves": summary.moves,
    }


def rate_mark(label: str, sample: Sample, target: Target = HALF_OF_ALL, **more: Any) -> Mark:
    """The first side's win rate in a sample, with the sample's games behind it."""
    summary, rate = sample.summary, target.rate(sample.summary)
    tip = f"{label}\n{capital(sample.trial.game.sides[0].wins)} {with_span(rate)} of {counted(rate.games, 'game')}"
    games = Games.of(label, sample.trial, sum_of(summary.endings.values()))
    return Mark(
        label, rate.value, tip + draws_note(target, summary), interval=rate.interval, side=0, games=games, **more
    )


def picks_of(sample: Sample) -> Iterator[Games]:
    """A typical win for each side, the shortest game and the longest."""
    trial, summary = sample.trial, sample.summary
    for winner in (0, 1, DRAW):
        if typical := summary.typical(winner):
            title = "A typical draw" if winner == DRAW else f"A typical win: {side_title(trial.game, winner)}"
            yield Games(title, trial, 1, (typical,))
    if by_length := summary.by_length():
        yield Games("The shortest game", trial, 1, (by_length[0],))
        yield Games("The longest game", trial, 1, (by_length[-1],))


def _bots_figure(simulation: Simulation) -> Figure:
    samples, sides = (simulation.sample, *simulation.other_bots), simulation.trial.game.sides
    marks, note = tuple(rate_mark(bots_text(sample.trial), sample) for sample in samples), ""
    is_plain = all(bot == BotSpec(bot.name) for sample in samples for bot in sample.trial.bots)
    if is_plain and all(side.decides for side in sides):  # the whole names would not fit
        names = (" against ".join(bot.name for bot in sample.trial.bots) for sample in samples)
        marks = tuple(replace(mark, label=capital(name)) for mark, name in zip(marks, names, strict=True))
        note = f"The bot of the {sides[0].title} is named first."
    wins = capital(sides[0].wins)
    return Figure("bots", "With other bots", "bars", (Series("", marks),), "share", wins, reference=0.5, note=note)


def _rows(simulation: Simulation, figures: Sequence[Figure], maps: Sequence[HeatMap]) -> Iterator[tuple[Any, ...]]:
    yield "figure", "series", "key", "value", "low", "high", "games"
    for winner in (0, 1, DRAW):
        rate = simulation.summary.rate(winner)
        yield "Wins", "", side_title(simulation.trial.game, winner), *rate_cells(rate), rate.count
    for figure in figures:
        for series in figure.series:
            for mark in series.marks:
                games = mark.games.count if mark.games else ""
                yield figure.title, series.name, mark.label, mark.value, *(mark.interval or ("", "")), games
    for heat in maps:
        for place, count in heat.counts.items():
            yield heat.title, "map", place, count.total, "", "", count.games


def _plans(simulation: Simulation) -> Iterator[SidePlan]:
    for number, side in enumerate(simulation.trial.game.sides):
        if sentences := simulation.plans.get(side.id):
            title = f"What the {side.title} try to do" if side.decides else f"How {side.wins}"
            yield SidePlan(number, title, sentences)


def _with_names(trial: Trial, measure: Measure) -> Measure:
    """A published power's label is its key in JSON, "Dart immune". A reader gets its name, "Immune to darts"."""
    powers = trial.game.choices(trial.scenario, "power") if measure.id == "powers" else {}
    names = {capital(power.replace("-", " ")): name for power, name in powers.items()}
    labels, dealt = (tuple(names.get(key, key) for key in keys) for keys in (measure.labels, measure.dealt))
    return replace(measure, labels=labels, dealt=dealt) if names else measure


def simulation_report(simulation: Simulation) -> Report:
    trial, quality = simulation.trial, Quality(simulation.sample, simulation.measures)
    named = replace(simulation, measures=tuple(_with_names(trial, measure) for measure in simulation.measures))
    maps = maps_of(simulation, quality)
    figures = ((_bots_figure(simulation),) if simulation.other_bots else ()) + figures_of(named, quality)
    measures = {
        measure.id: {
            key: {"total": count.total, "games": count.games, "wins": count.wins}
            for key, count in zip(
                measure.places if measure.style == "map" else measure.labels, simulation.counts(measure), strict=True
            )
            if count.games
        }
        for measure in simulation.measures
    }
    data = sample_data(simulation.sample) | {"seconds": simulation.seconds, "compiled": simulation.compiled}
    doubt = doubt_about(trial.game, simulation.summary)
    data |= {"plans": simulation.plans, "doubt": doubt.text if doubt else None}
    verdict = verdict_on(simulation)
    data["verdict"] = {
        "word": verdict.word,
        "text": verdict.text,
        "experts_agree": verdict.experts_agree,
        "favours": verdict.favours,
        "range": verdict.range,
    }
    if simulation.other_bots:
        data["other_bots"] = [{"bots": other.trial.seats()} | sample_data(other) for other in simulation.other_bots]
    return Report(
        "Is it fair?",
        trial,
        verdict.text,
        verdict.tone,
        basis(trial, counted(simulation.games, "game")),
        None if simulation.summary.is_unplayed else simulation.summary,
        findings_of(named, maps, quality),
        figures,
        maps,
        tuple(picks_of(simulation.sample)),
        data | story_data(simulation) | {"quality": good_game_data(quality), "measures": measures},
        tuple(_rows(simulation, figures, maps)),
        tuple(_plans(simulation)),
    )
