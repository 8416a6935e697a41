"""Answers as reports: a headline, findings, charts and heat maps."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.analysis.comparison import Comparison
from engine.analysis.influence import Influence
from engine.analysis.reports.differences import comparison_report, influence_report
from engine.analysis.reports.model import Report
from engine.analysis.reports.simulation import simulation_report
from engine.analysis.reports.variants import sweep_report, tuning_report
from engine.analysis.simulation import Simulation
from engine.analysis.study import Answer
from engine.analysis.sweeping import Sweep
from engine.analysis.tuning import Tuning

_REPORTS: dict[type[Answer], Callable[[Any], Report]] = {
    Simulation: simulation_report,
    Comparison: comparison_report,
    Influence: influence_report,
    Sweep: sweep_report,
    Tuning: tuning_report,
}


def report_of(answer: Answer) -> Report:
    report = _REPORTS[type(answer)](answer)
    trial = report.trial
    setting = {"title": trial.scenario.title, "game": trial.game.id, "bots": trial.seats(), "seed": trial.seed}
    words = {"headline": report.headline, "basis": report.basis, "findings": [f.text for f in report.findings]}
    return replace(report, data=setting | {"finished": answer.finished} | words | dict(report.data))
