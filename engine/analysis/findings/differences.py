"""The reports of a comparison and of what matters."""

from collections.abc import Iterator
from dataclasses import replace

from engine.analysis.findings.model import Figure, Finding, Games, Mark, Report, Series, rate_cells
from engine.analysis.findings.simulation import picks_of, rate_mark, sample_data
from engine.analysis.findings.verdict import NEARLY_EVEN, NO_EDIT_HELPS, doubt_about, verdict_of
from engine.analysis.findings.wording import (
    TOO_FEW,
    basis,
    counted,
    draws_note,
    games_between,
    listed,
    outcome_title,
    percent,
    points_with_span,
    with_span,
)
from engine.analysis.running.batch import Sample
from engine.analysis.running.summary import Count
from engine.analysis.statistics import Difference, Rate, is_enough
from engine.analysis.studies.compare import Comparison
from engine.analysis.studies.target import EVEN_GAME
from engine.analysis.studies.what_matters import Effect, Influence
from engine.core.game import Side
from engine.core.text import capital

_MOST_NAMED = 6
_SURE = 0.95


def _more_or_less(difference: Difference) -> str:
    points = abs(difference.value) * 100
    return f"{points:.{int(points < 10)}f} points {'more' if difference.value > 0 else 'less'} often"


def _change_figure(figure_id: str, title: str, wins: str, marks: tuple[Mark, ...], note: str) -> Figure:
    value_title = f"Change in how often {wins}, in points"
    return Figure(figure_id, title, "bars", (Series("", marks),), "points", value_title, reference=0, note=note)


def _outcome_marks(comparison: Comparison) -> Iterator[Mark]:
    samples = {"A": comparison.a, "B": comparison.b}
    outcomes = {letter: sample.summary.outcomes() for letter, sample in samples.items()}
    for winner, reason in sorted({*outcomes["A"], *outcomes["B"]}):
        for letter, sample in samples.items():
            count = outcomes[letter].get((winner, reason), Count())
            rate = Rate(count.games, sample.summary.games)
            label = f"{outcome_title(sample.trial.game, winner, reason)}, in {letter}"
            games, tip = Games.of(label, sample.trial, count), f"{label}\n{with_span(rate)} of games"
            yield Mark(label, rate.value, tip, interval=rate.interval, side=winner, faint=letter == "A", games=games)


def _comparison_findings(comparison: Comparison) -> Iterator[Finding]:
    a, b, difference = comparison.a.summary, comparison.b.summary, comparison.difference
    wins = comparison.b.trial.game.sides[0].wins
    yield Finding(f"A is {comparison.names[0]}: {wins} {with_span(a.rate(0))}.", "rates")
    yield Finding(f"B is {comparison.names[1]}: {wins} {with_span(b.rate(0))}.", "rates")
    for letter, sample in (("A", comparison.a), ("B", comparison.b)):
        if doubt := doubt_about(sample.trial.game, sample.summary):
            yield Finding(f"In {letter}, {doubt.text}. Try mending that first.", "rates", "warning")
    if difference.certain:
        yield Finding("The two are the same game, so the difference is exactly 0.", "difference")
        return
    text = f"B minus A is {points_with_span(difference)}. "
    if difference.is_clear():
        yield Finding(text + "That range leaves out 0, so this is more than luck.", "difference")
    else:
        yield Finding(text + "That range includes 0, so it may be luck. Try more games.", "difference")
    yield Finding(
        f"Of {counted(difference.games, 'pair')} of games with the same seed, {wins} {difference.gained:,} only in B "
        f"and {difference.lost:,} only in A.",
        "difference",
    )
    yield Finding(f"A game lasts {a.mean_turns:.1f} turns in A, and {b.mean_turns:.1f} in B.", "outcomes")


def comparison_report(comparison: Comparison) -> Report:
    trial, difference = comparison.b.trial, comparison.difference
    wins = trial.game.sides[0].wins
    named = list(zip("AB", comparison.names, (comparison.a, comparison.b), strict=True))
    if difference.certain:
        headline = "No difference: the two are the same game."
    elif difference.is_clear():
        headline = f"{capital(wins)} {_more_or_less(difference)} in B than in A."
    elif is_enough(difference.games, difference.margin, finished=comparison.finished):
        headline = "No clear difference between A and B."
    else:
        headline = f"{TOO_FEW} whether A and B differ."
    rates = tuple(rate_mark(f"{letter}: {name}", sample, faint=letter == "A") for letter, name, sample in named)
    change = Mark(
        "B minus A",
        difference.value,
        points_with_span(difference),
        interval=difference.interval,
        side=int(difference.value < 0),
        faint=not difference.is_clear(),
    )
    figures = (
        Figure("rates", "Win rate", "bars", (Series("", rates),), "share", capital(wins), reference=0.5),
        _change_figure("difference", "The difference", wins, (change,), "It is clear if its line stays off 0."),
        Figure(
            "outcomes",
            "How games end",
            "bars",
            (Series("", tuple(_outcome_marks(comparison))),),
            "share",
            "Share of games",
        ),
    )
    return Report(
        "Compare",
        trial,
        headline,
        "",
        basis(trial, f"{counted(difference.games, 'game')} of each"),
        findings=tuple(_comparison_findings(comparison)) if difference.games else (),
        figures=figures if difference.games else (),
        picks=tuple(
            replace(pick, title=f"{pick.title}, in {letter}")
            for letter, _, sample in named
            for pick in list(picks_of(sample))[:2]
        ),
        data={
            "difference": difference.value,
            "interval": difference.interval,
            "clear": difference.is_clear(),
            "games": difference.games,
            **{letter.lower(): {"name": name} | sample_data(sample) for letter, name, sample in named},
        },
        rows=(
            ("scenario", "name", "rate", "low", "high", "games", "mean_turns"),
            *(
                (letter, name, *rate_cells(sample.summary.rate(0)), sample.summary.games, sample.summary.mean_turns)
                for letter, name, sample in named
            ),
            ("B minus A", "", difference.value, *difference.interval, difference.games, ""),
        ),
    )


def _effect_mark(influence: Influence, effect: Effect) -> Mark:
    rate, difference = rate_mark(effect.title, effect.sample), effect.difference
    return replace(
        rate,
        label=effect.name,
        value=difference.value,
        tip=f"{rate.tip}\nA change of {points_with_span(difference)}",
        interval=difference.interval,
        side=int(difference.value < 0),
        faint=not influence.is_clear(effect),
        places=effect.places,
    )


def _has_enough_games(influence: Influence, effect: Effect) -> bool:
    return is_enough(effect.difference.games, effect.difference.margin, finished=influence.finished)


def _influence_headline(influence: Influence) -> str:
    if _is_in_doubt(influence):
        return verdict_of(influence.base).text
    choices_first = sorted(influence.effects, key=lambda effect: effect.is_tactic)
    if top := next(filter(influence.is_clear, choices_first), None):
        return f"{top.title}, {influence.base.trial.game.sides[0].wins} {_more_or_less(top.difference)}."
    if all(_has_enough_games(influence, effect) for effect in influence.effects):
        return "No single change makes a clear difference."
    return f"{TOO_FEW} what matters."


def _advice(base: Sample, effect: Effect) -> str:
    if effect.is_tactic:
        return "Try a hint in the briefing, since players who miss this will see another game."
    then, now = effect.sample.summary, base.summary
    if EVEN_GAME.miss(then) >= EVEN_GAME.miss(now):
        return f"Try that to help the {base.trial.game.sides[then.rate(0).value < now.rate(0).value].noun}."
    share, was = (EVEN_GAME.rate(each).value for each in (then, now))
    note = draws_note(EVEN_GAME, then, now)
    note += f" ({percent(share)} instead of {percent(was)})" if note else ""
    if (share > EVEN_GAME.share) != (was > EVEN_GAME.share) and then.wins.lead.value > NEARLY_EVEN:
        return f"That goes well past even{note}. Try a smaller change."
    return f"Try that: it is nearer to even{note}."


def _is_in_doubt(influence: Influence) -> bool:
    """With no verdict and nothing that moves it, "no difference" would pass for advice to take everything away."""
    base = influence.base
    return bool(doubt_about(base.trial.game, base.summary)) and not any(map(influence.is_clear, influence.effects))


def _sure_winner(influence: Influence) -> Side | None:
    base = influence.base
    sure = (side for n, side in enumerate(base.trial.game.sides) if base.summary.rate(n).interval[0] > _SURE)
    return next(sure, None)


def _influence_findings(influence: Influence, effects: list[Effect]) -> Iterator[Finding]:
    if _is_in_doubt(influence):
        if influence.finished:
            yield Finding(NO_EDIT_HELPS, "effects")
        return
    wins, base = influence.base.trial.game.sides[0].wins, influence.base.summary.rate(0)
    clear = [effect for effect in effects if influence.is_clear(effect)]
    if not clear and (side := _sure_winner(influence)):
        text = f"{capital(side.wins)} so surely that even a part that matters may not show it."
        yield Finding(f"{text} Try Suggest or Tune first, and rank again once it is nearer to even.", "effects")
        return
    choices, tactics = ([effect for effect in clear if effect.is_tactic == wanted] for wanted in (False, True))
    for effect in (*choices[:_MOST_NAMED], *tactics[: _MOST_NAMED // 2]):
        rate = effect.sample.summary.rate(0)
        text = f"{effect.title}, {wins} {percent(rate.value)} instead of {percent(base.value)}. "
        text += _advice(influence.base, effect)
        yield Finding(
            text,
            "tactics" if effect.is_tactic else "effects",
            places=effect.places,
            games=rate_mark(effect.title, effect.sample).games,
        )
    unclear = [effect for effect in influence.effects if not influence.is_clear(effect)]
    if rest := [effect for effect in unclear if _has_enough_games(influence, effect)]:
        reach = max(abs(end) for effect in rest for end in effect.difference.interval)
        points = counted(max(1, round(reach * 100)), "point")
        yield Finding(
            f"{counted(len(rest), 'change')} made no clear difference: probably under {points} each. "
            "Try doing without those that add only rules.",
            "effects",
        )
    if untold := len(unclear) - len(rest):
        yield Finding(f"{TOO_FEW} for {counted(untold, 'change')}. Try more games.", "effects")
    if influence.idle:
        text = (
            f"{counted(len(influence.idle), 'rule')} changed nothing in the first 100 games: {listed(influence.idle)}."
        )
        yield Finding(f"{text} Try teaching the game without them.", "effects")
    if influence.skipped:
        late = "it is too late, " * (influence.base.trial.position is not None)
        text = f"Left out, since {late}the map would fall apart or a side could not win: {listed(influence.skipped)}."
        yield Finding(f"{text} Try a second way, if one of them should be a choice.", "effects")


def influence_report(influence: Influence) -> Report:
    trial = influence.base.trial
    wins = trial.game.sides[0].wins
    effects = [effect for effect in influence.effects if effect.difference.games]
    note = f"How many points more (+) or less (−) often {wins} without it. Faint bars may be luck."
    figures = tuple(
        _change_figure(figure_id, title, wins, marks, note)
        for figure_id, title in (("effects", "Your choices: parts and rules"), ("tactics", "The players' tactics"))
        if (marks := tuple(_effect_mark(influence, e) for e in effects if e.is_tactic == (figure_id == "tactics")))
    )
    fewest, most = (pick((effect.difference.games for effect in influence.effects), default=0) for pick in (min, max))
    rows = [
        (
            effect.title,
            effect.difference.value,
            *effect.difference.interval,
            influence.is_clear(effect),
            effect.sample.summary.rate(0).value,
            effect.difference.games,
            effect.is_tactic,
        )
        for effect in effects
    ]
    headings = ("change", "difference", "low", "high", "clear", "rate", "games", "tactic")
    return Report(
        "What matters?",
        trial,
        _influence_headline(influence),
        "warning" if _is_in_doubt(influence) else "",
        basis(trial, f"{counted(len(influence.effects), 'change')}, {games_between(fewest, most)} of each"),
        findings=tuple(_influence_findings(influence, effects)) if effects else (),
        figures=figures,
        data={"base": sample_data(influence.base), "effects": [dict(zip(headings, row, strict=True)) for row in rows]},
        rows=(headings, *rows),
    )
