"""What stands out in a simulation, in sentences. Each points to its chart or map, and ends in something to try."""

from collections.abc import Iterator, Sequence

from engine.analysis.findings.good_game import good_game_findings
from engine.analysis.findings.model import Finding, Games, HeatMap
from engine.analysis.findings.story import story_findings
from engine.analysis.findings.verdict import verdict_on
from engine.analysis.findings.wording import TOO_FEW, bots_text, percent, with_span
from engine.analysis.quality.measures import Quality
from engine.analysis.running.summary import Count
from engine.analysis.skill import with_experts
from engine.analysis.statistics import Rate, enough_to_compare
from engine.analysis.studies.simulate import Simulation
from engine.core.measures import Measure
from engine.core.runtime.state import DRAW
from engine.core.text import capital

_RARE = 0.1
_HOT = 0.2
_BUNCHED = 0.1
_MANY_TIMEOUTS = 0.02
_FEW = 30
_MOST_NAMED = 3
# The first heat maps are of each side's losses. The rest mostly show where the corridors are.
_MAPS_READ = 2


def _bots(simulation: Simulation) -> Iterator[Finding]:
    """What the bots' skill is worth. The verdict tells of experts on every side."""
    wins, ours = simulation.trial.game.sides[0].wins, simulation.rate
    experts = with_experts(simulation.trial).bots
    for other in simulation.other_bots:
        if other.trial.bots == experts and verdict_on(simulation).experts_agree is not None:
            continue
        theirs = other.summary.rate(0)
        figures = (
            f"{wins} {percent(ours.value)} of {ours.games:,} games with {bots_text(simulation.trial)}, "
            f"and {percent(theirs.value)} of {theirs.games:,} with {bots_text(other.trial)}."
        )
        if theirs.is_clearly_above(ours) or ours.is_clearly_above(theirs):
            yield Finding(f"The result hangs on the bots: {figures} Try it as a handicap for uneven players.", "bots")
        elif enough_to_compare(ours, theirs, finished=simulation.finished):
            yield Finding(
                f"Changing the bots made no clear difference: {figures} Try more choices, if skill should tell.", "bots"
            )
        else:
            yield Finding(f"{TOO_FEW} whether the bots matter: {figures} Try more games.", "bots")


def _endings(simulation: Simulation) -> Iterator[Finding]:
    trial, summary = simulation.trial, simulation.summary
    for number, side in enumerate(trial.game.sides):
        if not summary.rate(number).count and summary.games >= _FEW:
            text = f"Not one of {summary.games:,} games goes to the {side.title}. Try watching one, to see why."
            yield Finding(text, "outcomes", "warning")
    count = summary.outcomes().get((DRAW, "turn-limit"), Count())
    if count.games >= _MANY_TIMEOUTS * summary.games:
        text = f"{percent(count.games / summary.games)} of games run into the turn limit. Try a deadline."
        yield Finding(text, "outcomes", "warning", games=Games.of("Ended by the turn limit", trial, count))


def _hot_spot(simulation: Simulation, heat: HeatMap) -> Iterator[Finding]:
    """What is spread evenly is no news."""
    trial, total = simulation.trial, heat.total
    if total < _FEW:
        return
    hottest = sorted(heat.counts, key=lambda place: (-heat.counts[place].total, place))
    top = heat.counts[hottest[0]]
    name = trial.game.place_name(trial.scenario, hottest[0])
    half: list[str] = []
    covered = 0
    while 2 * covered < total:
        half.append(hottest[len(half)])
        covered += heat.counts[half[-1]].total
    if top.total >= _HOT * total:
        half, text = half[:1], f"{percent(top.total / total)} of {heat.what} are in one place: {name}."
    elif len(half) <= _BUNCHED * len(heat.counts):
        text = f"Half of all {heat.what} are in {len(half)} places, led by {name} with {percent(top.total / total)}."
    else:
        return
    games = Games.of(f"{heat.title}: {name}", trial, top)
    yield Finding(f"{text} Try a door there, or a way round.", heat.id, places=tuple(half), games=games)


def _rare_use(simulation: Simulation, measure: Measure, counts: Sequence[Count]) -> Iterator[Finding]:
    rare = [key for key, count in enumerate(counts) if Rate(count.games, simulation.games).interval[1] < _RARE]
    for key in sorted(rare, key=lambda key: counts[key].games)[:_MOST_NAMED] if measure.places else ():
        label, count = measure.labels[key], counts[key]
        how = f"used in {percent(count.games / simulation.games)} of games" if count.games else "never used"
        games = Games.of(f"{measure.title}: {label}", simulation.trial, count) if count.games else None
        yield Finding(
            f"{capital(label)} is {how}. Try it somewhere else, or do without it.",
            measure.id,
            "warning",
            measure.places[key : key + 1],
            games,
        )


def _best_and_worst(simulation: Simulation, measure: Measure, counts: Sequence[Count]) -> Iterator[Finding]:
    rates = {key: Rate(count.wins, count.games) for key, count in enumerate(counts) if count.games >= _FEW}
    if not rates:
        return
    best, worst = max(rates, key=lambda key: rates[key].interval[0]), min(rates, key=lambda key: rates[key].interval[1])
    # Intervals that do not even touch: the extremes of many rates differ somewhat by luck alone.
    if rates[best].interval[0] > rates[worst].interval[1]:
        text = (
            f"{measure.title}: {simulation.trial.game.sides[0].wins} {percent(rates[best].value)} of games with "
            f"“{measure.labels[best]}”, but {percent(rates[worst].value)} with “{measure.labels[worst]}”. "
            "Try softening the second, if so much should not hang on it."
        )
        games = Games.of(f"{measure.title}: {measure.labels[worst]}", simulation.trial, counts[worst])
        yield Finding(text, measure.id, games=games)


def _caution(simulation: Simulation) -> Iterator[Finding]:
    if simulation.summary.margin > 0.05:
        wins = simulation.trial.game.sides[0].wins
        yield Finding(f"These are few games: {wins} {with_span(simulation.rate)}. Try more games.", "settling")


def findings_of(simulation: Simulation, maps: Sequence[HeatMap], quality: Quality) -> tuple[Finding, ...]:
    """Warnings first. What follows from the rules alone is left to the charts."""
    if not simulation.games:
        return ()
    found = [*_caution(simulation), *_endings(simulation), *good_game_findings(quality), *story_findings(simulation)]
    for heat in maps[:_MAPS_READ]:
        found += _hot_spot(simulation, heat)
    readers = {"use": _rare_use, "wins": _best_and_worst}
    for measure in simulation.measures:
        if measure.style in readers:
            found += readers[measure.style](simulation, measure, simulation.counts(measure))
    return tuple(sorted([*found, *_bots(simulation)], key=lambda finding: finding.tone != "warning"))
