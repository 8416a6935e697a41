"""The scenarios of a pack that is being built: their order, problems and balance."""

from dataclasses import dataclass, field, replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from designer.base.context import Context
from designer.lab.experts import ExpertGames
from designer.lab.runner import Job, Runner
from designer.packs.balance import packed_verdict
from engine.analysis.findings.verdict import Verdict, verdict_on
from engine.analysis.running.batch import Plan
from engine.analysis.studies.simulate import Simulation, checking_skill
from engine.core.problems import Problem, errors_in
from engine.formats.pack.model import Member
from engine.games import game_of

PLAN = Plan(games=1000)


@dataclass(eq=False)
class Entry:
    """`problems` is None until it has been checked. `failure` says why its games could not be played."""

    member: Member
    problems: list[Problem] | None = None
    simulation: Simulation | None = None
    failure: str = ""
    wants_games: bool = field(init=False)
    wants_experts: bool = False
    has_experts: bool = False

    def __post_init__(self) -> None:
        self.wants_games = self.member.balance is None

    @property
    def has_errors(self) -> bool:
        return bool(errors_in(self.problems or ()))

    @property
    def is_done(self) -> bool:
        """It has been checked, and its games are played or not needed."""
        played = self.simulation is not None and self.simulation.finished and self.has_experts >= self.wants_experts
        return self.problems is not None and (played or self.has_errors or bool(self.failure) or not self.wants_games)

    @property
    def wins(self) -> dict[str, int] | None:
        if self.simulation and self.simulation.games:
            return self.simulation.wins
        return self.member.balance.wins if self.member.balance and self.member.balance.games else None

    @property
    def verdict(self) -> Verdict | None:
        if self.simulation and self.simulation.games:
            return verdict_on(self.simulation)
        balance = self.member.balance
        return packed_verdict(game_of(self.member.scenario), balance) if balance and balance.games else None


class Contents(QObject):
    """Entries are checked, and then played by the bots, one at a time and without holding up the window."""

    entry_changed = Signal(object)  # Entry

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self.entries: list[Entry] = []
        self._playing: tuple[Entry, Job] | None = None
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._work)

    def resume(self) -> None:
        """Call it after changing `entries`."""
        if self._playing and self._playing[0] not in self.entries:
            self.stop()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        if self._playing:
            self._playing[1].cancel()
            self._playing = None

    def _work(self) -> None:
        if entry := next((entry for entry in self.entries if entry.problems is None), None):
            entry.problems = game_of(entry.member.scenario).check(entry.member.scenario)
            self.entry_changed.emit(entry)
            self._timer.start()
        elif not self._playing and (entry := next((entry for entry in self.entries if not entry.is_done), None)):
            runner, played = self._context.service(Runner), entry.simulation
            if played and played.finished:
                job, entry.has_experts = runner.start(partial(checking_skill, played)), True
            else:
                job, entry.has_experts = runner.simulate(entry.member.scenario, PLAN), False
            self._playing = entry, job
            for signal in (job.progressed, job.finished, job.failed):
                signal.connect(self._take_result)

    def _take_result(self, result: Simulation | str) -> None:
        assert self._playing is not None
        entry, job = self._playing
        if isinstance(result, str):
            entry.failure = result or "the games were interrupted"
        else:
            known = self._context.service(ExpertGames).beside(result.trial)
            entry.simulation = replace(result, other_bots=result.other_bots or known)
        if not job.running:
            self._playing = None
            self._timer.start()
        self.entry_changed.emit(entry)
