"""Makes what goes with a scenario in a pack. It needs Qt, but no window."""

from collections.abc import Callable
from dataclasses import replace

from designer.printing.options import Options
from designer.printing.pictures import thumbnail
from engine.analysis.studies.simulate import Simulation
from engine.formats.pack.model import Balance, Member


def with_thumbnail(member: Member) -> Member:
    return member if member.thumbnail else replace(member, thumbnail=thumbnail(member.scenario))


def with_sheets(member: Member, options: Options, on_page: Callable[[int], None] = lambda _done: None) -> Member:
    from designer.printing.booklet import Booklet

    return replace(member, sheets=Booklet(member.scenario, options).pdf(on_page))


def with_report(member: Member, simulation: Simulation) -> Member:
    from designer.lab.exports import illustrated_html
    from engine.analysis.findings.reports import report_of

    balance = Balance(seed=simulation.trial.seed, wins=simulation.wins)
    return replace(member, report=illustrated_html(report_of(simulation)).encode(), balance=balance)
