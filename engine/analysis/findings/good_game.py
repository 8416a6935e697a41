"""Fair is not enough: the charts, findings and JSON of how good a game is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import Any

from engine.analysis.findings.model import Figure, Finding, Games, Mark, Series
from engine.analysis.findings.wording import counted, draws_note, listed, outcome_title, percent, with_span
from engine.analysis.quality.chances import BEHIND, CLOSE, SETTLED, Arc
from engine.analysis.quality.measures import AIMS, USED, Quality
from engine.analysis.quality.routes import Route
from engine.analysis.running.summary import Played
from engine.analysis.statistics import Rate
from engine.analysis.studies.target import EVEN_GAME
from engine.core.runtime.tally import EXAMPLES
from engine.core.text import capital

UNUSED = "never-used"

_FEW_GAMES = 30
_MOST_BARS, _MOST_NAMED = 6, 3
# From these shares on, something is worth a warning.
_MANY_EARLY, _FEW_CLOSE, _FEW_COMEBACKS, _MUCH_UNUSED, _IDLE = 0.1, 0.15, 0.05, 0.15, 0.6
_DOMINANT = 0.8
# Beyond this lead nearly every game is settled from the start, which the verdict has said already.
_LOPSIDED = 0.8


def _games(quality: Quality, title: str, games: Sequence[Played]) -> Games:
    return Games(title, quality.trial, len(games), tuple(games[:EXAMPLES]))


def _arc_games(quality: Quality, title: str, arcs: Sequence[Arc]) -> Games:
    return _games(quality, title, [arc.played for arc in arcs])


def _draws_note(quality: Quality) -> str:
    """A drawn game has no arc."""
    return draws_note(EVEN_GAME, quality.summary)


def _bar(label: str, rate: Rate, games: Games, of: str, places: tuple[str, ...] = ()) -> Mark:
    tip = f"{label}\n{with_span(rate)} of {counted(rate.games, of)}"
    return Mark(label, rate.value, tip, interval=rate.interval, side=0, games=games, places=places)


def _route_name(quality: Quality, route: Route) -> str:
    trial, stride = quality.trial, 1 + (len(route.landmarks) - 1) // _MOST_NAMED
    names = [trial.game.place_name(trial.scenario, place) for place in route.landmarks[:: max(1, stride)]]
    return f"by {listed(names)}" if names else "without passing a fork"


def _short_names(quality: Quality, routes: Sequence[Route]) -> list[str]:
    """Each by a landmark that few others pass, and none is named after. A chart has no room for more."""
    trial, names = quality.trial, list[str]()
    for route in routes:
        rarest = sorted(route.landmarks, key=lambda place: sum(place in other.landmarks for other in routes))
        options = [f"by {trial.game.place_name(trial.scenario, place)}" for place in rarest]
        names.append(min(options, key=names.count, default=_route_name(quality, route)))
    return names


def _settled_figure(quality: Quality) -> Figure:
    arcs, series = quality.arcs, []
    last = max(arc.played.ending.turns for arc in arcs)
    turns = range(1, last + 1, 1 + last // 100)
    ends = {"Settled": [arc.settled_in for arc in arcs], "Over": [arc.played.ending.turns for arc in arcs]}
    for side, (name, ends_in) in enumerate(ends.items()):
        marks = []
        for turn in turns:
            done = [arc for arc, end in zip(arcs, ends_in, strict=True) if end <= turn]
            title, share = f"{name} by turn {turn}", len(done) / len(arcs)
            tip = f"{title}\n{percent(share)} of {counted(len(arcs), 'game')}"
            marks.append(Mark(str(turn), share, tip, x=turn, games=_arc_games(quality, title, done)))
        series.append(Series(name, tuple(marks), 2 * side))
    note = f"Settled: the winner's chance stays above {percent(SETTLED)}. The grey line is the games that are over."
    games = "Games not drawn" if quality.summary.wins.draws else "Games"
    return Figure("settled", "When games are settled", "curve", tuple(series), "share", games, "Turn", note=note)


def good_game_figures(quality: Quality) -> Iterator[Figure]:
    def bars(figure_id: str, title: str, marks: Sequence[Mark], value_title: str, note: str) -> Figure:
        return Figure(figure_id, title, "bars", (Series("", tuple(marks)),), "share", value_title, note=note)

    if quality.arcs:
        yield _settled_figure(quality)
        kinds = {"Settled early": quality.early, "Close finishes": quality.close, "Comebacks": quality.comebacks}
        marks = [
            _bar(name, quality.share(arcs), _arc_games(quality, name, arcs), "game") for name, arcs in kinds.items()
        ]
        note = (
            f"Early: by turn {quality.early_turn}. Close: the winner began the last turn with a chance under "
            f"{percent(CLOSE)}. A comeback: it had been under {percent(BEHIND)}."
        )
        yield bars("tension", "Close finishes and comebacks", marks, f"Share of games{_draws_note(quality)}", note)
    if any(route.places for route in quality.routes):
        wins, marks, routes = quality.leading_route.games, [], quality.routes[:_MOST_BARS]
        for letter, route, short in zip("ABCDEF", routes, _short_names(quality, routes), strict=False):
            name = f"{letter}: {_route_name(quality, route)}"
            mark = _bar(name, Rate(len(route.games), wins), _games(quality, name, route.games), "win", route.places)
            marks.append(replace(mark, label=f"{letter}: {short}"))
        yield bars("routes", "Routes to a win", marks, "Share of wins", "The way taken by the piece that got farthest.")
    if quality.pieces:
        marks = [
            Mark(name, idle, f"{name}\nIdle in {percent(idle)} of turns", side=0, places=(start,))
            for name, start, idle in (
                piece._replace(name=capital(piece.name)) for piece in quality.pieces[: 2 * _MOST_BARS]
            )
        ]
        yield bars(
            "idle", "Turns with nothing to do", marks, "Share of its turns", "It neither moves, shoots nor works."
        )


def _early(quality: Quality, usual: int) -> Iterator[Finding]:
    if (share := quality.share(quality.early).value) < _MANY_EARLY / 2:
        return
    trial, draws = quality.trial, _draws_note(quality)
    (winner, reason), count = Counter(arc.played.ending[:2] for arc in quality.early).most_common(1)[0]
    advice = "a longer way to the goal" if winner == 0 else "a later first contact, or less that hangs on one piece"
    text = (
        f"{percent(share)} of games are settled by turn {quality.early_turn}, of a usual {usual}{draws}. "
        f"In {percent(count / len(quality.early))} of those {trial.game.sides[winner].wins} this way: "
        f"{trial.game.reason_text(trial.scenario, reason)} Try {advice}."
    )
    games = _arc_games(quality, "Settled early", quality.early)
    yield Finding(text, "settled", "warning" if share >= _MANY_EARLY else "", games=games, aim="early")


def _only(share: float) -> str:
    return f"Only {percent(share)} of games" if share else "No games"


def _tension(quality: Quality) -> Iterator[Finding]:
    """Figures that are as they should be are left to the charts."""
    if len(quality.arcs) < _FEW_GAMES or quality.summary.wins.lead.value > _LOPSIDED:
        return
    yield from _early(quality, round(median(arc.played.ending.turns for arc in quality.arcs)))
    if (close := quality.share(quality.close).value) < _FEW_CLOSE:
        text = f"{_only(close)} are still open as their last turn begins{_draws_note(quality)}."
        games = _arc_games(quality, "Close finishes", quality.close)
        yield Finding(f"{text} Try a deadline, or a harder last step.", "tension", "warning", games=games, aim="close")
    comebacks, games = quality.share(quality.comebacks).value, _arc_games(quality, "Comebacks", quality.comebacks)
    if comebacks < _FEW_COMEBACKS:
        text = f"{_only(comebacks)} are won from far behind{_draws_note(quality)}."
        text += " Try late help for the side that is behind."
        yield Finding(text, "tension", "warning", games=games, aim="comebacks")
        return
    winner, count = Counter(arc.played.ending.winner for arc in quality.comebacks).most_common(1)[0]
    if count >= max(_FEW_GAMES / 2, _DOMINANT * games.count):
        sides = quality.trial.game.sides
        text = (
            f"Comebacks go one way: {sides[winner].wins} {count} of {games.count}. "
            f"Try late help for the {sides[1 - winner].title}."
        )
        yield Finding(text, "tension", games=games, aim="comebacks")


def _dominance(quality: Quality) -> Iterator[Finding]:
    trial, summary, lead = quality.trial, quality.summary, quality.leading_route
    if lead.games >= _FEW_GAMES and lead.value >= _DOMINANT and (route := quality.routes[0]).places:
        text = (
            f"When {trial.game.sides[0].wins}, {percent(lead.value)} of the time they take one route, "
            f"{_route_name(quality, route)}, though there are others. Try making it longer or riskier."
        )
        yield Finding(
            text, "routes", "warning", route.places, _games(quality, "The leading route", route.games), "routes"
        )
    ways = [(reason, count) for (winner, reason), count in summary.outcomes().items() if winner == 0]
    wins, planned = summary.rate(0).count, summary.outlines[0].endings if summary.outlines else 0
    # The other side's unused way is mostly the rule book's own, which is no news.
    if wins >= _FEW_GAMES and max(len(ways), planned) > 1 and ways[0][1].games >= _DOMINANT * wins:
        reason, count = ways[0]
        text = (
            f"When {trial.game.sides[0].wins}, {percent(count.games / wins)} of the time it is the same way: "
            f"{trial.game.reason_text(trial.scenario, reason)} Try making another way easier."
        )
        games = Games.of(outcome_title(trial.game, 0, reason), trial, count)
        yield Finding(text, "outcomes", "warning", games=games)


def _unused(quality: Quality) -> Iterator[Finding]:
    """Stray squares are no news: it takes a whole room or section. Nor is what the rest of one game leaves unused."""
    trial, places, share = quality.trial, quality.unused_places, quality.unused_floor.value
    areas = sorted(filter(set(places).issuperset, trial.game.floor_plan(trial.scenario).areas), key=len, reverse=True)
    if not areas or quality.summary.games < _FEW_GAMES or trial.position is not None:
        return
    names = [trial.game.place_name(trial.scenario, area[len(area) // 2]) for area in areas]
    is_ever_used = any(quality.use_of_places[place] for area in areas for place in area)
    text = (
        f"{capital(listed(names, _MOST_NAMED))} {'are' if len(names) > 1 else 'is'} "
        + (f"used in under {percent(USED)} of games" if is_ever_used else "never used")
        + f"; in all, {percent(share)} of the map is hardly used" * (len(places) > _MOST_NAMED)
        + ". Try a reason to go there, or a smaller map."
    )
    yield Finding(text, UNUSED, "warning" if share >= _MUCH_UNUSED else "", tuple(places), aim="floor")


def _idleness(quality: Quality) -> Iterator[Finding]:
    idle = [piece for piece in quality.pieces if piece.idle >= _IDLE]
    if idle and len(quality.courses) >= _FEW_GAMES:
        others = f", and {counted(len(idle) - 1, 'other')} in over {percent(_IDLE)}" * (len(idle) > 1)
        text = (
            f"{capital(idle[0].name)} has nothing to do in {percent(idle[0].idle)} of his turns{others}. "
            "Try a second task or threat, or one piece fewer."
        )
        yield Finding(text, "idle", "warning", tuple(piece.start for piece in idle), aim="idle")


def good_game_findings(quality: Quality) -> Iterator[Finding]:
    for findings in (_tension, _dominance, _unused, _idleness):
        yield from findings(quality)


def good_game_data(quality: Quality) -> dict[str, Any]:
    """By the ids of Suggest's aims. None where no game tells."""
    rates = {aim.id: aim.measure(quality) for aim in AIMS.values()}
    return {name: rate.value if rate.games else None for name, rate in rates.items()} | {
        "early_turn": quality.early_turn
    }
