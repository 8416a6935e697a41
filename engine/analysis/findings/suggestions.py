"""The report of Suggest."""

from collections.abc import Iterator
from typing import Any

from engine.analysis.findings.model import Figure, Finding, Report, Series, rate_cells
from engine.analysis.findings.simulation import picks_of, rate_mark
from engine.analysis.findings.verdict import NO_EDIT_HELPS, doubt_about, verdict_finding, verdict_of
from engine.analysis.findings.wording import Tone, basis, counted, draws_note, percent, plus_minus, with_span
from engine.analysis.quality.measures import AIMS
from engine.analysis.statistics import Rate
from engine.analysis.studies.suggest.study import Suggestion, Suggestions
from engine.analysis.studies.target import Target
from engine.core.text import capital

FIGURE = "suggestions"
_FEWEST_EXPERT_GAMES = 5


def _figure(rate: Rate) -> str:
    return f"{percent(rate.value)} {plus_minus(rate.margin)}"


def _draws_note(answer: Suggestions, *suggestions: Suggestion) -> str:
    return draws_note(answer.wish.target, *(each.sample.summary for each in (answer.present, *suggestions)))


def result_text(answer: Suggestions, suggestion: Suggestion) -> str:
    """Such as "The Marines win 51% ±3 instead of 30%."."""
    present, wins = answer.present, answer.present.sample.trial.game.sides[0].wins
    draws = _draws_note(answer, suggestion)
    text = f"{capital(wins)} {_figure(suggestion.rate)} instead of {percent(present.rate.value)}{draws}."
    if suggestion.figure and present.figure:
        what = capital(AIMS[answer.wish.aim].what)
        return f"{what}: {_figure(suggestion.figure)} instead of {percent(present.figure.value)}. {text}"
    return text


def experts_text(answer: Suggestions, suggestion: Suggestion) -> str:
    if suggestion.experts is None or answer.present.experts is None:
        return "Experts have not played it."
    rate, before = (answer.wish.target.rate(each.summary) for each in (suggestion.experts, answer.present.experts))
    games = counted(suggestion.experts.summary.games, "game")
    if min(rate.games, before.games) < _FEWEST_EXPERT_GAMES:
        return f"Experts: {games}, too few to tell."
    text = f"In {games} between experts: {with_span(rate)} instead of {with_span(before)}"
    if suggestion.experts_object:
        return f"{text}. For them it does not work the same way."
    is_clear = suggestion.expert_shift is not None and suggestion.expert_shift.is_clear()
    return f"{text}." if is_clear else f"{text}. For them the change may be luck."


def _headline(answer: Suggestions) -> tuple[str, Tone]:
    present, target, aim = answer.present, percent(answer.wish.target.share), AIMS.get(answer.wish.aim)
    wins, count = present.sample.trial.game.sides[0].wins, len(answer.suggestions)
    if count:
        best = answer.suggestions[0]
        offers, which = counted(count, "suggestion"), "the best" if count > 1 else "it"
        if aim and best.figure and present.figure:
            change = f"from {percent(present.figure.value)} to {percent(best.figure.value)}"
            return f"{offers}: {which} takes {aim.what} {change}.", "good"
        change = (
            f"{wins} {percent(best.rate.value)} instead of {percent(present.rate.value)}{_draws_note(answer, best)}"
        )
        return f"{offers}: with {which}, {change}.", "good" if best.reached else ""
    if not answer.finished:
        return "Nothing found so far.", ""
    if doubt_about(answer.base.game, present.sample.summary):
        return verdict_of(present.sample).text, "warning"
    if present.reached and aim and present.figure:
        return f"Nothing needs to change; {aim.what}: {_figure(present.figure)}.", "good"
    if present.reached:
        return f"It is on target already: {wins} {_figure(present.rate)}{_draws_note(answer)}.", ""
    goal = f"gives {aim.title.lower()}" if aim else f"comes nearer to {target}"
    return f"None of {counted(answer.tried, 'edit')} clearly {goal}.", "warning"


def _notes(answer: Suggestions) -> Iterator[Finding]:
    if not answer.finished:
        return
    best = (*answer.suggestions, answer.present)[0]
    if best is answer.present and doubt_about(answer.base.game, best.sample.summary):
        yield Finding(NO_EDIT_HELPS, FIGURE)
        return
    yield verdict_finding(verdict_of(best.sample, best.experts), FIGURE, is_changed=best is not answer.present)
    if answer.present.reached:
        yield Finding("Try another target, or aim at a better game, such as more close finishes.", FIGURE)
    elif not answer.suggestions:
        yield Finding(f"Try {'fewer locks, ' * bool(answer.wish.lock)}a longer search or another seed.", FIGURE)
    elif answer.wish.aim not in AIMS and not answer.suggestions[0].reached:
        yield Finding("Even the best misses the target. Apply it, and try Suggest again.", FIGURE, "warning")
    if answer.out_of_time:
        yield Finding("The search ran out of time, so another run may differ. Try a longer search.", FIGURE)


def _data(suggestion: Suggestion, target: Target) -> dict[str, Any]:
    experts = target.rate(suggestion.experts.summary) if suggestion.experts else None
    return {
        "changes": suggestion.changes,
        "kinds": [edit.kind.id for edit in suggestion.edits],
        "places": [place for edit in suggestion.edits for place in edit.places],
        "rate": suggestion.rate.value,
        "interval": suggestion.rate.interval,
        "games": suggestion.rate.games,
        "figure": suggestion.figure.value if suggestion.figure else None,
        "experts": experts
        and {"rate": experts.value, "interval": experts.interval, "games": experts.games}
        | {"object": suggestion.experts_object},
    }


def suggestions_report(answer: Suggestions) -> Report:
    sample, offers, target = answer.present.sample, answer.suggestions, answer.wish.target
    marks = [rate_mark("As it is", sample, target, faint=True)]
    marks += [rate_mark(f"Suggestion {number}", offer.sample, target) for number, offer in enumerate(offers, 1)]
    figure = Figure(
        FIGURE,
        "On fresh seeds",
        "bars",
        (Series("", tuple(marks)),),
        "share",
        capital(answer.base.game.sides[0].wins) + _draws_note(answer, *offers),
        reference=target.share,
        note="The dashed line is the target.",
    )
    offered = (
        Finding(
            f"{number}. {' '.join(offer.changes)} {result_text(answer, offer)} {experts_text(answer, offer)}",
            FIGURE,
            "warning" if offer.experts_object else "",
        )
        for number, offer in enumerate(offers, 1)
    )
    return Report(
        "Suggest",
        answer.base,
        *_headline(answer),
        basis(answer.base, f"{counted(answer.tried, 'edit')} tried in {counted(answer.games, 'game')}"),
        findings=(*offered, *_notes(answer)),
        figures=(figure,) if offers else (),
        picks=tuple(picks_of(offers[0].sample)) if offers else (),
        data={
            "suggestions": [_data(offer, target) for offer in offers],
            "present": _data(answer.present, target),
            "target": target.share,
            "aim": answer.wish.aim,
            "tried": answer.tried,
            "games": answer.games,
            "out_of_time": answer.out_of_time,
        },
        rows=(
            ("changes", "rate", "low", "high", "games"),
            *((" ".join(each.changes), *rate_cells(each.rate), each.rate.games) for each in (answer.present, *offers)),
        ),
    )
