"""What stands out in a simulation, in sentences. Each points to the chart or map that backs it."""

from collections.abc import Iterator, Sequence

from engine.analysis.findings.model import Finding, Games, HeatMap
from engine.analysis.findings.story import story_findings
from engine.analysis.findings.verdict import verdict_on
from engine.analysis.findings.wording import TOO_FEW, bots_text, counted, listed, outcome_title, percent, with_span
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
            yield Finding(f"The result hangs on the bots: {figures}", "bots")
        elif enough_to_compare(ours, theirs, finished=simulation.finished):
            yield Finding(f"Changing the bots made no clear difference: {figures}", "bots")
        else:
            yield Finding(f"{TOO_FEW} whether the bots matter: {figures}", "bots")


def _endings(simulation: Simulation) -> Iterator[Finding]:
    trial, summary = simulation.trial, simulation.summary
    outcomes = summary.outcomes()
    for number, side in enumerate(trial.game.sides):
        ways = [(reason, count) for (winner, reason), count in outcomes.items() if winner == number]
        if not ways:
            if summary.games >= _FEW:
                yield Finding(f"Not one of {summary.games:,} games goes to the {side.title}.", "outcomes", "warning")
            continue
        reason, count = ways[0]
        share = count.games / summary.rate(number).count
        how = "every time" if share == 1 else f"{percent(share)} of the time"
        cause = trial.game.reason_text(trial.scenario, reason)
        games = Games.of(outcome_title(trial.game, number, reason), trial, count)
        yield Finding(f"How {side.wins}, {how}: {cause}", "outcomes", games=games)
    for outcome, count in outcomes.items():
        if outcome == (DRAW, "turn-limit") and count.games >= _MANY_TIMEOUTS * summary.games:
            text = f"{percent(count.games / summary.games)} of games run into the turn limit."
            yield Finding(text, "outcomes", "warning", games=Games.of("Ended by the turn limit", trial, count))


def _length(simulation: Simulation) -> Iterator[Finding]:
    summary = simulation.summary
    turns = sorted({ending.turns for ending in summary.endings})
    short, long = (max(t for t in turns if summary.reached(t) >= share * summary.games) for share in (0.9, 0.1))
    usual = f"{short} to {long} turns" if short < long else counted(short, "turn")
    yield Finding(f"Most games last {usual}; the average is {summary.mean_turns:.1f}.", "length")


def _hot_spot(simulation: Simulation, heat: HeatMap, *, always: bool) -> Iterator[Finding]:
    """What is spread evenly is no news, unless `always`."""
    trial, total = simulation.trial, heat.total
    if total < _FEW:
        return
    hottest = sorted(heat.counts, key=lambda place: (-heat.counts[place].total, place))
    top = heat.counts[hottest[0]]
    name = trial.game.place_name(trial.scenario, hottest[0])
    games = Games.of(f"{heat.title}: {name}", trial, top)
    if top.total >= _HOT * total:
        text = f"{percent(top.total / total)} of {heat.what} are in one place: {name}."
        yield Finding(text, heat.id, places=(hottest[0],), games=games)
        return
    half: list[str] = []
    covered = 0
    while 2 * covered < total:
        half.append(hottest[len(half)])
        covered += heat.counts[half[-1]].total
    if not always and len(half) > _BUNCHED * len(heat.counts):
        return
    text = f"Half of all {heat.what} are in {len(half)} places, led by {name} with {percent(top.total / total)}."
    yield Finding(text, heat.id, places=tuple(half), games=games)


def _unused(simulation: Simulation, heat: HeatMap) -> Iterator[Finding]:
    trial, places = simulation.trial, tuple(heat.counts)
    if places and simulation.games >= _FEW:
        names = [trial.game.place_name(trial.scenario, place) for place in places[:_MOST_NAMED]]
        subject = capital(listed(names)) if len(places) <= _MOST_NAMED else f"{len(places)} places on the map"
        yield Finding(f"{subject} {'is' if len(places) == 1 else 'are'} never used.", heat.id, "warning", places)


def _rare_use(simulation: Simulation, measure: Measure, counts: Sequence[Count]) -> Iterator[Finding]:
    rare = [key for key, count in enumerate(counts) if Rate(count.games, simulation.games).interval[1] < _RARE]
    for key in sorted(rare, key=lambda key: counts[key].games)[:_MOST_NAMED] if measure.places else ():
        label, count = measure.labels[key], counts[key]
        how = f"used in {percent(count.games / simulation.games)} of games" if count.games else "never used"
        games = Games.of(f"{measure.title}: {label}", simulation.trial, count) if count.games else None
        yield Finding(f"{capital(label)} is {how}.", measure.id, "warning", measure.places[key : key + 1], games)


def _leading_total(simulation: Simulation, measure: Measure, counts: Sequence[Count]) -> Iterator[Finding]:
    total = sum(count.total for count in counts)
    if total >= _FEW:
        label, top = max(zip(measure.labels, counts, strict=True), key=lambda pair: pair[1].total)
        text = f"The average game has {total / simulation.games:,.1f} {measure.what}"
        if len(counts) > 1:
            text += f"; “{label}” makes up {percent(top.total / total)} of them"
        yield Finding(f"{text}.", measure.id, games=Games.of(f"{measure.title}: {label}", simulation.trial, top))


def _best_and_worst(simulation: Simulation, measure: Measure, counts: Sequence[Count]) -> Iterator[Finding]:
    rates = {key: Rate(count.wins, count.games) for key, count in enumerate(counts) if count.games >= _FEW}
    if not rates:
        return
    best, worst = max(rates, key=lambda key: rates[key].interval[0]), min(rates, key=lambda key: rates[key].interval[1])
    # Intervals that do not even touch: the extremes of many rates differ somewhat by luck alone.
    if rates[best].interval[0] > rates[worst].interval[1]:
        text = (
            f"{measure.title}: {simulation.trial.game.sides[0].wins} {percent(rates[best].value)} of games with "
            f"“{measure.labels[best]}”, but {percent(rates[worst].value)} with “{measure.labels[worst]}”."
        )
        games = Games.of(f"{measure.title}: {measure.labels[worst]}", simulation.trial, counts[worst])
        yield Finding(text, measure.id, games=games)


def _caution(simulation: Simulation) -> Iterator[Finding]:
    if simulation.summary.margin > 0.05:
        wins = simulation.trial.game.sides[0].wins
        yield Finding(f"These are few games: {wins} {with_span(simulation.rate)}. Play more to be sure.", "settling")


def findings_of(simulation: Simulation, maps: Sequence[HeatMap]) -> tuple[Finding, ...]:
    """Warnings first."""
    if not simulation.games:
        return ()
    found = [*_caution(simulation), *_bots(simulation), *_endings(simulation), *story_findings(simulation)]
    for heat in maps:
        found += _unused(simulation, heat) if heat.unused else _hot_spot(simulation, heat, always=heat is maps[0])
    readers = {"use": _rare_use, "totals": _leading_total, "wins": _best_and_worst}
    for measure in simulation.measures:
        if measure.style in readers:
            found += readers[measure.style](simulation, measure, simulation.counts(measure))
    found += _length(simulation)
    return tuple(sorted(found, key=lambda finding: finding.tone != "warning"))
