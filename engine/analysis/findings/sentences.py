"""What stands out in a simulation, in sentences. Each points to its chart or map, and ends in something to try."""

from collections.abc import Iterator, Sequence

from engine.analysis.findings.good_game import good_game_findings
from engine.analysis.findings.model import Finding, Games, HeatMap
from engine.analysis.findings.story import story_findings
from engine.analysis.findings.verdict import verdict_on
from engine.analysis.findings.wording import TOO_FEW, bots_text, listed, percent, with_span
from engine.analysis.quality.measures import Quality
from engine.analysis.running.summary import Count
from engine.analysis.running.trial import Trial
from engine.analysis.skill import with_experts
from engine.analysis.statistics import Rate, enough_to_compare
from engine.analysis.studies.simulate import Simulation
from engine.core.measures import Measure
from engine.core.problems import Problem
from engine.core.runtime.state import DRAW
from engine.core.text import capital, uncapital

_RARE, _COMMON = 0.1, 0.5
_HOT = 0.2
_BUNCHED = 0.1
_MANY_TIMEOUTS = 0.02
_FEW = 30
# The first heat map is of the first side's losses. The rest mostly show where the corridors and the traps are.
_MAPS_READ = 1


def _bots(simulation: Simulation) -> Iterator[Finding]:
    """What the bots' skill is worth. The verdict tells of experts on every side."""
    if not simulation.other_bots:
        return
    trial, ours = simulation.trial, simulation.rate
    told = with_experts(trial).bots if verdict_on(simulation).experts_agree is not None else None
    others = {bots_text(each.trial): each.summary.rate(0) for each in simulation.other_bots if each.trial.bots != told}
    clear = {bots: rate for bots, rate in others.items() if rate.is_clearly_above(ours) or ours.is_clearly_above(rate)}
    if not others:
        return
    rates = [f"{percent(rate.value)} of {rate.games:,} with {bots}" for bots, rate in (clear or others).items()]
    figures = f"{trial.game.sides[0].wins} {percent(ours.value)} of these games, and {listed(rates)}."
    if clear:
        text = f"It matters who plays: {figures} Try a handicap, if your players are uneven."
    elif all(enough_to_compare(ours, rate, finished=simulation.finished) for rate in others.values()):
        text = f"Changing the bots made no clear difference: {figures} Try more choices, if skill should tell."
    else:
        text = f"{TOO_FEW} whether the bots matter: {figures} Try a longer run with those bots."
    yield Finding(text, "bots")


def _endings(simulation: Simulation) -> Iterator[Finding]:
    trial, summary = simulation.trial, simulation.summary
    for number, side in enumerate(trial.game.sides):
        if not summary.rate(number).count and summary.games >= _FEW:
            text = f"Not one of {summary.games:,} games goes to the {side.title}. Try watching one, to see why."
            yield Finding(text, "outcomes", "warning")
    count = summary.outcomes().get((DRAW, "turn-limit"), Count())
    if count.games >= _MANY_TIMEOUTS * summary.games:
        share = percent(count.games / summary.games)
        text = f"{share} of games are drawn at the turn limit. Try more turns, or a deadline with a winner."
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
    rest = Rate(simulation.rate.count - top.wins, simulation.games - top.games)
    if rest.is_clearly_above(there := Rate(top.wins, top.games)):
        wins = trial.game.sides[0].wins
        text += f" With one there {wins} {percent(there.value)} of games, and otherwise {percent(rest.value)}."
    yield Finding(f"{text} Try a way round, to spread the danger.", heat.id, places=tuple(half), games=games)


def _rare_use(simulation: Simulation, measure: Measure, counts: Sequence[Count]) -> Iterator[Finding]:
    rare = [key for key, count in enumerate(counts) if Rate(count.games, simulation.games).interval[1] < _RARE]
    is_restricted = any(bot.restrictions for bot in simulation.trial.bots)  # which may be the cause
    if not rare or not measure.places or is_restricted or simulation.summary.sure_win(measure.side):
        return
    most = max(rare, key=lambda key: counts[key].games)
    count, is_one = counts[most], len(rare) == 1
    how = f"used in {'at most ' * (not is_one)}{percent(count.games / simulation.games)} of games"
    yield Finding(
        f"{capital(listed([measure.labels[key] for key in rare]))} {'is' if is_one else 'are'} "
        f"{how if count.games else 'never used'}. Try {'it' if is_one else 'them'} somewhere else, or do without.",
        measure.id,
        "warning",
        tuple(measure.places[key] for key in rare),
        Games.of(f"{measure.title}: {measure.labels[most]}", simulation.trial, count) if count.games else None,
    )


def _common_use(simulation: Simulation, measure: Measure, counts: Sequence[Count]) -> Iterator[Finding]:
    common = [key for key, count in enumerate(counts) if Rate(count.games, simulation.games).interval[0] > _COMMON]
    if not common or any(simulation.summary.sure_win(side) for side in (0, 1)):
        return
    most = max(common, key=lambda key: counts[key].games)
    uses = [
        f"{uncapital(measure.labels[key])} in {percent(counts[key].games / simulation.games)} of games"
        for key in common
    ]
    yield Finding(
        measure.if_common.format(uses=listed(uses)),
        measure.id,
        "warning",
        tuple(measure.places[key] for key in common),
        Games.of(f"{measure.title}: {measure.labels[most]}", simulation.trial, counts[most]),
    )


def _worst_draw(simulation: Simulation, measure: Measure, counts: Sequence[Count]) -> Iterator[Finding]:
    """Any card comes up more in long games, so the worst is set against a middling one, not against games without."""
    rates = {
        key: Rate(c.wins, c.games)
        for key, c in enumerate(counts)
        if _FEW <= c.games < simulation.games and measure.labels[key] in measure.dealt
    }
    if len(rates) < 2:
        return
    worst, *others = sorted(rates, key=lambda key: rates[key].value)
    middling = others[(len(others) - 1) // 2]
    # Intervals that do not even touch: the worst of many rates is somewhat low by luck alone.
    if rates[middling].interval[0] > rates[worst].interval[1]:
        text = (
            f"{capital(simulation.trial.game.sides[0].wins)} {percent(rates[worst].value)} of the games in which "
            f"“{measure.labels[worst]}” comes up, but {percent(rates[middling].value)} of those with "
            f"“{measure.labels[middling]}”. Try a weaker card in place of the first, or an item that answers it."
        )
        games = Games.of(f"{measure.title}: {measure.labels[worst]}", simulation.trial, counts[worst])
        yield Finding(text, measure.id, games=games)


def _caution(simulation: Simulation) -> Iterator[Finding]:
    if simulation.summary.margin > 0.05:
        wins = simulation.trial.game.sides[0].wins
        yield Finding(f"These are few games: {wins} {with_span(simulation.rate)}. Try more games.", "settling")


def causes_first(trial: Trial) -> list[Problem]:
    """A stage that cannot be done ends the game, and only therefore do the triggers come too late."""
    return sorted(trial.game.check(trial.scenario), key=lambda problem: not problem.where.startswith("stages"))


def _why_no_way(simulation: Simulation) -> tuple[Finding, ...]:
    """The scenario's problems, if a side has no way to win."""
    trial = simulation.trial
    is_lost = any(side.decides and simulation.summary.has_no_way(n) for n, side in enumerate(trial.game.sides))
    if not is_lost or not simulation.finished or trial.position is not None:
        return ()
    return tuple(
        Finding(f"{problem.message} Try mending that.", "outcomes", "warning", problem.places)
        for problem in causes_first(trial)
    )


def findings_of(simulation: Simulation, maps: Sequence[HeatMap], quality: Quality) -> tuple[Finding, ...]:
    """Warnings first. What follows from the rules alone is left to the charts."""
    if not simulation.games:
        return ()
    # With a side that cannot win, what its games use and leave unused is no guide to the design.
    causes = _why_no_way(simulation)
    found = [*(causes or (*_caution(simulation), *_endings(simulation), *good_game_findings(quality)))]
    found += story_findings(simulation)
    for heat in () if causes else maps[:_MAPS_READ]:
        found += _hot_spot(simulation, heat)
    readers = {} if causes else {"use": _rare_use, "wins": _worst_draw}
    for measure in simulation.measures:
        if reader := _common_use if measure.if_common else readers.get(measure.style):
            found += reader(simulation, measure, simulation.counts(measure))
    return tuple(sorted([*found, *_bots(simulation)], key=lambda finding: finding.tone != "warning"))
