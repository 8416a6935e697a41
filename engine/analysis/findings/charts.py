"""The charts and heat maps of a simulation."""

from collections.abc import Iterator

from engine.analysis.findings.good_game import UNUSED, good_game_figures
from engine.analysis.findings.model import Figure, Games, HeatMap, Mark, Series
from engine.analysis.findings.story import story_figures
from engine.analysis.findings.wording import amount, counted, outcome_title, percent, side_title, with_span
from engine.analysis.quality.measures import Quality
from engine.analysis.running.summary import Count, sum_of
from engine.analysis.statistics import Rate
from engine.analysis.studies.simulate import Simulation
from engine.core.measures import Measure
from engine.core.runtime.state import DRAW
from engine.core.text import capital

_MOST_COLUMNS = 40
_FEW_GAMES = 30


def _outcomes(simulation: Simulation) -> Figure:
    trial, marks = simulation.trial, []
    for (winner, reason), count in simulation.summary.outcomes().items():
        rate, label = Rate(count.games, simulation.games), outcome_title(trial.game, winner, reason)
        tip = f"{label}\n{trial.game.reason_text(trial.scenario, reason)}\n{with_span(rate)} of games"
        marks.append(
            Mark(label, rate.value, tip, interval=rate.interval, side=winner, games=Games.of(label, trial, count))
        )
    return Figure("outcomes", "How games end", "bars", (Series("", tuple(marks)),), "share", "Share of games")


def _settling(simulation: Simulation) -> Figure:
    side = simulation.trial.game.sides[0]
    rates = simulation.summary.settling()
    marks = tuple(
        Mark(
            str(rate.games),
            rate.value,
            f"After {counted(rate.games, 'game')}\n{capital(side.wins)} {with_span(rate)}",
            x=rate.games,
            interval=rate.interval,
        )
        for rate in rates
        if rate.games >= min(10, simulation.games)
    )
    return Figure(
        "settling",
        "The win rate as games add up",
        "curve",
        (Series(side.title, marks, 0),),
        "share",
        capital(side.wins),
        "Games played",
        reference=0.5,
        note="The band is where the true rate may lie. More games narrow it.",
    )


def _lengths(simulation: Simulation) -> Figure:
    trial, endings = simulation.trial, simulation.summary.endings
    turns = [ending.turns for ending in endings]
    width = 1 + (max(turns, default=0) - min(turns, default=0)) // _MOST_COLUMNS
    series = []
    for winner in (0, 1, DRAW):
        columns: dict[int, list[Count]] = {}
        for ending, count in sorted(endings.items(), key=lambda item: item[0].turns):
            if ending.winner == winner:
                columns.setdefault(ending.turns - (ending.turns - 1) % width, []).append(count)
        marks = []
        for first, counts in columns.items():
            label = str(first) if width == 1 else f"{first} to {first + width - 1}"
            result = "Draws" if winner == DRAW else capital(trial.game.sides[winner].wins)
            games = Games.of(f"{result} in turn {label}", trial, sum_of(counts))
            share = games.count / simulation.games
            tip = f"{games.title}\n{percent(share)} of games ({games.count:,})"
            marks.append(Mark(label, share, tip, x=first, side=winner, games=games))
        if marks:
            series.append(Series(side_title(trial.game, winner), tuple(marks), winner))
    return Figure("length", "Game length, by winner", "columns", tuple(series), "share", "Share of games", "Last turn")


def _keys(simulation: Simulation, measure: Measure) -> Iterator[tuple[str, Count, Games, tuple[str, ...]]]:
    for key, (label, count) in enumerate(zip(measure.labels, simulation.counts(measure), strict=True)):
        games = Games.of(f"{measure.title}: {label}", simulation.trial, count)
        yield label, count, games, tuple(filter(None, measure.places[key : key + 1]))


def _bars(simulation: Simulation, measure: Measure) -> Figure:
    played, first_side, marks = simulation.games, simulation.trial.game.sides[0], []
    for label, count, games, places in _keys(simulation, measure):
        rate = Rate(count.wins, count.games) if measure.style == "wins" else Rate(count.games, played)
        if measure.style == "use":
            tip = f"{label}\nIn {with_span(rate)} of games\n{amount(count.total / played)} {measure.what} a game"
            marks.append(Mark(label, rate.value, tip, 0, 0, rate.interval, measure.side, False, games, places))
        elif count.games and measure.style == "wins":
            tip = f"{label}\n{capital(first_side.wins)} {with_span(rate)} of these {counted(count.games, 'game')}"
            marks.append(Mark(label, rate.value, tip, 0, 0, rate.interval, 0, count.games < _FEW_GAMES, games, places))
        elif count.games:
            tip = f"{label}\n{amount(count.total / played)} a game, in {percent(rate.value)} of games"
            marks.append(Mark(label, count.total / played, tip, side=measure.side, games=games, places=places))
    if measure.style == "totals":
        marks.sort(key=lambda mark: -mark.value)
        series = (Series("", tuple(marks)),)
        return Figure(measure.id, measure.title, "bars", series, "number", f"{capital(measure.what)} a game")
    title, overall = ("Share of games", None) if measure.style == "use" else (capital(first_side.wins), simulation.rate)
    return Figure(
        measure.id,
        measure.title,
        "bars",
        (Series("", tuple(marks)),),
        "share",
        title,
        reference=overall.value if overall else None,
        note="The dashed line is the rate over all games." if overall else "",
    )


def _spread(simulation: Simulation, measure: Measure) -> Figure:
    keys = list(_keys(simulation, measure))
    used = [key for key, (_, count, _, _) in enumerate(keys) if count.games]
    keys = keys[used[0] : used[-1] + 1] if used else []
    marks = tuple(
        Mark(
            label,
            count.games / simulation.games,
            f"{games.title}\n{percent(count.games / simulation.games)} of games ({count.games:,})",
            x=x,
            side=measure.side,
            games=games,
        )
        for x, (label, count, games, _) in enumerate(keys)
        if count.games
    )
    series, labels = (Series("", marks, measure.side),), tuple(label for label, *_ in keys)
    return Figure(
        measure.id, measure.title, "columns", series, "share", "Share of games", capital(measure.what), x_labels=labels
    )


def _by_turn(simulation: Simulation, measure: Measure) -> Figure:
    marks = []
    for key, (label, count, games, _) in enumerate(_keys(simulation, measure)):
        turn = int(label) if label.isdecimal() else key + 1
        if turn <= simulation.summary.first_turn and not count.games:
            continue
        if not (reached := simulation.summary.reached(turn)):
            break
        mean = count.total / reached
        tip = f"Turn {turn}\n{amount(mean)} {measure.what}, in the {counted(reached, 'game')} that got this far"
        marks.append(Mark(str(turn), mean, tip, x=turn, faint=reached < _FEW_GAMES, games=games))
    return Figure(
        measure.id,
        measure.title,
        "curve",
        (Series("", tuple(marks), measure.side),),
        "number",
        capital(measure.what),
        "Turn",
        note="The average over the games that got this far.",
    )


def figures_of(simulation: Simulation, quality: Quality) -> tuple[Figure, ...]:
    if not simulation.games:
        return ()
    makers = {"totals": _bars, "use": _bars, "wins": _bars, "spread": _spread, "by-turn": _by_turn}
    measured = [
        makers[measure.style](simulation, measure)
        for measure in simulation.measures
        if measure.style != "map"
        and (not measure.if_common or any(count.games for count in simulation.counts(measure)))
    ]
    return (
        _outcomes(simulation),
        *story_figures(simulation),
        _lengths(simulation),
        *good_game_figures(quality),
        *measured,
        _settling(simulation),
    )


def maps_of(simulation: Simulation, quality: Quality) -> tuple[HeatMap, ...]:
    maps = []
    for measure in simulation.measures if simulation.games else ():
        if measure.style == "map":
            counts = zip(measure.places, simulation.counts(measure), strict=True)
            touched = {place: count for place, count in counts if count.games}
            maps.append(HeatMap(measure.id, measure.title, measure.what, touched, simulation.games))
    if maps:
        unused = dict.fromkeys(quality.unused_places, Count())
        maps.append(HeatMap(UNUSED, "Hardly used", "places", unused, simulation.games, unused=True))
    return tuple(maps)
