"""What the lab's commands share: reading their options, following a study, and printing its report."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import typer
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table

from designer.cli.common import complain, console, print_json, refuse_existing
from engine import build
from engine.analysis.findings import axes
from engine.analysis.findings.exports import check_suffix, export_report
from engine.analysis.findings.html_report import MapPainter
from engine.analysis.findings.model import Figure, Report
from engine.analysis.findings.reports import report_of
from engine.analysis.findings.verdict import verdict_on
from engine.analysis.findings.wording import percent, side_title, span
from engine.analysis.running.batch import Plan
from engine.analysis.running.trial import bots_named
from engine.analysis.running.workers import Workers, open_workers
from engine.analysis.studies.levers import COUNT, TURN_LIMIT_PATH, Lever, parse_lever, with_values
from engine.analysis.studies.simulate import Simulation
from engine.analysis.studies.study import A, Answer, Study
from engine.core.errors import DataError, DeckplanError, FileError, Unplayable
from engine.core.model import Scenario
from engine.core.paths import with_setting
from engine.core.recording import Recording
from engine.core.runtime.state import DRAW
from engine.core.stage_edits import lengthened
from engine.formats.native.recording_file import load_scenario_or_recording
from engine.games import game_of

_INTERRUPTED = 130
_BAR_WIDTH = 20


@contextmanager
def _ctrl_c() -> Iterator[threading.Event]:
    """Ctrl-C sets the event, so that a study stops between two steps and keeps what it has played."""
    pressed = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield pressed
        return
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


def _map_painter() -> MapPainter | None:
    """Where Qt cannot load, the report lists each map's hottest places instead."""
    from designer.printing.offscreen import start_qt

    try:
        start_qt()
    except DeckplanError:
        return None
    from designer.lab.exports import paint_heat_map

    return paint_heat_map


def _figure_table(figure: Figure) -> Table:
    table = Table(figure.title, "", "95% interval", box=None, pad_edge=False)
    table.columns[1].justify = "right"
    table.columns[1].no_wrap = table.columns[2].no_wrap = True
    for mark in figure.marks:
        interval = " to ".join(axes.value_text(figure, end) for end in mark.interval or ())
        table.add_row(mark.label, axes.value_text(figure, mark.value), interval)
    return table


def _print_report(report: Report) -> None:
    out = console()
    out.print(f"{report.trial.scenario.title}: {report.basis}", style="dim")
    out.print(report.headline, style={"": "bold", "good": "bold green", "warning": "bold yellow"}[report.tone])
    if report.shares:
        table = Table("Wins", "", "95% interval", "Games", "", box=None, pad_edge=False)
        table.columns[1].justify = table.columns[3].justify = "right"
        block = "█" if "utf" in out.encoding else "#"
        for winner in (0, 1, DRAW):
            rate, title = report.shares.rate(winner), side_title(report.trial.game, winner)
            bar = block * round(rate.value * _BAR_WIDTH)
            table.add_row(title, percent(rate.value), span(rate), f"{rate.count:,}", bar)
        out.print()
        out.print(table)
    for figure in report.figures[:1]:
        out.print()
        out.print(_figure_table(figure), soft_wrap=False)
    for plan in report.plans:
        out.print(f"\n{plan.title}", style="bold")
        for sentence in plan.sentences:
            out.print(f"  {sentence}")
    out.print()
    for finding in report.findings:
        out.print(f"- {finding.text}", style="yellow" if finding.tone == "warning" else None)


@dataclass(frozen=True)
class Run:
    """The options of one command. All are checked before any game is played."""

    games: int | None
    precision: float | None
    seed: int
    jobs: int | None
    bots: Sequence[str]
    settings: Sequence[str]
    scheduler: str | None
    exports: Sequence[Path]
    force: bool
    as_json: bool
    view: str | None

    def __post_init__(self) -> None:
        if self.games is not None and self.precision is not None:
            raise DeckplanError("give --games or --precision, not both")
        for path in self.exports:
            check_suffix(path)
            self.check_output(path)

    def check_output(self, path: Path) -> None:
        refuse_existing([path], self.force)
        if not path.parent.is_dir():
            raise FileError(path, "cannot be written: there is no such folder")
        if path.is_dir() or not os.access(path.parent, os.W_OK):
            raise FileError(path, f"cannot be written: {'it is a folder' if path.is_dir() else 'permission denied'}")

    def load(self, name: str, more_settings: Sequence[str] = ()) -> Scenario:
        start = load_scenario_or_recording(name)
        scenario = as_saved = start.scenario if isinstance(start, Recording) else start
        settings = (*self.settings, *more_settings)
        for setting in settings:
            try:
                if setting.startswith(COUNT):
                    lever = parse_lever(scenario, setting)
                    if len(lever.values) > 1:
                        raise DataError(lever.path, "it takes one number")
                    scenario = with_values(scenario, {lever.path: lever.values[0]})
                else:
                    scenario = with_setting(scenario, setting)
            except DataError as failure:
                raise FileError(name, f"--set {failure}") from None
        return (
            scenario if any(each.startswith(TURN_LIMIT_PATH) for each in settings) else lengthened(scenario, as_saved)
        )

    def levers(self, name: str, scenario: Scenario, texts: Sequence[str]) -> list[Lever]:
        try:
            return [parse_lever(scenario, text) for text in texts]
        except DataError as failure:
            raise FileError(name, f"--vary {failure}") from None

    def plan(self, name: str, scenario: Scenario) -> Plan:
        """If `name` is a recording, the games go on from its end."""
        game, names = game_of(scenario), {}
        for text in self.bots:
            side, equals, bot = text.partition("=")
            if not equals:
                raise DeckplanError(f"--bot {text}: expected SIDE=NAME, as in {game.sides[0].id}=expert")
            names[side.strip().lower()] = bot
        plan = Plan(self.games or Plan.games, self.precision, self.seed, bots_named(game, names))
        start = load_scenario_or_recording(name)
        try:
            return plan.starting_from(start, self.view)
        except DeckplanError as failure:
            raise type(failure)(f"{name}: {failure}") from None

    def follow(self, name: str, study: Callable[[Workers], Study[A]]) -> A:
        """The last answer, which after Ctrl-C is not finished."""
        errors = console(stderr=True)
        columns = BarColumn(), TaskProgressColumn(), TextColumn("{task.description}"), TimeRemainingColumn()
        bar = Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)
        task, notice = bar.add_task("", total=1), build.slow_notice()
        try:
            with (
                open_workers(self.jobs, self.scheduler) as workers,
                _ctrl_c() as pressed,
                closing(study(workers)) as answers,
                bar,
            ):
                for answer in answers:
                    if notice and answer.games:  # not before, so that a refusal stays one line
                        print(notice, file=sys.stderr)
                        notice = None
                    bar.update(task, completed=answer.progress, description=f"{answer.games:,} games")
                    if pressed.is_set():
                        break
        except Unplayable as failure:
            raise Unplayable(f"{name}: {failure}" if name else str(failure)) from None
        return answer

    def conclude(self, answer: Answer) -> None:
        report = report_of(answer)
        if self.as_json:
            print_json(report.data)
        elif answer.games:
            _print_report(report)
            if isinstance(answer, Simulation) and verdict_on(answer).experts_agree is None:
                console().print("\nAdd --check-skill to see whether this holds among experts.", style="dim")
            if isinstance(answer, Simulation) and answer.seconds:
                speed = f"{answer.seconds:.2f} s of play, {answer.summary.games / answer.seconds:,.0f} games a second"
                speed += ", not counting the other bots." if answer.other_bots else "."
                console().print(f"\n{speed}", style="dim")
        for path in self.exports if answer.games else ():
            export_report(report, path, _map_painter() if report.maps and path.suffix.lower() == ".html" else None)
            complain(f"wrote {path}")
        if not answer.finished:
            complain(f"stopped after {answer.games:,} games")
            raise typer.Exit(_INTERRUPTED)
