"""Makes what goes with a scenario in a pack. It needs Qt, but no window."""

from collections.abc import Callable
from dataclasses import replace

from designer.printing.options import Options
from designer.printing.pictures import thumbnail
from engine.analysis.findings.model import Report
from engine.analysis.findings.verdict import doubt_about, verdict_on
from engine.analysis.studies.simulate import Simulation
from engine.core.objectives import Message
from engine.formats.pack.model import Balance, Member
from engine.secrets import PLAYERS, hidden_triggers, known_to

_HARMLESS_FIGURES = ("settling", "length")


def with_thumbnail(member: Member) -> Member:
    return member if member.thumbnail else replace(member, thumbnail=thumbnail(member.scenario))


def with_sheets(member: Member, options: Options, on_page: Callable[[int], None] = lambda _done: None) -> Member:
    from designer.printing.booklet import Booklet

    return replace(member, sheets=Booklet(member.scenario, options).pdf(on_page))


def _for_players(report: Report) -> Report:
    """Where a secret effect changes the game, the endings, charts and heat maps would all point to it."""
    scenario = report.trial.scenario
    report = replace(report, trial=replace(report.trial, scenario=known_to(scenario, PLAYERS)))
    if all(isinstance(effect, Message) for trigger in hidden_triggers(scenario, PLAYERS) for effect in trigger.effects):
        return report
    return replace(
        report,
        basis=f"{report.basis} Details are left out, since they could spoil the game.",
        findings=tuple(finding for finding in report.findings if finding.figure in _HARMLESS_FIGURES),
        figures=tuple(figure for figure in report.figures if figure.id in _HARMLESS_FIGURES),
        maps=(),
        plans=(),
    )


def with_report(member: Member, simulation: Simulation) -> Member:
    from designer.lab.exports import illustrated_html
    from engine.analysis.findings.reports import report_of

    report, verdict = report_of(simulation), verdict_on(simulation)
    if doubt_about(simulation.trial.game, simulation.summary):  # its full text names triggers, which may be secret
        report = replace(report, headline=f"{verdict.brief}.")
    balance = Balance(seed=simulation.trial.seed, wins=simulation.wins, verdict=report.headline, word=verdict.word)
    return replace(member, report=illustrated_html(_for_players(report)).encode(), balance=balance)
