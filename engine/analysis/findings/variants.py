"""The reports of a sweep and of a tuning."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product
from math import comb
from typing import Any

from engine.analysis.findings.model import Figure, Finding, Mark, Report, Series, rate_cells
from engine.analysis.findings.sentences import causes_first
from engine.analysis.findings.simulation import picks_of, rate_mark, sample_data
from engine.analysis.findings.verdict import NO_EDIT_HELPS, doubt_about, verdict_finding, verdict_of
from engine.analysis.findings.wording import (
    TOO_FEW,
    Tone,
    basis,
    counted,
    draws_note,
    games_between,
    percent,
    plus_minus,
    with_span,
)
from engine.analysis.running.trial import Trial
from engine.analysis.statistics import enough_to_compare
from engine.analysis.studies.levers import TURN_LIMIT_PATH, Lever, lengthening, lever_title, present_value, value_text
from engine.analysis.studies.sweep import Point, Sweep
from engine.analysis.studies.target import EVEN_GAME, HALF_OF_ALL, TOLERANCE, Target
from engine.analysis.studies.tune import Tuning
from engine.core.runtime.state import DRAW
from engine.core.text import capital, uncapital

_MOST_CANDIDATES = 12


class _Names:
    def __init__(self, base: Trial, levers: Sequence[Lever]) -> None:
        self.titles = {lever.path: lever_title(base.scenario, lever.path) for lever in levers}
        self.present = {lever.path: present_value(base.scenario, lever.path) for lever in levers}
        self.wins = base.game.sides[0].wins

    def setting(self, values: Mapping[str, Any]) -> str:
        return ", ".join(f"“{self.titles[path]}” = {value_text(value)}" for path, value in values.items())

    def changed(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {path: new for path, new in values.items() if new != self.present[path]}

    def change(self, values: Mapping[str, Any]) -> str:
        return self.setting(self.changed(values)) or "As it is now"


def _point_data(point: Point, target: Target) -> dict[str, Any]:
    rate = target.rate(point.sample.summary)
    return (
        {"values": dict(point.values), "rate": rate.value if point.is_measured else None, "interval": rate.interval}
        | sample_data(point.sample)
        | ({"error": point.fault} if point.fault else {})
    )


def _points_rows(
    base: Trial, levers: Sequence[Lever], points: Sequence[Point], target: Target
) -> Iterator[tuple[Any, ...]]:
    sides = [base.game.winner_id(winner) for winner in (0, 1, DRAW)]
    yield *(lever.path for lever in levers), "rate", "low", "high", "games", *sides, "mean_turns", "error"
    for point in points:
        summary = point.sample.summary
        rate = rate_cells(target.rate(summary)) if point.is_measured else ("", "", "")
        yield *point.values.values(), *rate, summary.games, *point.wins.values(), summary.mean_turns, point.fault


def _sweep_figure(sweep: Sweep, names: _Names, points: Sequence[Point]) -> Figure:
    across, up = sweep.levers[0], sweep.levers[-1]
    is_grid = len(sweep.levers) == 2
    to_scale = not is_grid and all(type(value) in (int, float) for value in across.values)
    marks = [
        rate_mark(
            names.setting(point.values) + (" (now)" if point.values == names.present else ""),
            point.sample,
            x=point.values[across.path] if to_scale else across.values.index(point.values[across.path]),
            y=up.values.index(point.values[up.path]) if is_grid else 0,
            values=point.values,
            is_present=point.values == names.present,
        )
        for point in points
    ]
    return Figure(
        "sweep",
        f"How often {names.wins}",
        "grid" if is_grid else "curve",
        (Series("", tuple(sorted(marks, key=lambda mark: mark.x)), 0),),
        "share",
        capital(names.wins),
        names.titles[across.path],
        names.titles[up.path] if is_grid else "",
        () if to_scale else tuple(map(value_text, across.values)),
        tuple(map(value_text, up.values)) if is_grid else (),
        reference=0.5,
        note="The faintest cells are nearest to half." if is_grid else "The band is where the true rate may lie.",
    )


def _point_finding(lead: str, names: _Names, point: Point, target: Target, figure: str) -> Finding:
    setting, summary = names.setting(point.values), point.sample.summary
    text = f"{lead} {names.wins} {with_span(target.rate(summary))}{draws_note(target, summary)}."
    return Finding(text, figure, games=rate_mark(setting, point.sample).games)


def _faults(names: _Names, points: Sequence[Point], figure: str) -> Iterator[Finding]:
    if faulty := [point for point in points if point.fault]:
        example = f"{names.setting(faulty[0].values)}: {faulty[0].fault.rstrip('.')}"
        yield Finding(f"{counted(len(faulty), 'combination')} cannot be played, such as {example}.", figure, "warning")


def _spoilt_ends(base: Trial, names: _Names, points: Sequence[Point], figure: str) -> Iterator[Finding]:
    """A value may seem to do nothing because it spoils an objective, as a trigger's turn after the last does."""
    known, told = {problem.where for problem in base.game.check(base.scenario)}, set[str]()
    # Of the points at an end, the one that changes least else, so that no other value is blamed.
    plainest = sorted(points, key=lambda point: len(names.changed(point.values)))
    ends: list[Point] = []
    for path, pick in product(names.titles, (max, min)):
        if numbered := [point for point in plainest if type(point.values[path]) is int]:
            ends.append(pick(numbered, key=lambda point: point.values[path]))
    for change, end in {names.change(end.values): end for end in ends if names.changed(end.values)}.items():
        new = [problem for problem in causes_first(end.sample.trial) if problem.where not in known]
        if new and new[0].message not in told:
            told.add(new[0].message)
            text = f"{change} brings a problem. {new[0].message} Try leaving it out, or mend that too."
            yield Finding(text, figure, "warning")


def _doubt(points: Sequence[Point]) -> str:
    """The verdict on the first, if there can be none on any."""
    is_in_doubt = points and all(doubt_about(point.sample.trial.game, point.sample.summary) for point in points)
    return verdict_of(points[0].sample).text if is_in_doubt else ""


def _most_even(names: _Names, points: Sequence[Point]) -> Iterator[Finding]:
    even = min(points, key=lambda point: EVEN_GAME.miss(point.sample.summary))
    now = next((point for point in points if point.values == names.present), None)
    lead = f"The most even is {'the scenario as it is' if even is now else names.change(even.values)}:"
    nearest = _point_finding(lead, names, even, HALF_OF_ALL, "sweep")
    text, advice = nearest.text, "Let Tune look further." if even is now else "Try it, or let Tune look further."
    if note := draws_note(EVEN_GAME, even.sample.summary):  # the chart counts them
        text += f" That is {percent(EVEN_GAME.rate(even.sample.summary).value)}{note}."
    if now is None or even is now:
        yield replace(nearest, text=f"{text} {advice}")
        return
    rate, present = (EVEN_GAME.rate(point.sample.summary) for point in (even, now))
    if not (even.sample.difference_from(now.sample).is_clear() or rate.is_clearly_nearer(EVEN_GAME.share, present)):
        advice = "Its lead over the scenario as it is may be luck. Try more games, or let Tune look further."
    yield replace(nearest, text=f"{text} {advice}")
    yield _point_finding("As it is now,", names, now, HALF_OF_ALL, "sweep")


def _biggest_step(path: str, points: Sequence[Point]) -> Iterator[Finding]:
    """Only numbers have an order, and values between them."""
    numbered = (point for point in points if type(point.values[path]) in (int, float))
    if len(in_order := sorted(numbered, key=lambda point: point.values[path])) < 3:
        return
    before, after = max(pairwise(in_order), key=lambda pair: abs(pair[1].rate.value - pair[0].rate.value))
    if after.sample.difference_from(before.sample).is_clear(among=len(in_order) - 1):
        first, second = before.values[path], after.values[path]
        rates = f"{percent(before.rate.value)} to {percent(after.rate.value)}"
        text = f"The biggest step is from {value_text(first)} to {value_text(second)}"
        has_gap = second - first > 1
        advice = "Try the values between them." if has_gap else "Try a finer value as well, to land between them."
        yield Finding(f"{text}, which moves the rate from {rates}. {advice}", "sweep")


def _sweep_findings(sweep: Sweep, names: _Names, points: Sequence[Point]) -> Iterator[Finding]:
    if _doubt(points):
        yield Finding(NO_EDIT_HELPS, "sweep")
        return
    yield from _most_even(names, points)
    if len(sweep.levers) == 1:
        yield from _biggest_step(sweep.levers[0].path, points)
    longest = max(points, key=lambda point: present_value(point.sample.trial.scenario, TURN_LIMIT_PATH))
    if longer := lengthening(sweep.base.scenario, longest.sample.trial.scenario, longest.values):
        yield Finding(f"The game is lengthened to fit: with {names.change(longest.values)}, {longer}.", "sweep")
    yield from _faults(names, sweep.points, "sweep")
    if sweep.finished:
        yield from _spoilt_ends(sweep.base, names, points, "sweep")


def sweep_report(sweep: Sweep) -> Report:
    names, points = _Names(sweep.base, sweep.levers), [point for point in sweep.points if point.is_measured]
    headline, games = "No game has ended yet.", "0 games"
    if points:
        lowest, highest = (pick(points, key=lambda point: point.rate.value) for pick in (min, max))
        low, high = lowest.rate, highest.rate
        shares = dict.fromkeys([percent(low.value), percent(high.value)])
        headline = f"{capital(names.wins)} {'from ' * (len(shares) > 1)}{' to '.join(shares)} of games."
        if not highest.sample.difference_from(lowest.sample).is_clear(among=max(1, comb(len(points), 2))):
            is_whole = all(point.fault or point.rate.games for point in sweep.points)
            enough = is_whole and all(enough_to_compare(low, p.rate, finished=sweep.finished) for p in points)
            headline = f"{'No clear effect' if enough else TOO_FEW}: {uncapital(headline)}"
        fewest, most = (pick(point.rate.games for point in points) for pick in (min, max))
        games = f"{games_between(fewest, most)} at {'each of ' * (len(points) > 1)}{counted(len(points), 'point')}"
    doubt = _doubt(points)
    return Report(
        "Sweep",
        sweep.base,
        doubt or headline,
        "warning" if doubt else "",
        basis(sweep.base, games),
        findings=tuple(_sweep_findings(sweep, names, points)) if points else (),
        figures=(_sweep_figure(sweep, names, points),) if points else (),
        data={"points": [_point_data(point, HALF_OF_ALL) for point in sweep.points]},
        rows=tuple(_points_rows(sweep.base, sweep.levers, sweep.points, HALF_OF_ALL)),
    )


def _tuning_headline(tuning: Tuning, names: _Names) -> tuple[str, Tone]:
    rate, target = f"{percent(tuning.rate.value)} {plus_minus(tuning.rate.margin)}", percent(tuning.target.share)
    rate += draws_note(tuning.target, tuning.confirmed.summary) if tuning.confirmed else ""
    if not tuning.finished:
        stage = "Best, but not yet confirmed" if tuning.confirmation else "Best so far"
        return (f"{stage}: {names.change(tuning.values)}" if tuning.best else "Nothing found so far."), ""
    if doubt := _doubt([point for point in tuning.tried if point.is_measured]):
        return doubt, "warning"
    if not tuning.reached and not tuning.changes:
        return f"No change of these values clearly helps towards {target}: as it is, {names.wins} {rate}.", "warning"
    if not tuning.reached:
        return f"{target} is out of reach with these values: the closest is {rate}.", "warning"
    if not tuning.changes:
        return f"It is on target already: {names.wins} {rate}.", ""
    return f"With {names.setting(tuning.changes)}, {names.wins} {rate}.", "good"


def _tuning_findings(tuning: Tuning, names: _Names, points: Sequence[Point]) -> Iterator[Finding]:
    target = tuning.target
    if tuning.finished and _doubt(points):
        yield Finding(NO_EDIT_HELPS, "candidates")
        return
    for path, value in tuning.changes.items():
        text = f"Change “{names.titles[path]}” from {value_text(names.present[path])} to {value_text(value)}."
        yield Finding(text, "candidates", "good" if tuning.reached else "")
    if longer := lengthening(tuning.base.scenario, tuning.scenario, tuning.values):
        yield Finding(f"To fit that, {longer}.", "candidates")
    if tuning.confirmed:
        fresh = tuning.confirmed.summary
        text = f"On {counted(fresh.games, 'fresh game')}, which the search never saw, {names.wins}"
        games = rate_mark("The fresh games", tuning.confirmed).games
        yield Finding(f"{text} {with_span(tuning.rate)}{draws_note(target, fresh)}.", "candidates", games=games)
        if tuning.finished:
            yield verdict_finding(verdict_of(tuning.confirmed), "candidates", is_changed=bool(tuning.changes))
    closest = target.rate(tuning.rejected.sample.summary) if tuning.rejected else tuning.rate
    if tuning.rejected:
        text = f"The closest change, {names.change(tuning.rejected.values)}, gave {with_span(closest)}"
        yield Finding(f"{text}, which is not clearly nearer to {percent(target.share)}.", "candidates")
    if tuning.finished and abs(closest.value - target.share) > TOLERANCE:
        sides = {target.rate(point.sample.summary).value > target.share for point in points}
        why = (
            "The rate jumps past it from one value to the next. Let a finer value change as well."
            if len(sides) == 2
            else f"Everything tried stays {'above' if True in sides else 'below'} it. Widen a range, or add a value."
        )
        missed = f"Nothing came nearer than {TOLERANCE * 100:.0f} points to {percent(target.share)}."
        yield Finding(f"{missed} {why}", "candidates", "warning")
    for point in points:
        if point.values == names.present and tuning.changes:
            yield _point_finding("As it is now,", names, point, target, "candidates")
    yield from _faults(names, tuning.tried, "candidates")
    if tuning.finished and not tuning.reached:
        yield from _spoilt_ends(tuning.base, names, points, "candidates")


def _candidates(tuning: Tuning, names: _Names, points: Sequence[Point]) -> Figure:
    """A finalist's bar is of its fresh games, or one that was only lucky in the race would seem to beat the winner."""
    target, fresh = tuning.target, [point for point in tuning.finalists if point.sample.summary.games]
    points = [next((each for each in fresh if each.values == point.values), point) for point in points]
    ranked = sorted(
        points, key=lambda p: (p.values != tuning.values, -p.sample.summary.games, target.miss(p.sample.summary))
    )[:_MOST_CANDIDATES]
    marks: list[Mark] = []
    for point in sorted(ranked, key=lambda p: (p.values != tuning.values, target.miss(p.sample.summary))):
        is_best = point.values == tuning.values
        marks.append(
            rate_mark(names.change(point.values), point.sample, target, faint=not is_best, values=point.values)
        )
    return Figure(
        "candidates",
        f"The best of {counted(len(points), 'candidate')}",
        "bars",
        (Series("", tuple(marks)),),
        "share",
        capital(names.wins) + draws_note(target, *(point.sample.summary for point in ranked)),
        reference=target.share,
        note="The dashed line is the target. A candidate that fell behind early played fewer games.",
    )


def tuning_report(tuning: Tuning) -> Report:
    names, points = _Names(tuning.base, tuning.levers), [point for point in tuning.tried if point.is_measured]
    fresh = tuning.confirmation
    return Report(
        "Tune",
        tuning.base,
        *_tuning_headline(tuning, names),
        basis(tuning.base, f"{counted(tuning.games, 'game')} in all"),
        tuning.confirmed.summary if tuning.confirmed else None,
        tuple(_tuning_findings(tuning, names, points)),
        (_candidates(tuning, names, points),) if points else (),
        picks=tuple(picks_of(fresh)) if fresh else (),
        data={
            "values": dict(tuning.values),
            "rate": tuning.rate.value,
            "interval": tuning.rate.interval,
            "reached": tuning.reached,
            "target": tuning.target.share,
            "changes": tuning.changes,
            "confirmation": sample_data(fresh) | {"seed": fresh.trial.seed} if fresh else None,
            "tried": [_point_data(point, tuning.target) for point in tuning.tried],
        },
        rows=tuple(_points_rows(tuning.base, tuning.levers, tuning.tried, tuning.target)),
    )
