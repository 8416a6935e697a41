"""Answers as reports: a headline, findings, charts and heat maps."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.analysis.findings.differences import comparison_report, influence_report
from engine.analysis.findings.model import Report
from engine.analysis.findings.simulation import simulation_report
from engine.analysis.findings.suggestions import suggestions_report
from engine.analysis.findings.variants import sweep_report, tuning_report
from engine.analysis.studies.compare import Comparison
from engine.analysis.studies.simulate import Simulation
from engine.analysis.studies.study import Answer
from engine.analysis.studies.suggest.study import Suggestions
from engine.analysis.studies.sweep import Sweep
from engine.analysis.studies.tune import Tuning
from engine.analysis.studies.what_matters import Influence

_REPORTS: dict[type[Answer], Callable[[Any], Report]] = {
    Simulation: simulation_report,
    Comparison: comparison_report,
    Influence: influence_report,
    Sweep: sweep_report,
    Tuning: tuning_report,
    Suggestions: suggestions_report,
}


def report_of(answer: Answer) -> Report:
    report = _REPORTS[type(answer)](answer)
    trial = report.trial
    setting = {"title": trial.scenario.title, "game": trial.game.id, "bots": trial.seats(), "seed": trial.seed}
    words = {"headline": report.headline, "basis": report.basis, "findings": [f.text for f in report.findings]}
    return replace(report, data=setting | {"finished": answer.finished} | words | dict(report.data))
