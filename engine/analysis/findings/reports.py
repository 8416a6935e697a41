"""Answers as reports: a headline, findings, charts and heat maps."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.analysis.findings.differences import comparison_report, influence_report
from engine.analysis.findings.model import Report
from engine.analysis.findings.simulation import simulation_report
from engine.analysis.findings.suggestions import suggestions_report
from engine.analysis.findings.variants import sweep_report, tuning_report
from engine.analysis.findings.verdict import NOTHING_TO_MEASURE, unplayed_text
from engine.analysis.studies.compare import Comparison
from engine.analysis.studies.simulate import Simulation
from engine.analysis.studies.study import Answer
from engine.analysis.studies.suggest.study import Suggestions
from engine.analysis.studies.sweep import Sweep
from engine.analysis.studies.tune import Tuning
from engine.analysis.studies.what_matters import Influence
from engine.core.text import listed

_REPORTS: dict[type[Answer], Callable[[Any], Report]] = {
    Simulation: simulation_report,
    Comparison: comparison_report,
    Influence: influence_report,
    Sweep: sweep_report,
    Tuning: tuning_report,
    Suggestions: suggestions_report,
}


def _unplayed(answer: Answer) -> str | None:
    """If the answer rests on games that were over before they began, the words for where: perhaps none."""
    match answer:
        case Comparison():
            pairs = zip("AB", (answer.a, answer.b), strict=True)
            empty = [letter for letter, sample in pairs if sample.summary.is_unplayed]
            return f"in {listed(empty)}, " if empty else None
        case Sweep():
            samples = [point.sample for point in answer.points]
        case Tuning():
            samples = [point.sample for point in answer.tried]
        case Influence():
            samples = [answer.base]
        case Suggestions() if not answer.suggestions:
            samples = [answer.present.sample]
        case _:
            return None
    played = [sample.summary for sample in samples if sample.summary.games]
    return "" if played and all(summary.is_unplayed for summary in played) else None


def report_of(answer: Answer) -> Report:
    report = _REPORTS[type(answer)](answer)
    trial = report.trial
    if (where := _unplayed(answer)) is not None:
        headline = f"{NOTHING_TO_MEASURE}: {where}{unplayed_text(trial.game)}."
        report = replace(report, headline=headline, tone="warning", shares=None, findings=(), figures=(), picks=())
    setting = {"title": trial.scenario.title, "game": trial.game.id, "bots": trial.seats(), "seed": trial.seed}
    words = {"headline": report.headline, "basis": report.basis, "findings": [f.text for f in report.findings]}
    return replace(report, data=setting | {"finished": answer.finished} | words | dict(report.data))
